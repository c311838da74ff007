/*
 * Jump-point search, for squares that all cost the same. It slides along bit rows, and makes a node
 * only where a wall forces a turn (see rules.h), not where a diagonal meets a row.
 *
 * Nodes are taken in rough order, and again if a cheaper way to them turns up. The search ends when
 * every node that could be on a shortest path has been taken, and of equal parents the lowest cell
 * wins. So neither that order nor the estimates, landmarks included, can change the answer.
 */
#include <endian.h>

#include "world/paths/search.h"

/* A bucket is about an eighth of a step wide. */
#define KEY_SHIFT 21
/* How many bits a word is sure to have, when it is read from the byte that holds the first. */
#define WORD_BITS 57
/* A sweep is queued after straying this far, or a short search would scan all open ground. */
#define STRAY_STEPS 16

ALWAYS_INLINE uint64_t bits_from(const uint8_t *bits, unsigned first)
{
	uint64_t word;
	memcpy(&word, bits + first / 8, sizeof word);
	return le64toh(word) >> first % 8;
}

/* How many steps there are from a bit to the next stop. */
ALWAYS_INLINE unsigned steps_to_stop(const uint8_t *stops, unsigned bit)
{
	unsigned steps = 1;
	uint64_t word;
	while (!(word = bits_from(stops, bit + steps)))
		steps += WORD_BITS;
	return steps + __builtin_ctzll(word);
}

static uint64_t estimate(const struct search *search, int index)
{
	const struct terrain *terrain = search->terrain;
	unsigned pitch = terrain->tiling.pitch;
	uint64_t open = open_distance((int)(index % pitch) - search->start_point.u,
				      (int)(index / pitch) - search->start_point.v,
				      terrain->rules.diagonal);
	if (!search->landmarks)
		return open;
	uint64_t measured = landmarks_least_cost(search->landmarks, index, search->start);
	return MAX(open, measured);
}

ALWAYS_INLINE void reach(struct search *search, int index, int parent, uint64_t cost, unsigned ways)
{
	struct node *node = nodes_find(&search->nodes, index);
	if (!node)
		node = nodes_add(&search->nodes, index, estimate(search, index));
	else if (cost > node->cost)
		return;

	int item = (int)(node - search->nodes.items);
	if (cost == node->cost) {
		node->parent = MIN(node->parent, parent);
		ways &= ~node->ways;
		if (ways && !node->todo)
			buckets_add(&search->buckets, item, (cost + node->estimate) >> KEY_SHIFT);
		node->ways |= ways;
		node->todo |= ways;
		return;
	}
	if (node->todo)
		buckets_remove(&search->buckets, item);
	node->cost = cost;
	node->parent = parent;
	node->ways = node->todo = ways;
	buckets_add(&search->buckets, item, (cost + node->estimate) >> KEY_SHIFT);
}

static void arrive(struct search *search, int index, int parent, uint64_t cost, int way)
{
	const struct terrain *terrain = search->terrain;
	if (index != search->start) {
		unsigned ways = terrain->rules.next[way][terrain->around[index]];
		if (ways)
			reach(search, index, parent, cost, ways);
	} else if (cost < search->best || (cost == search->best && parent < search->best_parent)) {
		search->best = cost;
		search->best_parent = parent;
	}
}

/* One straight way's bit rows, and a place in them. */
struct ray {
	const uint8_t *stops, *walls;
	unsigned bit, start_bit;
	int way;
};

ALWAYS_INLINE struct ray ray_from(const struct search *search, int way, struct point at)
{
	const struct terrain *terrain = search->terrain;
	return (struct ray){ terrain->stops[way / 2], terrain->walls[way / 2],
			     terrain_bit(terrain, way, at),
			     terrain_bit(terrain, way, search->start_point), way };
}

ALWAYS_INLINE void cast(struct search *search, const struct ray *ray, int index, int parent,
			uint64_t cost)
{
	unsigned steps = steps_to_stop(ray->stops, ray->bit), end = ray->bit + steps;
	if (__builtin_expect(ray->start_bit - ray->bit - 1 < steps, 0))
		steps = ray->start_bit - ray->bit;
	else if (ray->walls[end / 8] >> end % 8 & 1)
		return;
	arrive(search, index + (int)steps * search->terrain->tiling.offsets[ray->way], parent,
	       cost + steps * STRAIGHT_COST, ray->way);
}

ALWAYS_INLINE int steps_towards(struct point to, struct point from, int way)
{
	int along_u = (to.u - from.u) * way_steps[way].u,
	    along_v = (to.v - from.v) * way_steps[way].v;
	return way % 2 ? MIN(along_u, along_v) : along_v;
}

/* Steps one way, and casts a ray to each side from every cell. */
ALWAYS_INLINE void sweep(struct search *search, const struct node *from, struct point at, int way)
{
	const struct terrain *terrain = search->terrain;
	int side = way % 2 ? 1 : 2;
	struct ray left = ray_from(search, way_turned(way, -side), at);
	struct ray right = ray_from(search, way_turned(way, side), at);
	struct point next = { at.u + way_steps[way].u, at.v + way_steps[way].v };
	unsigned left_step = terrain_bit(terrain, left.way, next) - left.bit;
	unsigned right_step = terrain_bit(terrain, right.way, next) - right.bit;

	int parent = from->cell, index = parent, offset = terrain->tiling.offsets[way];
	uint64_t cost = from->cost;
	int steps_left = MAX(steps_towards(search->start_point, at, way), 0) + STRAY_STEPS;
	unsigned ways;
	do {
		index += offset;
		cost += way % 2 ? DIAGONAL_COST : STRAIGHT_COST;
		ways = terrain->rules.next[way][terrain->around[index]];
		if (index == search->start || --steps_left == 0 ||
		    ways & ~terrain->rules.onward[way]) {
			arrive(search, index, parent, cost, way);
			return;
		}
		left.bit += left_step;
		right.bit += right_step;
		cast(search, &left, index, parent, cost);
		cast(search, &right, index, parent, cost);
	} while (ways >> way & 1);
}

static void expand(struct search *search, struct node *node)
{
	const struct terrain *terrain = search->terrain;
	unsigned pitch = terrain->tiling.pitch, ways = node->todo;
	struct point at = { (int)(node->cell % pitch), (int)(node->cell / pitch) };
	node->todo = 0;
#pragma GCC unroll 8
	for (int way = 0; way < WAYS; way++) {
		if (!(ways >> way & 1))
			continue;
		if (way % 2 || (way % 4 && terrain->rules.corners == TL_CORNERS_NEVER)) {
			sweep(search, node, at, way);
		} else {
			struct ray ray = ray_from(search, way, at);
			cast(search, &ray, node->cell, node->cell, node->cost);
		}
	}
}

void jump_add_goal(struct search *search, int index, int parent)
{
	if (index == search->start)
		arrive(search, index, parent, 0, 0);
	else
		reach(search, index, parent, 0, terrain_moves(search->terrain, index));
}

static bool finish(struct search *search)
{
	struct node *node = nodes_add(&search->nodes, search->start, 0);
	node->cost = search->best * search->terrain->cheapest;
	node->parent = search->best_parent;
	return true;
}

bool jump_step(struct search *search, int64_t budget)
{
	struct buckets *buckets = &search->buckets;
	for (; budget > 0; budget--) {
		if (buckets->count == 0)
			return finish(search);
		int item = buckets_take(buckets);
		if (buckets->key > search->best >> KEY_SHIFT)
			return finish(search);
		struct node *node = &search->nodes.items[item];
		uint64_t key = (node->cost + node->estimate) >> KEY_SHIFT;
		if (key > buckets->key)
			buckets_add(buckets, item, key);
		else
			expand(search, node);
	}
	return false;
}
