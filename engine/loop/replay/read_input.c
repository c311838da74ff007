/* A replay's lines of input. A recording has an event a line; a typed line may stand for many. */
#include <math.h>
#include <utf8proc.h>

#include <tearless/error.h>

#include "base/util.h"
#include "loop/replay/reader.h"

#define IMPLIED ((tl_vec2){ NAN, NAN })
#define LONGEST_HOLD 1000000000
#define USUAL_DRAG_TICKS 10
/* In the whole file: each becomes a cue, so that a short line could ask for much memory. */
#define MOST_IMPLIED_EVENTS 1000000

static bool add(struct reader *reader, uint64_t ticks_later, tl_event_type type, tl_event event)
{
	event.type = type;
	return reader_add(reader, ticks_later, (struct cue){ .kind = CUE_EVENT, .event = event });
}

static bool may_imply(struct reader *reader, size_t events)
{
	return (reader->implied_events += events) <= MOST_IMPLIED_EVENTS ||
	       tl_fail("the drags and texts of a replay have at most %d ticks and bytes in all. "
		       "Shorten them.",
		       MOST_IMPLIED_EVENTS);
}

static bool read_point(struct words *words, tl_vec2 *point)
{
	return words_float(words, "x, a number such as 100 or 12.5", &point->x) &&
	       words_float(words, "y, a number such as 80 or 12.5", &point->y) &&
	       (fmaxf(fabsf(point->x), fabsf(point->y)) <= SCRIPT_MOST_PIXELS ||
		tl_fail("x and y are at most %.0f either way.", SCRIPT_MOST_PIXELS));
}

static bool read_point_if_any(struct words *words, tl_vec2 *point)
{
	*point = IMPLIED;
	return !words_start_a_number(words) || read_point(words, point);
}

/* `for N`, which may be left out. */
static bool read_duration(struct words *words, int *ticks)
{
	if (words_take(words, "for"))
		return words_int(words, "how many ticks", 0, LONGEST_HOLD, ticks);
	return true;
}

/* What to do with something that can be held. `release` is -1 if there is none. */
struct hold {
	bool presses;
	int release;
};

static bool read_hold(struct words *words, struct hold *hold)
{
	*hold = (struct hold){ .presses = true, .release = 1 };
	if (words_take(words, "down"))
		hold->release = -1;
	else if (words_take(words, "up"))
		*hold = (struct hold){ .presses = false, .release = 0 };
	else if (words_take(words, "for"))
		return words_int(words, "how many ticks", 0, LONGEST_HOLD, &hold->release);
	else if (!words_take(words, "tap") && !words_are_over(words))
		return words_expected(words, "down, up, tap, or \"for\" and a number of ticks");
	return true;
}

static bool add_hold(struct reader *reader, struct hold hold, tl_event_type down, tl_event_type up,
		     tl_event event)
{
	return (!hold.presses || add(reader, 0, down, event)) &&
	       (hold.release < 0 || add(reader, hold.release, up, event));
}

static bool read_key_name(struct words *words, tl_key *key)
{
	static const struct {
		const char *name;
		tl_key key;
	} also[] = {
		{ "esc", TL_KEY_ESCAPE },	{ "return", TL_KEY_ENTER },
		{ "shift", TL_KEY_LEFT_SHIFT }, { "ctrl", TL_KEY_LEFT_CTRL },
		{ "alt", TL_KEY_LEFT_ALT },
	};
	int code = names_take(&key_names, words);
	for (size_t i = 0; code < 0 && i < LENGTH(also); i++)
		if (words_take(words, also[i].name))
			code = also[i].key;
	if (code < 0 &&
	    !(words_take(words, "code")
		      ? words_int(words, "the key's code", 0, TL_KEY_LIMIT - 1, &code)
		      : words_expected(words,
				       "a key as keys.h names it, such as a, right, space or "
				       "left-shift")))
		return false;
	*key = code;
	return true;
}

static bool read_key(struct reader *reader)
{
	tl_event event = { 0 };
	struct hold hold;
	if (!read_key_name(&reader->words, &event.key))
		return false;
	if (words_take(&reader->words, "repeat"))
		return add(reader, 0, TL_EVENT_KEY_REPEAT, event);
	return read_hold(&reader->words, &hold) &&
	       add_hold(reader, hold, TL_EVENT_KEY_DOWN, TL_EVENT_KEY_UP, event);
}

/* A keyboard gives an event a letter. */
static bool read_text(struct reader *reader)
{
	char *text;
	if (!words_rest(&reader->words, "the text", &text))
		return false;
	utf8proc_ssize_t left = (utf8proc_ssize_t)strlen(text), size;
	bool is_one_event = reader->script->recorded && left < (int)sizeof((tl_event *)0)->text;
	if (!is_one_event && !may_imply(reader, left))
		return false;
	do {
		tl_event event = { 0 };
		utf8proc_int32_t letter;
		size = utf8proc_iterate((const uint8_t *)text, left, &letter);
		size = is_one_event ? left : MAX(size, 1);
		memcpy(event.text, text, size);
		if (!add(reader, 0, TL_EVENT_TEXT, event))
			return false;
		text += size;
	} while ((left -= size) > 0);
	return true;
}

static bool read_mouse(struct reader *reader)
{
	struct words *words = &reader->words;
	tl_event event = { .position = IMPLIED };
	if (words_take(words, "move") || words_start_a_number(words)) {
		event.delta = IMPLIED;
		return read_point(words, &event.position) &&
		       (!words_take(words, "by") || read_point(words, &event.delta)) &&
		       add(reader, 0, TL_EVENT_MOUSE_MOVE, event);
	}
	if (words_take(words, "by"))
		return read_point(words, &event.delta) &&
		       add(reader, 0, TL_EVENT_MOUSE_MOVE, event);

	int button = names_take(&mouse_button_names, words);
	struct hold hold;
	if (button < 0)
		return words_expected(words, "move, by, left, right, middle, back or forward");
	event.button = button;
	return read_hold(words, &hold) && read_point_if_any(words, &event.position) &&
	       add_hold(reader, hold, TL_EVENT_MOUSE_DOWN, TL_EVENT_MOUSE_UP, event);
}

static bool read_wheel(struct reader *reader)
{
	struct words *words = &reader->words;
	tl_event event = { 0 };
	if (words_take(words, "up"))
		event.delta.y = -1;
	else if (words_take(words, "down"))
		event.delta.y = 1;
	else if (!words_start_a_number(words))
		return words_expected(words, "up, down, or notches in x and y");
	else if (!read_point(words, &event.delta))
		return false;
	return add(reader, 0, TL_EVENT_WHEEL, event);
}

/* The mouse, or one finger. */
struct pointer {
	tl_event_type down, move, up;
	int finger;
};

static const struct pointer mouse = { TL_EVENT_MOUSE_DOWN, TL_EVENT_MOUSE_MOVE, TL_EVENT_MOUSE_UP,
				      0 };

static struct pointer finger(int number)
{
	return (struct pointer){ TL_EVENT_FINGER_DOWN, TL_EVENT_FINGER_MOVE, TL_EVENT_FINGER_UP,
				 number };
}

static bool add_move(struct reader *reader, struct pointer pointer, int ticks_later, tl_vec2 to)
{
	tl_vec2 delta = pointer.move == mouse.move ? IMPLIED : tl_xy(0, 0);
	return add(reader, ticks_later, pointer.move,
		   (tl_event){ .finger = pointer.finger, .position = to, .delta = delta });
}

static bool add_press(struct reader *reader, struct pointer pointer, tl_event event)
{
	return (pointer.move != mouse.move || add_move(reader, pointer, 0, event.position)) &&
	       add(reader, 0, pointer.down, event);
}

static bool read_tap(struct reader *reader, struct pointer pointer)
{
	struct words *words = &reader->words;
	tl_event event = { .finger = pointer.finger };
	int ticks = 1;
	if (!read_point(words, &event.position))
		return false;
	int button = pointer.move == mouse.move ? names_take(&mouse_button_names, words) : -1;
	event.button = MAX(button, 0);
	return read_duration(words, &ticks) && add_press(reader, pointer, event) &&
	       add(reader, ticks, pointer.up, event);
}

static bool read_drag(struct reader *reader, struct pointer pointer)
{
	struct words *words = &reader->words;
	tl_event event = { .finger = pointer.finger };
	tl_vec2 from, to;
	int ticks = USUAL_DRAG_TICKS;
	if (!read_point(words, &from))
		return false;
	words_take(words, "to");
	if (!read_point(words, &to) || !read_duration(words, &ticks))
		return false;
	ticks = MAX(ticks, 1);
	event.position = from;
	if (!may_imply(reader, ticks) || !add_press(reader, pointer, event))
		return false;
	for (int step = 1; step <= ticks; step++) {
		event.position = tl_xy((float)(from.x + ((double)to.x - from.x) * step / ticks),
				       (float)(from.y + ((double)to.y - from.y) * step / ticks));
		if (!add_move(reader, pointer, step, event.position))
			return false;
	}
	return add(reader, ticks + 1, pointer.up, event);
}

static bool read_finger(struct reader *reader)
{
	struct words *words = &reader->words;
	tl_event event = { 0 };
	if (words_start_a_number(words) &&
	    !words_int(words, "the finger", 0, TL_MAX_FINGERS - 1, &event.finger))
		return false;
	if (words_take(words, "down"))
		return read_point(words, &event.position) &&
		       add(reader, 0, TL_EVENT_FINGER_DOWN, event);
	if (words_take(words, "move"))
		return read_point(words, &event.position) &&
		       add(reader, 0, TL_EVENT_FINGER_MOVE, event);
	event.cancelled = words_take(words, "cancel");
	if (event.cancelled || words_take(words, "up"))
		return read_point_if_any(words, &event.position) &&
		       add(reader, 0, TL_EVENT_FINGER_UP, event);
	if (words_take(words, "tap"))
		return read_tap(reader, finger(event.finger));
	if (words_take(words, "drag"))
		return read_drag(reader, finger(event.finger));
	return words_expected(words, "down, move, up, cancel, tap or drag");
}

static bool read_pad_control(struct reader *reader, tl_event event)
{
	struct words *words = &reader->words;
	struct hold hold = { .presses = true, .release = -1 };
	tl_event release = event;
	event.value = 1;
	if (words_start_a_number(words)
		    ? !words_float(words, "a value from 0 to 1", &event.value) ||
			      !read_duration(words, &hold.release)
		    : !read_hold(words, &hold))
		return false;
	if (event.value < 0 || event.value > 1)
		return tl_fail("a control's value is from 0 to 1. A stick has a control for each "
			       "direction, such as left-stick-left.");
	return (!hold.presses || add(reader, 0, TL_EVENT_PAD_CONTROL, event)) &&
	       (hold.release < 0 || add(reader, hold.release, TL_EVENT_PAD_CONTROL, release));
}

static bool read_pad(struct reader *reader)
{
	struct words *words = &reader->words;
	tl_event event = { 0 };
	if (words_start_a_number(words) &&
	    !words_int(words, "the player", 0, TL_MAX_PLAYERS - 1, &event.player))
		return false;
	if (words_take(words, "added"))
		return add(reader, 0, TL_EVENT_PAD_ADDED, event);
	if (words_take(words, "removed"))
		return add(reader, 0, TL_EVENT_PAD_REMOVED, event);
	int control = names_take(&pad_control_names, words);
	if (control < 0)
		return words_expected(words,
				      "added, removed, or a control as keys.h names it, such "
				      "as south, start, dpad-up or left-stick-right");
	event.control = control;
	return read_pad_control(reader, event);
}

bool reader_read_input(struct reader *reader)
{
	struct words *words = &reader->words;
	tl_event event = { 0 };
	if (words_take(words, "key"))
		return read_key(reader);
	if (words_take(words, "text"))
		return read_text(reader);
	if (words_take(words, "mouse"))
		return read_mouse(reader);
	if (words_take(words, "wheel"))
		return read_wheel(reader);
	if (words_take(words, "finger"))
		return read_finger(reader);
	if (words_take(words, "pad"))
		return read_pad(reader);
	if (words_take(words, "click"))
		return read_tap(reader, mouse);
	if (words_take(words, "tap"))
		return read_tap(reader, finger(0));
	if (words_take(words, "drag"))
		return read_drag(reader, mouse);
	if (words_take(words, "swipe"))
		return read_drag(reader, finger(0));
	if (words_take(words, "away"))
		return add(reader, 0, TL_EVENT_AWAY, event);
	if (words_take(words, "back"))
		return add(reader, 0, TL_EVENT_BACK, event);
	if (reader->script->recorded && words_take(words, "resized"))
		return read_point(words, &event.position) && add(reader, 0, TL_EVENT_RESIZE, event);
	return words_expected(
		words,
		"key, text, click, drag, mouse, wheel, tap, swipe, finger, pad, "
		"screen, away, back, idle, file, folder, feed, job, send, clock, check or end");
}
