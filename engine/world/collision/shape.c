#include <tearless/collision.h>
#include <tearless/error.h>

#include "world/collision/obstacle.h"

tl_shape tl_shape_point(tl_vec2 point)
{
	return tl_shape_circle(point, 0);
}

tl_shape tl_shape_rect(tl_rect rect)
{
	float right = rect.x + rect.width, bottom = rect.y + rect.height;
	return (tl_shape){
		.points = { { rect.x, rect.y },
			    { right, rect.y },
			    { right, bottom },
			    { rect.x, bottom } },
		.count = 4,
	};
}

tl_shape tl_shape_circle(tl_vec2 center, float radius)
{
	return (tl_shape){ .points = { center }, .count = 1, .radius = radius };
}

tl_shape tl_shape_segment(tl_vec2 from, tl_vec2 to)
{
	return tl_shape_capsule(from, to, 0);
}

tl_shape tl_shape_capsule(tl_vec2 from, tl_vec2 to, float radius)
{
	return (tl_shape){ .points = { from, to }, .count = 2, .radius = radius };
}

tl_shape tl_shape_polygon(const tl_vec2 *points, int count)
{
	tl_shape shape = { 0 };
	if (!points || count < 1 || count > TL_SHAPE_MAX_POINTS) {
		tl_fail("a shape takes 1 to %d points, not %d. For more, use tl_space_add_outline.",
			TL_SHAPE_MAX_POINTS, points ? count : 0);
		return shape;
	}
	memcpy(shape.points, points, count * sizeof *points);
	shape.count = count;
	return shape;
}

tl_shape tl_shape_rotate(tl_shape shape, float angle)
{
	for (int i = 0; i < MIN(shape.count, TL_SHAPE_MAX_POINTS); i++)
		shape.points[i] = tl_vec2_rotate(shape.points[i], angle);
	return shape;
}

tl_rect tl_shape_bounds(tl_shape shape, tl_vec2 at)
{
	struct convex convex;
	if (!convex_from_shape(&convex, &shape))
		return (tl_rect){ at.x, at.y, 0, 0 };
	return aabb_narrow(aabb_move(convex_bounds(&convex), vec_from(at)));
}

bool tl_shape_contains(tl_shape shape, tl_vec2 at, tl_vec2 point)
{
	struct convex convex;
	struct vec within = vec_sub(vec_from(point), vec_from(at));
	return vec_is_finite(within) && convex_from_shape(&convex, &shape) &&
	       convex_contains(&convex, within);
}

/* Two shapes, as the first sees them. */
struct meeting {
	struct convex mover, still;
	struct vec still_at;
	struct obstacle obstacle;
};

static bool meet(struct meeting *meeting, const tl_shape *a, tl_vec2 a_at, const tl_shape *b,
		 tl_vec2 b_at)
{
	meeting->still_at = vec_sub(vec_from(b_at), vec_from(a_at));
	if (!vec_is_finite(meeting->still_at) || !convex_from_shape(&meeting->mover, a) ||
	    !convex_from_shape(&meeting->still, b))
		return false;
	obstacle_init(&meeting->obstacle, &meeting->mover, &meeting->still, meeting->still_at);
	return true;
}

bool tl_shapes_overlap(tl_shape a, tl_vec2 a_at, tl_shape b, tl_vec2 b_at, tl_overlap *overlap)
{
	struct meeting meeting;
	struct gap gap;
	if (!meet(&meeting, &a, a_at, &b, b_at) || !obstacle_overlaps(&meeting.obstacle, &gap))
		return false;
	if (overlap)
		*overlap = (tl_overlap){ vec_narrow(gap.normal), (float)-gap.width };
	return true;
}

static bool report(tl_impact *impact, const struct impact *found, struct vec point)
{
	if (impact)
		*impact = (tl_impact){ vec_narrow(point), vec_narrow(found->normal),
				       (float)found->fraction };
	return true;
}

bool tl_shape_raycast(tl_shape shape, tl_vec2 at, tl_vec2 from, tl_vec2 to, tl_impact *impact)
{
	struct meeting meeting;
	struct impact found;
	tl_shape point = tl_shape_point(tl_xy(0, 0));
	struct vec motion = vec_sub(vec_from(to), vec_from(from));
	return vec_is_finite(motion) && meet(&meeting, &point, from, &shape, at) &&
	       obstacle_ray(&meeting.obstacle, motion, &found) &&
	       report(impact, &found, vec_along(vec_from(from), motion, found.fraction));
}

bool tl_shapes_sweep(tl_shape a, tl_vec2 a_at, tl_vec2 motion, tl_shape b, tl_vec2 b_at,
		     tl_impact *impact)
{
	struct meeting meeting;
	struct impact found;
	if (!vec_is_finite(vec_from(motion)) || !meet(&meeting, &a, a_at, &b, b_at) ||
	    !obstacle_sweep(&meeting.obstacle, vec_from(motion), &found))
		return false;
	struct vec moved = vec_scale(vec_from(motion), found.fraction);
	struct vec touch = convex_touch_point(&meeting.mover, &meeting.still,
					      vec_sub(meeting.still_at, moved), found.normal);
	return report(impact, &found, vec_add(vec_from(a_at), vec_add(moved, touch)));
}
