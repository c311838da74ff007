/* Particles, lights and shadows. This file has the loading screen, the controls and the words. */
#include "scene.h"
#include "sounds.h"

#define FADE_SECONDS 1.2f
#define LANTERN_SPEED 420

struct game {
	tl_loader *loader;
	tl_font *font;
	tl_ui *ui;
	bool loaded;
	tl_input_kind input;
	tl_tween darkness;
	tl_vec2 wish; /* where the lantern should be */
	struct scene scene;
	struct sounds sounds;
};

static bool start(tl_app *app, void *data)
{
	struct game *game = data;
	game->loader = tl_loader_create(app);
	tl_loader_add_image(game->loader, "ground.jpg", &game->scene.ground);
	tl_loader_add_image(game->loader, "stones.png", &game->scene.stones);
	const char *font = tl_flag_path(app, "font");
	tl_loader_add_font(game->loader, font ? font : "round.ttf", &game->font);
	game->darkness = (tl_tween){ .from = 1, .to = 0, .seconds = FADE_SECONDS };
	game->wish = game->scene.lantern = tl_xy(1150, 610);
	game->scene.lantern_reach = 280;
	game->ui = tl_ui_create();
	return game->ui && sounds_load(&game->sounds, app) &&
	       tl_bind(app, 0, "stoke", TL_KEY_SPACE, TL_PAD_SOUTH) &&
	       scene_start(&game->scene, tl_app_random(app));
}

static void stop(tl_app *app, void *data)
{
	struct game *game = data;
	scene_stop(&game->scene);
	tl_ui_destroy(game->ui);
}

static void steer(tl_app *app, struct game *game, float dt)
{
	if (tl_pointer_moved(app) && !tl_ui_took_input(game->ui))
		game->wish = tl_pointer_position(app);
	tl_vec2 wish = tl_vec2_add(game->wish,
				   tl_vec2_scale(tl_action_direction(app, 0), LANTERN_SPEED * dt));
	game->wish = tl_xy(tl_clamp(wish.x, 0, WIDTH), tl_clamp(wish.y, HORIZON + 50, HEIGHT));
}

/* The arrows and the stick carry the lantern, so the slider does not take the focus. */
static void offer_slider(tl_app *app, struct game *game)
{
	tl_ui_set_theme(game->ui, &(tl_ui_theme){ .font = game->font,
						  .text_size = 20,
						  .control = TL_RGBA(24, 22, 44, 200),
						  .text = TL_RGB(150, 168, 214),
						  .accent = TL_RGB(255, 180, 96) });
	tl_ui_begin(game->ui, app);
	tl_ui_slider_with(game->ui, (tl_rect){ WIDTH - 312, HEIGHT - 68, 280, 44 }, "Lantern",
			  &game->scene.lantern_reach, 100, 500,
			  &(tl_ui_options){ .no_focus = true });
	tl_ui_end(game->ui);
}

static void update(tl_app *app, void *data, float dt)
{
	struct game *game = data;
	if (tl_key_pressed(app, TL_KEY_ESCAPE) || tl_pad_pressed(app, 0, TL_PAD_BACK))
		tl_quit(app, 0);
	if (!game->loaded) {
		tl_load_status state = tl_loader_update(game->loader);
		game->loaded = state == TL_LOAD_DONE;
		if (game->loaded)
			sounds_begin(&game->sounds, app, FADE_SECONDS);
		if (state == TL_LOAD_FAILED)
			tl_quit_error(app, "%s", tl_error());
		return;
	}
	tl_tween_update(&game->darkness, dt);
	game->input = tl_last_input(app);
	offer_slider(app, game);
	steer(app, game, dt);
	if (tl_action_pressed(app, 0, "stoke") ||
	    (tl_pointer_pressed(app) && !tl_ui_took_input(game->ui))) {
		scene_stoke(&game->scene);
		sounds_stoke(&game->sounds, app);
	}
	scene_update(&game->scene, game->wish, dt);
	sounds_update(&game->sounds, app, dt);
}

static void draw_loading(tl_canvas *canvas, float progress)
{
	tl_clear(canvas, TL_BLACK);
	tl_draw_arc_with(canvas, tl_xy(WIDTH / 2.0f, HEIGHT / 2.0f), 28, -TL_PI / 2,
			 2 * TL_PI * progress, TL_RGB(255, 150, 56),
			 &(tl_paint_options){ .outline = 4 });
}

static const char *hint(tl_input_kind input)
{
	switch (input) {
	case TL_INPUT_TOUCH:
		return "Lead the lantern among the stones.\nTap to stoke the fire.";
	case TL_INPUT_PAD:
		return "The stick carries the lantern.\nThe south button stokes the fire. Back "
		       "quits.";
	default:
		return "The mouse or the arrows carry the lantern.\nA click or Space stokes the "
		       "fire. Escape quits.";
	}
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct game *game = data;
	if (!game->loaded) {
		draw_loading(canvas, tl_loader_progress(game->loader));
		return;
	}
	scene_draw(canvas, &game->scene);
	tl_canvas *front = tl_view(canvas, &(tl_view_options){ .layer = 2 * HEIGHT });
	tl_draw_text_with(front, "Campfire", tl_xy(44, 30), TL_RGB(255, 214, 156),
			  &(tl_text_options){ .size = 48, .font = game->font });
	tl_draw_text_with(front, hint(game->input), tl_xy(46, 94), TL_RGB(150, 168, 214),
			  &(tl_text_options){ .size = 20, .font = game->font });
	tl_draw_ui(front, game->ui);
	tl_draw_fade(front, TL_BLACK, tl_tween_value(&game->darkness));
}

int main(int argc, char **argv)
{
	static const char *const flags[] = { "--font FILE  another font for the words", NULL };
	struct game game = { 0 };
	tl_game campfire = {
		.name = "campfire",
		.width = WIDTH,
		.height = HEIGHT,
		.start = start,
		.update = update,
		.draw = draw,
		.stop = stop,
		.data = &game,
		.flags = flags,
		.hide_cursor = true,
	};
	return tl_run(argc, argv, &campfire);
}
