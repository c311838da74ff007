#include <tearless/audio.h>
#include <tearless/tearless.h>

struct game {
	tl_image *ship;
	tl_vec2 at;
};

static bool start(tl_app *app, void *data)
{
	struct game *game = data;
	tl_sound *chime = tl_sound_load(app, "chime.ogg");
	tl_play_sound(app, chime);
	game->ship = tl_image_load(app, "ship.png");
	return chime && game->ship;
}

static void update(tl_app *app, void *data, float dt)
{
	struct game *game = data;
	tl_vec2 move = tl_action_direction(app, 0); /* player 0: arrows, WASD, d-pad or stick */
	game->at.x = tl_clamp(game->at.x + move.x * 120 * dt, 0, 320 - 32);
	game->at.y = tl_clamp(game->at.y + move.y * 120 * dt, 0, 180 - 32);
	if (tl_key_pressed(app, TL_KEY_ESCAPE))
		tl_quit(app, 0);
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct game *game = data;
	tl_clear(canvas, TL_RGB(16, 20, 48));
	tl_draw_text(canvas, "Arrows move. Escape quits.", tl_xy(82, 160), TL_WHITE);
	tl_draw_image(canvas, game->ship, game->at);
}

int main(int argc, char **argv)
{
	struct game game = { .at = { 144, 74 } };
	tl_game hello = {
		.name = "hello",
		.width = 320,
		.height = 180,
		.start = start,
		.update = update,
		.draw = draw,
		.data = &game,
	};
	return tl_run(argc, argv, &hello);
}
