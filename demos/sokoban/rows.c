#include "rows.h"

#include <stdlib.h>
#include <string.h>

#define TAB_STOP 8
#define MAX_NESTING 8
/* A row that was copied from a web page has no-break spaces: these bytes, in UTF-8 or Latin-1. */
#define NO_BREAK_LEAD '\xc2'
#define NO_BREAK_SPACE '\xa0'

static bool is_one_of(char c, const char *set)
{
	return c && strchr(set, c);
}

static bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static bool is_notation(char c)
{
	return is_digit(c) || is_one_of(c, "#@+$*.pPbB-_ \t|()\xc2\xa0");
}

struct span span_trim(struct span span)
{
	while (span.from < span.to && is_one_of(*span.from, " \t\f\x1a"))
		span.from++;
	while (span.from < span.to && is_one_of(span.to[-1], " \t\f\x1a"))
		span.to--;
	return span;
}

static struct span without_comment(struct span line)
{
	const char *comment = memchr(line.from, ';', (size_t)(line.to - line.from));
	return (struct span){ line.from,
			      span_trim((struct span){ line.from, comment ?: line.to }).to };
}

static bool has_any(struct span line, const char *set)
{
	while (line.from < line.to && !is_one_of(*line.from, set))
		line.from++;
	return line.from < line.to;
}

enum line_kind line_kind_of(struct span line)
{
	line = span_trim(line);
	if (line.from == line.to)
		return LINE_BLANK;
	line = without_comment(line);
	if (line.from == line.to || is_digit(line.to[-1]))
		return LINE_TEXT;
	for (const char *c = line.from; c < line.to; c++)
		if (!is_notation(*c))
			return *line.from == '#' && line.to[-1] == '#' ? LINE_DOUBTFUL : LINE_TEXT;
	return has_any(line, "#") ? LINE_ROW : LINE_TEXT;
}

bool line_has_pieces(struct span line)
{
	return has_any(without_comment(line), "@+$*.pPbB");
}

static bool too_large(void)
{
	return tl_fail("it is larger than %d by %d cells, which is the most. Remove it.",
		       LEVEL_MAX_SIDE, LEVEL_MAX_SIDE);
}

static bool put(struct picture *picture, char c, int line_number)
{
	tl_cell at = picture->next;
	if (at.y >= LEVEL_MAX_SIDE || (at.x >= LEVEL_MAX_SIDE && c != '|'))
		return too_large();
	picture->lines[at.y] = line_number;
	if (c == '|') {
		picture->next = (tl_cell){ 0, at.y + 1 };
		return true;
	}
	if (is_one_of(c, "@+pP")) {
		if (picture->has_keeper)
			return tl_fail(
				"it has two players. Remove one, or put a blank line between "
				"two levels.");
		picture->keeper = at;
		picture->has_keeper = true;
	}
	picture->cells[at.y][at.x] = (c == '#' ? WALL : 0) | (is_one_of(c, ".+*PB") ? GOAL : 0) |
				     (is_one_of(c, "$*bB") ? BOX : 0);
	picture->next.x += c == '\t' ? TAB_STOP - at.x % TAB_STOP : 1;
	return true;
}

static int read_count(const char **c, const char *end)
{
	if (!is_digit(**c))
		return 1;
	int count = 0;
	for (; *c < end && is_digit(**c); ++*c)
		count = count > LEVEL_MAX_CELLS ? count : count * 10 + **c - '0';
	return count;
}

struct group {
	const char *start;
	int left;
};

/* Run lengths: "3#" is "###", "2(#-)" is "#-#-", and "|" starts a row. */
static bool expand(struct picture *picture, struct span line, int line_number)
{
	struct group groups[MAX_NESTING];
	int depth = 0;
	for (const char *c = line.from; c < line.to; c++) {
		int count = read_count(&c, line.to);
		if (c == line.to || !count ||
		    (*c == ')' && (!depth || is_digit(c[-1]) || c[-1] == '(')))
			return tl_fail("a run length is broken. Write it as 3# or 2(#-).");
		if (!is_notation(*c))
			return tl_fail("column %d is none of # @ + $ * . - _ or a space. Replace "
				       "it, or start the line with ; if it is a comment.",
				       (int)(c - line.from) + 1);
		if (*c == '(') {
			if (depth == MAX_NESTING)
				return tl_fail("brackets are nested over %d deep.", MAX_NESTING);
			groups[depth++] = (struct group){ c, count };
		} else if (*c == ')') {
			if (--groups[depth - 1].left)
				c = groups[depth - 1].start;
			else
				depth--;
		} else if (*c != NO_BREAK_LEAD || c + 1 == line.to || c[1] != NO_BREAK_SPACE) {
			while (count--)
				if (!put(picture, *c, line_number))
					return false;
		}
	}
	return !depth || tl_fail("a bracket is not closed. Add the ).");
}

bool picture_add(struct picture *picture, struct span line, int line_number)
{
	return expand(picture, without_comment(line), line_number) &&
	       (!picture->next.x || put(picture, '|', line_number));
}

bool picture_to_level(const struct picture *picture, struct level *level, int *line_number)
{
	int left = LEVEL_MAX_SIDE, right = 0;
	for (int y = 0; y < picture->next.y; y++) {
		for (int x = 0; x < LEVEL_MAX_SIDE; x++) {
			if (picture->cells[y][x] ||
			    (picture->has_keeper && x == picture->keeper.x)) {
				left = x < left ? x : left;
				right = x > right ? x : right;
			}
		}
	}
	level->width = right - left + 1;
	level->height = picture->next.y;
	level->keeper = picture->has_keeper
				? picture->keeper.y * level->width + picture->keeper.x - left
				: -1;
	level->cells = calloc((size_t)level->height + 1, (size_t)level->width);
	if (!level->cells)
		return tl_fail("there is no memory for it.");
	for (int y = 0; y < level->height; y++)
		memcpy(&level->cells[y * level->width], &picture->cells[y][left],
		       (size_t)level->width);
	int row;
	bool sound = level_survey(level, &row);
	*line_number = picture->lines[row];
	return sound;
}
