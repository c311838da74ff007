/* The shapes of the built-in font. */
#pragma once

#include <stdint.h>

/* Ink is in columns 0 to 4. Capitals stand in rows 2 to 8, with accents above, descenders below. */
#define BUILTIN_FONT_WIDTH 6
#define BUILTIN_FONT_HEIGHT 12
#define BUILTIN_FONT_ASCENT 9

/* Glyphs are numbered from 0, which is the box that stands for a missing character. */
int builtin_font_glyph_count(void);
int builtin_font_find(uint32_t codepoint);
/* Bit x of rows[y] is the pixel at (x, y). */
void builtin_font_rows(int glyph, uint8_t rows[BUILTIN_FONT_HEIGHT]);
