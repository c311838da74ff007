#include "rig.h"

/* The text starts at x = 8, with 6 pixels a character. */
static void form(struct rig *rig)
{
	bool finished = tl_ui_text_field_with(rig->ui, (tl_rect){ 0, 0, 200, 24 }, "Name",
					      rig->text, rig->text_size, &rig->options);
	note(rig, 0, finished);
	if (finished && rig->variant)
		rig->text[0] = '\0';
	note(rig, 1, tl_ui_button(rig->ui, (tl_rect){ 0, 150, 320, 24 }, "Send"));
}

/* On the heap and no larger than it says, so that a sanitizer sees any overrun. */
static struct rig *show_field(void **state, size_t size)
{
	struct rig *rig = *state;
	rig->text = calloc(rig->text_size = size, 1);
	return show(state, form);
}

static const struct widget *find_key(const struct rig *rig, const char *cap)
{
	for (size_t i = 0; i < rig->ui->page.widgets.count; i++) {
		const struct widget *widget = &rig->ui->page.widgets.items[i];
		if (widget->kind == WIDGET_KEY &&
		    strcmp(keypad_cap(rig->ui, widget).text, cap) == 0)
			return widget;
	}
	return NULL;
}

static void tap_keys(struct rig *rig, const char *caps)
{
	for (; *caps; caps += utf8_step(caps)) {
		char cap[8] = "";
		const struct widget *found = find_key(rig, memcpy(cap, caps, utf8_step(caps)));
		assert_non_null(found);
		tap(rig, rect_middle(found->rect).x, rect_middle(found->rect).y);
	}
}

static void a_real_keyboard_edits_at_the_caret(void **state)
{
	struct rig *rig = show_field(state, 64);
	type(rig, "Zoë 中文%s");
	hit(rig, TL_KEY_LEFT);
	hit(rig, TL_KEY_LEFT);
	hit(rig, TL_KEY_BACKSPACE);
	hit(rig, TL_KEY_HOME);
	hit(rig, TL_KEY_DELETE);
	type(rig, "Chl\t\n");
	hit(rig, TL_KEY_END);
	key(rig, TL_EVENT_KEY_DOWN, TL_KEY_SPACE);
	type(rig, " ");
	assert_string_equal(rig->text, "Chloë 中%s ");
	assert_int_equal(rig->acted[0], 0);
	hit(rig, TL_KEY_ENTER);
	key(rig, TL_EVENT_KEY_REPEAT, TL_KEY_ENTER);
	ticks(rig, 1);
	assert_int_equal(rig->acted[0], 1);
}

static void a_letter_and_its_accents_are_one_character(void **state)
{
	struct rig *rig = show_field(state, 64);
	type(rig, "ae\u0301\u0323🇫🇷b");
	hit(rig, TL_KEY_LEFT);
	hit(rig, TL_KEY_BACKSPACE);
	assert_string_equal(rig->text, "ae\u0301\u0323b");
	hit(rig, TL_KEY_BACKSPACE);
	assert_string_equal(rig->text, "ab");
}

static void random_editing_matches_a_list_of_characters_and_never_overruns(void **state)
{
	static const char *const letters[] = { "a", "é", "中", "😀" };
	struct rig *rig = show_field(state, 12);
	const char *model[12];
	int count = 0, caret = 0;
	tl_random random = { 7 };
	for (int i = 0; i < 3000; i++) {
		int choice = (int)(tl_random_bits(&random) % 8);
		if (choice < 4 && strlen(rig->text) + strlen(letters[choice]) < 12) {
			for (int j = count++; j > caret; j--)
				model[j] = model[j - 1];
			model[caret++] = letters[choice];
		} else if ((choice == 4 && caret > 0) || (choice == 5 && caret < count)) {
			caret -= choice == 4;
			count--;
			for (int j = caret; j < count; j++)
				model[j] = model[j + 1];
		} else if (choice > 5) {
			caret = CLAMP(caret + (choice == 6 ? -1 : 1), 0, count);
		}
		static const tl_key keys[] = { TL_KEY_BACKSPACE, TL_KEY_DELETE, TL_KEY_LEFT,
					       TL_KEY_RIGHT };
		if (choice < 4)
			type(rig, letters[choice]);
		else
			hit(rig, keys[choice - 4]);
		char expected[12] = "", *end = expected;
		for (int j = 0; j < count; j++)
			end = stpcpy(end, model[j]);
		assert_string_equal(rig->text, expected);
	}
}

static void what_is_typed_right_after_enter_starts_the_next_line(void **state)
{
	struct rig *rig = show_field(state, 64);
	rig->variant = 1;
	type(rig, "one");
	key(rig, TL_EVENT_KEY_DOWN, TL_KEY_ENTER);
	type(rig, "two");
	settle(rig);
	assert_string_equal(rig->text, "two");
}

static void a_tap_places_the_caret(void **state)
{
	struct rig *rig = show_field(state, 64);
	type(rig, "aé  cd");
	tap(rig, 8 + 3 * 6 + 2, 10);
	type(rig, "-");
	assert_string_equal(rig->text, "aé - cd");
}

static void the_on_screen_keys_shift_once_or_lock(void **state)
{
	struct rig *rig = show_field(state, 64);
	tap(rig, 50, 10);
	tap_keys(rig, KEYCAP_SHIFT "Ab " KEYCAP_SHIFT KEYCAP_SHIFT "CD" KEYCAP_SHIFT
				   "ex" KEYCAP_ERASE KEYCAP_SYMBOLS "1@" KEYCAP_ACCENTS KEYCAP_LEFT
				   "ñ" KEYCAP_DONE);
	assert_string_equal(rig->text, "Ab CDe1ñ@");
	assert_true(rig->acted[0] == 1 && rig->acted[1] == 0 && rig->focused == 0);
	assert_null(find_key(rig, " "));
}

static void every_printable_ascii_character_has_a_key(void **state)
{
	struct rig *rig = show_field(state, 64);
	bool found[128] = { 0 };
	tap(rig, 50, 10);
	for (int page = 0; page < 4; page++) {
		for (int c = ' '; c <= '~'; c++)
			found[c] |= find_key(rig, (char[]){ (char)c, 0 }) != NULL;
		tap_keys(rig, page % 2 ? KEYCAP_SYMBOLS : KEYCAP_SHIFT);
	}
	for (int c = ' '; c <= '~'; c++)
		if (!found[c])
			fail_msg("no key for %c", c);
}

static void a_pad_alone_can_write(void **state)
{
	static const tl_pad_control pushes[] = {
		TL_PAD_SOUTH,	   TL_PAD_SOUTH,		   /* opens; q */
		TL_PAD_DPAD_LEFT,  TL_PAD_SOUTH,     TL_PAD_NORTH, /* round to p; a space */
		TL_PAD_DPAD_RIGHT, TL_PAD_DPAD_DOWN, TL_PAD_DPAD_DOWN, TL_PAD_SOUTH, /* shift */
		TL_PAD_DPAD_RIGHT, TL_PAD_SOUTH,     TL_PAD_SOUTH,     TL_PAD_WEST,  TL_PAD_START,
	};
	struct rig *rig = show_field(state, 64);
	for (size_t i = 0; i < LENGTH(pushes); i++)
		push(rig, pushes[i]);
	assert_string_equal(rig->text, "qp Z");
	assert_int_equal(rig->acted[0], 1);
}

static void two_thumbs_may_overlap_and_a_held_erase_key_repeats(void **state)
{
	struct rig *rig = show_field(state, 64);
	tap(rig, 50, 10);
	tl_vec2 a = rect_middle(find_key(rig, "a")->rect),
		l = rect_middle(find_key(rig, "l")->rect);
	finger(rig, TL_EVENT_FINGER_DOWN, 0, a.x, a.y);
	finger(rig, TL_EVENT_FINGER_DOWN, 1, l.x, l.y);
	finger(rig, TL_EVENT_FINGER_UP, 0, a.x, a.y);
	finger(rig, TL_EVENT_FINGER_UP, 1, l.x, l.y);
	ticks(rig, 1);
	assert_string_equal(rig->text, "al");
	tl_vec2 erase = rect_middle(find_key(rig, KEYCAP_ERASE)->rect);
	finger(rig, TL_EVENT_FINGER_DOWN, 0, erase.x, erase.y);
	ticks(rig, 60);
	assert_string_equal(rig->text, "");
}

static void back_or_a_tap_elsewhere_closes_the_keyboard_and_nothing_more(void **state)
{
	struct rig *rig = show_field(state, 64);
	tap(rig, 50, 10);
	push(rig, TL_PAD_EAST);
	assert_true(!find_key(rig, " ") && !tl_ui_back(rig->ui));
	tap(rig, 50, 10);
	assert_non_null(find_key(rig, " "));
	tap(rig, 300, 10);
	assert_true(!find_key(rig, " ") && rig->acted[0] == 0);
}

static void a_numeric_field_takes_only_numbers(void **state)
{
	((struct rig *)*state)->options.numeric = true;
	struct rig *rig = show_field(state, 64);
	type(rig, "-1a,5é");
	tap(rig, 150, 10);
	assert_null(find_key(rig, "q"));
	tap_keys(rig, "09");
	assert_string_equal(rig->text, "-1.509");
}

static void passwords_of_one_length_look_the_same(void **state)
{
	((struct rig *)*state)->options.password = true;
	struct rig *rig = show_field(state, 64);
	type(rig, "abc");
	tl_surface *first = photograph(rig);
	stpcpy(rig->text, "中e\u0301W");
	ticks(rig, 1);
	tl_surface *second = photograph(rig);
	assert_same_picture(first, second, 0);
	tl_surface_destroy(first);
	tl_surface_destroy(second);
}

static void a_string_with_no_end_is_refused_and_left_alone(void **state)
{
	struct rig *rig = show_field(state, 4);
	memset(rig->text, 'x', 4);
	hit(rig, TL_KEY_BACKSPACE);
	assert_memory_equal(rig->text, "xxxx", 4);
	assert_contains(tl_error(), "ends within its size");
}

static void a_field_can_open_the_keyboard_when_it_appears_but_not_again(void **state)
{
	((struct rig *)*state)->options.open_keyboard = true;
	struct rig *rig = show_field(state, 64);
	tap_keys(rig, "ada" KEYCAP_DONE);
	settle(rig);
	assert_string_equal(rig->text, "ada");
	assert_int_equal(rig->acted[0], 1);
	assert_null(find_key(rig, "a"));
}

static void a_real_keyboard_writes_in_a_field_that_opened_the_on_screen_one(void **state)
{
	((struct rig *)*state)->options.open_keyboard = true;
	struct rig *rig = show_field(state, 64);
	type(rig, "Ada");
	hit(rig, TL_KEY_ENTER);
	assert_string_equal(rig->text, "Ada");
	assert_int_equal(rig->acted[0], 1);
}

static void typing_stops_at_the_limit_however_large_the_buffer(void **state)
{
	struct rig *rig = show_field(state, 2 * TL_UI_MAX_TEXT);
	memset(rig->text, 'x', TL_UI_MAX_TEXT - 1);
	type(rig, "yz");
	assert_string_equal(rig->text + TL_UI_MAX_TEXT - 2, "xy");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		RIG_TEST(a_real_keyboard_edits_at_the_caret),
		RIG_TEST(a_letter_and_its_accents_are_one_character),
		RIG_TEST(random_editing_matches_a_list_of_characters_and_never_overruns),
		RIG_TEST(what_is_typed_right_after_enter_starts_the_next_line),
		RIG_TEST(a_tap_places_the_caret),
		RIG_TEST(the_on_screen_keys_shift_once_or_lock),
		RIG_TEST(every_printable_ascii_character_has_a_key),
		RIG_TEST(a_pad_alone_can_write),
		RIG_TEST(two_thumbs_may_overlap_and_a_held_erase_key_repeats),
		RIG_TEST(back_or_a_tap_elsewhere_closes_the_keyboard_and_nothing_more),
		RIG_TEST(a_numeric_field_takes_only_numbers),
		RIG_TEST(passwords_of_one_length_look_the_same),
		RIG_TEST(a_string_with_no_end_is_refused_and_left_alone),
		RIG_TEST(typing_stops_at_the_limit_however_large_the_buffer),
		RIG_TEST(a_field_can_open_the_keyboard_when_it_appears_but_not_again),
		RIG_TEST(a_real_keyboard_writes_in_a_field_that_opened_the_on_screen_one),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
