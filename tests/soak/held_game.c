/* Never still. Its gauges say how many controls are `held`, and how many `marks` F24 has made. */
#include <tearless/tearless.h>

#include "../vm/guest_only.h"

#define KEY_F24 194

struct game {
	int marks;
	uint64_t tick;
};

static int count_held(const tl_app *app)
{
	int held = 0;
	for (tl_key key = 0; key < TL_KEY_LIMIT; key++)
		held += tl_key_down(app, key);
	for (tl_mouse_button button = 0; button <= TL_MOUSE_FORWARD; button++)
		held += tl_mouse_down(app, button);
	for (int finger = 0; finger < TL_MAX_FINGERS; finger++)
		held += tl_finger_down(app, finger);
	for (int player = 0; player < TL_MAX_PLAYERS; player++)
		for (tl_pad_control control = 0; control <= TL_PAD_RIGHT_STICK_DOWN; control++)
			held += tl_pad_value(app, player, control) > 0;
	return held;
}

static void update(tl_app *app, void *data, float dt)
{
	struct game *game = data;
	game->tick = tl_app_tick(app);
	game->marks += tl_key_pressed(app, KEY_F24);
	tl_kiosk_gauge(app, "held", count_held(app));
	tl_kiosk_gauge(app, "marks", game->marks);
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct game *game = data;
	tl_clear(canvas, TL_RGB(0, 0, 255));
	tl_draw_rect(canvas, (tl_rect){ 20, 20, 8, 8 }, TL_RGB(game->tick % 251, 255, 0));
}

int main(int argc, char **argv)
{
	require_guest();
	struct game game = { 0 };
	return tl_run(argc, argv,
		      &(tl_game){ .name = "held-game",
				  .width = 320,
				  .height = 240,
				  .update = update,
				  .draw = draw,
				  .data = &game });
}
