/* A scene is data. Every renderer gets the same pictures, and each frame the same places. */
#pragma once

#include <err.h>
#include <stdlib.h>

#include <tearless/tearless.h>

#include "engine/base/util.h"

#define SCREEN_WIDTH 1920
#define SCREEN_HEIGHT 1080
#define SCREEN_PIXELS ((size_t)SCREEN_WIDTH * SCREEN_HEIGHT)

#define CLEAR_COLOR TL_RGB(16, 20, 32)
#define UPSCALE 6

#define CELL 16
#define CELL_KINDS 32
#define LAYERS 3

#define FONT_PATH "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define FONT_SIZE 16
#define TEXT_COLOR TL_RGB(240, 230, 200)
#define LINES 100
#define LINE_GLYPHS 100

enum job {
	JOB_BLIT,
	JOB_ROTATE, /* about the picture's centre */
	JOB_ROTATE_SMOOTH,
	JOB_LAYERS,
	JOB_TEXT,
	JOB_UPSCALE,
	JOB_TURN, /* clockwise */
};

struct picture {
	int width, height;
	tl_color *colors;
	bool opaque;
};

/* One picture, with its top left corner at (x, y) before it is turned. */
struct item {
	int picture, x, y;
	float angle;
};

/* An item's start, and how it changes each frame. */
struct mover {
	struct item start;
	int dx, dy;
	float spin;
};

struct layer {
	uint16_t *cells; /* 0 is empty, n is picture n - 1 */
	int columns, rows, x, y;
};

struct line {
	char text[2 * LINE_GLYPHS];
	struct item glyphs[LINE_GLYPHS]; /* relative to the line */
	int width, x, y;
};

/* How far a peer's picture may be from ours, in levels of a channel. See compare.h. */
struct tolerance {
	double block, whole;
	int shift; /* in pixels: a picture that is moved this far must be rejected */
};

struct scene;

struct recipe {
	const char *name;
	void (*build)(struct scene *scene);
	enum job job;
	int count;	   /* of sprites */
	int frames;	   /* that are timed in a round */
	bool as_game;	   /* Tearless runs it with tl_run, and not on a surface */
	double targets[2]; /* for one and two threads. A scene with none runs only when named */
	const struct tolerance *sdl_tolerance; /* where SDL needs more than the usual */
};

struct scene {
	const struct recipe *recipe;
	tl_random random;
	bool clears;
	struct picture *pictures;
	struct mover *movers;
	int picture_count, mover_count;

	/* The frame, as scene_seek left it. Layers and lines are in `items` too, piece by piece. */
	struct item *items;
	int item_count;
	struct layer layers[LAYERS];
	struct line *lines;
};

/* Ends with one that has no name. */
extern const struct recipe recipes[];

/* Exits if there is none. */
const struct recipe *recipe_find(const char *name);

struct scene *scene_create(const struct recipe *recipe);
void scene_destroy(struct scene *scene);
/* Transparent. The pointer lasts until the next is added. */
struct picture *scene_add_picture(struct scene *scene, int width, int height);
void scene_seek(struct scene *scene, int frame);
/* Takes out the topmost item that is all on the screen. */
void scene_drop_item(struct scene *scene);

/* A benchmark has nothing to save, so any failure ends it. */
static inline void *must(void *made, const char *what)
{
	if (!made)
		errx(EXIT_FAILURE, "cannot make %s. %s", what, tl_error());
	return made;
}

static inline void *zeroed(size_t count, size_t size)
{
	return must(calloc(count, size), "room in memory");
}
