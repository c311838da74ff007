#include <tearless/shapes.h>

#include "world/paths/flow.h"

static float cell_width(const tl_path_grid *grid)
{
	tl_vec2 first = tl_path_grid_cell_center(grid, tl_cell_xy(0, 0));
	float across = tl_vec2_distance(first, tl_path_grid_cell_center(grid, tl_cell_xy(1, 0)));
	float down = tl_vec2_distance(first, tl_path_grid_cell_center(grid, tl_cell_xy(0, 1)));
	return MIN(across, down);
}

void tl_draw_path(tl_canvas *canvas, const tl_path_grid *grid, const tl_cell *cells, int count,
		  tl_color color)
{
	if (!canvas || !grid || !cells)
		return;
	float width = MAX(cell_width(grid) / 8, 1);
	for (int i = 0; i < count; i++) {
		tl_vec2 at = tl_path_grid_cell_center(grid, cells[i]);
		if (i > 0)
			tl_draw_line(canvas, tl_path_grid_cell_center(grid, cells[i - 1]), at,
				     width, color);
		tl_draw_circle(canvas, at, 1.25f * width, color);
	}
}

static void draw_pointer(tl_canvas *canvas, const tl_flow *flow, tl_cell cell, float size,
			 tl_color color)
{
	double cost = tl_flow_cost(flow, cell);
	if (cost < 0)
		return;
	float width = MAX(size / 16, 1);
	tl_vec2 at = tl_path_grid_cell_center(flow_grid(flow), cell);
	if (cost == 0) {
		tl_draw_circle_with(canvas, at, size / 3, color,
				    &(tl_paint_options){ .outline = width });
		return;
	}
	tl_vec2 tip = tl_vec2_add(at, tl_vec2_scale(tl_flow_direction(flow, cell), size / 2));
	tl_draw_line(canvas, at, tip, width, color);
	tl_draw_circle(canvas, at, 1.5f * width, color);
}

void tl_draw_flow(tl_canvas *canvas, const tl_flow *flow, tl_color color)
{
	if (!canvas || !flow)
		return;
	const tl_path_grid *grid = flow_grid(flow);
	tl_cell origin = tl_path_grid_first_cell(grid), size = tl_path_grid_size(grid);
	float width = cell_width(grid);
	for (int y = 0; y < size.y; y++)
		for (int x = 0; x < size.x; x++)
			draw_pointer(canvas, flow, (tl_cell){ origin.x + x, origin.y + y }, width,
				     color);
}
