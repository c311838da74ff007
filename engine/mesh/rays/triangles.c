#include "mesh/rays/triangles.h"

#include <stdlib.h>

#include "base/array.h"

/* More than rounding can move the point at which a ray leaves a box. */
#define EXIT_SLACK (1 + 0x1p-20f)

bool triangles_index(struct triangles *triangles, triangle_filter *keeps, const void *data)
{
	tl_bounds3d *boxes = allocate(triangles->count + 1, sizeof *boxes);
	if (!boxes)
		return false;
	for (size_t i = 0; i < triangles->count; i++) {
		const struct corners *corners = &triangles->corners[i];
		bool usable = (!keeps || keeps(data, i)) && vec3_is_finite(corners_cross(corners));
		boxes[i] = usable ? corners_bounds(corners) : BOUNDS_EMPTY;
	}
	bool made = bvh_init(&triangles->bvh, boxes, triangles->count);
	free(boxes);
	return made;
}

bool probe_aim(struct probe *probe, tl_vec3 origin, tl_vec3 direction, float reach)
{
	unsigned z = vec3_longest_axis(direction);
	float along = vec3_axis(direction, z);
	*probe = (struct probe){
		.origin = origin,
		.per_unit = { 1 / direction.x, 1 / direction.y, 1 / direction.z },
		/* Swapped for a ray that goes backward, so that anticlockwise stays so. */
		.x = (z + (along > 0 ? 1 : 2)) % 3,
		.y = (z + (along > 0 ? 2 : 1)) % 3,
		.z = z,
		.reach = reach,
		.backward_axes =
			(direction.x < 0) | (direction.y < 0) << 1 | (direction.z < 0) << 2,
	};
	probe->lean_x = vec3_axis(direction, probe->x) / along;
	probe->lean_y = vec3_axis(direction, probe->y) / along;
	return vec3_is_finite(origin) && vec3_is_finite(direction) && isfinite(1 / along);
}

/* A ray that runs along a side gives NaN, which narrows nothing. */
static void narrow(float *enter, float *leave, float low, float high, float per_unit)
{
	float near = (per_unit < 0 ? high : low) * per_unit;
	float far = (per_unit < 0 ? low : high) * per_unit;
	*enter = near > *enter ? near : *enter;
	*leave = far < *leave ? far : *leave;
}

bool probe_meets_bounds(const struct probe *probe, const tl_bounds3d *bounds)
{
	tl_vec3 low = tl_vec3_sub(bounds->low, probe->origin);
	tl_vec3 high = tl_vec3_sub(bounds->high, probe->origin);
	float enter = 0, leave = probe->reach;
	narrow(&enter, &leave, low.x, high.x, probe->per_unit.x);
	narrow(&enter, &leave, low.y, high.y, probe->per_unit.y);
	narrow(&enter, &leave, low.z, high.z, probe->per_unit.z);
	return enter <= leave * EXIT_SLACK;
}

/* Sheared, so that the ray is the z axis. A corner lands on one spot for all its triangles. */
static tl_vec3 seen_along(const struct probe *probe, tl_vec3 corner)
{
	const float v[] = { corner.x - probe->origin.x, corner.y - probe->origin.y,
			    corner.z - probe->origin.z };
	float z = v[probe->z];
	return tl_xyz(v[probe->x] - z * probe->lean_x, v[probe->y] - z * probe->lean_y, z);
}

/* Products of floats are exact as doubles, so the sign is too. */
static double side_of_edge(tl_vec3 from, tl_vec3 to)
{
	return (double)to.x * from.y - (double)to.y * from.x;
}

bool probe_crosses(const struct probe *probe, const struct corners *corners,
		   struct crossing *crossing)
{
	tl_vec3 a = seen_along(probe, corners->a), b = seen_along(probe, corners->b),
		c = seen_along(probe, corners->c);
	double for_a = side_of_edge(b, c), for_b = side_of_edge(c, a), for_c = side_of_edge(a, b);
	double whole = for_a + for_b + for_c;
	if (((for_a < 0 || for_b < 0 || for_c < 0) && (for_a > 0 || for_b > 0 || for_c > 0)) ||
	    whole == 0)
		return false;
	float distance = (float)((for_a * a.z + for_b * b.z + for_c * c.z) / whole *
				 vec3_axis(probe->per_unit, probe->z));
	if (!(distance >= 0 && distance < probe->reach))
		return false;
	crossing->distance = distance;
	crossing->toward_b = (float)(for_b / whole);
	crossing->toward_c = (float)(for_c / whole);
	crossing->from_behind = whole < 0;
	return true;
}

bool triangles_cast(const struct triangles *triangles, struct probe *probe, crossing_filter *counts,
		    const void *data, struct crossing *nearest)
{
	bool found = false;
	struct bvh_walk walk;
	bvh_walk_start(&walk, &triangles->bvh);
	for (const struct bvh_node *node; (node = bvh_walk_node(&walk));) {
		if (probe_meets_bounds(probe, &node->bounds))
			bvh_walk_enter(&walk, node, probe->backward_axes >> node->axis & 1);
		for (struct crossing crossing; bvh_walk_item(&walk, &crossing.triangle);) {
			if (!probe_crosses(probe, &triangles->corners[crossing.triangle],
					   &crossing) ||
			    (counts && !counts(data, &crossing)))
				continue;
			*nearest = crossing;
			probe->reach = crossing.distance;
			found = true;
		}
	}
	return found;
}
