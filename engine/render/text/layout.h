/* Text into glyphs and their places. Lengths are in ems, so one layout serves for every size. */
#pragma once

#include "render/bitmap.h"
#include "render/canvas.h"
#include "render/text/paragraph.h"

/* All that a layout depends on, apart from the font. */
struct passage {
	const char *text;
	size_t length;
	struct style {
		double wrap_width; /* 0 for none */
		double line_spacing;
		double align; /* the share of each line that is left of the origin */
	} style;
};

struct glyph {
	struct point origin; /* on the baseline */
	uint16_t index;
	uint8_t face;

	/* For draw_text.c: where it was last drawn upright, in pixels from the text's origin. */
	bool colored;
	int16_t width, height;
	int x, y;
	struct bitmap *bitmap; /* NULL until first seen; the box is then all that it could cover */
};

struct layout {
	struct glyph *glyphs;
	size_t count;
	struct point size;

	/* The glyphs' pixel boxes hold for this size, until the glyph cache is next emptied. */
	double placed_size;
	uint64_t placed_era;
};

/* A stretch of a line with one face, script and direction. */
struct run {
	size_t first_glyph, end_glyph;
	double width;
	int level;
};

/* The faces, and memory kept from one layout to the next. Zeroed, it is the built-in font. */
struct typesetter {
	struct faces faces;
	bool only_measures;
	hb_buffer_t *buffer;
	struct paragraph paragraph;
	ARRAY(struct run) runs;
	ARRAY(struct glyph) glyphs;
	struct layout layout;
	bool failed;
};

/* The result lasts until the next call. NULL when memory has run out. */
struct layout *typeset(struct typesetter *typesetter, const struct passage *passage);
void typesetter_finish(struct typesetter *typesetter);

/* The size of a passage in the built-in font, which has no cache outside a surface. */
struct point measure_builtin(const struct passage *passage);
