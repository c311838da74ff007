/* Joins the parts: input becomes an intent, the rules answer it, and the rest draw the result. */
#include <inttypes.h>
#include <stdio.h>

#include "hud.h"
#include "menu.h"
#include "sounds.h"

#define TRACE_TICKS 6

struct village {
	struct town town;
	struct game game;
	struct player player;
	struct scene scene;
	struct sounds sounds;
	tl_ui *ui;
	int best;
};

static void stop(tl_app *app, void *data)
{
	struct village *v = data;
	tl_ui_destroy(v->ui);
	effects_free(&v->scene.effects);
	town_free(&v->town);
}

static bool start(tl_app *app, void *data)
{
	struct village *v = data;
	const tl_map *map = tl_map_load(app, "village.tmj");
	if (!map || !town_init(&v->town, map) || !scene_load_art(&v->scene, app) ||
	    !effects_init(&v->scene.effects, &v->town) || !sounds_load(&v->sounds, app) ||
	    !player_init(&v->player, app))
		return false;
	v->scene.camera = (tl_camera){ .screen = { 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT },
				       .world = v->town.view,
				       .zoom = 1,
				       .smoothing = 0.18f,
				       .offset = { 0, -24 },
				       .dead_zone = { 48, 32 } };
	game_init(&v->game, &v->town, tl_random_bits(tl_app_random(app)));
	sounds_begin(&v->sounds, app, &v->town);
	v->ui = menu_create(v->scene.font);
	return v->ui != NULL;
}

/* Each number of errands has its own record. */
static void keep_record(struct village *v, tl_app *app)
{
	char name[32];
	snprintf(name, sizeof name, "earliest-%d", v->game.day.errand_count);
	int minutes = (int)(v->game.day.feast_hour * 60);
	v->best = (int)tl_saved_int(app, name, minutes);
	if (minutes <= v->best)
		tl_save_int(app, name, v->best = minutes);
}

static void trace(const struct village *v, uint64_t tick)
{
	static const char *const states[] = { "title", "playing", "paused", "ended" };
	const struct day *day = &v->game.day;
	tl_cell hero = cell_of(day->hero.body.at);
	char name[MOST_NAME];
	printf("tick=%" PRIu64 " state=%s hero=%d,%d zoom=%d%% gate=%s picked=\"%s\" said=\"%s\"\n",
	       tick, states[v->game.state], hero.x, hero.y, (int)(v->scene.camera.zoom * 100),
	       town_gate_is_open(&v->town) ? "open" : "shut",
	       day_name(day, v->player.pointed, name), day->speech_time > 0 ? day->speech : "");
}

static void update_scene(struct village *v, float dt)
{
	struct scene *scene = &v->scene;
	const struct day *day = &v->game.day;
	tl_camera *camera = &scene->camera;
	scene->highlight = v->player.pointed ? v->player.pointed : day->visiting;
	scene->paused = v->game.state == PAUSED;
	camera->zoom = tl_move_toward(camera->zoom, player_zoom(&v->player), 3 * camera->zoom * dt);
	if (!scene->paused) {
		scene->time += dt;
		effects_update(&scene->effects, day, camera, dt);
	}
	tl_camera_update(camera, town_to_pixels(&v->town, day->hero.body.at), dt);
}

static void update(tl_app *app, void *data, float dt)
{
	struct village *v = data;
	tl_ui_begin(v->ui, app);
	struct intent intent =
		player_read(&v->player, app, &v->game, &v->scene.camera, tl_ui_took_input(v->ui));
	menu_update(v->ui, app, &v->game, &v->player, &intent);
	tl_ui_end(v->ui);

	game_update(&v->game, intent, dt);
	if (v->game.state == PLAYING && v->game.day.event != NOTHING)
		tl_pad_rumble(app, 0, 0.2f, 0.6f, 0.15f);
	if (v->game.state == PLAYING && day_is_won(&v->game.day))
		keep_record(v, app);
	update_scene(v, dt);
	sounds_update(&v->sounds, app, &v->game, tl_camera_center(&v->scene.camera));
	if (tl_flag(app, "trace") && tl_app_tick(app) % TRACE_TICKS == 0)
		trace(v, tl_app_tick(app));
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct village *v = data;
	scene_draw(canvas, &v->scene, &v->game.day);
	tl_canvas *hud = tl_view(canvas, &(tl_view_options){ .layer = HUD_LAYER });
	hud_draw(hud, &v->scene, &v->game, v->best, v->player.input);
	tl_draw_ui(hud, v->ui);
}

int main(int argc, char **argv)
{
	static const char *const flags[] = { "--trace  print the state ten times a second", NULL };
	static struct village state;
	tl_game village = {
		.name = "village",
		.width = SCREEN_WIDTH,
		.height = SCREEN_HEIGHT,
		.flags = flags,
		.start = start,
		.update = update,
		.draw = draw,
		.stop = stop,
		.data = &state,
	};
	return tl_run(argc, argv, &village);
}
