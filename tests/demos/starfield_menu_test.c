#include "support/test.h"

#include "demos/starfield/menu.h"
#include "ui/begin.h"

#define SECOND 60

struct session {
	struct menu menu;
	struct game game;
};

static int set_up(void **state)
{
	struct session *s = *state = malloc(sizeof *s);
	game_init(&s->game, 1);
	return menu_init(&s->menu, NULL) ? 0 : -1;
}

static int tear_down(void **state)
{
	tl_ui_destroy(((struct session *)*state)->menu.ui);
	free(*state);
	return 0;
}

/* `intent` is what the player's bindings make of the same events. False on quitting. */
static bool tick(struct session *s, const tl_event *events, int count, struct intent intent)
{
	ui_begin(s->menu.ui, tl_xy(FIELD_WIDTH, FIELD_HEIGHT), 1.0f / SECOND, events, count);
	intent = menu_update(&s->menu, &s->game, intent, true);
	tl_ui_end(s->menu.ui);
	return game_update(&s->game, intent, 1.0f / SECOND);
}

static void wait_for(struct session *s, int ticks)
{
	for (int i = 0; i < ticks; i++)
		assert_true(tick(s, NULL, 0, (struct intent){ 0 }));
}

static bool hit(struct session *s, tl_key key)
{
	tl_event events[] = { { .type = TL_EVENT_KEY_DOWN, .key = key },
			      { .type = TL_EVENT_KEY_UP, .key = key } };
	struct intent intent = { .start = key == TL_KEY_SPACE,
				 .pause = key == TL_KEY_P,
				 .back = key == TL_KEY_ESCAPE };
	intent.controls.steer.y = (float)((key == TL_KEY_DOWN) - (key == TL_KEY_UP));
	wait_for(s, 1);
	return tick(s, events, 2, intent);
}

static void left_alone_the_menu_goes_and_the_game_plays_itself(void **state)
{
	struct session *s = *state;
	wait_for(s, 5 * SECOND);
	hit(s, TL_KEY_DOWN);
	wait_for(s, 5 * SECOND);
	assert_true(s->game.state == TITLE && menu_is_open(&s->game));
	wait_for(s, 2 * SECOND);
	assert_true(s->game.state == TITLE && !menu_is_open(&s->game));
	assert_true(s->game.world.score > 0);
	hit(s, TL_KEY_DOWN);
	assert_int_equal(s->game.state, PLAYING);
}

static void fire_works_the_focused_widget_and_nothing_else(void **state)
{
	struct session *s = *state;
	hit(s, TL_KEY_DOWN);
	hit(s, TL_KEY_SPACE);
	for (int i = 0; i < 3; i++)
		hit(s, TL_KEY_DOWN);
	hit(s, TL_KEY_SPACE);
	assert_true(s->game.state == TITLE && !s->menu.rumble);
	hit(s, TL_KEY_DOWN);
	hit(s, TL_KEY_SPACE);
	assert_true(s->game.state == TITLE && !s->menu.shows_settings);
	hit(s, TL_KEY_DOWN);
	assert_false(hit(s, TL_KEY_SPACE));
}

static void escape_leaves_the_settings_and_not_the_game(void **state)
{
	struct session *s = *state;
	hit(s, TL_KEY_DOWN);
	hit(s, TL_KEY_SPACE);
	assert_true(s->menu.shows_settings);
	assert_true(hit(s, TL_KEY_ESCAPE));
	assert_false(s->menu.shows_settings);
	assert_false(hit(s, TL_KEY_ESCAPE));
}

static void a_pause_can_be_resumed_or_given_up(void **state)
{
	struct session *s = *state;
	static const tl_key keys[] = { TL_KEY_SPACE, TL_KEY_P,	   TL_KEY_SPACE, TL_KEY_P,
				       TL_KEY_UP,    TL_KEY_SPACE, TL_KEY_SPACE };
	static const enum state states[] = { PLAYING, PAUSED, PLAYING, PAUSED,
					     PAUSED,  TITLE,  PLAYING };
	for (int i = 0; i < 7; i++) {
		assert_true(hit(s, keys[i]));
		assert_int_equal(s->game.state, states[i]);
	}
}

static void escape_pauses_and_resumes_but_never_gives_up(void **state)
{
	struct session *s = *state;
	hit(s, TL_KEY_SPACE);
	hit(s, TL_KEY_ESCAPE);
	assert_int_equal(s->game.state, PAUSED);
	hit(s, TL_KEY_ESCAPE);
	assert_int_equal(s->game.state, PLAYING);
}

static void the_title_starts_afresh_even_if_its_ship_never_dies(void **state)
{
	struct session *s = *state;
	s->game.world.score = 1000000;
	s->game.state_time = TITLE_SHOW_TIME - 0.1f;
	wait_for(s, SECOND / 2);
	assert_true(menu_is_open(&s->game) && s->game.world.score < 1000000);
}

static void a_finger_can_pause(void **state)
{
	struct session *s = *state;
	hit(s, TL_KEY_SPACE);
	wait_for(s, 1);
	tl_vec2 corner = { FIELD_WIDTH - 30, 30 };
	tl_event tap[] = { { .type = TL_EVENT_FINGER_DOWN, .position = corner },
			   { .type = TL_EVENT_FINGER_UP, .position = corner } };
	tick(s, tap, 2, (struct intent){ .start = true });
	assert_int_equal(s->game.state, PAUSED);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup_teardown(left_alone_the_menu_goes_and_the_game_plays_itself,
						set_up, tear_down),
		cmocka_unit_test_setup_teardown(fire_works_the_focused_widget_and_nothing_else,
						set_up, tear_down),
		cmocka_unit_test_setup_teardown(escape_leaves_the_settings_and_not_the_game, set_up,
						tear_down),
		cmocka_unit_test_setup_teardown(a_pause_can_be_resumed_or_given_up, set_up,
						tear_down),
		cmocka_unit_test_setup_teardown(escape_pauses_and_resumes_but_never_gives_up,
						set_up, tear_down),
		cmocka_unit_test_setup_teardown(the_title_starts_afresh_even_if_its_ship_never_dies,
						set_up, tear_down),
		cmocka_unit_test_setup_teardown(a_finger_can_pause, set_up, tear_down),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
