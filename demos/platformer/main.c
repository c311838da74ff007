/* Joins the parts: the player or the autopilot gives controls, and the world answers them. */
#include <stdio.h>
#include <string.h>

#include "hud.h"
#include "menu.h"
#include "player.h"
#include "sounds.h"

struct platformer {
	struct art art;
	struct game game;
	struct effects effects;
	struct sounds sounds;
	struct menu menu;
	struct controls controls;
	char coins_name[TL_SAVE_MAX_NAME], ticks_name[TL_SAVE_MAX_NAME];
};

static void stop(tl_app *app, void *data)
{
	struct platformer *p = data;
	world_finish(&p->game.world);
	effects_finish(&p->effects);
	tl_ui_destroy(p->menu.ui);
}

/* Each level has its own, under the name of its file. */
static void load_records(struct platformer *p, const tl_app *app, const char *level)
{
	const char *slash = strrchr(level, '/'), *name = slash ? slash + 1 : level;
	snprintf(p->coins_name, sizeof p->coins_name, "coins %.50s", name);
	snprintf(p->ticks_name, sizeof p->ticks_name, "ticks %.50s", name);
	p->game.best_coins = (int)tl_saved_int(app, p->coins_name, 0);
	p->game.best_ticks = (int)tl_saved_int(app, p->ticks_name, 0);
}

static bool start(tl_app *app, void *data)
{
	struct platformer *p = data;
	const char *level = tl_argument(app, 0) ? tl_argument_path(app, 0) : "level.tmx";
	load_records(p, app, level);
	if (!art_load(&p->art, app, level))
		return false;
	p->menu.ui = tl_ui_create_with(&(tl_ui_theme){ .font = p->art.font,
						       .text_size = 24,
						       .panel = TL_RGB(255, 244, 224),
						       .accent = TL_RGB(208, 84, 16) });
	return p->menu.ui && sounds_load(&p->sounds, app) && player_bind(app) &&
	       effects_init(&p->effects) && game_start(&p->game, p->art.map, false);
}

static void answer_events(const struct platformer *p, tl_app *app)
{
	const struct game *game = &p->game;
	for (int i = 0; i < game->world.event_count; i++) {
		enum event_type type = game->world.events[i].type;
		if (type == HURT || type == SPLASHED || type == FOE_TRODDEN)
			tl_pad_rumble(app, 0, type != FOE_TRODDEN, 0.6f, 0.15f);
		if (type == ARRIVED) {
			tl_save_int(app, p->coins_name, game->best_coins);
			tl_save_int(app, p->ticks_name, game->best_ticks);
		}
	}
}

static void update(tl_app *app, void *data, float dt)
{
	struct platformer *p = data;
	struct game *game = &p->game;
	enum choice choice = menu_update(&p->menu, app, game);
	if (choice == QUIT)
		tl_quit(app, 0);
	p->controls = choice == NO_CHOICE ? player_read(app) : (struct controls){ 0 };
	bool anew = choice == PLAY || choice == TO_TITLE;
	if ((anew && !game_start(game, p->art.map, choice == PLAY)) ||
	    !game_update(game, p->controls, tl_seconds_alone(app)))
		tl_quit_error(app, "%s", tl_error());
	effects_update(&p->effects, &game->world, p->art.fox, game->paused ? 0 : dt);
	sounds_update(&p->sounds, app, game);
	if (game->played && !game->paused)
		answer_events(p, app);
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct platformer *p = data;
	const struct game *game = &p->game;
	scenery_draw(canvas, &p->art, &game->world, &p->effects,
		     game->paused ? 1 : tl_tick_fraction(canvas));
	if (tl_overlay_shown(canvas, "collision"))
		tl_draw_space(tl_camera_view(canvas, &p->effects.camera), game->world.space,
			      TL_RGB(255, 0, 200));
	hud_draw(canvas, &p->art, game, p->menu.input);
	if (p->menu.input == TL_INPUT_TOUCH && game->played && !game_is_over(game))
		player_draw_buttons(canvas, p->controls);
	tl_draw_ui(canvas, p->menu.ui);
}

int main(int argc, char **argv)
{
	static struct platformer state;
	tl_game platformer = {
		.name = "platformer",
		.data = &state,
		.start = start,
		.update = update,
		.draw = draw,
		.stop = stop,
		.arguments = "[LEVEL.tmx]",
		.width = SCREEN_WIDTH,
		.height = SCREEN_HEIGHT,
		.tick_rate = TICK_RATE,
	};
	return tl_run(argc, argv, &platformer);
}
