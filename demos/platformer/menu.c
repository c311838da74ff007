#include "menu.h"

#include "effects.h"

static enum choice offer_two(tl_ui *ui, const char *play, const char *other, enum choice choice)
{
	tl_ui_layout places =
		tl_ui_columns(ui, (tl_rect){ SCREEN_WIDTH / 2.0f - 190, 474, 380, 48 }, 2);
	bool plays = tl_ui_button_with(ui, tl_ui_next(&places), play,
				       &(tl_ui_options){ .primary = true });
	return tl_ui_button(ui, tl_ui_next(&places), other) ? choice : plays ? PLAY : NO_CHOICE;
}

static enum choice offer_pause(tl_ui *ui, struct game *game)
{
	tl_ui_layout rows = tl_ui_menu_with(ui, "Paused", 3, &(tl_ui_options){ .modal = true });
	game->paused = !tl_ui_button_with(ui, tl_ui_next(&rows), "Resume",
					  &(tl_ui_options){ .primary = true }) &&
		       !tl_ui_back(ui);
	bool again = tl_ui_button(ui, tl_ui_next(&rows), "Start again");
	return tl_ui_button(ui, tl_ui_next(&rows), "Give up") ? TO_TITLE : again ? PLAY : NO_CHOICE;
}

static enum choice offer(struct menu *menu, struct game *game, bool pressed, bool wants_menu)
{
	if (game_shows_title(game))
		return offer_two(menu->ui, "Play", "Quit", QUIT);
	if (!game->played)
		return pressed && !wants_menu ? PLAY : NO_CHOICE;
	if (game_is_over(game))
		return offer_two(menu->ui, "Again", "Title", TO_TITLE);
	if (game->paused && !wants_menu)
		return offer_pause(menu->ui, game);
	if (menu->input == TL_INPUT_TOUCH)
		wants_menu |=
			tl_ui_button_with(menu->ui, (tl_rect){ SCREEN_WIDTH - 170, 10, 48, 48 },
					  "||", &(tl_ui_options){ .no_focus = true });
	game->paused ^= wants_menu;
	return NO_CHOICE;
}

enum choice menu_update(struct menu *menu, const tl_app *app, struct game *game)
{
	menu->input = tl_last_input(app);
	tl_ui_begin(menu->ui, app);
	enum choice choice =
		offer(menu, game, tl_any_pressed(app), tl_action_pressed(app, 0, "menu"));
	tl_ui_end(menu->ui);
	return choice;
}
