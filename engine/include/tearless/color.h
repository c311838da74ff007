/* Colours, and the ways in which they meet what is under them. */
#ifndef TEARLESS_COLOR_H
#define TEARLESS_COLOR_H

#include "api.h"

/* 0xAARRGGBB, not premultiplied. */
typedef uint32_t tl_color;

#define TL_RGBA(r, g, b, a) \
	((tl_color)(a) << 24 | (tl_color)(r) << 16 | (tl_color)(g) << 8 | (tl_color)(b))
#define TL_RGB(r, g, b) TL_RGBA(r, g, b, 255)

#define TL_TRANSPARENT TL_RGBA(0, 0, 0, 0)
#define TL_BLACK TL_RGB(0, 0, 0)
#define TL_WHITE TL_RGB(255, 255, 255)

typedef enum tl_blend {
	TL_BLEND_OVER,	   /* paint */
	TL_BLEND_ADD,	   /* light: fire, lasers, glows */
	TL_BLEND_MULTIPLY, /* shade: white changes nothing */
	TL_BLEND_SCREEN,   /* a softer light, which never burns out */
	TL_BLEND_COPY,	   /* replace, alpha included */
} tl_blend;

/* Each channel, alpha too, `t` of the way (0 to 1) from one colour to the other. */
TL_API tl_color tl_color_mix(tl_color from, tl_color to, float t);
/* The colour with its alpha scaled by `opacity` (0 to 1). */
TL_API tl_color tl_color_opacity(tl_color color, float opacity);

#endif
