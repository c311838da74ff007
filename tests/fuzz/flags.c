/* The short texts that reach a game: its flags and their variables, times, and a feed's lines. */
#include "loop/flags.h"

#include <tearless/image.h>

#include "fuzz/fuzz.h"
#include "loop/capture.h"
#include "loop/live/cutter.h"

#define MOST_WORDS 32

static void check_moment(const struct moment *moment)
{
	char text[80];
	FILE *to = fmemopen(text, sizeof text, "w");
	moment_write(moment, to);
	fclose(to);
	struct moment read;
	require(moment_parse(text, &read) && read.ms == moment->ms);
	require(read.utc_offset == moment->utc_offset && read.unset == moment->unset);
	require(strcmp(read.zone, moment->zone) == 0);
}

static void check_time(const char *text)
{
	tl_time time;
	struct moment moment;
	if (moment_parse(text, &moment))
		check_moment(&moment);
	if (!tl_time_parse(text, 0, &time))
		return;
	require(time.is_set && time.year >= 1 && time.year <= 9999);
	require(time.second == 0 || time.year == strtol(text, NULL, 10));
	require(time.weekday >= 1 && time.weekday <= 7 && abs(time.utc_offset) < 86400);
}

static void check_settings(const struct settings *settings)
{
	const struct host_settings *host = &settings->host;
	require(settings->backend <= BACKEND_HEADLESS && settings->scaling <= TL_SCALING_NATIVE);
	require(settings->rotation == UNSET || settings->rotation % 90 == 0);
	require(settings->fps >= 0 && settings->fps <= 1000 && settings->margin >= 0);
	require(!host->mode_width == !host->mode_height && host->mode_millihertz < 1001000);
	require((int64_t)host->mode_width * host->mode_height <= TL_IMAGE_MAX_PIXELS);
	if (settings->calendar == CALENDAR_PINNED)
		check_moment(&settings->pinned);
	require(!settings->capture || capture_next(settings->capture, 0) != UINT64_MAX);
}

/* A word a line. The game's own flags are those that have a space, as lines of help do. */
static void check_words(char *text)
{
	char *words[MOST_WORDS + 2] = { (char *)"game" }, *variables[MOST_WORDS + 1] = { NULL };
	const char *flags[MOST_WORDS + 1] = { NULL };
	int count = 1, variable_count = 0, flag_count = 0;
	for (int i = 0; text && i < MOST_WORDS; i++) {
		char *word = strsep(&text, "\n");
		check_time(word);
		if (strncmp(word, "TEARLESS_", strlen("TEARLESS_")) == 0)
			variables[variable_count++] = word;
		else if (*word == '-' && strchr(word, ' '))
			flags[flag_count++] = word;
		else
			words[count++] = word;
	}
	tl_game game = { .flags = flags, .arguments = flag_count ? "FILE..." : NULL };
	struct settings settings;
	char **real = environ;
	environ = variables;
	bool parsed = settings_parse(&settings, &game, count, words);
	environ = real;
	if (parsed)
		check_settings(&settings);
	else
		require(strstr(tl_error(), "--") || strstr(tl_error(), "TEARLESS_") ||
			strlen(tl_error()) > 1000);
	if (parsed && settings.wants_help)
		settings_print_help(stdout, &game, "game");
	settings_finish(&settings);
}

static void add_line(void *lines, const char *bytes, size_t size, int lost)
{
	require(!memchr(bytes, '\n', size) && !memchr(bytes, '\r', size));
	fwrite(bytes, 1, size, lines);
	putc('\n', lines);
}

/* However it is cut into reads, a feed is its text with each ending made an LF. */
static void check_feed(const char *text, size_t size)
{
	static struct cutter cutter = { .line = add_line };
	char *lines;
	size_t lines_size, at = 0;
	cutter.data = open_memstream(&lines, &lines_size);
	for (size_t done = 0, step; done < size; done += step) {
		step = 1 + (uint8_t)text[done] % (size - done);
		cutter_feed(&cutter, text + done, step);
	}
	cutter_end(&cutter, true);
	fclose(cutter.data);
	for (size_t i = 0; i < size; i++)
		if (!(i && text[i - 1] == '\r' && text[i] == '\n'))
			require(at < lines_size &&
				lines[at++] == (text[i] == '\r' ? '\n' : text[i]));
	require(lines_size == at + (at && lines[at - 1] != '\n'));
	free(lines);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (size > TL_LIVE_MAX_LINE)
		return 0;
	check_feed((const char *)data, size);
	char *text = strndup((const char *)data, size);
	check_words(text);
	free(text);
	return 0;
}
