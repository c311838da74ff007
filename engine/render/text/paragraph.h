/* One paragraph's characters, and what Unicode and the faces say of each. */
#pragma once

#include <tearless/text.h>

#include "base/array.h"
#include "render/text/face.h"

/* In order of preference. With none, it is the built-in font. */
struct faces {
	struct face *items[1 + TL_FONT_MAX_FALLBACKS];
	int count;
};

struct metrics faces_metrics(const struct faces *faces);

struct letter {
	double advance; /* in ems */
	hb_script_t script;
	uint8_t face;
	int8_t level;	     /* odd is right to left */
	bool starts_cluster; /* of what a reader takes for one character */
	bool may_start_line;
};

/* The elements of `memory` that a paragraph of so many bytes needs. */
#define PARAGRAPH_MEMORY(bytes) (2 * (bytes) + 1)

struct paragraph {
	int count;
	struct letter *letters;
	uint32_t *codes;
	uint32_t *stand_ins; /* these two are for paragraph_find_breaks */
	char *breaks;
	ARRAY(struct letter) memory; /* holds all four */
};

/* The bytes before the first line ending. `ending` gets the length of that: 0 if there is none. */
size_t paragraph_length(const char *text, size_t length, size_t *ending);
bool paragraph_read(struct paragraph *paragraph, const char *text, size_t length,
		    const struct faces *faces);
/* Fills in `may_start_line`. */
void paragraph_find_breaks(struct paragraph *paragraph);
