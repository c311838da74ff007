/* Joins the parts: input becomes an intent, the visit answers it, and the rest show the result. */
#include <limits.h>

#include "hud.h"
#include "menu.h"
#include "player.h"
#include "sounds.h"

struct gallery {
	struct scene scene;
	struct sounds sounds;
	struct player player;
	struct menu menu;
	struct intent intent;
	struct visit visit;
	tl_font *font;
	tl_input_kind input;
};

static void stop(tl_app *app, void *data)
{
	struct gallery *g = data;
	tl_ui_destroy(g->menu.ui);
	scene_finish(&g->scene);
}

static bool start(tl_app *app, void *data)
{
	struct gallery *g = data;
	visit_init(&g->visit, (unsigned)tl_saved_int(app, "found", 0));
	int from = 0;
	if (!tl_flag_int(app, "from", &from, 0, INT_MAX))
		return false;
	if (from)
		visit_skip_to(&g->visit, from);
	g->font = tl_font_load(app, "nib.ttf");
	const char *bake = tl_flag_path(app, "save-light");
	return g->font && player_bind(app) && sounds_start(&g->sounds, app) &&
	       menu_init(&g->menu, g->font, (float)tl_saved_number(app, "volume", 1)) &&
	       scene_init(&g->scene, app, NULL) &&
	       (!bake || tl_level_save_bake(g->scene.level, bake));
}

static void keep(tl_app *app, const struct gallery *g)
{
	if (g->visit.found != tl_saved_int(app, "found", 0))
		tl_save_int(app, "found", g->visit.found);
	if (!g->menu.open && g->menu.volume != (float)tl_saved_number(app, "volume", 1))
		tl_save_number(app, "volume", g->menu.volume);
}

static void update(tl_app *app, void *data, float dt)
{
	struct gallery *g = data;
	g->intent = (struct intent){ .aim = g->intent.aim, .pointing = g->intent.pointing };
	if (!menu_update(&g->menu, app, g->player.pointing, &g->intent))
		g->intent = player_read(&g->player, app, dt);
	g->intent.tour |= tl_seconds_alone(app) > PATIENCE_SECONDS && !g->intent.take_over;
	g->input = tl_last_input(app);
	visit_update(&g->visit, &g->scene, g->intent, dt);
	tl_bus_set_volume(app, TL_BUS_ALL, g->menu.volume, 0);
	sounds_update(&g->sounds, app, &g->visit, g->scene.level);
	if (g->visit.discovered)
		tl_pad_rumble(app, 0, 0, 0.6f, 0.12f);
	keep(app, g);
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct gallery *g = data;
	struct moment moment =
		moment_between(&g->visit.before, &g->visit.now, tl_tick_fraction(canvas));
	scene_draw(canvas, &g->scene, &moment);
	hud_draw(canvas, g->font, &g->visit, g->intent, g->input);
	tl_draw_ui(canvas, g->menu.ui);
}

int main(int argc, char **argv)
{
	static const char *const flags[] = {
		"--from SECONDS  start the tour part of the way round",
		"--save-light FILE  write the baked light, for assets/museum.light",
		NULL,
	};
	static struct gallery state;
	tl_game gallery = {
		.name = "gallery",
		.width = SCREEN_WIDTH,
		.height = SCREEN_HEIGHT,
		.flags = flags,
		.start = start,
		.update = update,
		.draw = draw,
		.stop = stop,
		.data = &state,
	};
	return tl_run(argc, argv, &gallery);
}
