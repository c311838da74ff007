/*
 * Shortest paths on grids and graphs, and flow fields for crowds. None of it needs a display.
 *
 * An answer depends only on the cells and the query: not on the machine, nor on earlier edits or
 * queries. All memory is taken when an object is made. A grid, with the searches and flow fields
 * made from it, belongs to one thread at a time, and must outlive them.
 */
#ifndef TEARLESS_PATH_H
#define TEARLESS_PATH_H

#include "color.h"
#include "geometry.h"
#include "map.h"

#define TL_PATH_MAX_SIDE 16384
#define TL_PATH_MAX_CELLS (4096 * 4096) /* and the most nodes in a graph */

/* A step costs its length (1, or the root of 2 across a corner) times the entered cell's cost. */
#define TL_PATH_WALL 0
#define TL_PATH_MAX_COST 255

typedef struct tl_path_grid tl_path_grid;
typedef struct tl_path_search tl_path_search;
typedef struct tl_flow tl_flow;
typedef struct tl_graph tl_graph;

/* Grids */

typedef enum tl_path_tiling {
	TL_PATH_SQUARES,   /* orthogonal and isometric maps */
	TL_PATH_HEXAGONS,  /* six neighbours, each a step of 1 away */
	TL_PATH_STAGGERED, /* diamonds in staggered rows: squares, turned on a corner */
} tl_path_tiling;

/* When a step may go across a corner, by the two cells that it passes between. */
typedef enum tl_path_corners {
	TL_CORNERS_AVOID,   /* both are open */
	TL_CORNERS_CUT,	    /* at least one is open */
	TL_CORNERS_SQUEEZE, /* always */
	TL_CORNERS_NEVER,   /* never: four neighbours */
} tl_path_corners;

typedef struct tl_path_grid_options {
	tl_path_tiling tiling;
	tl_path_corners corners;
	tl_cell first_cell;   /* the top left cell. Default {0, 0} */
	tl_vec2 cell_size;    /* in pixels. Default 16 by 16 */
	bool stagger_columns; /* columns are shifted down. Default: rows are shifted right */
	bool stagger_even;    /* the even ones are shifted. Default: the odd ones */
	bool reserved[2];
} tl_path_grid_options;

/* Every cell starts open, at a cost of 1. */
TL_API tl_path_grid *tl_path_grid_create_sized(int columns, int rows,
					       const tl_path_grid_options *options,
					       size_t options_size);
static inline tl_path_grid *tl_path_grid_create_with(int columns, int rows,
						     const tl_path_grid_options *options)
{
	return tl_path_grid_create_sized(columns, rows, options, sizeof *options);
}
static inline tl_path_grid *tl_path_grid_create(int columns, int rows)
{
	return tl_path_grid_create_with(columns, rows, NULL);
}
TL_API void tl_path_grid_destroy(tl_path_grid *grid);

/* In cells. */
TL_API tl_cell tl_path_grid_size(const tl_path_grid *grid);
TL_API tl_cell tl_path_grid_first_cell(const tl_path_grid *grid);
/* In pixels. */
TL_API tl_vec2 tl_path_grid_cell_center(const tl_path_grid *grid, tl_cell cell);
/* The cell whose square, diamond or hexagon holds a point, and whether the grid has that cell. */
TL_API bool tl_path_grid_cell_at(const tl_path_grid *grid, tl_vec2 point, tl_cell *cell);

/* TL_PATH_WALL, or a cost from 1 to TL_PATH_MAX_COST. Cheap enough to do between queries. */
TL_API bool tl_path_grid_set(tl_path_grid *grid, tl_cell cell, int cost);
/* TL_PATH_WALL outside the grid. */
TL_API int tl_path_grid_get(const tl_path_grid *grid, tl_cell cell);
/* All the costs, row by row. They are the grid's whole state, to save and to roll back. */
TL_API void tl_path_grid_set_all(tl_path_grid *grid, const uint8_t *costs);
TL_API void tl_path_grid_get_all(const tl_path_grid *grid, uint8_t *costs);

/*
 * Optional, for squares that all cost the same: measures the grid, so that long searches can be
 * several times faster until a cell changes. No answer changes. It takes 16 bytes a cell.
 */
TL_API bool tl_path_grid_prepare(tl_path_grid *grid);

/* Whether there is a path, without a search. */
TL_API bool tl_path_exists(tl_path_grid *grid, tl_cell from, tl_cell to);
/* Whether the straight line between two centres meets no wall, and keeps the corner rule. */
TL_API bool tl_path_line_is_clear(const tl_path_grid *grid, tl_cell from, tl_cell to);

/* Grids from maps. Of a cell's tiles, the frontmost that has a property decides it. */

typedef struct tl_path_map_options {
	const char *layer; /* the tile layer or group to read, shown or not. Default: all of them */
	const char *walls; /* a layer or group whose every tile is a wall. Default: none */
	const char *wall_property; /* a tile's bool. Default "solid" */
	const char *cost_property; /* a tile's whole number. Default "cost" */
	tl_path_corners corners;
	bool empty_is_wall;    /* a cell with no tile */
	bool shapes_are_walls; /* a tile with a collision shape */
	bool reserved[2];
} tl_path_map_options;

/* With the map's own columns, rows and centres. The grid is yours, and does not need the map. */
TL_API tl_path_grid *tl_path_grid_create_from_map_sized(const tl_map *map,
							const tl_path_map_options *options,
							size_t options_size);
static inline tl_path_grid *tl_path_grid_create_from_map_with(const tl_map *map,
							      const tl_path_map_options *options)
{
	return tl_path_grid_create_from_map_sized(map, options, sizeof *options);
}
static inline tl_path_grid *tl_path_grid_create_from_map(const tl_map *map)
{
	return tl_path_grid_create_from_map_with(map, NULL);
}
/* Reads every cell's cost again, after tiles have changed. If it fails, no cost changes. */
TL_API bool tl_path_grid_read_map_sized(tl_path_grid *grid, const tl_map *map,
					const tl_path_map_options *options, size_t options_size);
static inline bool tl_path_grid_read_map_with(tl_path_grid *grid, const tl_map *map,
					      const tl_path_map_options *options)
{
	return tl_path_grid_read_map_sized(grid, map, options, sizeof *options);
}
static inline bool tl_path_grid_read_map(tl_path_grid *grid, const tl_map *map)
{
	return tl_path_grid_read_map_with(grid, map, NULL);
}

/* Paths */

typedef enum tl_path_status {
	TL_PATH_NONE,	 /* no goal can be reached, or the start is a wall */
	TL_PATH_FOUND,	 /* it ends on a goal */
	TL_PATH_NEAR,	 /* it ends as near to a goal as can be reached */
	TL_PATH_PENDING, /* a search that needs more steps */
} tl_path_status;

typedef struct tl_path {
	tl_path_status status;
	int count;   /* how many cells were stored: the start first, the end last if all fitted */
	int total;   /* how many there are */
	int goal;    /* the index of the goal that it leads to, or near to */
	double cost; /* of the steps from cell to cell, before any smoothing */
	uint32_t reserved[2];
} tl_path;

typedef enum tl_path_form {
	TL_PATH_CELLS,	/* every cell on the way */
	TL_PATH_TURNS,	/* the two ends, and where the direction changes */
	TL_PATH_SMOOTH, /* fewer points, joined by clear lines at any angle over no dearer ground */
} tl_path_form;

typedef struct tl_path_options {
	tl_path_form form;
	bool nearest; /* if no goal can be reached, go as near to one as possible */
	bool reserved[3];
} tl_path_options;

/* The cheapest way to any one of the goals. It stores up to `capacity` cells, which may be 0. */
TL_API tl_path tl_path_find_sized(tl_path_grid *grid, tl_cell from, const tl_cell *goals,
				  int goal_count, tl_cell *cells, int capacity,
				  const tl_path_options *options, size_t options_size);
static inline tl_path tl_path_find_any_with(tl_path_grid *grid, tl_cell from, const tl_cell *goals,
					    int goal_count, tl_cell *cells, int capacity,
					    const tl_path_options *options)
{
	return tl_path_find_sized(grid, from, goals, goal_count, cells, capacity, options,
				  sizeof *options);
}
static inline tl_path tl_path_find_any(tl_path_grid *grid, tl_cell from, const tl_cell *goals,
				       int goal_count, tl_cell *cells, int capacity)
{
	return tl_path_find_any_with(grid, from, goals, goal_count, cells, capacity, NULL);
}
static inline tl_path tl_path_find_with(tl_path_grid *grid, tl_cell from, tl_cell to,
					tl_cell *cells, int capacity,
					const tl_path_options *options)
{
	return tl_path_find_any_with(grid, from, &to, 1, cells, capacity, options);
}
static inline tl_path tl_path_find(tl_path_grid *grid, tl_cell from, tl_cell to, tl_cell *cells,
				   int capacity)
{
	return tl_path_find_with(grid, from, to, cells, capacity, NULL);
}

/* For a chaser: the neighbour that leads to `to`, or as near as can be. `from` if none does. */
TL_API tl_cell tl_path_next(tl_path_grid *grid, tl_cell from, tl_cell to);

/* The same search, spread over frames */

TL_API tl_path_search *tl_path_search_create(tl_path_grid *grid);
TL_API void tl_path_search_destroy(tl_path_search *search);

/* Drops any search under way. This one sees the grid as it is now, whatever is edited later. */
TL_API void tl_path_search_start_sized(tl_path_search *search, tl_cell from, const tl_cell *goals,
				       int goal_count, const tl_path_options *options,
				       size_t options_size);
static inline void tl_path_search_start_with(tl_path_search *search, tl_cell from,
					     const tl_cell *goals, int goal_count,
					     const tl_path_options *options)
{
	tl_path_search_start_sized(search, from, goals, goal_count, options, sizeof *options);
}
static inline void tl_path_search_start(tl_path_search *search, tl_cell from, const tl_cell *goals,
					int goal_count)
{
	tl_path_search_start_with(search, from, goals, goal_count, NULL);
}
/* Goes on from at most `budget` cells. It ends after the same number on every machine. */
TL_API tl_path_status tl_path_search_step(tl_path_search *search, int budget);
/* What tl_path_find_any would have given at the start. */
TL_API tl_path tl_path_search_result(tl_path_search *search, tl_cell *cells, int capacity);

/* Flow fields: the way to the cheapest goal from every cell at once */

TL_API tl_flow *tl_flow_create(const tl_path_grid *grid);
TL_API void tl_flow_destroy(tl_flow *flow);

/* For the grid as it is now. Build again after edits. */
TL_API void tl_flow_build(tl_flow *flow, const tl_cell *goals, int goal_count);
/* The same over frames, `budget` cells at a time. The old field stays in use until step is true. */
TL_API void tl_flow_start(tl_flow *flow, const tl_cell *goals, int goal_count);
TL_API bool tl_flow_step(tl_flow *flow, int budget);

/* The neighbour to go to. It is the cell itself on a goal, and where no way leads to one. */
TL_API tl_cell tl_flow_next(const tl_flow *flow, tl_cell cell);
/* From the cell's centre towards that neighbour's, at length 1; or zero. */
TL_API tl_vec2 tl_flow_direction(const tl_flow *flow, tl_cell cell);
/* Of the whole way. Negative if there is none. */
TL_API double tl_flow_cost(const tl_flow *flow, tl_cell cell);

/* A graph of the game's own, whose nodes are numbered from 0 */

typedef struct tl_graph_options {
	/* Calls tl_graph_link for each way out of `node`. Required. */
	void (*links)(tl_graph *graph, int node, void *data);
	/* Never more than the true cost. Optional: it saves time, and says what "near" means. */
	float (*estimate)(int from, int to, void *data);
	void *data;
} tl_graph_options;

TL_API tl_graph *tl_graph_create_sized(int node_count, const tl_graph_options *options,
				       size_t options_size);
static inline tl_graph *tl_graph_create(int node_count, const tl_graph_options *options)
{
	return tl_graph_create_sized(node_count, options, sizeof *options);
}
TL_API void tl_graph_destroy(tl_graph *graph);

/* Only from `links`. A cost that is negative or not finite is no link. */
TL_API void tl_graph_link(tl_graph *graph, int to, float cost);

/* As for a search of a grid. `form` is not used, and `links` is asked as the steps are taken. */
TL_API void tl_graph_start_sized(tl_graph *graph, int from, const int *goals, int goal_count,
				 const tl_path_options *options, size_t options_size);
static inline void tl_graph_start_with(tl_graph *graph, int from, const int *goals, int goal_count,
				       const tl_path_options *options)
{
	tl_graph_start_sized(graph, from, goals, goal_count, options, sizeof *options);
}
static inline void tl_graph_start(tl_graph *graph, int from, const int *goals, int goal_count)
{
	tl_graph_start_with(graph, from, goals, goal_count, NULL);
}
TL_API tl_path_status tl_graph_step(tl_graph *graph, int budget);
TL_API tl_path tl_graph_result(const tl_graph *graph, int *nodes, int capacity);
/* Start, step and result in one call. */
TL_API tl_path tl_graph_find(tl_graph *graph, int from, int to, int *nodes, int capacity);

/* For debugging */

/* Lines between the cells' centres, with a dot on each. */
TL_API void tl_draw_path(tl_canvas *canvas, const tl_path_grid *grid, const tl_cell *cells,
			 int count, tl_color color);
/* A pointer in every cell that has a way, and a ring on each goal. */
TL_API void tl_draw_flow(tl_canvas *canvas, const tl_flow *flow, tl_color color);

#endif
