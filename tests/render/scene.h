/* Seeded random scenes with every kind of draw call, each call made from a seed of its own. */
#pragma once

#include "support/pictures.h"

#define SCENE_WIDTH 211
#define SCENE_HEIGHT 150
#define SCENE_IMAGES 7
#define SCENE_MOST_CALLS 60

struct scene {
	tl_random random;
	tl_image *images[SCENE_IMAGES];
	uint64_t calls[SCENE_MOST_CALLS];
	int count;
	bool flat; /* no layers, so that the calls can be drawn one at a time */
	bool wild; /* some numbers are NaN, infinite, huge or tiny */
};

void scene_init(struct scene *scene, uint64_t seed);
void scene_finish(struct scene *scene);
void scene_draw_call(const struct scene *scene, tl_canvas *canvas, int index);
void scene_draw(const struct scene *scene, tl_surface *surface);
/* A small change: a call differs, goes, or swaps places, or an image's pixels change. */
void scene_step(struct scene *scene);
