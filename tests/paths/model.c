#include "paths/model.h"

#include <math.h>

#include "support/test.h"

static tl_path_grid_options options_of_kind(int kind)
{
	if (kind < SQUARE_KINDS)
		return (tl_path_grid_options){ .corners = kind };
	return (tl_path_grid_options){
		.tiling = kind < 8 ? TL_PATH_HEXAGONS : TL_PATH_STAGGERED,
		.corners = kind / 4 % 4,
		.stagger_columns = kind & 1,
		.stagger_even = kind & 2,
	};
}

void model_invent(struct model *model, tl_random *random, int kind, int dearest)
{
	model->options = options_of_kind(kind);
	model->options.first_cell.x = tl_random_int(random, -9, 9);
	model->options.first_cell.y = tl_random_int(random, -9, 9);
	/* Some rows and columns are longer than a word of bits. */
	int form = tl_random_int(random, 0, 9);
	model->width = tl_random_int(random, 1, form == 0 ? 150 : form == 1 ? 4 : 22);
	model->height = tl_random_int(random, 1, form == 1 ? 150 : form == 0 ? 4 : 22);
	model->count = model->width * model->height;
	int walls = tl_random_int(random, 0, form < 2 ? 6 : 45);
	for (int i = 0; i < model->count; i++)
		model->costs[i] = tl_random_int(random, 0, 99) < walls
					  ? 0
					  : tl_random_int(random, 1, dearest);
}

void model_sketch(struct model *model, const char *rows, tl_path_grid_options options)
{
	*model = (struct model){ .options = options, .width = (int)strcspn(rows, "\n") };
	for (; *rows; rows++)
		if (*rows != '\n')
			model->costs[model->count++] = *rows == '#'   ? 0
						       : *rows == '.' ? 1
								      : *rows - '0';
	model->height = model->count / model->width;
}

tl_path_grid *model_grid(const struct model *model)
{
	tl_path_grid *grid = tl_path_grid_create_with(model->width, model->height, &model->options);
	assert_non_null(grid);
	tl_path_grid_set_all(grid, model->costs);
	return grid;
}

void model_edit(struct model *model, tl_path_grid *grid, tl_random *random, int dearest)
{
	int index = tl_random_int(random, 0, model->count - 1);
	model->costs[index] = tl_random_int(random, 0, 2) ? tl_random_int(random, 1, dearest) : 0;
	assert_true(tl_path_grid_set(grid, model_cell(model, index), model->costs[index]));
}

tl_cell model_cell(const struct model *model, int index)
{
	return (tl_cell){ model->options.first_cell.x + index % model->width,
			  model->options.first_cell.y + index / model->width };
}

int model_index(const struct model *model, tl_cell cell)
{
	int x = cell.x - model->options.first_cell.x, y = cell.y - model->options.first_cell.y;
	return x < 0 || y < 0 || x >= model->width || y >= model->height ? -1
									 : y * model->width + x;
}

tl_cell model_any_cell(const struct model *model, tl_random *random)
{
	return model_cell(model, tl_random_int(random, 0, model->count - 1));
}

int model_cost(const struct model *model, tl_cell cell)
{
	int index = model_index(model, cell);
	return index < 0 ? 0 : model->costs[index];
}

struct spot model_center(const struct model *model, tl_cell cell)
{
	const tl_path_grid_options *options = &model->options;
	if (options->tiling == TL_PATH_SQUARES)
		return (struct spot){ cell.x, cell.y };
	int line = options->stagger_columns ? cell.x : cell.y;
	double along = (options->stagger_columns ? cell.y : cell.x) +
		       ((line % 2 != 0) != options->stagger_even ? 0.5 : 0);
	struct spot spot = options->tiling == TL_PATH_HEXAGONS
				   ? (struct spot){ along, line * sqrt(0.75) }
				   : (struct spot){ along * M_SQRT2, line * M_SQRT1_2 };
	return options->stagger_columns ? (struct spot){ spot.y, spot.x } : spot;
}

double model_gap(const struct model *model, tl_cell a, tl_cell b)
{
	struct spot p = model_center(model, a), q = model_center(model, b);
	return sqrt((p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y));
}

static int open_cells_touching_both(const struct model *model, tl_cell a, tl_cell b)
{
	int count = 0;
	for (int i = 0; i < 9; i++) {
		tl_cell side = { a.x + i % 3 - 1, a.y + i / 3 - 1 };
		count += model_cost(model, side) && model_gap(model, a, side) < 1.01 &&
			 model_gap(model, b, side) < 1.01;
	}
	return count;
}

double model_step(const struct model *model, tl_cell from, tl_cell to)
{
	double gap = model_gap(model, from, to);
	if (gap < 0.5 || gap > 1.5 || !model_cost(model, from) || !model_cost(model, to))
		return NO_WAY;
	tl_path_corners rule = model->options.corners;
	if (gap > 1.01 && rule != TL_CORNERS_SQUEEZE &&
	    (rule == TL_CORNERS_NEVER ||
	     open_cells_touching_both(model, from, to) < (rule == TL_CORNERS_CUT ? 1 : 2)))
		return NO_WAY;
	return gap * model_cost(model, to);
}

void model_search(const struct model *model, tl_cell from, double *costs)
{
	int open[MAX_CELLS], count = 0;
	for (int i = 0; i < model->count; i++)
		costs[i] = NO_WAY;
	if (model_cost(model, from))
		costs[open[count++] = model_index(model, from)] = 0;
	while (count) {
		int best = 0;
		for (int i = 1; i < count; i++)
			best = costs[open[i]] < costs[open[best]] ? i : best;
		int at = open[best];
		open[best] = open[--count];
		tl_cell cell = model_cell(model, at);
		for (int i = 0; i < 25; i++) {
			tl_cell next = { cell.x + i % 5 - 2, cell.y + i / 5 - 2 };
			int index = model_index(model, next);
			if (index < 0 || costs[index] <= costs[at])
				continue;
			double cost = costs[at] + model_step(model, cell, next);
			if (cost >= costs[index])
				continue;
			if (costs[index] == NO_WAY)
				open[count++] = index;
			costs[index] = cost;
		}
	}
}
