/* A bounding volume hierarchy: a tree of boxes around numbered items of any kind. */
#pragma once

#include "mesh/vectors.h"

#define BVH_MAX_DEPTH 64

struct bvh_node {
	tl_bounds3d bounds;
	uint32_t first; /* a leaf's place in `items`; else its first child, with the other next */
	uint16_t count; /* of a leaf's items; else 0 */
	uint16_t axis;	/* along which the first child comes first */
};

struct bvh {
	struct bvh_node *nodes; /* NULL if there are no items */
	uint32_t *items;
};

/* Items whose boxes are empty or not finite are left out. */
bool bvh_init(struct bvh *bvh, const tl_bounds3d *boxes, size_t count);
void bvh_finish(struct bvh *bvh);

/* A visit to the nodes, from the root down, in which the visitor says which to enter. */
struct bvh_walk {
	const struct bvh *bvh;
	uint32_t item, end; /* what is left of the leaf that was entered last */
	int depth;
	uint32_t waiting[BVH_MAX_DEPTH + 1];
};

static inline void bvh_walk_start(struct bvh_walk *walk, const struct bvh *bvh)
{
	walk->bvh = bvh;
	walk->item = walk->end = walk->waiting[0] = 0;
	walk->depth = bvh->nodes != NULL;
}

static inline const struct bvh_node *bvh_walk_node(struct bvh_walk *walk)
{
	return walk->depth ? &walk->bvh->nodes[walk->waiting[--walk->depth]] : NULL;
}

static inline void bvh_walk_enter(struct bvh_walk *walk, const struct bvh_node *node,
				  bool second_first)
{
	if (node->count) {
		walk->item = node->first;
		walk->end = node->first + node->count;
		return;
	}
	walk->waiting[walk->depth++] = node->first + !second_first;
	walk->waiting[walk->depth++] = node->first + second_first;
}

static inline bool bvh_walk_item(struct bvh_walk *walk, uint32_t *item)
{
	if (walk->item == walk->end)
		return false;
	*item = walk->bvh->items[walk->item++];
	return true;
}

/* The next item of a leaf that touches the box. */
static inline bool bvh_walk_within(struct bvh_walk *walk, const tl_bounds3d *box, uint32_t *item)
{
	while (!bvh_walk_item(walk, item)) {
		const struct bvh_node *node = bvh_walk_node(walk);
		if (!node)
			return false;
		if (bounds_touch(&node->bounds, box))
			bvh_walk_enter(walk, node, false);
	}
	return true;
}
