#include "world/paths/tiling.h"

#define FAR (1 << 26)

void tiling_init(struct tiling *tiling, tl_cell size, const tl_path_grid_options *options)
{
	bool squares = options->tiling == TL_PATH_SQUARES;
	bool across = !squares && options->stagger_columns;
	int first = across ? options->first_cell.x : options->first_cell.y;
	int pitch = (across ? size.y : size.x) + 2, lines = across ? size.x : size.y;
	*tiling = (struct tiling){
		.shape = options->tiling,
		.origin = options->first_cell,
		.size = size,
		.stagger_x = across,
		.first_line = 2 + ((first + options->stagger_even) & 1),
		.pitch = pitch,
		.count = pitch * (lines + (squares ? 2 : 6)),
	};
	bool diamonds = options->tiling == TL_PATH_STAGGERED;
	int along_u = diamonds ? pitch : 1, along_v = diamonds ? pitch - 1 : pitch;
	for (int way = 0; way < WAYS; way++) {
		tiling->offsets[way] = way_steps[way].u * along_u + way_steps[way].v * along_v;
		bool diagonal = way % 2 && options->tiling != TL_PATH_HEXAGONS;
		tiling->lengths[way] = diagonal ? DIAGONAL_COST : STRAIGHT_COST;
	}
}

/* `half` counts half cells along a staggered line, so it is odd in the shifted ones. */
struct stagger {
	int half, line;
};

static struct stagger stagger_of_cell(const struct tiling *tiling, int x, int y)
{
	int line = (tiling->stagger_x ? x : y) + tiling->first_line;
	return (struct stagger){ 2 * ((tiling->stagger_x ? y : x) + 1) + (line & 1), line };
}

static struct stagger stagger_of_index(const struct tiling *tiling, int index)
{
	int halves = 2 * tiling->pitch - 1;
	return (struct stagger){ 2 * index % halves, 2 * index / halves };
}

static struct point point_of_stagger(const struct tiling *tiling, struct stagger at)
{
	if (tiling->shape == TL_PATH_HEXAGONS)
		return (struct point){ (at.half - at.line) / 2, at.line };
	return (struct point){ (at.line + at.half) / 2, (at.line - at.half) / 2 };
}

static int relative(int value, int origin)
{
	int64_t difference = (int64_t)value - origin;
	return (int)CLAMP(difference, -FAR, FAR);
}

struct point tiling_point_of_cell(const struct tiling *tiling, tl_cell cell)
{
	int x = relative(cell.x, tiling->origin.x), y = relative(cell.y, tiling->origin.y);
	if (tiling->shape == TL_PATH_SQUARES)
		return (struct point){ x + 1, y + 1 };
	return point_of_stagger(tiling, stagger_of_cell(tiling, x, y));
}

int tiling_index_within(const struct tiling *tiling, int x, int y)
{
	if (tiling->shape == TL_PATH_SQUARES)
		return (y + 1) * tiling->pitch + x + 1;
	struct stagger at = stagger_of_cell(tiling, x, y);
	return at.line * tiling->pitch + (at.half - at.line) / 2;
}

int tiling_index(const struct tiling *tiling, tl_cell cell)
{
	int x = relative(cell.x, tiling->origin.x), y = relative(cell.y, tiling->origin.y);
	bool inside = x >= 0 && y >= 0 && x < tiling->size.x && y < tiling->size.y;
	return inside ? tiling_index_within(tiling, x, y) : NO_CELL;
}

tl_cell tiling_cell(const struct tiling *tiling, int index)
{
	tl_cell origin = tiling->origin;
	if (tiling->shape == TL_PATH_SQUARES)
		return (tl_cell){ origin.x + index % tiling->pitch - 1,
				  origin.y + index / tiling->pitch - 1 };
	struct stagger at = stagger_of_index(tiling, index);
	int along = at.half / 2 - 1, line = at.line - tiling->first_line;
	return tiling->stagger_x ? (tl_cell){ origin.x + line, origin.y + along }
				 : (tl_cell){ origin.x + along, origin.y + line };
}

struct point tiling_point(const struct tiling *tiling, int index)
{
	if (tiling->shape == TL_PATH_SQUARES)
		return (struct point){ index % tiling->pitch, index / tiling->pitch };
	return point_of_stagger(tiling, stagger_of_index(tiling, index));
}

int64_t tiling_gap(const struct tiling *tiling, struct point a, struct point b)
{
	int64_t du = a.u - b.u, dv = a.v - b.v;
	return du * du + dv * dv + (tiling->shape == TL_PATH_HEXAGONS ? du * dv : 0);
}
