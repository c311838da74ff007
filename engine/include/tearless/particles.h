/* Fire, smoke, sparks and the like. The same seed and calls give the same particles everywhere. */
#ifndef TEARLESS_PARTICLES_H
#define TEARLESS_PARTICLES_H

#include "color.h"
#include "geometry.h"

#define TL_EMITTER_MAX_PARTICLES 1000000
#define TL_EMITTER_MAX_STAGES 8

typedef struct tl_emitter tl_emitter;

/* Each particle picks a value between the two. */
typedef struct tl_range {
	float from, to;
} tl_range;

/* How a particle looks at one point in its life. Between stages, it changes smoothly. */
typedef struct tl_particle_stage {
	float at; /* from 0 (birth) to 1 (death), in rising order */
	tl_color color;
	float scale; /* times its own size */
} tl_particle_stage;

typedef enum tl_particle_shape {
	TL_PARTICLE_DOT,  /* round and soft */
	TL_PARTICLE_PUFF, /* a ragged cloud */
} tl_particle_shape;

/* Lengths are in the canvas's units, and times in seconds. */
typedef struct tl_emitter_options {
	uint64_t seed;
	const tl_image *image; /* kept as it is now, even if destroyed. Default: `shape` */
	const tl_particle_stage *stages; /* copied. Default: white, fading out */
	int stage_count;
	tl_particle_shape shape;
	tl_rect source; /* a part of the image. Default: all of it */
	tl_blend blend;

	float rate;   /* births a second. Default: bursts alone */
	int capacity; /* no more live at once. Default: what `rate` needs, and 256 more */
	tl_vec2 area; /* the radii of the ellipse that they are born in */

	tl_range life;	    /* default 1 */
	tl_range size;	    /* the width. Default: the image's own, or 16 */
	tl_range speed;	    /* at birth */
	tl_range direction; /* of that speed. Default: all round */
	tl_range angle;	    /* of the picture, at birth */
	tl_range spin;	    /* radians a second */

	tl_vec2 gravity; /* any steady push: wind, or hot air rising */
	float drag;	 /* how fast speed is lost: 1 leaves about a third after a second */
	float gather; /* how fast they close in on their birthplace's centre line, as flames do */
	float swirl;  /* the strength of eddies in the air, as an acceleration */
	float swirl_size; /* how far across an eddy is. Default 100 */
	float streak;	  /* points each along its path, longer by this much time's travel */
} tl_emitter_options;

/* It takes all the memory that it will ever need. */
TL_API tl_emitter *tl_emitter_create_sized(const tl_emitter_options *options, size_t options_size);
static inline tl_emitter *tl_emitter_create(const tl_emitter_options *options)
{
	return tl_emitter_create_sized(options, sizeof *options);
}
TL_API void tl_emitter_destroy(tl_emitter *emitter);

typedef enum tl_preset {
	TL_PRESET_FIRE,
	TL_PRESET_SMOKE,
	TL_PRESET_SPARKS,
} tl_preset;

/* Ready-made, for a fire that is `width` across at its base. */
TL_API tl_emitter *tl_emitter_create_preset(tl_preset preset, float width, uint64_t seed);

/* The same as options, to change before tl_emitter_create. */
TL_API void tl_preset_options_sized(tl_preset preset, float width, tl_emitter_options *options,
				    size_t options_size);
static inline tl_emitter_options tl_preset_options(tl_preset preset, float width)
{
	tl_emitter_options options;
	tl_preset_options_sized(preset, width, &options, sizeof options);
	return options;
}

/* One tick, from `update`. Births are spread along the way from the last `at` to this one. */
TL_API void tl_emitter_update(tl_emitter *emitter, tl_vec2 at, float dt);
TL_API void tl_emitter_burst(tl_emitter *emitter, tl_vec2 at, int count);
/* These two change only what is born from now on. The capacity stays as it was. */
TL_API void tl_emitter_set_rate(tl_emitter *emitter, float rate);
TL_API void tl_emitter_set_direction(tl_emitter *emitter, float from, float to);
/* How many are alive. */
TL_API int tl_emitter_count(const tl_emitter *emitter);

/* To save and to roll back: makes `to` the same as `from`. It needs at least as much capacity. */
TL_API bool tl_emitter_copy(tl_emitter *to, const tl_emitter *from);

/* Oldest first, and smoothly between ticks. */
TL_API void tl_draw_emitter(tl_canvas *canvas, const tl_emitter *emitter);

#endif
