/*
 * Prints every event. After a tick in which F24 was pressed, prints what is held and "sync".
 * It draws a red and a green square on blue. A pad's start button rumbles it, and back stops that.
 * A click of the right stick asks for more rumble than there is.
 */
#include <tearless/tearless.h>

#include "guest_only.h"

#define KEY_F24 194

static const char *const controls[] = {
	"south", "east", "west", "north",  "back",    "guide",	 "start",  "l3",     "r3",
	"l1",	 "r1",	 "l2",	 "r2",	   "d-left",  "d-right", "d-up",   "d-down", "left",
	"right", "up",	 "down", "r-left", "r-right", "r-up",	 "r-down",
};

static void print_event(const tl_event *e)
{
	switch (e->type) {
	case TL_EVENT_KEY_DOWN:
	case TL_EVENT_KEY_REPEAT:
	case TL_EVENT_KEY_UP:
		if (e->key != KEY_F24)
			printf("%ckey %d\n", "+*-"[e->type - TL_EVENT_KEY_DOWN], e -> key);
		break;
	case TL_EVENT_TEXT:
		printf("text %s\n", e->text);
		break;
	case TL_EVENT_MOUSE_MOVE:
		printf("mouse %.2f %.2f\n", e->position.x, e->position.y);
		break;
	case TL_EVENT_MOUSE_DOWN:
	case TL_EVENT_MOUSE_UP:
		printf("%cbutton %d\n", "+-"[e->type - TL_EVENT_MOUSE_DOWN], e -> button);
		break;
	case TL_EVENT_WHEEL:
		printf("wheel %g %g\n", e->delta.x + 0.0, e->delta.y + 0.0);
		break;
	case TL_EVENT_FINGER_DOWN:
	case TL_EVENT_FINGER_MOVE:
	case TL_EVENT_FINGER_UP:
		printf("%cfinger %d %.2f %.2f\n",
		       e->cancelled ? '!' : "+~-"[e->type - TL_EVENT_FINGER_DOWN], e -> finger,
		       e -> position.x, e->position.y);
		break;
	case TL_EVENT_PAD_ADDED:
	case TL_EVENT_PAD_REMOVED:
		printf("%cpad %d\n", e->type == TL_EVENT_PAD_ADDED ? '+' : '-', e->player);
		break;
	case TL_EVENT_PAD_CONTROL:
		printf("control %d:%s=%.2g\n", e->player, controls[e->control], e->value);
		break;
	case TL_EVENT_AWAY:
	case TL_EVENT_BACK:
		puts(e->type == TL_EVENT_AWAY ? "away" : "back");
		break;
	default:
		break;
	}
}

static void print_taps(const tl_app *app)
{
	for (tl_key key = 0; key < TL_KEY_LIMIT; key++)
		if (key != KEY_F24 && tl_key_pressed(app, key) && tl_key_released(app, key))
			printf("tap key %d\n", key);
	if (tl_finger_pressed(app, 0) && tl_finger_released(app, 0))
		puts("tap finger");
	if (tl_pad_pressed(app, 0, TL_PAD_SOUTH) && tl_pad_released(app, 0, TL_PAD_SOUTH))
		puts("tap pad");
	if (tl_action_pressed(app, 0, "left") && tl_action_released(app, 0, "left"))
		puts("tap action");
}

static void print_held(const tl_app *app)
{
	fputs("sync", stdout);
	for (tl_key key = 0; key < TL_KEY_LIMIT; key++)
		if (key != KEY_F24 && tl_key_down(app, key))
			printf(" key=%d", key);
	for (tl_mouse_button button = 0; button <= TL_MOUSE_FORWARD; button++)
		if (tl_mouse_down(app, button))
			printf(" button=%d", button);
	for (int finger = 0; finger < TL_MAX_FINGERS; finger++)
		if (tl_finger_down(app, finger))
			printf(" finger=%d", finger);
	for (int player = 0; player < TL_MAX_PLAYERS; player++)
		for (tl_pad_control control = 0; control <= TL_PAD_RIGHT_STICK_DOWN; control++)
			if (tl_pad_value(app, player, control) > 0)
				printf(" %d:%s=%.2g", player, controls[control],
				       tl_pad_value(app, player, control));
	putchar('\n');
}

static void update(tl_app *app, void *data, float dt)
{
	if (tl_app_tick(app) == 0)
		puts("ready");
	for (const tl_event *e = tl_next_event(app, NULL); e; e = tl_next_event(app, e))
		print_event(e);
	print_taps(app);
	for (int player = 0; player < TL_MAX_PLAYERS; player++) {
		if (tl_pad_pressed(app, player, TL_PAD_START))
			tl_pad_rumble(app, player, 1, 0.25f, 1.5f);
		if (tl_pad_pressed(app, player, TL_PAD_BACK))
			tl_pad_rumble(app, player, 1, 1, 0);
		if (tl_pad_pressed(app, player, TL_PAD_RIGHT_STICK_CLICK))
			tl_pad_rumble(app, player, 2, -1, 31);
	}
	if (tl_key_pressed(app, KEY_F24))
		print_held(app);
	fflush(stdout);
	tl_idle(app, 3600); /* so that input which fails to wake the loop fails the test */
}

static void draw(tl_canvas *canvas, void *data)
{
	tl_clear(canvas, TL_RGB(0, 0, 255));
	tl_draw_rect(canvas, (tl_rect){ 30, 20, 20, 20 }, TL_RGB(255, 0, 0));
	tl_draw_rect(canvas, (tl_rect){ 260, 110, 20, 20 }, TL_RGB(0, 255, 0));
}

int main(int argc, char **argv)
{
	require_guest();
	return tl_run(argc, argv,
		      &(tl_game){ .name = "input-game",
				  .width = 320,
				  .height = 180,
				  .update = update,
				  .draw = draw });
}
