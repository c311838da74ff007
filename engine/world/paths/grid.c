#include "world/paths/grid.h"

#include <math.h>

#include <tearless/error.h>

#include "base/array.h"
#include "world/paths/line.h"

/* As on a map. */
#define FARTHEST_CELL (1 << 24)
#define DEFAULT_CELL_SIZE 16

static bool check(int width, int height, const tl_path_grid_options *options)
{
	if (width < 1 || height < 1 || width > TL_PATH_MAX_SIDE || height > TL_PATH_MAX_SIDE ||
	    width * height > TL_PATH_MAX_CELLS)
		return tl_fail(
			"a path grid cannot be %d by %d: a side is from 1 to %d, and there are "
			"at most %d cells.",
			width, height, TL_PATH_MAX_SIDE, TL_PATH_MAX_CELLS);
	if ((unsigned)options->tiling > TL_PATH_STAGGERED ||
	    (unsigned)options->corners > TL_CORNERS_NEVER)
		return tl_fail("a path grid's tiling or corner rule is none of those in path.h.");
	tl_cell first = options->first_cell;
	if (MIN(first.x, first.y) < -FARTHEST_CELL || first.x > FARTHEST_CELL - width ||
	    first.y > FARTHEST_CELL - height)
		return tl_fail("a path grid's cells must be within %d of zero.", FARTHEST_CELL);
	if (!isfinite(options->cell_size.x) || !isfinite(options->cell_size.y))
		return tl_fail("a path grid's cell size must be finite.");
	if ((options->cell_size.x == 0) != (options->cell_size.y == 0))
		return tl_fail("a path grid's cell size needs both a width and a height.");
	return true;
}

tl_path_grid *tl_path_grid_create_sized(int width, int height, const tl_path_grid_options *options,
					size_t options_size)
{
	tl_path_grid_options ours;
	options_read(&ours, sizeof ours, options, options_size);
	if (!check(width, height, &ours))
		return NULL;
	if (ours.cell_size.x == 0 && ours.cell_size.y == 0)
		ours.cell_size = tl_xy(DEFAULT_CELL_SIZE, DEFAULT_CELL_SIZE);

	tl_path_grid *grid = allocate(1, sizeof *grid);
	if (!grid || !terrain_init(&grid->terrain, (tl_cell){ width, height }, &ours) ||
	    !regions_init(&grid->regions, &grid->terrain.tiling) ||
	    !search_init(&grid->search, &grid->terrain) || !(grid->layout = layout_create(&ours))) {
		tl_path_grid_destroy(grid);
		return NULL;
	}
	return grid;
}

void tl_path_grid_destroy(tl_path_grid *grid)
{
	if (!grid)
		return;
	search_finish(&grid->search);
	landmarks_finish(&grid->landmarks);
	regions_finish(&grid->regions);
	terrain_finish(&grid->terrain);
	free(grid->layout);
	free(grid);
}

tl_cell tl_path_grid_size(const tl_path_grid *grid)
{
	return grid ? grid->terrain.tiling.size : (tl_cell){ 0, 0 };
}

tl_cell tl_path_grid_first_cell(const tl_path_grid *grid)
{
	return grid ? grid->terrain.tiling.origin : (tl_cell){ 0, 0 };
}

tl_vec2 tl_path_grid_cell_center(const tl_path_grid *grid, tl_cell cell)
{
	return grid ? layout_center(grid->layout, cell) : tl_xy(0, 0);
}

bool tl_path_grid_cell_at(const tl_path_grid *grid, tl_vec2 point, tl_cell *cell)
{
	tl_cell found = grid ? layout_cell_at(grid->layout, point) : (tl_cell){ 0, 0 };
	if (cell)
		*cell = found;
	return grid && tiling_index(&grid->terrain.tiling, found) != NO_CELL;
}

static void set_cost(tl_path_grid *grid, int index, uint8_t cost)
{
	uint8_t old = grid->terrain.costs[index];
	if (cost == old)
		return;
	terrain_set(&grid->terrain, index, cost);
	if (!old != !cost)
		regions_edit(&grid->regions, &grid->terrain, index);
}

bool tl_path_grid_set(tl_path_grid *grid, tl_cell cell, int cost)
{
	int index = grid ? tiling_index(&grid->terrain.tiling, cell) : NO_CELL;
	if (index == NO_CELL)
		return tl_fail("the cell %d, %d is outside the path grid.", cell.x, cell.y);
	if (cost < 0 || cost > TL_PATH_MAX_COST)
		return tl_fail("a cell cannot cost %d: use TL_PATH_WALL, or 1 to %d.", cost,
			       TL_PATH_MAX_COST);
	set_cost(grid, index, cost);
	return true;
}

int tl_path_grid_get(const tl_path_grid *grid, tl_cell cell)
{
	return grid ? grid->terrain.costs[tiling_index(&grid->terrain.tiling, cell)] : TL_PATH_WALL;
}

/* A rollback changes few cells or none, and then should not cost a rebuild. */
static bool set_few(tl_path_grid *grid, const uint8_t *costs)
{
	const struct tiling *tiling = &grid->terrain.tiling;
	int width = tiling->size.x, allowance = tiling->count / 256;
	for (int y = 0; y < tiling->size.y; y++, costs += width) {
		if (!tiling->stagger_x &&
		    memcmp(&grid->terrain.costs[tiling_index_within(tiling, 0, y)], costs, width) ==
			    0)
			continue;
		for (int x = 0; x < width; x++) {
			int index = tiling_index_within(tiling, x, y);
			if (grid->terrain.costs[index] != costs[x] && allowance-- == 0)
				return false;
			set_cost(grid, index, costs[x]);
		}
	}
	return true;
}

void tl_path_grid_set_all(tl_path_grid *grid, const uint8_t *costs)
{
	if (!grid || !costs || set_few(grid, costs))
		return;
	terrain_set_all(&grid->terrain, costs);
	grid->regions.valid = false;
}

void tl_path_grid_get_all(const tl_path_grid *grid, uint8_t *costs)
{
	if (!grid || !costs)
		return;
	const struct tiling *tiling = &grid->terrain.tiling;
	for (int y = 0; y < tiling->size.y; y++)
		for (int x = 0; x < tiling->size.x; x++)
			*costs++ = grid->terrain.costs[tiling_index_within(tiling, x, y)];
}

bool tl_path_grid_prepare(tl_path_grid *grid)
{
	if (!grid)
		return tl_fail("there is no path grid to prepare.");
	regions_refresh(&grid->regions, &grid->terrain);
	if (!terrain_suits_jumps(&grid->terrain) ||
	    grid->landmarks.version == grid->terrain.version)
		return true;
	return landmarks_measure(&grid->landmarks, &grid->terrain, &grid->regions);
}

bool tl_path_exists(tl_path_grid *grid, tl_cell from, tl_cell to)
{
	if (!grid)
		return false;
	const struct tiling *tiling = &grid->terrain.tiling;
	regions_refresh(&grid->regions, &grid->terrain);
	uint32_t region = regions_of(&grid->regions, tiling_index(tiling, from));
	return region != NO_REGION &&
	       region == regions_of(&grid->regions, tiling_index(tiling, to));
}

bool tl_path_line_is_clear(const tl_path_grid *grid, tl_cell from, tl_cell to)
{
	return grid && line_is_clear(&grid->terrain, tiling_index(&grid->terrain.tiling, from),
				     tiling_index(&grid->terrain.tiling, to), TL_PATH_MAX_COST);
}
