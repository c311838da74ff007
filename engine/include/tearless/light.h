/* Darkness, coloured lights, and the shadows of walls. */
#ifndef TEARLESS_LIGHT_H
#define TEARLESS_LIGHT_H

#include "color.h"
#include "geometry.h"

typedef struct tl_lighting tl_lighting;

/* It stops light from either side. */
typedef struct tl_wall {
	tl_vec2 from, to;
} tl_wall;

/*
 * Multiplies what has been drawn so far by the light that falls on it: `ambient`, plus the lights
 * that are added to the result during this frame. What is drawn later is not dimmed. Never NULL.
 */
TL_API tl_lighting *tl_draw_lighting(tl_canvas *canvas, tl_color ambient);

typedef struct tl_light_options {
	const tl_wall *walls; /* those that cast this light's shadows */
	int wall_count;
	float softness;	 /* how a shadow's edge blurs with distance: 0 sharp, 0.3 very soft */
	float direction; /* of a spotlight */
	float spread;	 /* the angle that it covers. Default: all round */
} tl_light_options;

/* It fades smoothly to nothing at `radius`. The colour's alpha is its strength. */
TL_API void tl_add_light_sized(tl_lighting *lighting, tl_vec2 at, float radius, tl_color color,
			       const tl_light_options *options, size_t options_size);
static inline void tl_add_light_with(tl_lighting *lighting, tl_vec2 at, float radius,
				     tl_color color, const tl_light_options *options)
{
	tl_add_light_sized(lighting, at, radius, color, options, sizeof *options);
}
static inline void tl_add_light(tl_lighting *lighting, tl_vec2 at, float radius, tl_color color)
{
	tl_add_light_with(lighting, at, radius, color, NULL);
}

#endif
