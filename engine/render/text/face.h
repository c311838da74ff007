/* One typeface of one file, open in FreeType to draw it and in HarfBuzz to shape it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_SYSTEM_H
#include <hb.h>

/* In ems. */
struct metrics {
	double ascent, height; /* from the top of a line to its baseline, and to its bottom */
	double pitch;	       /* from one baseline to the next */
	double space;	       /* the width of one */
	double reach;	       /* no ink is further from its glyph's origin */
};

struct face {
	int references;
	char *bytes;
	struct FT_MemoryRec_ memory;
	unsigned refusals; /* of memory to FreeType, which goes on without it and may not say so */
	FT_Library library;
	FT_Face glyphs;
	hb_font_t *shaper;
	double units_per_em;
	struct metrics metrics;
};

/* Takes `bytes`, even if it fails. The message then reads on from the file's name. */
struct face *face_create(char *bytes, size_t size, int index);
void face_release(struct face *face);

/* Whether a character is only an instruction, such as a joiner, and so needs no glyph. */
bool character_is_invisible(uint32_t code);
/* Whether the face can show a whole cluster, composed or taken apart if need be. */
bool face_covers(const struct face *face, const uint32_t *codes, size_t count);
