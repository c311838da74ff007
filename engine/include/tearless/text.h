/*
 * UTF-8 text, in TrueType and OpenType fonts. The built-in font has Latin-1 and a few signs, in
 * cells of 6 x 12 pixels.
 */
#ifndef TEARLESS_TEXT_H
#define TEARLESS_TEXT_H

#include "color.h"
#include "geometry.h"

#define TL_FONT_MAX_BYTES (128 << 20)
#define TL_FONT_MAX_FALLBACKS 31
/* Longer text is not drawn, and measures 0 x 0. */
#define TL_TEXT_MAX_BYTES (1 << 20)

/* A font, together with its fallbacks, belongs to one thread at a time. */
typedef struct tl_font tl_font;

typedef struct tl_font_options {
	int index; /* which font of a collection (.ttc), from 0 */
} tl_font_options;

/*
 * Reads a .ttf, .otf or .ttc. With an app, a relative path names one of the game's assets, and the
 * font is destroyed when the game ends. With NULL, it is an ordinary path and the font is yours.
 */
TL_API tl_font *tl_font_load_sized(tl_app *app, const char *path, const tl_font_options *options,
				   size_t options_size);
static inline tl_font *tl_font_load_with(tl_app *app, const char *path,
					 const tl_font_options *options)
{
	return tl_font_load_sized(app, path, options, sizeof *options);
}
static inline tl_font *tl_font_load(tl_app *app, const char *path)
{
	return tl_font_load_with(app, path, NULL);
}

/* The same, from a file's bytes in memory, which are copied. The font is yours. */
TL_API tl_font *tl_font_decode_sized(const void *bytes, size_t size, const tl_font_options *options,
				     size_t options_size);
static inline tl_font *tl_font_decode_with(const void *bytes, size_t size,
					   const tl_font_options *options)
{
	return tl_font_decode_sized(bytes, size, options, sizeof *options);
}
static inline tl_font *tl_font_decode(const void *bytes, size_t size)
{
	return tl_font_decode_with(bytes, size, NULL);
}

/* What `font` and its earlier fallbacks lack comes from `fallback`, or those that it has now. */
TL_API bool tl_font_add_fallback(tl_font *font, const tl_font *fallback);
/* Safe at any time: text that was drawn still shows, and other fonts still fall back to it. */
TL_API void tl_font_destroy(tl_font *font);

typedef enum tl_align {
	TL_ALIGN_LEFT,
	TL_ALIGN_CENTER,
	TL_ALIGN_RIGHT,
} tl_align;

typedef struct tl_text_options {
	float size; /* pixels per em. Default 12; the built-in font takes the nearest multiple */
	tl_align align; /* whether `at` is the left end, the middle or the right end of each line */
	tl_blend blend;
	float wrap_width;   /* lines are broken to be no wider. Default: only at "\n" */
	tl_font *font;	    /* default: the built-in font */
	float line_spacing; /* times the font's own. Default 1 */
	tl_color plate; /* of a rounded backdrop, a little larger than the text. Default: none */
} tl_text_options;

/* `at` is at the top of the first line. "\n" starts another. */
TL_API void tl_draw_text_sized(tl_canvas *canvas, const char *text, tl_vec2 at, tl_color color,
			       const tl_text_options *options, size_t options_size);
static inline void tl_draw_text_with(tl_canvas *canvas, const char *text, tl_vec2 at,
				     tl_color color, const tl_text_options *options)
{
	tl_draw_text_sized(canvas, text, at, color, options, sizeof *options);
}
static inline void tl_draw_text(tl_canvas *canvas, const char *text, tl_vec2 at, tl_color color)
{
	tl_draw_text_with(canvas, text, at, color, NULL);
}

/* The width and height that the text would take. */
TL_API tl_vec2 tl_text_measure_sized(const char *text, const tl_text_options *options,
				     size_t options_size);
static inline tl_vec2 tl_text_measure_with(const char *text, const tl_text_options *options)
{
	return tl_text_measure_sized(text, options, sizeof *options);
}
static inline tl_vec2 tl_text_measure(const char *text)
{
	return tl_text_measure_with(text, NULL);
}

#endif
