/* Sprite sheets: frames (from 0), clips of them to play, and named boxes on them. */
#ifndef TEARLESS_SHEET_H
#define TEARLESS_SHEET_H

#include "draw.h"

/* The most frames, clips or boxes in a sheet, and the most frames in a clip. */
#define TL_SHEET_MAX_ITEMS 65536
/* In place of a frame's number, where a call says so. */
#define TL_ALL_FRAMES (-1)

typedef struct tl_sheet tl_sheet;

/* Reads Aseprite's or TexturePacker's JSON, and the picture that it names. See tl_image_load. */
TL_API tl_sheet *tl_sheet_load(tl_app *app, const char *path);

typedef struct tl_sheet_options {
	int margin;    /* pixels above and to the left of the first cell */
	int spacing;   /* pixels between cells */
	int count;     /* of frames. Default: every whole cell */
	float seconds; /* that a frame lasts. Default 0.1 */
} tl_sheet_options;

/* Reads a picture, and cuts it into cells of one size, row by row. */
TL_API tl_sheet *tl_sheet_load_grid_sized(tl_app *app, const char *path, int cell_width,
					  int cell_height, const tl_sheet_options *options,
					  size_t options_size);
static inline tl_sheet *tl_sheet_load_grid_with(tl_app *app, const char *path, int cell_width,
						int cell_height, const tl_sheet_options *options)
{
	return tl_sheet_load_grid_sized(app, path, cell_width, cell_height, options,
					sizeof *options);
}
static inline tl_sheet *tl_sheet_load_grid(tl_app *app, const char *path, int cell_width,
					   int cell_height)
{
	return tl_sheet_load_grid_with(app, path, cell_width, cell_height, NULL);
}

/* The same from an image, which is kept as it is now, even if destroyed. The sheet is yours. */
TL_API tl_sheet *tl_sheet_create_sized(const tl_image *image, int cell_width, int cell_height,
				       const tl_sheet_options *options, size_t options_size);
static inline tl_sheet *tl_sheet_create_with(const tl_image *image, int cell_width, int cell_height,
					     const tl_sheet_options *options)
{
	return tl_sheet_create_sized(image, cell_width, cell_height, options, sizeof *options);
}
static inline tl_sheet *tl_sheet_create(const tl_image *image, int cell_width, int cell_height)
{
	return tl_sheet_create_with(image, cell_width, cell_height, NULL);
}
TL_API void tl_sheet_destroy(tl_sheet *sheet);

TL_API int tl_sheet_frame_count(const tl_sheet *sheet);
/* The frame that has this name in the file, or -1. */
TL_API int tl_sheet_find_frame(const tl_sheet *sheet, const char *name);
/* As it was before it was trimmed or turned for packing. */
TL_API tl_vec2 tl_sheet_frame_size(const tl_sheet *sheet, int frame);
/* In the frame's pixels. It takes TL_ALL_FRAMES. */
TL_API bool tl_sheet_set_pivot(tl_sheet *sheet, int frame, tl_vec2 pivot);
/* In the frame's pixels. It takes TL_ALL_FRAMES. A frame may have many boxes of one name. */
TL_API bool tl_sheet_add_box(tl_sheet *sheet, int frame, const char *name, tl_rect box);

/*
 * As tl_draw_image_with. If `origin` is {0, 0} and the frame has a pivot, that is the origin, and
 * flips mirror about it.
 */
TL_API void tl_draw_frame_sized(tl_canvas *canvas, const tl_sheet *sheet, int frame, tl_vec2 at,
				const tl_image_options *options, size_t options_size);
static inline void tl_draw_frame_with(tl_canvas *canvas, const tl_sheet *sheet, int frame,
				      tl_vec2 at, const tl_image_options *options)
{
	tl_draw_frame_sized(canvas, sheet, frame, at, options, sizeof *options);
}
static inline void tl_draw_frame(tl_canvas *canvas, const tl_sheet *sheet, int frame, tl_vec2 at)
{
	tl_draw_frame_with(canvas, sheet, frame, at, NULL);
}

/* As tl_draw_nine_slice, for a slice or frame to which the file gives a stretching middle. */
TL_API void tl_draw_slice_sized(tl_canvas *canvas, const tl_sheet *sheet, const char *name,
				tl_rect rect, const tl_image_options *options, size_t options_size);
static inline void tl_draw_slice_with(tl_canvas *canvas, const tl_sheet *sheet, const char *name,
				      tl_rect rect, const tl_image_options *options)
{
	tl_draw_slice_sized(canvas, sheet, name, rect, options, sizeof *options);
}
static inline void tl_draw_slice(tl_canvas *canvas, const tl_sheet *sheet, const char *name,
				 tl_rect rect)
{
	tl_draw_slice_with(canvas, sheet, name, rect, NULL);
}

/* Ways to play a clip, to be joined with |. With none, it plays as its sheet says. */
enum {
	TL_PLAY_LOOP = 1,
	TL_PLAY_ONCE = 2, /* then it stays on its last frame. A ping-pong goes there and back */
	TL_PLAY_PING_PONG = 4, /* the frames at the turns are not shown twice */
	TL_PLAY_REVERSE = 8,
};

typedef struct tl_clip_options {
	const int *frames;	/* `count` of them, in any order, to add to `first` */
	const float *durations; /* `count` of them, in place of `seconds` */
	float seconds;		/* that each frame lasts. Default: the frame's own time */
	unsigned play;		/* TL_PLAY_... Default: forward, for ever */
	int passes; /* it ends after this many. Each way of a ping-pong is one, as in Aseprite */
	int reserved;
} tl_clip_options;

/* `count` frames from `first`. It replaces a clip of the same name. */
TL_API bool tl_sheet_add_clip_sized(tl_sheet *sheet, const char *name, int first, int count,
				    const tl_clip_options *options, size_t options_size);
static inline bool tl_sheet_add_clip_with(tl_sheet *sheet, const char *name, int first, int count,
					  const tl_clip_options *options)
{
	return tl_sheet_add_clip_sized(sheet, name, first, count, options, sizeof *options);
}
static inline bool tl_sheet_add_clip(tl_sheet *sheet, const char *name, int first, int count)
{
	return tl_sheet_add_clip_with(sheet, name, first, count, NULL);
}

enum {
	TL_ANIMATION_STEPPED = 1, /* it entered a frame */
	TL_ANIMATION_LOOPED = 2,  /* it began again */
	TL_ANIMATION_ENDED = 4,	  /* its last frame's time ran out */
};

/* A clip being played. A plain value: zero plays nothing, and a copy carries on the same. */
typedef struct tl_animation {
	float speed; /* yours to set. Default 1 */
	bool paused; /* yours to set */

	bool ended;
	uint8_t events; /* TL_ANIMATION_..., of the last update */
	uint8_t play;
	int frame; /* the sheet's frame to draw */
	int clip;  /* 0 for none */

	uint32_t reserved[2];
	int64_t inner[3];
} tl_animation;

/*
 * Starts a clip, unless it is on that clip in that way already: so call it as often as you like.
 * NULL names all the frames. False, with no change, if the sheet has no such clip.
 */
TL_API bool tl_animation_play(tl_animation *animation, const tl_sheet *sheet, const char *clip,
			      unsigned play);
TL_API void tl_animation_restart(tl_animation *animation, const tl_sheet *sheet);
/* One tick. Returns its `events`. */
TL_API unsigned tl_animation_update(tl_animation *animation, const tl_sheet *sheet, float dt);
/* How often the last update entered the clip's frame `index` (from 0), even in passing. */
TL_API int tl_animation_entered(const tl_animation *animation, const tl_sheet *sheet, int index);

/* A frame, or else an image, as it would be drawn. The rest is as in tl_image_options. */
typedef struct tl_figure {
	const tl_sheet *sheet;
	const tl_image *image;
	int frame;
	tl_vec2 at;
	tl_rect source;
	tl_vec2 origin, scale;
	float angle;
	tl_filter filter;
	bool flip_x, flip_y;
	bool reserved[22];
} tl_figure;

/* tl_frame_figure takes the arguments of tl_draw_frame, and tl_image_figure of tl_draw_image. */
TL_API tl_figure tl_frame_figure_sized(const tl_sheet *sheet, int frame, tl_vec2 at,
				       const tl_image_options *options, size_t options_size);
static inline tl_figure tl_frame_figure_with(const tl_sheet *sheet, int frame, tl_vec2 at,
					     const tl_image_options *options)
{
	return tl_frame_figure_sized(sheet, frame, at, options, sizeof *options);
}
static inline tl_figure tl_frame_figure(const tl_sheet *sheet, int frame, tl_vec2 at)
{
	return tl_frame_figure_with(sheet, frame, at, NULL);
}

static inline tl_figure tl_image_figure_with(const tl_image *image, tl_vec2 at,
					     const tl_image_options *options)
{
	tl_figure figure = tl_frame_figure_with(NULL, 0, at, options);
	figure.image = image;
	return figure;
}
static inline tl_figure tl_image_figure(const tl_image *image, tl_vec2 at)
{
	return tl_image_figure_with(image, at, NULL);
}

/* An upright rectangle around it. */
TL_API tl_rect tl_figure_bounds(tl_figure figure);
/*
 * Its boxes of a kind, where they are in the world; if it is turned, upright rectangles around
 * them. "hit" is the kind of "hit", "hit2" and "hit_foot"; NULL is any. Returns how many there are,
 * and stores up to `capacity`.
 */
TL_API int tl_figure_boxes(tl_figure figure, const char *kind, tl_rect *boxes, int capacity);
/* Whether boxes of those kinds overlap. `where`, unless NULL, gets the first pair's overlap. */
TL_API bool tl_figure_hits(tl_figure attacker, const char *hit, tl_figure victim, const char *hurt,
			   tl_rect *where);
/* Whether some pixel of the world is at least half opaque in both. */
TL_API bool tl_figures_overlap(tl_figure a, tl_figure b);

#endif
