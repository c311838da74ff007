#include "world/map/lattice.h"

/* Staggered columns are staggered rows, with x and y exchanged. These go there, and back. */
static struct point as_rows(const struct lattice *lattice, struct point p)
{
	return lattice->stagger_columns ? (struct point){ p.y, p.x } : p;
}

static tl_cell cell_as_rows(const struct lattice *lattice, tl_cell cell)
{
	return lattice->stagger_columns ? (tl_cell){ cell.y, cell.x } : cell;
}

static struct point size_as_rows(const struct lattice *lattice)
{
	return as_rows(lattice, (struct point){ lattice->width, lattice->height });
}

/* The top left of the box around a staggered cell. */
static struct point staggered_corner(const struct lattice *lattice, tl_cell cell)
{
	cell = cell_as_rows(lattice, cell);
	double x = (cell.x + 0.5 * lattice_shifts(lattice, cell.y)) * size_as_rows(lattice).x;
	return as_rows(lattice, (struct point){ x, (double)cell.y * lattice_pitch(lattice) });
}

/* For the lattices that are not staggered: a point that is given in cells. */
static struct point place(const struct lattice *lattice, double x, double y)
{
	if (lattice->orientation == TL_MAP_ISOMETRIC)
		return (struct point){ (x - y) * lattice->width / 2 + lattice->origin_x,
				       (x + y) * lattice->height / 2 };
	return (struct point){ x * lattice->width + y * lattice->skew.x,
			       y * lattice->height + x * lattice->skew.y };
}

struct point lattice_anchor(const struct lattice *lattice, tl_cell cell)
{
	if (lattice_is_staggered(lattice))
		return point_add(staggered_corner(lattice, cell),
				 (struct point){ 0, lattice->height });
	if (lattice->orientation == TL_MAP_ISOMETRIC)
		return place(lattice, cell.x + 0.5, cell.y + 1.5);
	return place(lattice, cell.x, cell.y + 1.0);
}

struct point lattice_center(const struct lattice *lattice, tl_cell cell)
{
	if (lattice_is_staggered(lattice))
		return point_add(staggered_corner(lattice, cell),
				 (struct point){ lattice->width / 2.0, lattice->height / 2.0 });
	return place(lattice, cell.x + 0.5, cell.y + 0.5);
}

/* How high a hexagon's pointed end is. A diamond is a hexagon with no sides. */
static int tip_of(const struct lattice *lattice)
{
	return lattice_pitch(lattice) - lattice->side;
}

static tl_cell staggered_cell_at(const struct lattice *lattice, struct point point)
{
	struct point p = as_rows(lattice, point);
	double width = size_as_rows(lattice).x, pitch = lattice_pitch(lattice);
	int row = lattice_coordinate(p.y / pitch);
	double x = p.x - width / 2 * lattice_shifts(lattice, row);
	double from_middle = fabs(x - (floor(x / width) + 0.5) * width);
	/* Beside this row's tips are those of the row above. */
	if (from_middle * tip_of(lattice) > (p.y - row * pitch) * width / 2)
		row--;
	int column = lattice_coordinate((p.x - width / 2 * lattice_shifts(lattice, row)) / width);
	return cell_as_rows(lattice, (tl_cell){ column, row });
}

tl_cell lattice_cell_at(const struct lattice *lattice, struct point point)
{
	if (lattice_is_staggered(lattice))
		return staggered_cell_at(lattice, point);
	/* One division, of whole numbers, so that a point on an edge is always on the same side. */
	struct point origin = place(lattice, 0, 0), p = point_sub(point, origin);
	struct point a = point_sub(place(lattice, 1, 0), origin);
	struct point b = point_sub(place(lattice, 0, 1), origin);
	double area = a.x * b.y - a.y * b.x;
	return (tl_cell){ lattice_coordinate((p.x * b.y - p.y * b.x) / area),
			  lattice_coordinate((p.y * a.x - p.x * a.y) / area) };
}

static struct area staggered_area(const struct lattice *lattice, struct box cells)
{
	tl_cell first = cell_as_rows(lattice, (tl_cell){ cells.x0, cells.y0 });
	tl_cell end = cell_as_rows(lattice, (tl_cell){ cells.x1, cells.y1 });
	double width = size_as_rows(lattice).x, pitch = lattice_pitch(lattice);
	bool several = end.y - first.y > 1, shifted = lattice_shifts(lattice, first.y);
	struct point low = { (first.x + 0.5 * (shifted && !several)) * width, first.y * pitch };
	struct point high = { (end.x + 0.5 * (shifted || several)) * width,
			      end.y * pitch + tip_of(lattice) };
	return (struct area){ as_rows(lattice, low), as_rows(lattice, high) };
}

struct area lattice_area(const struct lattice *lattice, struct box cells)
{
	if (lattice_is_staggered(lattice))
		return staggered_area(lattice, cells);
	struct area area = AREA_EMPTY;
	for (int corner = 0; corner < 4; corner++)
		area = area_add(area, place(lattice, corner & 1 ? cells.x1 : cells.x0,
					    corner & 2 ? cells.y1 : cells.y0));
	return area;
}

struct point lattice_period(const struct lattice *lattice, struct box cells)
{
	struct point step = { lattice->width, lattice->height };
	if (lattice_is_staggered(lattice))
		step = as_rows(lattice,
			       (struct point){ size_as_rows(lattice).x, lattice_pitch(lattice) });
	if (lattice->orientation != TL_MAP_ISOMETRIC)
		return (struct point){ step.x * box_width(cells), step.y * box_height(cells) };
	struct area area = lattice_area(lattice, cells);
	return point_sub(area.high, area.low);
}

struct point lattice_project(const struct lattice *lattice, struct point saved)
{
	if (lattice->orientation == TL_MAP_ISOMETRIC)
		return place(lattice, saved.x / lattice->height, saved.y / lattice->height);
	return (struct point){ saved.x + saved.y * lattice->skew.x / lattice->height,
			       saved.y + saved.x * lattice->skew.y / lattice->width };
}
