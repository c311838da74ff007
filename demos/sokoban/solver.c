/*
 * Weighted A* over pushes. Walking is free, so two positions are the same if their boxes are, and
 * the keeper can walk from his place in one to his place in the other.
 */
#include "solver.h"

#include <string.h>

#define GREED 2
/* Joins the flags of level.h in `cells`. */
#define REACHED 16

static void retrace(struct solver *s, const struct node *node)
{
	s->verdict = SOLVED;
	s->push_count = node->depth;
	for (; node->depth; node = &s->nodes[node->parent])
		s->pushes[node->depth - 1] = node->push;
}

static void add_node(struct solver *s, struct node node)
{
	int remaining = 0;
	for (int i = 0; i < s->box_count; i++)
		remaining += s->to_goal[node.boxes[i]];
	int cost = node.depth + GREED * remaining;
	if (!remaining && node.depth) {
		retrace(s, &node);
	} else if (s->node_count == SOLVER_MAX_NODES) {
		s->verdict = TOO_HARD;
	} else if (cost < SOLVER_MAX_COST) {
		node.next = s->open[cost];
		s->open[cost] = s->node_count;
		s->nodes[s->node_count++] = node;
		s->cheapest = cost < s->cheapest ? cost : s->cheapest;
	}
}

void solver_start(struct solver *s, const struct level *level)
{
	s->level = level;
	s->verdict = TOO_HARD;
	s->box_count = s->cheapest = s->push_count = 0;
	s->node_count = 1;
	struct node first = { .keeper = (uint16_t)level->keeper };
	for (int i = 0; i < level->width * level->height; i++) {
		if ((level->cells[i] & (BOX | FLOOR)) != (BOX | FLOOR))
			continue;
		if (s->box_count == SOLVER_MAX_BOXES)
			return;
		first.boxes[s->box_count++] = (uint16_t)i;
	}
	s->verdict = SEARCHING;
	memset(s->open, 0, sizeof s->open);
	memset(s->closed, 0, sizeof s->closed);
	level_measure_to_goals(level, s->to_goal);
	add_node(s, first);
}

/* Sets out the node in `cells`, and moves its keeper to the first place that he can reach. */
static void lay_out(struct solver *s, struct node *node)
{
	const struct level *level = s->level;
	for (int i = 0; i < level->width * level->height; i++)
		s->cells[i] = level->cells[i] & ~BOX;
	for (int i = 0; i < s->box_count; i++)
		s->cells[node->boxes[i]] |= BOX;
	uint16_t stack[LEVEL_MAX_CELLS];
	int count = 0;
	stack[count++] = node->keeper;
	s->cells[node->keeper] |= REACHED;
	while (count) {
		uint16_t place = stack[--count];
		node->keeper = place < node->keeper ? place : node->keeper;
		for (enum direction way = LEFT; way < NOWHERE; way++) {
			int next = place + level_offset(level, way);
			if (!(s->cells[next] & (WALL | BOX | REACHED))) {
				s->cells[next] |= REACHED;
				stack[count++] = (uint16_t)next;
			}
		}
	}
}

/* False if the same position was closed before. */
static bool close_node(struct solver *s, int index)
{
	const struct node *node = &s->nodes[index];
	uint32_t hash = node->keeper;
	for (int i = 0; i < s->box_count; i++)
		hash = (hash * 31 + node->boxes[i]) * 0x9e3779b1;
	for (hash >>= 8;; hash++) {
		int *slot = &s->closed[hash % (2 * SOLVER_MAX_NODES)];
		if (!*slot) {
			*slot = index;
			return true;
		}
		const struct node *other = &s->nodes[*slot];
		if (other->keeper == node->keeper &&
		    !memcmp(other->boxes, node->boxes, sizeof node->boxes))
			return false;
	}
}

/* Nothing in a square of four boxes and walls can ever move again. */
static bool freezes(const struct solver *s, int from, int to)
{
	int width = s->level->width;
	for (int corner = 0; corner < 4; corner++) {
		int across = corner & 1 ? 1 : -1, along = corner & 2 ? width : -width;
		const int others[] = { to + across, to + along, to + across + along };
		bool full = true, astray = !(s->cells[to] & GOAL);
		for (int i = 0; i < 3; i++) {
			full &= others[i] != from && s->cells[others[i]] & (WALL | BOX);
			astray |= (s->cells[others[i]] & (BOX | GOAL)) == BOX;
		}
		if (full && astray)
			return true;
	}
	return false;
}

static void try_push(struct solver *s, int parent, int box, enum direction way)
{
	struct node node = s->nodes[parent];
	int offset = level_offset(s->level, way), from = node.boxes[box], to = from + offset;
	if (!(s->cells[from - offset] & REACHED) || s->cells[to] & BOX || s->to_goal[to] == NEVER ||
	    freezes(s, from, to))
		return;
	for (; box > 0 && node.boxes[box - 1] > to; box--)
		node.boxes[box] = node.boxes[box - 1];
	for (; box + 1 < s->box_count && node.boxes[box + 1] < to; box++)
		node.boxes[box] = node.boxes[box + 1];
	node.boxes[box] = (uint16_t)to;
	node.keeper = (uint16_t)from;
	node.push = (struct push){ (uint16_t)(from - offset), way };
	node.parent = parent;
	node.depth++;
	add_node(s, node);
}

enum verdict solver_work(struct solver *s, int budget)
{
	for (; budget > 0 && s->verdict == SEARCHING;
	     budget -= s->level->width * s->level->height) {
		while (s->cheapest < SOLVER_MAX_COST && !s->open[s->cheapest])
			s->cheapest++;
		if (s->cheapest == SOLVER_MAX_COST)
			return s->verdict = TOO_HARD;
		int index = s->open[s->cheapest];
		s->open[s->cheapest] = s->nodes[index].next;
		lay_out(s, &s->nodes[index]);
		if (close_node(s, index))
			for (int i = 0; i < 4 * s->box_count && s->verdict == SEARCHING; i++)
				try_push(s, index, i / 4, i % 4);
	}
	return s->verdict;
}
