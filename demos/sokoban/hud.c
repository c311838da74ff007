#include "hud.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define GOLD TL_RGB(255, 210, 60)
#define PALE TL_RGB(170, 200, 216)
#define CHEER_SECONDS 1.0f
#define LINE_SIZE (LEVEL_TITLE_SIZE + 64)

bool hud_load(struct hud *hud, tl_app *app)
{
	hud->font = tl_font_load(app, "round.ttf");
	hud->ui = tl_ui_create_with(&(tl_ui_theme){ .font = hud->font,
						    .panel = TL_RGB(20, 34, 54),
						    .control = TL_RGB(48, 78, 104),
						    .accent = GOLD });
	return hud->font && hud->ui;
}

/* The widgets' text size, which all else follows. */
static float em_for(tl_vec2 screen)
{
	return roundf(fmaxf(fminf(screen.x, screen.y) / 26, 12));
}

tl_rect hud_space(tl_vec2 screen)
{
	float em = em_for(screen);
	return (tl_rect){ em / 2, 3.4f * em, screen.x - em, screen.y - 6.8f * em };
}

static void name_level(char line[LINE_SIZE], const struct level *level, int index)
{
	bool says_more = level->title[strspn(level->title, "0123456789")];
	if (says_more)
		snprintf(line, LINE_SIZE, "%d · %s", index + 1, level->title);
	else
		snprintf(line, LINE_SIZE, "Level %d", index + 1);
}

static void offer_tools(tl_ui *ui, struct game *game, tl_app *app)
{
	tl_vec2 screen = tl_app_size(app);
	float em = em_for(screen), width = fminf(screen.x - em, 24 * em);
	tl_ui_layout row = tl_ui_columns(
		ui, (tl_rect){ (screen.x - width) / 2, screen.y - 2.7f * em, width, 2.2f * em }, 4);
	const struct puzzle *puzzle = &game->keeper.puzzle;
	tl_ui_options tool = { .no_focus = true }, rewind = tool;
	rewind.disabled = !puzzle->moves;
	rewind.primary = puzzle_is_lost(puzzle);
	if (tl_ui_button_with(ui, tl_ui_next(&row), "Undo", &rewind))
		keeper_undo(&game->keeper);
	if (tl_ui_button_with(ui, tl_ui_next(&row), "Restart", &rewind))
		game_play(game, app, game->level);
	if (tl_ui_button_with(ui, tl_ui_next(&row), "Levels", &tool))
		game->scene = CHOOSING;
	if (tl_ui_button_with(ui, tl_ui_next(&row), "Menu", &tool))
		game->scene = PAUSED;
}

static void offer_pause(tl_ui *ui, struct game *game, tl_app *app)
{
	tl_ui_layout rows = tl_ui_menu_with(ui, "Sokoban", 5, &(tl_ui_options){ .modal = true });
	if (tl_ui_button_with(ui, tl_ui_next(&rows), "Resume",
			      &(tl_ui_options){ .primary = true }) ||
	    tl_ui_back(ui))
		game->scene = PLAYING;
	if (tl_ui_button(ui, tl_ui_next(&rows), "Restart"))
		game_play(game, app, game->level);
	if (tl_ui_button(ui, tl_ui_next(&rows), "Levels"))
		game->scene = CHOOSING;
	if (tl_ui_button(ui, tl_ui_next(&rows), "Watch"))
		game_watch(game);
	if (tl_ui_button(ui, tl_ui_next(&rows), "Quit"))
		tl_quit(app, 0);
}

static void offer_next(tl_ui *ui, struct game *game, tl_app *app)
{
	char title[64];
	snprintf(title, sizeof title, "%s %d moves", game->is_record ? "New best:" : "Solved in",
		 game->keeper.puzzle.moves);
	tl_ui_layout rows = tl_ui_menu(ui, title, 3);
	bool is_last = game->level + 1 == game->collection.count;
	if (tl_ui_button_with(ui, tl_ui_next(&rows), is_last ? "Back to level 1" : "Next level",
			      &(tl_ui_options){ .primary = true }))
		game_play(game, app, game->level + 1);
	if (tl_ui_button(ui, tl_ui_next(&rows), "Try again"))
		game_play(game, app, game->level);
	if (tl_ui_button(ui, tl_ui_next(&rows), "Levels") || tl_ui_back(ui))
		game->scene = CHOOSING;
}

static void offer_levels(struct hud *hud, struct game *game, tl_app *app)
{
	tl_ui *ui = hud->ui;
	tl_vec2 screen = tl_app_size(app);
	float em = em_for(screen), width = fminf(screen.x - em, 22 * em);
	float height = fminf(screen.y - 2 * em, 30 * em);
	tl_rect list = tl_ui_panel_with(
		ui, (tl_rect){ (screen.x - width) / 2, (screen.y - height) / 2, width, height },
		"Levels", &(tl_ui_options){ .modal = true });
	list.height -= 2.4f * em;
	if (!hud->was_choosing)
		hud->selected = game->level;
	if (tl_ui_list(ui, list, &hud->selected, game->collection.count))
		game_play(game, app, hud->selected);
	for (int i; tl_ui_next_item(ui, &i);) {
		char line[LINE_SIZE];
		name_level(line, &game->collection.levels[i], i);
		int best = game_best(app, &game->collection.levels[i]);
		if (best)
			snprintf(line + strlen(line), sizeof line - strlen(line), "   (best %d)",
				 best);
		tl_ui_item(ui, line, NULL);
	}
	tl_rect below = { list.x, list.y + list.height + 0.4f * em, list.width, 2 * em };
	if (tl_ui_button(ui, below, "Back") || tl_ui_back(ui))
		game->scene = PLAYING;
}

/* In the place of the buttons, for those who cannot point at them. Else NULL. */
static const char *shortcuts(tl_input_kind input)
{
	if (input == TL_INPUT_KEYS)
		return "Arrows walk  ·  Z undoes  ·  R restarts  ·  Escape for the menu";
	if (input == TL_INPUT_PAD)
		return "D-pad walks  ·  west undoes  ·  north restarts  ·  Start for the menu";
	return NULL;
}

bool hud_update(struct hud *hud, struct game *game, tl_app *app)
{
	enum scene scene = game->scene;
	tl_ui_begin(hud->ui, app);
	if (scene == PLAYING && !shortcuts(hud->input))
		offer_tools(hud->ui, game, app);
	else if (scene == PAUSED)
		offer_pause(hud->ui, game, app);
	else if (scene == CHOOSING)
		offer_levels(hud, game, app);
	else if (scene == WON && game->since_win > CHEER_SECONDS)
		offer_next(hud->ui, game, app);
	tl_ui_end(hud->ui);
	hud->was_choosing = scene == CHOOSING;
	/* Last, so that a touch does not press a button that could not yet be seen. */
	hud->input = tl_last_input(app);
	return scene != PLAYING || tl_ui_took_input(hud->ui);
}

/* In the middle of the screen's width, and smaller than `size` if it would not fit. */
static void draw_line(tl_canvas *canvas, const struct hud *hud, const char *text, float y,
		      float size, tl_color color)
{
	float width = tl_canvas_size(canvas).x;
	tl_text_options style = { .font = hud->font, .size = size, .align = TL_ALIGN_CENTER };
	style.size *= fminf(1, 0.96f * width / tl_text_measure_with(text, &style).x);
	tl_draw_text_with(canvas, text, tl_xy(width / 2, y + size / 14), 0x90000000, &style);
	tl_draw_text_with(canvas, text, tl_xy(width / 2, y), color, &style);
}

static void draw_title(tl_canvas *canvas, const struct hud *hud, const struct autopilot *pilot)
{
	tl_vec2 screen = tl_canvas_size(canvas);
	float em = em_for(screen);
	char line[LINE_SIZE];
	name_level(line, pilot->keeper.puzzle.level, pilot->level);
	draw_line(canvas, hud, "SOKOBAN", 0.2f * em, 2.5f * em, GOLD);
	draw_line(canvas, hud, pilot->solver.verdict == TOO_HARD ? "Too hard for me!" : line,
		  screen.y - 2.9f * em, 0.8f * em, PALE);
	draw_line(canvas, hud, "Touch or press anything to play", screen.y - 1.8f * em, em,
		  TL_WHITE);
}

static void draw_score(tl_canvas *canvas, const struct hud *hud, const struct game *game)
{
	const struct puzzle *puzzle = &game->keeper.puzzle;
	float em = em_for(tl_canvas_size(canvas));
	char line[LINE_SIZE];
	name_level(line, puzzle->level, game->level);
	draw_line(canvas, hud, line, 0.3f * em, 1.3f * em, GOLD);

	int length =
		snprintf(line, sizeof line, "Moves %d    Pushes %d", puzzle->moves, puzzle->pushes);
	if (game->best)
		snprintf(line + length, sizeof line - (size_t)length, "    Best %d", game->best);
	bool is_lost = puzzle_is_lost(puzzle);
	const char *words = line;
	if (is_lost)
		words = "A crate can no longer reach a mark. Undo, or restart.";
	else if (!puzzle->moves && !game->best)
		words = shortcuts(hud->input) ? "Push every crate onto a green mark."
					      : "Push every crate onto a green mark. Tap where to "
						"walk, or what to push.";
	draw_line(canvas, hud, words, 2 * em, 0.85f * em, is_lost ? TL_RGB(255, 140, 120) : PALE);
	if (game->scene == PLAYING && shortcuts(hud->input))
		draw_line(canvas, hud, shortcuts(hud->input), tl_canvas_size(canvas).y - 2.2f * em,
			  0.85f * em, PALE);
}

void hud_draw(tl_canvas *canvas, const struct hud *hud, const struct game *game)
{
	if (game->scene == WATCHING)
		draw_title(canvas, hud, &game->autopilot);
	else
		draw_score(canvas, hud, game);
	tl_draw_ui(canvas, hud->ui);
}
