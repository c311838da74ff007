/* Finds the pushes that solve a level, a little at a time. It need not find the fewest. */
#pragma once

#include "level.h"

#define SOLVER_MAX_BOXES 16
#define SOLVER_MAX_NODES (1 << 17)
#define SOLVER_MAX_COST 2048

enum verdict {
	SEARCHING,
	SOLVED,
	TOO_HARD
};

struct push {
	uint16_t keeper; /* where he stands to make it */
	uint16_t direction;
};

struct solver {
	const struct level *level;
	enum verdict verdict;
	struct push pushes[SOLVER_MAX_COST];
	int push_count;

	int box_count, node_count, cheapest;
	uint16_t to_goal[LEVEL_MAX_CELLS];
	uint8_t cells[LEVEL_MAX_CELLS];	  /* the node at hand */
	int open[SOLVER_MAX_COST];	  /* lists of nodes, by cost. Node 0 is none */
	int closed[2 * SOLVER_MAX_NODES]; /* a hash table */
	struct node {
		uint16_t boxes[SOLVER_MAX_BOXES]; /* in rising order */
		uint16_t keeper, depth;
		struct push push; /* that led here */
		int parent, next;
	} nodes[SOLVER_MAX_NODES];
};

void solver_start(struct solver *solver, const struct level *level);
/* Goes on until it has looked at about `budget` cells. */
enum verdict solver_work(struct solver *solver, int budget);
