/* The first thing that a moving probe hits. */
#include "world/collision/probe.h"

struct cast {
	const struct probe *probe;
	struct vec motion;
	struct strike *best;
	int slot;
	struct vec body_at; /* from the probe */
	bool one_way;	    /* the whole body */
};

static bool faces_with_side(const struct piece *piece, struct vec normal)
{
	struct interval face = convex_face(piece->shape, normal);
	return face.to - face.from > 1.0 / 64;
}

/* A touch on a piece's corner, with everything measured from the probe at that moment. */
struct corner {
	const struct cast *cast;
	struct vec body_at, point;
};

static bool is_not_entered(const struct piece *piece, void *data)
{
	const struct corner *corner = data;
	struct vec at = vec_add(corner->body_at, piece->at);
	struct obstacle obstacle;
	obstacle_init(&obstacle, &corner->cast->probe->shape, piece->shape, at);
	if (obstacle_gap(&obstacle).width >= -2 * SKIN)
		return true;

	struct convex dot;
	convex_from_points(&dot, &corner->point, 1, 0);
	obstacle_init(&obstacle, &dot, piece->shape, at);
	return obstacle_gap(&obstacle).width > SKIN;
}

/*
 * A one-way piece stops what lands on it. A corner does not count if it is only the joint with a
 * neighbour that the probe is passing through.
 */
static bool one_way_holds(const struct cast *cast, const struct piece *piece,
			  const struct impact *impact, struct vec point)
{
	if (cast->probe->skips_one_way || impact->embedded || impact->normal.y > -0x1p-10)
		return false;
	if (faces_with_side(piece, impact->normal))
		return true;
	if (impact->normal.y > -0.7)
		return false;
	struct corner corner = { cast, vec_along(cast->body_at, cast->motion, -impact->fraction),
				 point };
	struct aabb near = aabb_grow(aabb_of_point(vec_sub(point, corner.body_at)), SKIN);
	return body_visit(cast->probe->space, cast->slot, near, is_not_entered, &corner);
}

static bool comes_first(const struct strike *a, const struct strike *b)
{
	if (b->slot < 0 || a->impact.rank != b->impact.rank)
		return b->slot < 0 || a->impact.rank < b->impact.rank;
	return a->off_centre != b->off_centre ? a->off_centre < b->off_centre : a->slot < b->slot;
}

/* Which pixel of a row of them is at `x`, from its left. */
static int pixel_in_row(const struct piece *piece, double x)
{
	double last = round(convex_bounds(piece->shape).high.x / piece->grain) - 1;
	return (int)CLAMP(floor(x / piece->grain), 0, last);
}

static bool cast_at_piece(const struct piece *piece, void *data)
{
	const struct cast *cast = data;
	const struct probe *probe = cast->probe;
	struct vec at = vec_add(cast->body_at, piece->at);
	struct obstacle obstacle;
	struct impact impact;
	obstacle_init(&obstacle, &probe->shape, piece->shape, at);
	if (!(probe->is_ray ? obstacle_ray : obstacle_sweep)(&obstacle, cast->motion, &impact) ||
	    (cast->best->slot >= 0 && impact.rank > cast->best->impact.rank))
		return true;

	struct vec moved = vec_scale(cast->motion, impact.fraction), point = { 0, 0 };
	at = vec_sub(at, moved);
	if (!probe->is_ray)
		point = convex_touch_point(&probe->shape, piece->shape, at, impact.normal);
	if ((piece->one_way || cast->one_way) && !one_way_holds(cast, piece, &impact, point))
		return true;

	struct vec middle = vec_add(at, aabb_middle(convex_bounds(piece->shape)));
	struct strike strike = {
		.impact = impact,
		.point = vec_add(probe->at, vec_add(moved, point)),
		.own_point = point,
		.off_centre =
			fabs(vec_cross(impact.normal, vec_sub(middle, aabb_middle(probe->bounds)))),
		.grain = piece->grain,
		.slot = cast->slot,
		.column = piece->column +
			  (piece->grain > 0 ? pixel_in_row(piece, point.x - at.x) : 0),
		.row = piece->row,
		.tile = piece->tile,
		.on_corner = piece->shape->radius == 0 && !faces_with_side(piece, impact.normal),
	};
	if (comes_first(&strike, cast->best))
		*cast->best = strike;
	return true;
}

static double worth_searching(const struct strike *best)
{
	return best->slot < 0 ? 1 : MIN(best->impact.rank, 1);
}

/* In stretches, so that a long slanting path costs its length and not the area of its bounds. */
static void cast_at_terrain(struct cast *cast, const struct terrain *terrain, struct aabb start)
{
	struct interval when = aabb_crossing(start, cast->motion, 1, terrain_occupied(terrain));
	struct vec size = aabb_size(start);
	double stretch = MAX(terrain->stride, MAX(size.x, size.y));
	double length = vec_length(cast->motion), step = length > stretch ? stretch / length : 1;
	double stretches = MIN((when.to - when.from) / step, 8.0 * TL_SPACE_EXTENT);
	for (int i = 0; i <= stretches; i++) {
		double from = when.from + i * step, to = MIN(from + step, when.to);
		if (from > worth_searching(cast->best))
			return;
		struct aabb area = aabb_union(aabb_move(start, vec_scale(cast->motion, from)),
					      aabb_move(start, vec_scale(cast->motion, to)));
		terrain->type->visit(terrain, area, cast_at_piece, cast);
	}
}

static void start_ray_inside(const struct cast *cast)
{
	struct vec ahead = vec_unit(cast->motion);
	struct vec start = vec_nudge(vec_sub(vec_scale(ahead, SKIN), cast->body_at));
	struct strike strike = {
		.impact = { vec_scale(ahead, -1), .embedded = true },
		.point = cast->probe->at,
		.slot = cast->slot,
	};
	if (body_encloses(cast->probe->space, cast->slot, start) &&
	    comes_first(&strike, cast->best))
		*cast->best = strike;
}

void probe_cast_at(const struct probe *probe, int slot, struct vec motion, struct strike *strike)
{
	const struct body *body = &probe->space->bodies.items[slot];
	struct cast cast = {
		probe,
		motion,
		strike,
		slot,
		vec_sub(body->at, probe->at),
		body->flags & BODY_ONE_WAY,
	};
	struct aabb start = aabb_move(probe->bounds, vec_scale(cast.body_at, -1));
	if (!(body->flags & BODY_LEVEL)) {
		body_visit(probe->space, slot, aabb_sweep(start, motion), cast_at_piece, &cast);
		return;
	}
	if (probe->is_ray && !cast.one_way)
		start_ray_inside(&cast);
	cast_at_terrain(&cast, probe->space->details.items[slot].terrain, start);
}

bool probe_cast(const struct probe *probe, struct vec motion, struct strike *strike)
{
	struct tree_search search;
	*strike = (struct strike){ .slot = -1 };
	probe_search_init(&search, probe, motion);
	for (int slot; (slot = probe_search_next(&search, probe)) >= 0;) {
		probe_cast_at(probe, slot, motion, strike);
		search.limit = worth_searching(strike);
	}
	return strike->slot >= 0;
}

bool probe_advance(struct probe *probe, struct vec motion, struct strike *strike)
{
	bool hit = probe_cast(probe, motion, strike);
	if (hit)
		motion = vec_scale(motion, strike->impact.fraction);
	/* Less than this is only rounding, and to mend it would make a body creep on a slope. */
	if (hit && strike->impact.sunk > 2 * POSITION_STEP)
		motion = vec_along(motion, strike->impact.normal, strike->impact.sunk);
	probe->at = position_add(probe->at, motion);
	return hit;
}

tl_hit strike_to_hit(const tl_space *space, const struct strike *strike)
{
	return (tl_hit){
		.body = space_id(space, strike->slot),
		.point = vec_narrow(strike->point),
		.normal = vec_narrow(strike->impact.normal),
		.fraction = (float)strike->impact.fraction,
		.cell = { strike->column, strike->row },
		.tile = strike->tile,
	};
}
