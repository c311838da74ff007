/* Joins the parts, and sleeps whenever none of them has anything to do. */
#include "hand.h"
#include "hud.h"
#include "sounds.h"

struct cards {
	struct game game;
	struct layout layout;
	struct faces faces;
	struct table table;
	struct hand hand;
	struct hud hud;
	struct sounds sounds;
};

static bool fit_screen(struct cards *c, const tl_app *app)
{
	c->layout = layout_for(tl_app_size(app));
	return faces_print(&c->faces, &c->layout);
}

static void follow_game(struct cards *c, tl_app *app, float dt)
{
	const struct position *position = &game_deal(&c->game)->position;
	sounds_update(&c->sounds, app, &c->game, &c->table, c->hand.lift);
	if (c->game.wants_dealing) {
		hand_let_go(&c->hand);
		table_deal(&c->table, &c->layout, position);
	}
	c->game.wants_dealing = false;
	table_update(&c->table, &c->layout, position, c->hand.lift, dt);
}

static bool start(tl_app *app, void *data)
{
	struct cards *c = data;
	c->hud.ui = tl_ui_create();
	if (!c->hud.ui || !faces_load(&c->faces, app) || !table_init(&c->table, &c->faces) ||
	    !sounds_load(&c->sounds, app) || !hand_bind(app) || !fit_screen(c, app))
		return false;
	c->hud.font = c->faces.font;
	game_start(&c->game, app);
	follow_game(c, app, 0);
	return true;
}

static void stop(tl_app *app, void *data)
{
	struct cards *c = data;
	tl_ui_destroy(c->hud.ui);
	table_finish(&c->table);
	faces_finish(&c->faces);
}

static void update(tl_app *app, void *data, float dt)
{
	struct cards *c = data;
	if (!fit_screen(c, app)) {
		tl_quit_error(app, "%s", tl_error());
		return;
	}
	if (hud_update(&c->hud, &c->game, &c->layout, app))
		hand_let_go(&c->hand);
	else
		hand_update(&c->hand, &c->game, &c->table, &c->layout, app);
	float rest = game_update(&c->game, app, dt);
	follow_game(c, app, dt);

	/*
	 * The buttons are named before the cards move, so they need one more tick after any input.
	 */
	if (!c->table.is_moving && !tl_ui_busy(c->hud.ui) && !tl_next_event(app, NULL))
		tl_idle(app, rest);
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct cards *c = data;
	table_draw(canvas, &c->table, &c->layout, &c->faces);
	if (!c->game.is_showing)
		hand_draw(canvas, &c->hand, &c->layout, &c->game.deal.position);
	tl_view_options front = { .layer = 3 * LIFTED, .id = TL_UNPICKABLE };
	hud_draw(tl_view(canvas, &front), &c->hud, &c->game, &c->layout);
}

int main(int argc, char **argv)
{
	static struct cards state;
	tl_game cards = {
		.name = "cards",
		.start = start,
		.update = update,
		.draw = draw,
		.stop = stop,
		.data = &state,
	};
	return tl_run(argc, argv, &cards);
}
