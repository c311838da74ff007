/* A* on a graph that the game describes as it is explored. Links may be one-way. */
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include <tearless/error.h>
#include <tearless/path.h>

#include "base/array.h"
#include "base/util.h"
#include "world/paths/nodes.h"

#define NO_PARENT (-1)

struct goal {
	int node, number;
};

struct tl_graph {
	tl_graph_options options;
	int node_count;
	struct nodes nodes;
	struct heap heap;

	struct goal *goals;
	int goal_count;
	int *goal_slots; /* for each node, one more than its place in `goals`; or 0 */

	bool nearest;
	tl_path_status status;
	const struct node *asking; /* whose links are being listed */
	const struct node *end;
};

/* Nodes hold doubles as their bits, which sort the same way as long as none is negative. */
static uint64_t to_bits(double value)
{
	uint64_t bits;
	memcpy(&bits, &value, sizeof bits);
	return bits;
}

static double from_bits(uint64_t bits)
{
	double value;
	memcpy(&value, &bits, sizeof value);
	return value;
}

tl_graph *tl_graph_create_sized(int node_count, const tl_graph_options *options,
				size_t options_size)
{
	tl_graph_options ours;
	options_read(&ours, sizeof ours, options, options_size);
	if (node_count < 1 || node_count > TL_PATH_MAX_CELLS || !ours.links) {
		tl_fail("a graph needs a `links` function, and from 1 to %d nodes.",
			TL_PATH_MAX_CELLS);
		return NULL;
	}
	tl_graph *graph = allocate(1, sizeof *graph);
	if (!graph)
		return NULL;
	graph->options = ours;
	graph->node_count = node_count;
	graph->goals = allocate(node_count, sizeof *graph->goals);
	graph->goal_slots = allocate(node_count, sizeof *graph->goal_slots);
	if (!graph->goals || !graph->goal_slots || !nodes_init(&graph->nodes, node_count) ||
	    !heap_init(&graph->heap, node_count)) {
		tl_graph_destroy(graph);
		return NULL;
	}
	return graph;
}

void tl_graph_destroy(tl_graph *graph)
{
	if (!graph)
		return;
	nodes_finish(&graph->nodes);
	heap_finish(&graph->heap);
	free(graph->goals);
	free(graph->goal_slots);
	free(graph);
}

static bool has_node(const tl_graph *graph, int node)
{
	return node >= 0 && node < graph->node_count;
}

/* The least estimate to any goal, and that goal's number. */
static double estimate(const tl_graph *graph, int node, int *number)
{
	if (!graph->options.estimate)
		return 0;
	double least = INFINITY;
	for (int i = 0; i < graph->goal_count && least > 0; i++) {
		float guess =
			graph->options.estimate(node, graph->goals[i].node, graph->options.data);
		if (guess >= least)
			continue;
		least = guess > 0 ? guess : 0;
		*number = graph->goals[i].number;
	}
	return least;
}

static void reach(tl_graph *graph, int index, int parent, double cost)
{
	int number;
	struct node *node = nodes_find(&graph->nodes, index);
	if (!node)
		node = nodes_add(&graph->nodes, index, to_bits(estimate(graph, index, &number)));
	if (to_bits(cost) >= node->cost)
		return;
	node->cost = to_bits(cost);
	node->parent = parent;
	heap_offer(&graph->heap, node, to_bits(cost + from_bits(node->estimate)));
}

void tl_graph_link(tl_graph *graph, int to, float cost)
{
	if (graph && graph->asking && has_node(graph, to) && cost >= 0 && isfinite(cost))
		reach(graph, to, graph->asking->cell, from_bits(graph->asking->cost) + cost);
}

static void set_goals(tl_graph *graph, const int *goals, int count)
{
	while (graph->goal_count)
		graph->goal_slots[graph->goals[--graph->goal_count].node] = 0;
	for (int i = 0; goals && i < count; i++) {
		if (!has_node(graph, goals[i]) || graph->goal_slots[goals[i]])
			continue;
		graph->goals[graph->goal_count++] = (struct goal){ goals[i], i };
		graph->goal_slots[goals[i]] = graph->goal_count;
	}
}

void tl_graph_start_sized(tl_graph *graph, int from, const int *goals, int goal_count,
			  const tl_path_options *options, size_t options_size)
{
	if (!graph || graph->asking)
		return;
	tl_path_options ours;
	options_read(&ours, sizeof ours, options, options_size);
	graph->nearest = ours.nearest && graph->options.estimate;
	graph->nodes.count = 0;
	graph->heap.count = 0;
	graph->end = NULL;
	set_goals(graph, goals, goal_count);
	graph->status = has_node(graph, from) && graph->goal_count ? TL_PATH_PENDING : TL_PATH_NONE;
	if (graph->status == TL_PATH_PENDING)
		reach(graph, from, NO_PARENT, 0);
}

static const struct node *nearest_node(const struct nodes *nodes)
{
	const struct node *best = nodes->items;
	for (const struct node *node = best; node < nodes->items + nodes->count; node++)
		if (node->estimate < best->estimate ||
		    (node->estimate == best->estimate && node->cost < best->cost))
			best = node;
	return best;
}

static void expand(tl_graph *graph)
{
	const struct node *node = heap_take(&graph->heap);
	if (graph->goal_slots[node->cell]) {
		graph->end = node;
		graph->status = TL_PATH_FOUND;
		return;
	}
	graph->asking = node;
	graph->options.links(graph, node->cell, graph->options.data);
	graph->asking = NULL;
	if (graph->heap.count == 0) {
		graph->end = graph->nearest ? nearest_node(&graph->nodes) : NULL;
		graph->status = graph->nearest ? TL_PATH_NEAR : TL_PATH_NONE;
	}
}

tl_path_status tl_graph_step(tl_graph *graph, int budget)
{
	if (!graph || graph->asking)
		return TL_PATH_NONE;
	for (; budget > 0 && graph->status == TL_PATH_PENDING; budget--)
		expand(graph);
	return graph->status;
}

static const struct node *parent_of(const tl_graph *graph, const struct node *node)
{
	return node->parent == NO_PARENT ? NULL : nodes_find(&graph->nodes, node->parent);
}

tl_path tl_graph_result(const tl_graph *graph, int *nodes, int capacity)
{
	tl_path path = { .status = graph ? graph->status : TL_PATH_NONE };
	if (!graph || !graph->end)
		return path;
	path.cost = from_bits(graph->end->cost);
	if (path.status == TL_PATH_FOUND)
		path.goal = graph->goals[graph->goal_slots[graph->end->cell] - 1].number;
	else
		estimate(graph, graph->end->cell, &path.goal);

	for (const struct node *node = graph->end; node; node = parent_of(graph, node))
		path.total++;
	path.count = nodes ? CLAMP(capacity, 0, path.total) : 0;
	int place = path.total;
	for (const struct node *node = graph->end; node && nodes; node = parent_of(graph, node))
		if (--place < path.count)
			nodes[place] = node->cell;
	return path;
}

tl_path tl_graph_find(tl_graph *graph, int from, int to, int *nodes, int capacity)
{
	tl_graph_start(graph, from, &to, 1);
	tl_graph_step(graph, INT_MAX);
	return tl_graph_result(graph, nodes, capacity);
}
