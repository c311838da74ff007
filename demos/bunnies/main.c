/* How many sprites can this machine draw? It adds bunnies until the frame rate falls. */
#include <stdio.h>

#include "meadow.h"
#include "sounds.h"

/* Headless there is no frame rate to lose, so the run ends after half a minute's ticks. */
#define HEADLESS_TICKS 1800

struct game {
	tl_image *sheet;
	tl_font *font;
	tl_surface *meadow;
	tl_ui *ui;
	struct herd herd;
	struct sounds sounds;
	bool growing;
};

static bool start(tl_app *app, void *data)
{
	struct game *game = data;
	game->sheet = tl_image_load(app, "bunny.png");
	game->font = tl_font_load(app, "round.ttf");
	if (!game->sheet || !game->font)
		return false;
	game->meadow = meadow_create();
	game->ui = tl_ui_create_with(&(tl_ui_theme){ .font = game->font,
						     .text_size = 24,
						     .panel = TL_RGBA(30, 30, 78, 240),
						     .accent = TL_RGB(110, 230, 160) });
	return game->meadow && game->ui && sounds_load(&game->sounds, app);
}

static void stop(tl_app *app, void *data)
{
	struct game *game = data;
	if (tl_app_tick(app) > 0)
		printf("bunnies=%d\n", game->herd.count);
	tl_ui_destroy(game->ui);
	tl_surface_destroy(game->meadow);
}

static void offer_controls(tl_app *app, struct game *game)
{
	tl_ui *ui = game->ui;
	tl_ui_begin(ui, app);
	tl_ui_layout rows =
		tl_ui_rows(ui, tl_ui_panel(ui, (tl_rect){ WIDTH - 264, 24, 240, 192 }, NULL), 3);
	if (tl_ui_button(ui, tl_ui_next(&rows), "Start again")) {
		game->herd = (struct herd){ .bunnies = game->herd.bunnies };
		game->growing = true;
	}
	tl_ui_toggle(ui, tl_ui_next(&rows), "Add more", &game->growing);
	if (tl_ui_button(ui, tl_ui_next(&rows), "Quit"))
		tl_quit(app, 0);
	tl_ui_end(ui);
}

static void update(tl_app *app, void *data, float dt)
{
	struct game *game = data;
	struct herd *herd = &game->herd;
	offer_controls(app, game);
	if (game->growing)
		herd_grow(herd, tl_app_random(app), tl_frame_load(app));
	herd_hop(herd, tl_app_random(app), dt);
	sounds_update(&game->sounds, app, herd);

	if (tl_key_pressed(app, TL_KEY_ESCAPE) || tl_pad_pressed(app, 0, TL_PAD_BACK) ||
	    (tl_frame_load(app) == 0 && tl_app_tick(app) + 1 == HEADLESS_TICKS))
		tl_quit(app, 0);
}

static void draw_panel(tl_canvas *canvas, tl_font *font, const struct herd *herd)
{
	const tl_color gold = TL_RGB(255, 214, 102), pale = TL_RGB(196, 208, 244);
	tl_draw_rect_with(canvas, (tl_rect){ 24, 24, 392, 136 }, TL_RGBA(30, 30, 78, 240),
			  &(tl_paint_options){ .radius = 20 });
	char text[32];
	snprintf(text, sizeof text, "%d bunnies", herd->count);
	tl_draw_text_with(canvas, text, tl_xy(44, 34), herd_is_full(herd) ? gold : TL_WHITE,
			  &(tl_text_options){ .font = font, .size = 46 });

	tl_vec2 empty = { 50, 104 }, full = { 390, 104 };
	tl_paint_options bar = { .radius = 6 };
	tl_draw_line_with(canvas, empty, full, 12, TL_RGBA(255, 255, 255, 40), &bar);
	tl_draw_line_with(canvas, empty, tl_vec2_lerp(empty, full, tl_clamp(herd->load, 0.001f, 1)),
			  12, tl_color_mix(TL_RGB(110, 230, 160), gold, herd->load), &bar);
	snprintf(text, sizeof text, "%.0f%% of each frame", herd->load * 100);
	tl_draw_text_with(canvas,
			  herd_is_full(herd) ? "That is all that fit in a frame."
			  : herd->load > 0   ? text
					     : "How many can this machine draw?",
			  tl_xy(44, 122), pale, &(tl_text_options){ .font = font, .size = 20 });
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct game *game = data;
	tl_draw_image(canvas, tl_surface_image(game->meadow), tl_xy(0, 0));
	float fraction = tl_tick_fraction(canvas);
	for (int i = 0; i < game->herd.count; i++) {
		const struct bunny *bunny = &game->herd.bunnies[i];
		tl_rect coat = { (float)(i % COATS) * BUNNY_WIDTH, 0, BUNNY_WIDTH, BUNNY_HEIGHT };
		tl_draw_image_with(canvas, game->sheet,
				   tl_vec2_lerp(bunny->before, bunny->at, fraction),
				   &(tl_image_options){ .source = coat });
	}
	draw_panel(canvas, game->font, &game->herd);
	tl_draw_ui(canvas, game->ui);
}

int main(int argc, char **argv)
{
	/* The system gives it memory only as it fills. */
	static struct bunny bunnies[MOST_BUNNIES];
	struct game game = { .herd.bunnies = bunnies, .growing = true };
	tl_game bunnies_game = {
		.name = "bunnies",
		.width = WIDTH,
		.height = HEIGHT,
		.start = start,
		.update = update,
		.draw = draw,
		.stop = stop,
		.data = &game,
	};
	return tl_run(argc, argv, &bunnies_game);
}
