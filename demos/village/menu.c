#include "menu.h"

#include <stdio.h>

#include "hud.h"

tl_ui *menu_create(tl_font *font)
{
	return tl_ui_create_with(&(tl_ui_theme){ .font = font,
						 .text_size = 22,
						 .panel = PAPER,
						 .text = INK,
						 .control = TL_RGB(234, 210, 166),
						 .accent = RED });
}

static tl_ui_layout low_panel(tl_ui *ui, float width, int columns)
{
	tl_rect rect = { (SCREEN_WIDTH - width) / 2, SCREEN_HEIGHT - 92, width, 76 };
	return tl_ui_columns(ui, tl_ui_panel(ui, rect, NULL), columns);
}

static void title(tl_ui *ui, tl_app *app, struct game *game, struct intent *intent)
{
	tl_ui_layout places = low_panel(ui, 700, 5);
	intent->play = tl_ui_button_with(ui, tl_ui_next(&places), "Play",
					 &(tl_ui_options){ .primary = true });
	char label[32];
	snprintf(label, sizeof label, "Lost things: %d", game->errand_count);
	if (tl_ui_button(ui, tl_ui_span(&places, 3), label))
		game->errand_count = game->errand_count % MOST_ERRANDS + 1;
	if (tl_ui_button(ui, tl_ui_next(&places), "Quit") || tl_ui_back(ui))
		tl_quit(app, 0);
}

static void finger_buttons(tl_ui *ui, struct player *player, struct intent *intent)
{
	tl_ui_options options = { .no_focus = true };
	tl_ui_layout places = { .next = { SCREEN_WIDTH - 56, SCREEN_HEIGHT - 56, 44, 44 },
				.step = { -50, 0 } };
	intent->pause |= tl_ui_button_with(ui, tl_ui_next(&places), "||", &options);
	player_zoom_by(player, tl_ui_button_with(ui, tl_ui_next(&places), "+", &options));
	player_zoom_by(player, -tl_ui_button_with(ui, tl_ui_next(&places), "-", &options));
}

void menu_update(tl_ui *ui, tl_app *app, struct game *game, struct player *player,
		 struct intent *intent)
{
	if (game->state == PLAYING && player_points(player))
		finger_buttons(ui, player, intent);
	if (!game_has_menu(game))
		return;
	if (game->state == TITLE) {
		title(ui, app, game, intent);
		return;
	}
	bool paused = game->state == PAUSED;
	tl_ui_layout places =
		paused ? tl_ui_menu_with(ui, "Paused", 2, &(tl_ui_options){ .modal = true })
		       : low_panel(ui, 440, 2);
	intent->play = tl_ui_button_with(ui, tl_ui_next(&places), paused ? "Resume" : "Play again",
					 &(tl_ui_options){ .primary = true });
	intent->leave = tl_ui_button(ui, tl_ui_next(&places), paused ? "Give up" : "Title");
	if (tl_ui_back(ui))
		*(paused ? &intent->play : &intent->leave) = true;
}
