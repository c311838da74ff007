#include "world/collision/parts.h"

#include <tearless/error.h>

#define MAX_TILE_POLYGON 512

static struct vec object_point(const tl_map_object *object, int index, tl_vec2 origin)
{
	return vec_sub(vec_from(object->points[index]), vec_from(origin));
}

/* Positive if the points go clockwise. */
static double twice_area(const struct vec *points, int count)
{
	double sum = 0;
	for (int i = 2; i < count; i++)
		sum += vec_cross(vec_sub(points[i - 1], points[0]), vec_sub(points[i], points[0]));
	return sum;
}

/* An ellipse or a capsule, in a box with these half sides. */
static tl_shape rounded_shape(tl_map_shape kind, struct vec middle, struct vec across,
			      struct vec down)
{
	double wide = vec_length(across), high = vec_length(down), radius = MIN(wide, high);
	bool is_circle = fabs(wide - high) <= wide / 1024 &&
			 fabs(vec_dot(across, down)) <= wide * high / 1024;
	if (kind == TL_MAP_CAPSULE || is_circle) {
		struct vec half = vec_scale(vec_unit(wide > high ? across : down),
					    is_circle ? 0 : fabs(wide - high));
		return tl_shape_capsule(vec_narrow(vec_sub(middle, half)),
					vec_narrow(vec_add(middle, half)), (float)radius);
	}
	tl_shape shape = { .count = TL_SHAPE_MAX_POINTS };
	for (int i = 0; i < shape.count; i++) {
		float angle = 2 * TL_PI * i / shape.count;
		shape.points[i] = vec_narrow(
			vec_along(vec_along(middle, across, tl_cos(angle)), down, tl_sin(angle)));
	}
	return shape;
}

tl_shape object_as_shape(const tl_map_object *object, tl_vec2 origin)
{
	int count = object->point_count;
	if (object->shape == TL_MAP_POLYLINE || count < 1 || count > TL_SHAPE_MAX_POINTS)
		return (tl_shape){ 0 };
	struct vec points[TL_SHAPE_MAX_POINTS];
	for (int i = 0; i < count; i++)
		points[i] = object_point(object, i, origin);
	if (count == 4 && (object->shape == TL_MAP_ELLIPSE || object->shape == TL_MAP_CAPSULE))
		return rounded_shape(object->shape, vec_scale(vec_add(points[0], points[2]), 0.5),
				     vec_scale(vec_sub(points[1], points[0]), 0.5),
				     vec_scale(vec_sub(points[3], points[0]), 0.5));

	struct convex hull;
	convex_from_points(&hull, points, count, 0);
	bool is_convex = twice_area(hull.points, hull.count) <=
			 fabs(twice_area(points, count)) * (1 + 0x1p-30);
	return is_convex || object->shape != TL_MAP_POLYGON ? convex_to_shape(&hull)
							    : (tl_shape){ 0 };
}

static bool add_part(struct parts *parts, tl_shape shape, bool one_way)
{
	struct part *part = ARRAY_ADD(&parts->list);
	if (part)
		*part = (struct part){ shape, one_way };
	return part;
}

/* Whether a clockwise triangle has none of the other points in it. */
static bool is_ear(const struct vec triangle[3], const struct vec *points, int count)
{
	for (int i = 0; i < count; i++) {
		bool inside = true;
		for (int side = 0; side < 3; side++) {
			struct vec from_corner = vec_sub(points[i], triangle[side]);
			inside &= !vec_is_zero(from_corner) &&
				  vec_cross(vec_sub(triangle[(side + 1) % 3], triangle[side]),
					    from_corner) >= 0;
		}
		if (inside)
			return false;
	}
	return true;
}

/* Cuts off a corner at a time. Returns the points left: more than 2 if it crosses itself. */
static int add_triangles(struct parts *parts, struct vec *points, int count, bool one_way)
{
	bool clockwise = twice_area(points, count) >= 0;
	for (int at = 0, refused = 0; count > 2 && refused < count; at = (at + 1) % count) {
		struct vec before = points[(at + count - 1) % count],
			   after = points[(at + 1) % count];
		struct vec triangle[] = { clockwise ? before : after, points[at],
					  clockwise ? after : before };
		double area = twice_area(triangle, 3);
		if (area < 0 || (area > 0 && !is_ear(triangle, points, count))) {
			refused++;
			continue;
		}
		tl_vec2 corners[] = { vec_narrow(before), vec_narrow(points[at]),
				      vec_narrow(after) };
		if (area > 0 && !add_part(parts, tl_shape_polygon(corners, 3), one_way))
			return -1;
		memmove(&points[at], &points[at + 1], (--count - at) * sizeof *points);
		refused = 0;
	}
	return count;
}

static bool add_segments(struct parts *parts, const tl_map_object *object, bool one_way)
{
	int count = object->point_count;
	for (int i = object->shape == TL_MAP_POLYLINE; i < count; i++)
		if (!add_part(parts,
			      tl_shape_segment(object->points[(i + count - 1) % count],
					       object->points[i]),
			      one_way))
			return false;
	return true;
}

static bool add_object(struct parts *parts, const tl_map_object *object, bool one_way)
{
	tl_shape shape = object_as_shape(object, tl_xy(0, 0));
	if (shape.count)
		return add_part(parts, shape, one_way);
	if (object->shape == TL_MAP_POLYLINE)
		return add_segments(parts, object, one_way);

	struct vec points[MAX_TILE_POLYGON];
	for (int i = 0; i < object->point_count; i++)
		points[i] = vec_from(object->points[i]);
	int left = add_triangles(parts, points, object->point_count, one_way);
	return left >= 0 && (left < 3 || add_segments(parts, object, one_way));
}

bool parts_add_tile(struct parts *parts, const tl_map_tile *tile)
{
	bool one_way = says_one_way(tile->properties, false);
	const tl_map_object *object;
	for (int i = 0; (object = tl_map_tile_shape(tile, i)); i++) {
		if (object->point_count > MAX_TILE_POLYGON)
			return tl_fail(
				"tile %d of tileset \"%s\" has a shape of %d points, and the limit "
				"is %d. Simplify it, or draw it on an object layer.",
				tile->id, tile->tileset->name, object->point_count,
				MAX_TILE_POLYGON);
		if (object_is_solid(object) &&
		    !add_object(parts, object, says_one_way(object->properties, one_way)))
			return false;
	}
	return true;
}

void part_place(struct convex *placed, const struct part *part, const struct tile *tile,
		const struct pose *pose)
{
	struct vec points[TL_SHAPE_MAX_POINTS];
	for (int i = 0; i < part->shape.count; i++) {
		tl_vec2 own = part->shape.points[i];
		struct point point = pose_apply(pose, tile, (struct point){ own.x, own.y });
		points[i] = (struct vec){ point.x, point.y };
	}
	convex_from_points(placed, points, part->shape.count,
			   part->shape.radius * MIN(fabs(pose->scale.x), fabs(pose->scale.y)));
}
