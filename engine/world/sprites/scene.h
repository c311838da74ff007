/* The sprites are a tree in one array, linked by index. Node 0 is the root, and also means none. */
#pragma once

#include <tearless/scene.h>

#include "base/array.h"

/* What is drawn between ticks. */
struct motion {
	tl_vec2 at, scale;
	float angle;
};

struct node {
	tl_sprite sprite;
	struct motion before; /* as of the last update */
	uint32_t generation;  /* odd while it is in use */
	uint32_t parent, first_child, last_child, previous;
	uint32_t next; /* its sibling, or the next free node */
	uint32_t unused;
};

struct tl_scene {
	ARRAY(struct node) nodes;
	uint32_t first_free, count;
};

static inline tl_id scene_id(const tl_scene *scene, uint32_t index)
{
	return index ? (tl_id)scene->nodes.items[index].generation << 32 | index : 0;
}

/* Its index, or 0. */
static inline uint32_t scene_find(const tl_scene *scene, tl_id id)
{
	uint32_t index = (uint32_t)id;
	return scene && index < scene->nodes.count && (id >> 32) % 2 && scene_id(scene, index) == id
		       ? index
		       : 0;
}

/*
 * The node after `index`, parents first, that is under `top`; or 0. With `descend` false, it passes
 * over the children. `depth` goes up and down with it.
 */
uint32_t scene_walk(const tl_scene *scene, uint32_t index, uint32_t top, bool descend, int *depth);
