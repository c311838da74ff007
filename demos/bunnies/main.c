/* How many sprites can this machine draw? It adds bunnies until the frame rate falls. */
#include <stdio.h>

#include "herd.h"
#include "meadow.h"

/* Headless there is no frame rate to lose, so the run ends after half a minute's ticks. */
#define HEADLESS_TICKS 1800

struct game {
	tl_image *sheet;
	tl_surface *meadow;
	struct herd herd;
};

static bool start(tl_app *app, void *data)
{
	struct game *game = data;
	game->sheet = tl_image_load(app, "bunny.png");
	game->meadow = game->sheet ? meadow_create() : NULL;
	return game->meadow != NULL;
}

static void stop(tl_app *app, void *data)
{
	struct game *game = data;
	printf("bunnies=%d\n", game->herd.count);
	tl_surface_destroy(game->meadow);
}

static void update(tl_app *app, void *data, float dt)
{
	struct herd *herd = &((struct game *)data)->herd;
	if (tl_key_pressed(app, TL_KEY_SPACE) || tl_pad_pressed(app, 0, TL_PAD_SOUTH) ||
	    tl_pointer_pressed(app))
		*herd = (struct herd){ .bunnies = herd->bunnies };
	herd_grow(herd, tl_app_random(app), tl_frame_load(app));
	herd_hop(herd, tl_app_random(app), dt);

	if (tl_key_pressed(app, TL_KEY_ESCAPE) || tl_pad_pressed(app, 0, TL_PAD_BACK) ||
	    (tl_frame_load(app) == 0 && tl_app_tick(app) + 1 == HEADLESS_TICKS))
		tl_quit(app, 0);
}

static void draw_panel(tl_canvas *canvas, const struct herd *herd)
{
	const tl_color gold = TL_RGB(255, 214, 102), pale = TL_RGB(196, 208, 244);
	tl_draw_rect_with(canvas, (tl_rect){ 24, 24, 392, 136 }, TL_RGBA(30, 30, 78, 240),
			  &(tl_shape_options){ .radius = 20 });
	char text[32];
	snprintf(text, sizeof text, "%d bunnies", herd->count);
	tl_draw_text_with(canvas, text, tl_xy(44, 34), herd_is_full(herd) ? gold : TL_WHITE,
			  &(tl_text_options){ .size = 48 });

	tl_vec2 empty = { 50, 104 }, full = { 390, 104 };
	tl_shape_options bar = { .radius = 6 };
	tl_draw_line_with(canvas, empty, full, 12, TL_RGBA(255, 255, 255, 40), &bar);
	tl_draw_line_with(canvas, empty, tl_vec2_lerp(empty, full, tl_clamp(herd->load, 0.001f, 1)),
			  12, tl_color_mix(TL_RGB(110, 230, 160), gold, herd->load), &bar);
	snprintf(text, sizeof text, "%.0f%% of each frame", herd->load * 100);
	tl_draw_text_with(canvas,
			  herd_is_full(herd) ? "Full. Space starts again."
			  : herd->load > 0   ? text
					     : "More are coming...",
			  tl_xy(44, 122), pale, &(tl_text_options){ .size = 24 });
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
	draw_panel(canvas, &game->herd);
}

int main(int argc, char **argv)
{
	/* The system gives it memory only as it fills. */
	static struct bunny bunnies[MOST_BUNNIES];
	struct game game = { .herd.bunnies = bunnies };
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
