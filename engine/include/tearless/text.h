/* UTF-8 text. The built-in font has Latin-1 and a few signs, in cells of 6 x 12 pixels. */
#ifndef TEARLESS_TEXT_H
#define TEARLESS_TEXT_H

#include "color.h"
#include "geometry.h"

typedef enum tl_align {
	TL_ALIGN_LEFT,
	TL_ALIGN_CENTER,
	TL_ALIGN_RIGHT,
} tl_align;

typedef struct tl_text_options {
	float size;	/* in pixels. Default 12; the built-in font takes the nearest multiple */
	tl_align align; /* whether `at` is the left end, the middle or the right end of each line */
	tl_blend blend;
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
static inline tl_vec2 tl_text_measure(const char *text, const tl_text_options *options)
{
	return tl_text_measure_sized(text, options, sizeof *options);
}

#endif
