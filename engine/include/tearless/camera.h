/* A camera that follows, clamps, zooms and shakes. It is a plain value: copy it to save it. */
#ifndef TEARLESS_CAMERA_H
#define TEARLESS_CAMERA_H

#include "draw.h"

/* Set `screen`, and whatever else you need, at any time. The rest starts as zero. */
typedef struct tl_camera {
	tl_rect screen; /* the part of the canvas that it fills */
	tl_rect world;	/* it shows nothing outside. An axis of size 0 has no limit */
	float zoom;	/* default 1 */

	float smoothing;     /* the seconds that it takes to catch up by half. Default: at once */
	tl_vec2 dead_zone;   /* the size, on screen, of a box that the target moves in freely */
	tl_vec2 offset;	     /* from the target to what it aims at, in the world */
	tl_vec2 look_ahead;  /* it aims where the target will be after this many seconds */
	tl_vec2 scroll;	     /* a steady speed. An axis that has one does not follow */
	bool lock_x, lock_y; /* nor does one that is locked */
	bool reserved[22];
	uint64_t seed; /* of the shaking */

	double inner[32];
} tl_camera;

/*
 * Call it each tick, after the target has moved. The first call jumps to the target. While the game
 * is paused, pass a `dt` of 0.
 */
TL_API void tl_camera_update(tl_camera *camera, tl_vec2 target, float dt);
/* Centres it on a point, as far as the world allows, without showing the way there. */
TL_API void tl_camera_jump(tl_camera *camera, tl_vec2 center);
/* For dragging and edge scrolling, on axes that are locked. It takes effect at the next update. */
TL_API void tl_camera_move(tl_camera *camera, tl_vec2 by);
/* Sets `zoom`, and moves so that what is at a point of the screen will still be there. */
TL_API void tl_camera_zoom_at(tl_camera *camera, float zoom, tl_vec2 screen_point);
/* By up to that many pixels of the screen, dying away. A weaker shake does not end a stronger. */
TL_API void tl_camera_shake(tl_camera *camera, float pixels, float seconds);

/* These four answer for the picture as of the last update. The first two leave out shaking. */
TL_API tl_vec2 tl_camera_center(const tl_camera *camera);
TL_API tl_rect tl_camera_bounds(const tl_camera *camera);
TL_API tl_vec2 tl_camera_to_world(const tl_camera *camera, tl_vec2 screen_point);
TL_API tl_vec2 tl_camera_to_screen(const tl_camera *camera, tl_vec2 world_point);

/* A view to draw the world on, smoothly between ticks and on whole pixels. Never NULL. */
TL_API tl_canvas *tl_camera_view(tl_canvas *canvas, const tl_camera *camera);
/* The same for a layer that scrolls `factor` times as fast: less is far away, and 0 stays put. */
TL_API tl_canvas *tl_camera_parallax(tl_canvas *canvas, const tl_camera *camera, tl_vec2 factor);

typedef enum tl_repeat {
	TL_REPEAT_NONE,
	TL_REPEAT_X,
	TL_REPEAT_Y,
	TL_REPEAT_BOTH,
} tl_repeat;

/* An image that repeats without end, on any view. The options are as for tl_draw_tiled. */
TL_API void tl_draw_backdrop_sized(tl_canvas *canvas, const tl_image *image, tl_vec2 at,
				   tl_repeat repeat, const tl_image_options *options,
				   size_t options_size);
static inline void tl_draw_backdrop_with(tl_canvas *canvas, const tl_image *image, tl_vec2 at,
					 tl_repeat repeat, const tl_image_options *options)
{
	tl_draw_backdrop_sized(canvas, image, at, repeat, options, sizeof *options);
}
static inline void tl_draw_backdrop(tl_canvas *canvas, const tl_image *image, tl_vec2 at,
				    tl_repeat repeat)
{
	tl_draw_backdrop_with(canvas, image, at, repeat, NULL);
}

#endif
