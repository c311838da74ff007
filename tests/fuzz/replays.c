/*
 * A replay is refused by its name, or it plays. Its recording then tells a game the very same, and
 * is recorded as the very same text.
 */
#include <ctype.h>

#include "assets/beside.h"
#include "fuzz/fuzz.h"
#include "loop/replay/script.h"
#include "replay/scribe.h"
#include "support/wrap.h"

#define MOST_PIXELS (160 * 120)

/* `from` may name any file at all. */
WRAP(char *, beside_find, const char *referrer, const char *name)
{
	return strdup(*name == 'm' ? fuzz_file("menu.txt", "soup\0\n", 6) : "missing");
}

/* A drag of a million ticks is allowed, and takes seconds. */
static bool has_a_long_duration(const uint8_t *data, size_t size)
{
	for (size_t i = 0, digits = 0, after_for = 0; i < size; i++) {
		digits = isdigit(data[i]) ? digits + 1 : 0;
		if (isalpha(data[i]))
			after_for = tolower(data[i]) == 'r' && i && tolower(data[i - 1]) == 'o';
		if (after_for && digits > 3)
			return true;
	}
	return false;
}

static bool is_quick_to_draw(const struct script *script)
{
	bool small = script->screen.width * script->screen.height <= MOST_PIXELS;
	for (size_t i = 0; i < script->cues.count; i++) {
		const struct cue *cue = &script->cues.items[i];
		small &= cue->kind != CUE_SCREEN ||
			 cue->screen.width * cue->screen.height <= MOST_PIXELS;
	}
	return small;
}

/* What the game wrote, or NULL if it did not start. */
static char *play(const char *replay, const char *record)
{
	char *text;
	size_t size;
	struct scribe scribe = { open_memstream(&text, &size), .has_widgets = true };
	int status = scribe_run(&scribe,
				(const char *[]){ "--replay", replay, "--record", record,
						  "--frames=16", "--fps=8", "--mode=64x96", NULL });
	fclose(scribe.to);
	if (status == 0)
		return text;
	free(text);
	return NULL;
}

static bool have_the_same_text(const char *first, const char *second)
{
	FILE *a = fopen(first, "r"), *b = fopen(second, "r");
	int letter;
	while ((letter = getc(a)) == getc(b) && letter != EOF)
		continue;
	bool same = feof(a) && feof(b);
	fclose(a);
	fclose(b);
	return same;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (has_a_long_duration(data, size))
		return 0;
	struct script *script = script_load(fuzz_file("in.replay", data, size));
	bool is_quick = script && is_quick_to_draw(script);
	script_destroy(script);
	if (script && !is_quick)
		return 0;
	char *told = script ? play("in.replay", "once.replay") : NULL;
	if (!told) {
		require(strstr(tl_error(), "in.replay:"));
		return 0;
	}
	char *told_again = play("once.replay", "twice.replay");
	require(told_again && strcmp(told, told_again) == 0);
	require(have_the_same_text("once.replay", "twice.replay"));
	free(told);
	free(told_again);
	return 0;
}
