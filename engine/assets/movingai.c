#include "assets/movingai.h"

#include <stdarg.h>
#include <stdlib.h>

#include <tearless/error.h>

#include "assets/plain_file.h"
#include "base/util.h"

#define MAX_QUOTED 24

struct span {
	const char *at, *end;
};

struct reader {
	const char *path;
	char *bytes;
	struct span rest;
	int line;
};

TL_PRINTF(2, 3) static bool complain(const struct reader *reader, const char *format, ...)
{
	char cause[256];
	va_list values;
	va_start(values, format);
	vsnprintf(cause, sizeof cause, format, values);
	va_end(values);
	return tl_fail("%s:%d: %s", reader->path, MAX(reader->line, 1), cause);
}

static int length(struct span span)
{
	return (int)(span.end - span.at);
}

static bool reader_open(struct reader *reader, const char *path)
{
	size_t size;
	char *bytes = plain_file_read(path, MOVINGAI_MAX_BYTES, "Split it.", &size);
	*reader = (struct reader){ .path = path, .bytes = bytes };
	if (!bytes)
		return false;
	if (memchr(bytes, '\0', size))
		return tl_fail(
			"%s: is not plain text. If it is UTF-16 or compressed, save it as UTF-8.",
			path);
	int mark = strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
	reader->rest = (struct span){ bytes + mark, bytes + size };
	return true;
}

static bool is_blank(char c)
{
	return c == ' ' || c == '\t';
}

static struct span trimmed(struct span span)
{
	while (span.at < span.end && is_blank(*span.at))
		span.at++;
	while (span.at < span.end && is_blank(span.end[-1]))
		span.end--;
	return span;
}

/* The next that is not blank. */
static bool next_line(struct reader *reader, struct span *line)
{
	for (struct span *rest = &reader->rest; rest->at < rest->end;) {
		const char *end = rest->at + strcspn(rest->at, "\r\n");
		*line = trimmed((struct span){ rest->at, end });
		rest->at = end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);
		reader->line++;
		if (length(*line))
			return true;
	}
	return false;
}

static struct span take_first_word(struct span *line)
{
	struct span word = { line->at, line->at };
	while (word.end < line->end && !is_blank(*word.end))
		word.end++;
	*line = trimmed((struct span){ word.end, line->end });
	return word;
}

static struct span take_last_word(struct span *line)
{
	struct span word = { line->end, line->end };
	while (word.at > line->at && !is_blank(word.at[-1]))
		word.at--;
	*line = trimmed((struct span){ line->at, word.at });
	return word;
}

/* In either case, whatever the locale. */
static bool is_word(struct span word, const char *lower)
{
	for (; word.at < word.end && *lower; word.at++, lower++)
		if ((*word.at | 0x20) != *lower)
			return false;
	return word.at == word.end && !*lower;
}

static bool read_number(const struct reader *reader, struct span word, const char *name, int low,
			int high, int *number)
{
	const char *at = word.at;
	for (*number = 0; at < word.end && *at >= '0' && *at <= '9' && *number <= high; at++)
		*number = *number * 10 + *at - '0';
	if (at == word.end && length(word) && *number >= low && *number <= high)
		return true;
	return complain(reader, "the %s is \"%.*s\". It must be a whole number from %d to %d.",
			name, MIN(length(word), MAX_QUOTED), word.at, low, high);
}

static bool read_header_line(const struct reader *reader, struct span line, tl_cell *size)
{
	struct span key = take_first_word(&line);
	if (is_word(key, "width"))
		return read_number(reader, line, "width", 1, TL_PATH_MAX_SIDE, &size->x);
	if (is_word(key, "height"))
		return read_number(reader, line, "height", 1, TL_PATH_MAX_SIDE, &size->y);
	if (!is_word(key, "type"))
		return complain(
			reader,
			"found \"%.*s\" where a Moving AI map has type, height, width or map.",
			MIN(length(key), MAX_QUOTED), key.at);
	return is_word(line, "octile") ||
	       complain(reader, "the type is \"%.*s\". Only octile maps can be read.",
			MIN(length(line), MAX_QUOTED), line.at);
}

static bool read_header(struct reader *reader, tl_cell *size)
{
	for (struct span line; next_line(reader, &line);) {
		if (!is_word(line, "map")) {
			if (!read_header_line(reader, line, size))
				return false;
			continue;
		}
		if (!size->x || !size->y)
			return complain(reader, "the height and width must come before \"map\".");
		return size->x * size->y <= TL_PATH_MAX_CELLS ||
		       complain(reader, "%d by %d is over the limit of %d cells.", size->x, size->y,
				TL_PATH_MAX_CELLS);
	}
	return complain(reader,
			"the file ends with no line that says \"map\". Is it a Moving AI map?");
}

static bool read_row(const struct reader *reader, struct span line, int width, uint8_t *costs)
{
	enum {
		UNKNOWN,
		WALL,
		GROUND,
		BLANK
	};
	static const uint8_t kinds[256] = {
		['.'] = GROUND, ['G'] = GROUND, ['g'] = GROUND, ['S'] = GROUND, ['s'] = GROUND,
		['@'] = WALL,	['O'] = WALL,	['o'] = WALL,	['T'] = WALL,	['t'] = WALL,
		['W'] = WALL,	['w'] = WALL,	[' '] = BLANK,	['\t'] = BLANK,
	};
	int count = 0;
	for (const char *at = line.at; at < line.end; at++) {
		int kind = kinds[(uint8_t)*at];
		if (kind == UNKNOWN)
			return complain(reader,
					"cell %d of this row is '%c'. Ground is . G S, and walls "
					"are @ O T W.",
					count + 1, *at > ' ' && *at <= '~' ? *at : '?');
		if (kind != BLANK && count++ < width)
			*costs++ = kind == GROUND;
	}
	return count == width ||
	       complain(reader, "this row has %d cells, but the width is %d.", count, width);
}

static bool read_rows(struct reader *reader, struct movingai_map *map)
{
	tl_cell size = map->size;
	map->costs = allocate(size.x, size.y);
	if (!map->costs)
		return false;
	struct span line;
	for (int y = 0; y < size.y; y++) {
		if (!next_line(reader, &line))
			return complain(reader,
					"the file ends after %d rows, but the height is %d.", y,
					size.y);
		if (!read_row(reader, line, size.x, map->costs + y * size.x))
			return false;
	}
	return !next_line(reader, &line) ||
	       complain(reader, "there are more rows than the height, %d.", size.y);
}

bool movingai_read_map(const char *path, struct movingai_map *map)
{
	struct reader reader;
	*map = (struct movingai_map){ 0 };
	bool done = reader_open(&reader, path) && read_header(&reader, &map->size) &&
		    read_rows(&reader, map);
	free(reader.bytes);
	if (!done) {
		free(map->costs);
		*map = (struct movingai_map){ 0 };
	}
	return done;
}

/* From the right, since the map's name may have spaces. The published length is not used. */
static bool read_scenario(const struct reader *reader, struct span line, tl_cell map_size,
			  struct movingai_scenario *scenario)
{
	enum {
		NAME,
		WIDTH,
		HEIGHT,
		FROM_X,
		FROM_Y,
		TO_X,
		TO_Y,
		PUBLISHED,
		FIELDS
	};
	struct span words[FIELDS];
	for (int i = FIELDS - 1; i >= 0; i--)
		words[i] = take_last_word(&line);
	if (!length(line))
		return complain(reader, "a scenario has nine fields: bucket, map, width, height, "
					"start x and y, goal x and y, and length.");
	tl_cell size;
	if (!read_number(reader, words[WIDTH], "width", 1, TL_PATH_MAX_SIDE, &size.x) ||
	    !read_number(reader, words[HEIGHT], "height", 1, TL_PATH_MAX_SIDE, &size.y))
		return false;
	if (size.x != map_size.x || size.y != map_size.y)
		return complain(reader,
				"this scenario is for a map of %d by %d, but the map is %d by %d.",
				size.x, size.y, map_size.x, map_size.y);
	return read_number(reader, words[FROM_X], "start's x", 0, size.x - 1, &scenario->from.x) &&
	       read_number(reader, words[FROM_Y], "start's y", 0, size.y - 1, &scenario->from.y) &&
	       read_number(reader, words[TO_X], "goal's x", 0, size.x - 1, &scenario->to.x) &&
	       read_number(reader, words[TO_Y], "goal's y", 0, size.y - 1, &scenario->to.y);
}

static bool read_scenarios(struct reader *reader, tl_cell map_size, movingai_scenarios *scenarios)
{
	struct span line;
	if (!next_line(reader, &line))
		return complain(reader, "the file is empty. Scenarios begin with \"version 1\".");
	do {
		struct span rest = line;
		if (is_word(take_first_word(&rest), "version"))
			continue;
		struct movingai_scenario *scenario = ARRAY_ADD(scenarios);
		if (!scenario || !read_scenario(reader, line, map_size, scenario))
			return false;
	} while (next_line(reader, &line));
	return true;
}

bool movingai_read_scenarios(const char *path, tl_cell map_size, movingai_scenarios *scenarios)
{
	struct reader reader;
	*scenarios = (movingai_scenarios){ 0 };
	bool done = reader_open(&reader, path) && read_scenarios(&reader, map_size, scenarios);
	free(reader.bytes);
	if (!done) {
		free(scenarios->items);
		*scenarios = (movingai_scenarios){ 0 };
	}
	return done;
}
