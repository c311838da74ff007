/* Reads all of a replay but its lines of input and of live data. */
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

#include <tearless/error.h>
#include <tearless/image.h>

#include "loop/replay/reader.h"
#include "render/bitmap.h"

static const char *const scalings[] = {
	[TL_SCALING_FIT] = "fit",
	[TL_SCALING_INTEGER] = "integer",
	[TL_SCALING_NATIVE] = "native",
};
const struct names scaling_names = { scalings, LENGTH(scalings) };

static const char *const film_phases[] = {
	[FILM_OPENING] = "opening", [FILM_STANDING] = "standing", [FILM_ROLLING] = "rolling",
	[FILM_ENDED] = "ended",	    [FILM_BROKEN] = "broken",
};
const struct names film_phase_names = { film_phases, LENGTH(film_phases) };

bool reader_add(struct reader *reader, uint64_t ticks_later, struct cue cue)
{
	cue.tick = reader->tick + ticks_later;
	cue.order = (uint32_t)reader->script->cues.count;
	struct cue *slot = ARRAY_ADD(&reader->script->cues);
	if (slot)
		*slot = cue;
	return slot != NULL;
}

static bool read_screen_option(struct words *words, struct script_screen *screen)
{
	if (words_take(words, "rotate"))
		return words_int(words, "the rotation", 0, 270, &screen->rotation) &&
		       (screen->rotation % 90 == 0 || tl_fail("rotate takes 0, 90, 180 or 270."));
	if (words_take(words, "margin"))
		return words_int(words, "the margin", 0, 2048, &screen->margin);
	if (words_take(words, "scaling"))
		return (screen->scaling = names_take(&scaling_names, words)) >= 0 ||
		       words_expected(words, "fit, integer or native");
	screen->fitted = words_take(words, "fitted");
	return screen->fitted || words_expected(words, "rotate, margin or scaling");
}

static bool read_screen(struct words *words, struct script_screen *screen)
{
	*screen = (struct script_screen){ .scaling = -1 };
	/* As --mode has it: 1280x720. */
	if (words_start_a_number(words)) {
		char *between = words->at + strspn(words->at, "0123456789");
		if (*between == 'x' || *between == 'X')
			*between = ' ';
	}
	if (!words_int(words, "the width", 1, TL_IMAGE_MAX_SIDE, &screen->width) ||
	    !words_int(words, "the height", 1, TL_IMAGE_MAX_SIDE, &screen->height) ||
	    !bitmap_size_check(screen->width, screen->height))
		return false;
	while (!words_are_over(words))
		if (!read_screen_option(words, screen))
			return false;
	return true;
}

static bool read_version(struct words *words)
{
	int version;
	return words_int(words, "the version", 1, INT_MAX, &version) &&
	       (version <= SCRIPT_VERSION ||
		tl_fail("this replay is of version %d, and Tearless %s reads up to version %d. Use "
			"a newer Tearless.",
			version, tl_version(), SCRIPT_VERSION));
}

static bool read_string(struct words *words, const char *what, const char **value)
{
	return words_string(words, what, (char **)value);
}

static bool read_flag(struct reader *reader)
{
	struct script_flag *flag = ARRAY_ADD(&reader->script->flags);
	if (!flag)
		return false;
	*flag = (struct script_flag){ .value = "", .line = reader->lines.number };
	return read_string(&reader->words, "the name of one of the game's flags", &flag->name) &&
	       (words_are_over(&reader->words) ||
		read_string(&reader->words, "the flag's value", &flag->value));
}

static bool read_argument(struct reader *reader)
{
	const char **argument = ARRAY_ADD(&reader->script->arguments);
	return argument && read_string(&reader->words, "an argument", argument);
}

static bool read_setting(struct reader *reader)
{
	struct script *script = reader->script;
	struct words *words = &reader->words;
	if (words_take(words, "version"))
		return read_version(words);
	if (words_take(words, "recorded")) {
		script->recorded = script->has_saves = true;
		return read_string(words, "the game's name", &script->game);
	}
	if (words_take(words, "seed"))
		return script->has_seed =
			       words_unsigned(words, "the seed", 0, UINT64_MAX, &script->seed);
	if (words_take(words, "tick-rate"))
		return words_int(words, "ticks a second", 1, 1000, &script->tick_rate);
	if (words_take(words, "screen"))
		return read_screen(words, &script->screen);
	if (words_take(words, "clock"))
		return reader_read_clock(reader, false);
	if (words_take(words, "save"))
		return script->has_saves = saves_read_line(&script->saves, words);
	if (words_take(words, "flag"))
		return read_flag(reader);
	if (words_take(words, "argument"))
		return read_argument(reader);
	return words_expected(words, "a tick, as in \"30 key right down\", or else version, seed, "
				     "tick-rate, screen, clock, save, flag or argument");
}

static bool read_amount(struct reader *reader, enum cue_kind kind)
{
	struct cue cue = { .kind = kind };
	return words_float(&reader->words, "a number such as 0.5", &cue.amount) &&
	       (cue.amount >= 0 || tl_fail("the number must not be negative.")) &&
	       reader_add(reader, 0, cue);
}

static bool read_outcome(struct reader *reader, enum cue_kind kind)
{
	struct words *words = &reader->words;
	struct cue cue = { .kind = kind, .failure = NULL };
	bool read = words_take(words, "failed")
			    ? read_string(words, "the message", &cue.failure)
			    : words_take(words, "ok") || words_expected(words, "ok or failed");
	return read && reader_add(reader, 0, cue);
}

static bool read_net(struct reader *reader)
{
	struct words *words = &reader->words;
	struct cue cue = { .kind = CUE_NET };
	return words_unsigned(words, "a count", 1, UINT64_MAX, &cue.net.question) &&
	       (words_take(words, "bytes") || words_expected(words, "bytes")) &&
	       words_hex(words, (char **)&cue.net.bytes, &cue.net.size) &&
	       reader_add(reader, 0, cue);
}

static bool read_film(struct reader *reader)
{
	struct words *words = &reader->words;
	uint64_t film, time_ns;
	if (!words_unsigned(words, "a film's number", 0, UINT64_MAX, &film))
		return false;
	int phase = names_take(&film_phase_names, words);
	if (phase < 0)
		return words_expected(words, "opening, standing, rolling, ended or broken");
	return words_unsigned(words, "nanoseconds", 0, INT64_MAX / 2, &time_ns) &&
	       reader_add(
		       reader, 0,
		       (struct cue){ .kind = CUE_FILM, .film = { film, phase, (int64_t)time_ns } });
}

static bool read_check(struct reader *reader)
{
	struct cue cue = { .kind = CUE_CHECK, .name = NULL };
	if (!reader->tick)
		return tl_fail("there is no frame 0. The first is 1, which is drawn after tick 0.");
	if (!words_are_over(&reader->words) &&
	    !words_rest(&reader->words, "a name", (char **)&cue.name))
		return false;
	if (cue.name && (!*cue.name || strchr(cue.name, '/')))
		return tl_fail("a check's name goes into a file's name, so it cannot be empty or "
			       "have a \"/\".");
	return reader_add(reader, 0, cue);
}

static bool read_end(struct reader *reader)
{
	if (reader->script->end != SCRIPT_NEVER)
		return tl_fail("the replay already ends at tick %" PRIu64 ". Remove one end.",
			       reader->script->end);
	reader->script->end = reader->tick;
	return true;
}

static bool read_cue(struct reader *reader)
{
	struct words *words = &reader->words;
	uint64_t from = words_take_start(words, "+") ? reader->tick : 0, tick;
	if (!words_unsigned(words, "a tick", 0, SCRIPT_LAST_TICK - from, &tick))
		return false;
	reader->tick = from + tick;

	if (words_take(words, "screen")) {
		struct cue cue = { .kind = CUE_SCREEN };
		return read_screen(words, &cue.screen) && reader_add(reader, 0, cue);
	}
	if (words_take(words, "loaded")) {
		struct cue cue = { .kind = CUE_LOADED };
		return words_int(words, "how many files", 0, INT_MAX, &cue.count) &&
		       reader_add(reader, 0, cue);
	}
	if (words_take(words, "idle"))
		return read_amount(reader, CUE_IDLE);
	if (words_take(words, "frame-load"))
		return read_amount(reader, CUE_LOAD);
	if (words_take(words, "kiosk"))
		return read_outcome(reader, CUE_KIOSK);
	if (words_take(words, "flush"))
		return read_outcome(reader, CUE_FLUSH);
	if (words_take(words, "net"))
		return read_net(reader);
	if (words_take(words, "video"))
		return read_film(reader);
	if (words_take(words, "check"))
		return read_check(reader);
	if (words_take(words, "end") || words_take(words, "cut"))
		return read_end(reader);
	if (words_take(words, "clock"))
		return reader_read_clock(reader, true);
	bool is_live, read = reader_read_live(reader, &is_live);
	return is_live ? read : reader_read_input(reader);
}

/* Takes back what half a line has set. */
static void restore(struct script *script, const struct script *before)
{
	script->cues.count = before->cues.count;
	script->flags.count = before->flags.count;
	script->arguments.count = before->arguments.count;
	script->has_seed = before->has_seed;
	script->has_saves = before->has_saves;
	script->seed = before->seed;
	script->tick_rate = before->tick_rate;
	script->screen = before->screen;
	script->end = before->end;
}

static bool read_lines(struct reader *reader)
{
	struct script *script = reader->script;
	struct words *words = &reader->words, next;
	while (lines_next(&reader->lines, words)) {
		/* A recording that died may end in half a line, or in half of one over another. */
		bool may_be_torn = script->recorded && script->end == SCRIPT_NEVER;
		if (may_be_torn && words->unfinished)
			break;
		struct script before = *script;
		if ((words_start_a_number(words) ? read_cue(reader) : read_setting(reader)) &&
		    words_finish(words))
			continue;
		lines_fail(&reader->lines);
		restore(script, &before);
		return may_be_torn && !lines_next(&reader->lines, &next);
	}
	return true;
}

static int compare_cues(const void *first, const void *second)
{
	const struct cue *a = first, *b = second;
	if (a->tick != b->tick)
		return a->tick < b->tick ? -1 : 1;
	return (a->order > b->order) - (a->order < b->order);
}

static uint64_t last_tick(const struct script *script)
{
	return script->cues.count ? script->cues.items[script->cues.count - 1].tick : 0;
}

struct script *script_load(const char *path)
{
	struct script *script = allocate(1, sizeof *script);
	if (!script)
		return NULL;
	script->end = SCRIPT_NEVER;
	STAILQ_INIT(&script->parcels);
	struct reader reader = { .script = script };
	bool read = lines_load(&reader.lines, path, SCRIPT_MOST_BYTES) && read_lines(&reader);
	script->text = reader.lines.text;
	if (!read) {
		script_destroy(script);
		return NULL;
	}
	if (script->cues.count)
		qsort(script->cues.items, script->cues.count, sizeof(struct cue), compare_cues);
	if (script->recorded && script->end == SCRIPT_NEVER)
		script->end = last_tick(script) + 1;
	return script;
}

void script_destroy(struct script *script)
{
	if (!script)
		return;
	saves_finish(&script->saves);
	parcels_clear(&script->parcels);
	free(script->flags.items);
	free(script->arguments.items);
	free(script->cues.items);
	free(script->text);
	free(script);
}

uint64_t script_headless_end(const struct script *script)
{
	return script->end != SCRIPT_NEVER ? script->end : last_tick(script) + SCRIPT_LINGER_TICKS;
}
