#pragma once

#include <tearless/space.h>

#include "world/collision/near.h"
#include "world/collision/terrain.h"
#include "world/collision/tree.h"

/* Those before BODY_STALE are in the bytes of tl_space_save, and so keep their values. */
enum body_flag {
	BODY_LIVE = 1 << 0,
	BODY_BOX = 1 << 1, /* its bounds are its shape */
	BODY_LEVEL = 1 << 2,
	BODY_SENSOR = 1 << 3,
	BODY_ONE_WAY = 1 << 4,
	BODY_WALKER = 1 << 5, /* tl_body_move has moved it, so platforms do too */
	BODY_CRUSHED = 1 << 6,
	BODY_STALE = 1 << 7,	 /* the tree has yet to hear of a change */
	BODY_UNTRACKED = 1 << 8, /* so has `near`, of one that is more than a move */
};

/* What finding pairs needs of every body, in as few bytes as it can be. */
struct body {
	struct vec at; /* a multiple of POSITION_STEP */
	float left, top, right, bottom;
	uint32_t generation, flags;
	uint32_t layers, meets;
};

struct body_detail {
	tl_shape hull;
	struct terrain *terrain;
	void *data;
	tl_body floor;	    /* what it stood on after its last move */
	double floor_grain; /* see struct piece */
	int tag;
	int next_free; /* a slot, plus 1 */
	int leaf;
	int shove; /* its place in `shoves` plus 1, during tl_body_push */
};

/* How far tl_body_push has got with one body. */
struct shove {
	struct vec motion;
	int slot;
	int times;    /* that it has been moved */
	bool waiting; /* to pass that on */
};

struct tl_space {
	/* By slot, which is the low half of an id. The high half is the generation. */
	ARRAY(struct body) bodies;
	ARRAY(struct body_detail) details;
	int first_free; /* a slot, plus 1 */

	/* It is brought up to date only when it is needed. */
	struct tree tree;
	ARRAY(int) stale;

	struct keys slots; /* scratch, with room for every body */
	ARRAY(struct shove) shoves;

	struct near near;
	ARRAY(uint64_t) pair_keys;
	ARRAY(tl_pair) pairs;
	ARRAY(tl_contact) contacts, earlier_contacts;
};

/*
 * Positions are multiples of this, so sums and differences of them are exact. All else is worked
 * out from differences, which is why nothing depends on how far from the origin it happens.
 */
#define POSITION_STEP 0x1p-24

static inline double position_round(double value)
{
	/* Beside this number, a double has no room for anything finer than a step. */
	const double large = 0x1.8p52 * POSITION_STEP;
	return value + large - large;
}

/* Kept on the steps, and within the space. */
static inline struct vec position_add(struct vec at, struct vec motion)
{
	double x = at.x + position_round(motion.x), y = at.y + position_round(motion.y);
	return (struct vec){ CLAMP(x, -TL_SPACE_EXTENT, TL_SPACE_EXTENT),
			     CLAMP(y, -TL_SPACE_EXTENT, TL_SPACE_EXTENT) };
}

static inline int id_slot(tl_body id)
{
	return (int)(uint32_t)id;
}

static inline tl_body body_id(uint32_t generation, int slot)
{
	return (uint64_t)generation << 32 | (uint32_t)slot;
}

static inline tl_body space_id(const tl_space *space, int slot)
{
	return body_id(space->bodies.items[slot].generation, slot);
}

/* NULL if there is no such body. */
static inline struct body *space_body(const tl_space *space, tl_body id)
{
	if (!space || (uint32_t)id >= space->bodies.count)
		return NULL;
	struct body *body = &space->bodies.items[id_slot(id)];
	return body->generation == id >> 32 && body->flags & BODY_LIVE ? body : NULL;
}

static inline struct aabb body_aabb(const struct body *body)
{
	return aabb_move((struct aabb){ { body->left, body->top }, { body->right, body->bottom } },
			 body->at);
}

static inline bool bodies_meet(const struct body *a, const struct body *b)
{
	return !!(a->layers & b->meets) & !!(b->layers & a->meets) &
	       !(a->flags & b->flags & BODY_LEVEL);
}

static inline void space_mark_stale(tl_space *space, int slot)
{
	struct body *body = &space->bodies.items[slot];
	if (!(body->flags & BODY_STALE)) {
		body->flags |= BODY_STALE;
		space->stale.items[space->stale.count++] = slot;
	}
}

static inline void space_mark_changed(tl_space *space, int slot)
{
	space->bodies.items[slot].flags |= BODY_UNTRACKED;
	space_mark_stale(space, slot);
}

static inline void space_place(tl_space *space, int slot, struct vec at)
{
	space->bodies.items[slot].at = at;
	space_mark_stale(space, slot);
}

/* Makes all the room that so many bodies need, but for their pairs. */
bool space_reserve(tl_space *space, size_t bodies);
/* Works out a body's bounds from its hull or its terrain. */
void space_measure(tl_space *space, int slot);
const struct tree *space_tree(tl_space *space);

/* Whether something can be a body's shape, or be put there; a message if not. */
bool shape_check(struct convex *convex, const tl_shape *shape);
bool position_check(struct vec at);
