/* Joins the parts: input becomes bits, the fight takes one step, and the rest shows it. */
#include "controls.h"
#include "hud.h"
#include "lobby.h"
#include "menu.h"

struct duel {
	struct art art;
	struct sounds sounds;
	struct match match;
	struct online online;
	struct effects effects;
	struct menu menu;
	unsigned held[2];
};

static void stop(tl_app *app, void *data)
{
	struct duel *duel = data;
	online_close(&duel->online);
	effects_finish(&duel->effects);
	tl_ui_destroy(duel->menu.ui);
}

static bool start(tl_app *app, void *data)
{
	struct duel *duel = data;
	struct match *match = &duel->match;
	duel->menu.boxes = tl_flag(app, "boxes");
	if (!art_load(&duel->art, app))
		return false;
	duel->menu.ui = tl_ui_create_with(&(tl_ui_theme){ .font = duel->art.font,
							  .text_size = 22,
							  .panel = TL_RGB(36, 20, 46),
							  .control = TL_RGB(72, 42, 92),
							  .accent = TL_RGB(255, 200, 80) });
	if (!duel->menu.ui || !controls_bind(app) || !effects_init(&duel->effects) ||
	    !sounds_load(&duel->sounds, app) ||
	    !online_init(&duel->online, app, &duel->art.roster, &duel->sounds))
		return false;
	match->skill = (uint64_t)tl_saved_int(app, "skill", NORMAL) % SKILL_COUNT;
	match->wins = (int)tl_saved_int(app, "wins", 0);
	match->best_streak = (int)tl_saved_int(app, "best-streak", 0);
	for (int side = 0; side < 2; side++)
		match->computers[side].random.state = tl_random_bits(tl_app_random(app));
	match_begin(match, &duel->art.roster, 0);
	return true;
}

static void rumble(tl_app *app, const struct fight *fight, int side, int player)
{
	enum outcome taken = fight->blows[!side].outcome;
	if (taken != MISSED)
		tl_pad_rumble(app, player, taken == HIT, 0.5f, (float)fight->freeze / TICK_RATE);
}

static void play_here(struct duel *duel, tl_app *app, float dt)
{
	struct match *match = &duel->match;
	struct fight before = match->fight;
	match_update(match, &duel->art.roster, duel->held, tl_seconds_alone(app));
	effects_update(&duel->effects, &match->fight, match->paused ? 0 : dt);
	if (match->paused)
		return;
	sounds_play(&duel->sounds, app, &before, &match->fight);
	if (match->people == 0)
		return;
	for (int side = 0; side < match->people; side++)
		rumble(app, &match->fight, side, side);
	/* Saving what is there already writes nothing. */
	tl_save_int(app, "skill", match->skill);
	tl_save_int(app, "wins", match->wins);
	tl_save_int(app, "best-streak", match->best_streak);
}

/* The match only shows the bout. */
static void play_online(struct duel *duel, tl_app *app, float dt)
{
	struct match *match = &duel->match;
	struct online *online = &duel->online;
	online_update(online, match->paused ? 0 : duel->held[0] | duel->held[1]);
	match->people = 2;
	match->fight = online->phase == PLAYING ? versus_show(&online->versus)
						: fight_begin(&duel->art.roster);
	effects_update(&duel->effects, &match->fight, dt);
	rumble(app, &match->fight, online->versus.side, 0);
}

static void update(tl_app *app, void *data, float dt)
{
	struct duel *duel = data;
	menu_update(&duel->menu, app, &duel->match, &duel->online, &duel->art.roster);
	for (int player = 0; player < 2; player++)
		duel->held[player] = controls_held(app, player);
	if (duel->online.phase == OFFLINE)
		play_here(duel, app, dt);
	else
		play_online(duel, app, dt);
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct duel *duel = data;
	const struct match *match = &duel->match;
	tl_canvas *glass = tl_view(canvas, &(tl_view_options){ .layer = 10 });
	bool in_lobby = duel->online.phase == WAITING || duel->online.phase == CUT_OFF;
	stage_draw(canvas, &duel->art, in_lobby ? NULL : &match->fight, &duel->effects,
		   duel->menu.boxes || tl_overlay_shown(canvas, "collision"));
	if (in_lobby)
		lobby_draw_card(glass, &duel->art, &duel->online);
	else
		hud_draw(glass, &duel->art, match, &duel->effects, duel->menu.input);
	if (duel->online.phase == PLAYING)
		lobby_draw_status(glass, &duel->art, &duel->online);
	if (duel->menu.input == TL_INPUT_TOUCH && match->people && match->fight.phase != FINISHED &&
	    !in_lobby)
		controls_draw(glass, duel->art.font, duel->held[0]);
	tl_draw_ui(glass, duel->menu.ui);
}

int main(int argc, char **argv)
{
	static const char *const flags[] = {
		"--boxes  show the hit and hurt boxes",
		"--host [ADDRESS:]PORT  wait for another machine. Default address: every one",
		"--join ADDRESS:PORT  fight the one who hosts there",
		"--delay TICKS  netplay: how late your input acts, from 0 to 30. Default: 2",
		"--rewind TICKS  netplay: how many to guess at most, from 1 to 120. Default: 12",
		"--computer  netplay: the computer fights for you",
		"--journal  netplay: print each tick's inputs and checksum once they are sure",
		NULL,
	};
	static struct duel duel;
	return tl_run(argc, argv,
		      &(tl_game){ .name = "duel",
				  .width = SCREEN_WIDTH,
				  .height = SCREEN_HEIGHT,
				  .tick_rate = TICK_RATE,
				  .flags = flags,
				  .start = start,
				  .update = update,
				  .draw = draw,
				  .stop = stop,
				  .data = &duel });
}
