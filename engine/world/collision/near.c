#include "world/collision/near.h"

#include <stdlib.h>

#include <tearless/error.h>

#include "world/collision/space.h"

_Static_assert(TL_SPACE_MAX_BODIES <= 1 << SLOT_BITS, "a key must hold any slot");

#define MAX_PAIRS (1 << 24)
#define SPOT_SCALE 16 /* to a pixel */
#define LEAD_TICKS 8
#define MOST_ROOM (48 * SPOT_SCALE)
/* In a crowd, rooms can make far more pairs near than ever overlap. Then it goes without. */
#define MOST_NEAR_FOR_EACH 8
#define CALLS_WITHOUT_ROOM 64

void near_finish(struct near *near)
{
	free(near->spots.items);
	free(near->generations.items);
	free(near->renewed.items);
	strips_finish(&near->strips);
	keys_finish(&near->pairs);
	keys_finish(&near->fresh);
}

/* Measured from beyond the furthest that a room can reach. */
static struct spot spot_of(const struct body *body)
{
	const double origin = 2.0 * TL_SPACE_EXTENT + 65536;
	struct aabb area = aabb_move(body_aabb(body), (struct vec){ origin, origin });
	return (struct spot){ (int32_t)(area.low.x * SPOT_SCALE),
			      (int32_t)(area.low.y * SPOT_SCALE),
			      (int32_t)(area.high.x * SPOT_SCALE),
			      (int32_t)(area.high.y * SPOT_SCALE) };
}

static int32_t room_for(int32_t moved)
{
	moved = abs(moved);
	return moved == 0 || moved > MOST_ROOM / 2 ? 0 : MIN((moved + 1) * LEAD_TICKS, MOST_ROOM);
}

static struct spot room_around(struct spot now, struct spot before)
{
	int32_t across = room_for(now.left - before.left), down = room_for(now.top - before.top);
	return (struct spot){ now.left - across, now.top - down, now.right + across,
			      now.bottom + down };
}

static bool has_left(struct spot spot, struct spot room)
{
	return ((spot.left - room.left) | (spot.top - room.top) | (room.right - spot.right) |
		(room.bottom - spot.bottom)) < 0;
}

/* Whether so many have left their rooms that all might as well have new ones. From a sample. */
static bool is_time_for_all(const tl_space *space)
{
	size_t count = space->bodies.count, samples = 0, left = 0;
	for (size_t slot = 0; slot < count; slot += count / 128 | 1, samples++) {
		const struct body *body = &space->bodies.items[slot];
		left += body->flags & BODY_UNTRACKED ||
			has_left(spot_of(body), space->near.strips.spots.items[slot]);
	}
	return left > samples / 8;
}

/* Gives new rooms to all, or to those that need them, and returns whether any got one. */
static bool track_bodies(tl_space *space, bool all)
{
	struct near *near = &space->near;
	struct spot *spots = near->spots.items, *rooms = near->strips.spots.items;
	struct body *bodies = space->bodies.items;
	bool *renewed = near->renewed.items, any = false;
	for (size_t slot = 0, count = space->bodies.count; slot < count; slot++) {
		struct spot spot = spot_of(&bodies[slot]);
		bool is_new = bodies[slot].flags & BODY_UNTRACKED;
		renewed[slot] = all || is_new || has_left(spot, rooms[slot]);
		if (renewed[slot]) {
			rooms[slot] = is_new || near->calls_without_room
					      ? spot
					      : room_around(spot, spots[slot]);
			near->generations.items[slot] = bodies[slot].generation;
			bodies[slot].flags &= ~BODY_UNTRACKED;
			any = true;
		}
		spots[slot] = spot;
	}
	return any;
}

/* A coarse picture of where the new rooms are, which repeats over the plane: a word to a row. */
#define CELL_SHIFT 10

struct patch {
	uint64_t columns;
	int first_row, last_row;
};

static struct patch patch_of(struct spot spot)
{
	int first = spot.left >> CELL_SHIFT, more = (spot.right >> CELL_SHIFT) - first;
	uint64_t run = UINT64_MAX >> (63 - MIN(more, 63));
	int row = spot.top >> CELL_SHIFT;
	return (struct patch){ run << (first & 63) | run >> (-first & 63), row,
			       MIN(spot.bottom >> CELL_SHIFT, row + 63) };
}

static bool is_marked(const uint64_t *rows, struct patch patch)
{
	uint64_t marks = rows[patch.first_row & 63] | rows[patch.last_row & 63];
	for (int row = patch.first_row + 1; row < patch.last_row; row++)
		marks |= rows[row & 63];
	return marks & patch.columns;
}

/* Lists the bodies that may be near one with a new room. */
static void choose_bodies(tl_space *space, bool all)
{
	struct strips *strips = &space->near.strips;
	size_t count = space->bodies.count, chosen = 0;
	uint64_t rows[64] = { 0 };
	for (size_t slot = 0; !all && slot < count; slot++) {
		if (!space->near.renewed.items[slot])
			continue;
		struct patch patch = patch_of(strips->spots.items[slot]);
		for (int row = patch.first_row; row <= patch.last_row; row++)
			rows[row & 63] |= patch.columns;
	}
	for (size_t slot = 0; slot < count; slot++) {
		strips->order.items[chosen] = slot;
		chosen += (all || is_marked(rows, patch_of(strips->spots.items[slot]))) &
			  (space->bodies.items[slot].layers != 0);
	}
	strips->order.count = chosen;
}

static size_t most_pairs(const tl_space *space)
{
	const struct near *near = &space->near;
	size_t expected = MOST_NEAR_FOR_EACH * (space->bodies.count + near->overlapping);
	return near->calls_without_room ? MAX_PAIRS : MIN(expected, MAX_PAIRS);
}

static int keep_fresh(const struct candidate *candidates, int count, void *data)
{
	tl_space *space = data;
	struct keys *fresh = &space->near.fresh;
	if (fresh->count > most_pairs(space) || !keys_reserve(fresh, fresh->count + count))
		return -1;

	const struct body *bodies = space->bodies.items;
	const bool *renewed = space->near.renewed.items;
	uint64_t *next = &fresh->items[fresh->count];
	int kept = 0, meeting = 0;
	for (int i = 0; i < count; i++) {
		uint32_t a = candidates[i].a, b = candidates[i].b;
		bool meet = bodies_meet(&bodies[a], &bodies[b]);
		next[kept] = pair_key(a, b) | !(bodies[a].flags & bodies[b].flags & BODY_BOX);
		kept += meet & (renewed[a] | renewed[b]);
		meeting += meet;
	}
	fresh->count += kept;
	return meeting;
}

/* Sorts the fresh pairs in among those of the old whose rooms are as they were. */
static bool merge_fresh(struct near *near)
{
	struct keys *fresh = &near->fresh, *pairs = &near->pairs;
	int bits = bit_length(near->spots.count);
	keys_sort(fresh, 1, bits);
	keys_sort(fresh, 1 + SLOT_BITS, bits);
	if (!keys_reserve(pairs, pairs->count + fresh->count))
		return false;

	const bool *renewed = near->renewed.items;
	uint64_t *old = pairs->items, *merged = pairs->spare, last = 0;
	size_t count = 0, taken = 0;
	for (size_t i = 0; i <= pairs->count; i++) {
		uint64_t key = i < pairs->count ? old[i] : UINT64_MAX;
		for (; taken < fresh->count && fresh->items[taken] < key; taken++)
			if (fresh->items[taken] != last)
				merged[count++] = last = fresh->items[taken];
		if (i < pairs->count && !(renewed[key_first(key)] || renewed[key_second(key)]))
			merged[count++] = key;
	}
	*pairs = (struct keys){ merged, old, count, pairs->capacity };
	return true;
}

static bool search_strips(tl_space *space, bool all)
{
	struct near *near = &space->near;
	choose_bodies(space, all);
	near->fresh.count = 0;
	return strips_find(&near->strips, keep_fresh, space) && merge_fresh(near) &&
	       near->pairs.count <= most_pairs(space);
}

/* Slower as a rule, but not put off by a crowd whose layers keep it from meeting itself. */
static bool search_tree(tl_space *space)
{
	const struct tree *tree = space_tree(space);
	const struct body *bodies = space->bodies.items;
	space->near.pairs.count = space->near.fresh.count = 0;
	for (int slot = 0; slot < (int)space->bodies.count; slot++) {
		struct tree_search search;
		tree_search_init(
			&search, tree, aabb_grow(body_aabb(&bodies[slot]), 2.0 / SPOT_SCALE),
			(struct vec){ 0, 0 }, bodies[slot].layers ? bodies[slot].meets : 0);
		for (int other; (other = tree_search_next(&search)) >= 0;)
			if (other > slot && aabb_touches(search.area, body_aabb(&bodies[other])) &&
			    keep_fresh(&(struct candidate){ slot, other }, 1, space) < 0)
				return false;
	}
	return merge_fresh(&space->near);
}

static bool search_without_room(tl_space *space)
{
	struct near *near = &space->near;
	bool had_room = !near->calls_without_room;
	near->calls_without_room = CALLS_WITHOUT_ROOM;
	near->pairs.count = 0;
	memcpy(near->strips.spots.items, near->spots.items,
	       near->spots.count * sizeof(struct spot));
	memset(near->renewed.items, true, near->spots.count);
	if (had_room && search_strips(space, true))
		return true;
	if (near->fresh.count <= MAX_PAIRS && search_tree(space))
		return true;

	for (size_t slot = 0; slot < space->bodies.count; slot++)
		space->bodies.items[slot].flags |= BODY_UNTRACKED;
	if (near->fresh.count > MAX_PAIRS)
		tl_fail("more than %d pairs of bodies overlap, which is the limit. Use layers to "
			"keep them apart.",
			MAX_PAIRS);
	return false;
}

bool near_update(tl_space *space)
{
	struct near *near = &space->near;
	size_t count = space->bodies.count;
	if (!ARRAY_RESERVE(&near->spots, count) || !ARRAY_RESERVE(&near->generations, count) ||
	    !ARRAY_RESERVE(&near->renewed, count) || !ARRAY_RESERVE(&near->strips.spots, count) ||
	    !keys_reserve(&near->strips.order, count))
		return false;
	near->spots.count = count;
	near->calls_without_room -= near->calls_without_room > 0;
	bool all = is_time_for_all(space);
	if (all)
		near->pairs.count = 0;
	return !track_bodies(space, all) || search_strips(space, all) || search_without_room(space);
}
