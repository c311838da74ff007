/* The order in which each orientation draws its cells. */
#include "world/map/lattice.h"

/* The cells around those under the corners of an area. An anchor is within a cell of its own. */
static struct box cells_around(const struct lattice *lattice, struct area area)
{
	struct box box = { 0 };
	for (int corner = 0; corner < 4; corner++) {
		tl_cell cell = lattice_cell_at(lattice, area_corner(area, corner));
		struct box near = { cell.x - 1, cell.y - 3, cell.x + 3, cell.y + 2 };
		box = corner ? box_union(box, near) : near;
	}
	return box;
}

static int whole(double value)
{
	return (int)floor(CLAMP(value, -4.0 * MAP_MAX_COORDINATE, 4.0 * MAP_MAX_COORDINATE));
}

/* On the screen, a row is the cells with one x + y, and x - y grows along it. */
static void start_isometric(struct walk *walk, struct area anchors)
{
	const struct lattice *lattice = walk->lattice;
	const struct box cells = walk->cells;
	double half_width = lattice->width / 2.0, half_height = lattice->height / 2.0;
	walk->line = MAX(whole(anchors.low.y / half_height) - 2, cells.x0 + cells.y0);
	walk->end_line = MIN(whole(anchors.high.y / half_height) - 1, cells.x1 + cells.y1 - 1);
	walk->across = whole((anchors.low.x - lattice->origin_x) / half_width) + 1;
	walk->last_across = whole((anchors.high.x - lattice->origin_x) / half_width) + 1;
}

struct walk walk_start(const struct lattice *lattice, struct box cells, struct area anchors)
{
	struct walk walk = { .lattice = lattice,
			     .cells = box_intersect(cells, cells_around(lattice, anchors)) };
	if (box_is_empty(walk.cells))
		return walk;
	if (lattice->orientation == TL_MAP_ISOMETRIC)
		start_isometric(&walk, anchors);
	else
		walk.end_line = box_height(walk.cells) * (lattice->stagger_columns ? 2 : 1);
	return walk;
}

static struct run diagonal(const struct walk *walk, int sum)
{
	const struct box cells = walk->cells;
	int first = MAX(MAX(cells.x0, sum - cells.y1 + 1), (sum + walk->across) >> 1);
	int last = MIN(MIN(cells.x1 - 1, sum - cells.y0), (sum + walk->last_across) >> 1);
	return (struct run){ { first, sum - first }, { 1, -1 }, last - first + 1 };
}

/* Of a row of staggered columns, first those that stay up, then those that are shifted down. */
static struct run half_row(const struct walk *walk, int line)
{
	const struct box cells = walk->cells;
	int first = cells.x0 + (lattice_shifts(walk->lattice, cells.x0) != line % 2);
	return (struct run){ { first, cells.y0 + line / 2 }, { 2, 0 }, (cells.x1 - first + 1) / 2 };
}

static struct run row(const struct walk *walk, int line)
{
	const struct box cells = walk->cells;
	bool leftward = walk->lattice->leftward;
	int y = walk->lattice->upward ? cells.y1 - 1 - line : cells.y0 + line;
	return (struct run){ { leftward ? cells.x1 - 1 : cells.x0, y },
			     { leftward ? -1 : 1, 0 },
			     box_width(cells) };
}

bool walk_next(struct walk *walk, struct run *run)
{
	if (walk->line >= walk->end_line)
		return false;
	int line = walk->line++;
	if (walk->lattice->orientation == TL_MAP_ISOMETRIC)
		*run = diagonal(walk, line);
	else
		*run = walk->lattice->stagger_columns ? half_row(walk, line) : row(walk, line);
	return true;
}

double walk_cell_count(const struct walk *walk)
{
	return box_is_empty(walk->cells) ? 0
					 : (double)box_width(walk->cells) * box_height(walk->cells);
}
