#include "hud.h"

#include <math.h>
#include <stdio.h>

#define GOLD TL_RGB(255, 208, 92)
#define PALE TL_RGB(196, 228, 206)
#define HELPED_MOVES 10

static void offer_tools(struct hud *hud, struct game *game, const struct layout *l, tl_app *app)
{
	tl_ui *ui = hud->ui;
	tl_rect rect = l->tools;
	rect.height = l->is_wide ? 7.2f * l->em : 2.6f * l->em;
	rect.y += l->tools.height - rect.height;
	tl_ui_layout places = l->is_wide ? tl_ui_rows(ui, rect, 3) : tl_ui_columns(ui, rect, 3);
	tl_ui_options tool = { .no_focus = true }, undo = tool, again = tool;
	undo.disabled = !game_can_undo(game);
	again.primary = game->is_stuck;
	if (tl_ui_button_with(ui, tl_ui_next(&places), "Undo", &undo))
		game_undo(game, app);
	if (tl_ui_button_with(ui, tl_ui_next(&places), "New deal", &again)) {
		/* A slip of the finger must not throw away a game: the menu asks once more. */
		hud->shows_menu = game->deal.move_count && !game->is_stuck;
		if (!hud->shows_menu)
			game_new_deal(game, app);
	}
	hud->shows_menu |= tl_ui_button_with(ui, tl_ui_next(&places), "Menu", &tool) ||
			   tl_action_pressed(app, 0, "menu");
}

static void offer_menu(struct hud *hud, struct game *game, tl_app *app)
{
	tl_ui *ui = hud->ui;
	tl_ui_layout rows = tl_ui_menu_with(ui, "Klondike", 4, &(tl_ui_options){ .modal = true });
	if (tl_ui_button_with(ui, tl_ui_next(&rows), "Resume",
			      &(tl_ui_options){ .primary = true }) ||
	    tl_ui_back(ui))
		hud->shows_menu = false;
	if (tl_ui_button(ui, tl_ui_next(&rows), "New deal")) {
		hud->shows_menu = false;
		game_new_deal(game, app);
	}
	bool three = game->draws_three;
	const char *label = game->deal.move_count ? "Draw three next deal" : "Draw three";
	if (tl_ui_toggle(ui, tl_ui_next(&rows), label, &three))
		game_choose_draw(game, app, three);
	if (tl_ui_button(ui, tl_ui_next(&rows), "Quit"))
		tl_quit(app, 0);
}

static void offer_another(struct hud *hud, struct game *game, const struct layout *l, tl_app *app)
{
	tl_rect rect = { l->screen.x / 2 - 4 * l->em, l->screen.y / 2 + l->em, 8 * l->em,
			 2.4f * l->em };
	if (tl_ui_button_with(hud->ui, rect, "Deal again", &(tl_ui_options){ .primary = true }))
		game_new_deal(game, app);
	hud->shows_menu = tl_action_pressed(app, 0, "menu");
}

bool hud_update(struct hud *hud, struct game *game, const struct layout *layout, tl_app *app)
{
	bool is_won = position_is_won(&game->deal.position);
	bool is_busy = game->is_showing || game->is_finishing || hud->shows_menu || is_won;
	tl_ui_set_theme(hud->ui, &(tl_ui_theme){ .font = hud->font,
						 .text_size = layout->em,
						 .panel = TL_RGB(12, 44, 36),
						 .control = TL_RGB(30, 104, 76),
						 .accent = GOLD });
	hud->input = tl_last_input(app);
	tl_ui_begin(hud->ui, app);
	if (game->is_showing)
		hud->shows_menu = false;
	else if (hud->shows_menu)
		offer_menu(hud, game, app);
	else if (is_won)
		offer_another(hud, game, layout, app);
	else
		offer_tools(hud, game, layout, app);
	tl_ui_end(hud->ui);
	return is_busy || hud->shows_menu || tl_ui_took_input(hud->ui);
}

static void write_words(tl_canvas *canvas, const struct hud *hud, const char *text, tl_rect within,
			float size, tl_color color)
{
	tl_draw_text_with(canvas, text, tl_xy(tl_rect_center(within).x, within.y), color,
			  &(tl_text_options){ .font = hud->font,
					      .size = size,
					      .align = TL_ALIGN_CENTER,
					      .wrap_width = within.width });
}

static void draw_victory(tl_canvas *canvas, const struct hud *hud, const struct game *game,
			 const struct layout *l)
{
	char line[64];
	snprintf(line, sizeof line, "%d moves · best %d", game->deal.move_count,
		 game->fewest_moves);
	tl_rect rect = { 0, l->screen.y / 2 - 3.6f * l->em, l->screen.x, 0 };
	write_words(canvas, hud, game->is_showing ? "Klondike" : "You won!", rect, 2.4f * l->em,
		    GOLD);
	rect.y += 3 * l->em;
	write_words(canvas, hud, game->is_showing ? "Touch to play" : line, rect, l->em, TL_WHITE);
}

/* A wide screen has room for a few short lines, and a tall one for one. */
static const char *how_to_play(tl_input_kind input, bool is_wide)
{
	if (input == TL_INPUT_KEYS)
		return is_wide ? "Arrows choose\nSpace lifts\nEnter sends\nTab draws\nZ undoes"
			       : "Space lifts    Enter sends    Tab draws";
	if (input == TL_INPUT_PAD)
		return is_wide ? "D-pad chooses\nSouth lifts\nWest sends\nR1 draws\nEast undoes"
			       : "South lifts    West sends    R1 draws";
	return is_wide ? "Drag to move\nTap to send\nThe deck draws"
		       : "Drag to move    Tap to send";
}

static void draw_status(tl_canvas *canvas, const struct hud *hud, const struct game *game,
			const struct layout *l)
{
	const char *between = l->is_wide ? "\n" : "    ";
	char line[96];
	snprintf(line, sizeof line, "Draw %d%sMoves %d%sWins %d", game->deal.position.draw, between,
		 game->deal.move_count, between, game->wins);
	const char *help = how_to_play(hud->input, l->is_wide);
	const char *news = game->is_showing ? "Touch or press anything to play"
			   : game->is_stuck ? "Stuck? Undo, or deal again."
					    : NULL;
	tl_rect rect = l->tools;
	if (!l->is_wide) {
		const char *usual = game->deal.move_count ? line : help;
		write_words(canvas, hud, news ? news : usual, rect, l->em, news ? TL_WHITE : PALE);
		return;
	}
	write_words(canvas, hud, "Klondike", rect, 1.4f * l->em, GOLD);
	rect.y += 2.2f * l->em;
	write_words(canvas, hud, news ? news : line, rect, 0.85f * l->em, news ? TL_WHITE : PALE);
	if (news || game->deal.move_count >= HELPED_MOVES)
		return;
	rect.y += 3.7f * l->em;
	write_words(canvas, hud, "Build each suit\nfrom ace to king", rect, 0.75f * l->em, GOLD);
	rect.y += 2.3f * l->em;
	write_words(canvas, hud, help, rect, 0.75f * l->em, PALE);
}

void hud_draw(tl_canvas *canvas, const struct hud *hud, const struct game *game,
	      const struct layout *layout)
{
	if (position_is_won(&game_deal(game)->position))
		draw_victory(canvas, hud, game, layout);
	else
		draw_status(canvas, hud, game, layout);
	tl_draw_ui(canvas, hud->ui);
}
