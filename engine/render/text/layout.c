/* Paragraphs into lines. */
#include "render/text/layout.h"

#include <stdlib.h>

#include "render/text/line.h"

#define SOFT_HYPHEN 0xad

/* Text fits in the width that it measured, though that was rounded to a float. */
#define ROUNDING (1 + 1e-6)
/* In ems: how much narrower a line may be by itself than it was within its paragraph. */
#define RESHAPING_SLACK 0.25
/* After this many tries a line is shortened by a share, not by one break, to bound the time. */
#define CAREFUL_TRIES 8

/* Text of up to so many bytes is measured in the built-in font without the heap. */
#define STACK_BYTES 1024

struct cut {
	int end, next; /* of this line, and the start of the next. Spaces lie between */
	double width;  /* going by the letters' last advances */
	bool shortest; /* it holds at most one cluster */
};

static bool is_space(uint32_t code)
{
	return code == ' ' || code == '\t' || code == 0x3000 ||
	       (code >= 0x2000 && code <= 0x200a && code != 0x2007);
}

/* The most that fits: up to a break if there is one, else up to a cluster, and at least one. */
static struct cut find_cut(const struct typesetter *typesetter, int start, double limit)
{
	const struct paragraph *paragraph = &typesetter->paragraph;
	struct cut at_break = { 0 }, so_far = { start, start, 0, true };
	double x = 0;
	for (int i = start, end; i < paragraph->count; i = end) {
		if (i > start && paragraph->letters[i].may_start_line)
			at_break = so_far;
		if (paragraph->codes[i] == '\t')
			x = line_tab_stop(typesetter, x);
		end = i;
		do
			x += paragraph->letters[end++].advance;
		while (end < paragraph->count && !paragraph->letters[end].starts_cluster);

		if (end == i + 1 && is_space(paragraph->codes[i]))
			so_far.next = end;
		else if (x <= limit || i == start)
			so_far = (struct cut){ end, end, x, i == start };
		else
			return at_break.next ? at_break : so_far;
	}
	/* Spaces at the end of a paragraph count, if they fit. */
	return x <= limit && so_far.end < so_far.next
		       ? (struct cut){ so_far.next, so_far.next, x, false }
		       : so_far;
}

static double shape_cut(struct typesetter *typesetter, int start, struct cut cut)
{
	struct paragraph *paragraph = &typesetter->paragraph;
	int last = cut.end - 1;
	if (last <= start || cut.end != cut.next || cut.end == paragraph->count ||
	    paragraph->codes[last] != SOFT_HYPHEN)
		return line_shape(typesetter, start, cut.end);
	paragraph->codes[last] = '-';
	double width = line_shape(typesetter, start, cut.end);
	paragraph->codes[last] = SOFT_HYPHEN;
	return width;
}

/*
 * Kerning, ligatures and joining all change at a line's ends, so the advances from the whole
 * paragraph only suggest a cut. The line is shaped by itself, and shortened until that fits.
 */
static double shape_wrapped(struct typesetter *typesetter, int *start, double wrap_width)
{
	size_t first_glyph = typesetter->glyphs.count;
	double limit = wrap_width + RESHAPING_SLACK;
	for (int tries = 1;; tries++) {
		struct cut cut = find_cut(typesetter, *start, limit);
		double width = shape_cut(typesetter, *start, cut);
		if (width <= wrap_width || cut.shortest || limit < 0) {
			*start = cut.next;
			return width;
		}
		typesetter->glyphs.count = first_glyph;
		limit = MIN(limit, width);
		limit = tries < CAREFUL_TRIES ? limit / ROUNDING : limit * 0.75 - 0.01;
	}
}

static void end_line(struct typesetter *typesetter, const struct style *style, double width,
		     int *lines)
{
	struct metrics metrics = faces_metrics(&typesetter->faces);
	double top = (*lines)++ * metrics.pitch * style->line_spacing;
	line_place(typesetter, (struct point){ -width * style->align, top + metrics.ascent });
	struct point *size = &typesetter->layout.size;
	*size = (struct point){ MAX(size->x, width), top + metrics.height };
}

static void set_paragraph(struct typesetter *typesetter, const struct style *style, int *lines)
{
	size_t first_glyph = typesetter->glyphs.count;
	double width = line_shape(typesetter, 0, typesetter->paragraph.count);
	double wrap_width = style->wrap_width * ROUNDING;
	if (wrap_width == 0 || width <= wrap_width) {
		end_line(typesetter, style, width, lines);
		return;
	}
	typesetter->glyphs.count = first_glyph;
	paragraph_find_breaks(&typesetter->paragraph);
	for (int start = 0; start < typesetter->paragraph.count && !typesetter->failed;)
		end_line(typesetter, style, shape_wrapped(typesetter, &start, wrap_width), lines);
}

struct layout *typeset(struct typesetter *typesetter, const struct passage *passage)
{
	typesetter->layout = (struct layout){ 0 };
	typesetter->glyphs.count = 0;
	typesetter->failed = false;
	int lines = 0;
	for (size_t at = 0, ending = 1; ending;) {
		const char *text = passage->text + at;
		size_t length = paragraph_length(text, passage->length - at, &ending);
		if (!paragraph_read(&typesetter->paragraph, text, length, &typesetter->faces))
			return NULL;
		set_paragraph(typesetter, &passage->style, &lines);
		at += length + ending;
	}
	typesetter->layout.glyphs = typesetter->glyphs.items;
	typesetter->layout.count = typesetter->glyphs.count;
	return typesetter->failed ? NULL : &typesetter->layout;
}

void typesetter_finish(struct typesetter *typesetter)
{
	for (int i = 0; i < typesetter->faces.count; i++)
		face_release(typesetter->faces.items[i]);
	hb_buffer_destroy(typesetter->buffer);
	free(typesetter->paragraph.memory.items);
	free(typesetter->runs.items);
	free(typesetter->glyphs.items);
}

struct point measure_builtin(const struct passage *passage)
{
	struct letter stack[PARAGRAPH_MEMORY(STACK_BYTES)];
	struct typesetter typesetter = { .only_measures = true };
	if (passage->length <= STACK_BYTES) {
		typesetter.paragraph.memory.items = stack;
		typesetter.paragraph.memory.capacity = LENGTH(stack);
	}
	struct point size =
		typeset(&typesetter, passage) ? typesetter.layout.size : (struct point){ 0 };
	if (typesetter.paragraph.memory.items != stack)
		free(typesetter.paragraph.memory.items);
	return size;
}
