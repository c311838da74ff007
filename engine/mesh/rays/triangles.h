/* Loose triangles in a hierarchy, and what rays and spheres ask of them. */
#pragma once

#include "mesh/rays/bvh.h"

struct corners {
	tl_vec3 a, b, c; /* anticlockwise, from the front */
};

struct triangles {
	const struct corners *corners;
	size_t count;
	struct bvh bvh;
};

typedef bool triangle_filter(const void *data, size_t triangle);

/* Makes the hierarchy, of those that `keeps` keeps: all, if it is NULL. */
bool triangles_index(struct triangles *triangles, triangle_filter *keeps, const void *data);

static inline tl_bounds3d corners_bounds(const struct corners *corners)
{
	return bounds_with(bounds_with((tl_bounds3d){ corners->a, corners->a }, corners->b),
			   corners->c);
}

static inline tl_vec3 corners_cross(const struct corners *corners)
{
	return triangle_cross(corners->a, corners->b, corners->c);
}

/* A ray, made ready to be tried against many triangles. */
struct probe {
	tl_vec3 origin;
	tl_vec3 per_unit;	/* 1 over the direction */
	unsigned x, y, z;	/* the axes, turned so that the ray goes most along z */
	float lean_x, lean_y;	/* how far it goes along the others, for each unit of z */
	float reach;		/* in lengths of the direction; shortened by each hit */
	unsigned backward_axes; /* a bit for each that it goes down */
};

struct crossing {
	uint32_t triangle;
	float distance;
	float toward_b, toward_c; /* the weights of those corners */
	bool from_behind;
};

/* False if the ray is not finite or has no direction. */
bool probe_aim(struct probe *probe, tl_vec3 origin, tl_vec3 direction, float reach);
bool probe_meets_bounds(const struct probe *probe, const tl_bounds3d *bounds);
/* No ray slips between triangles that share an edge. Fills in all but the triangle's number. */
bool probe_crosses(const struct probe *probe, const struct corners *corners,
		   struct crossing *crossing);

/* Whether a crossing counts, or the ray goes on. */
typedef bool crossing_filter(const void *data, const struct crossing *crossing);

/* The nearest crossing that counts, to which the probe's reach is shortened. */
bool triangles_cast(const struct triangles *triangles, struct probe *probe, crossing_filter *counts,
		    const void *data, struct crossing *nearest);

tl_vec3 segment_nearest_point(tl_vec3 from, tl_vec3 end, tl_vec3 to);
tl_vec3 corners_nearest_point(const struct corners *corners, tl_vec3 to);
/* Where a sphere ends up, when it is moved and the triangles turn it aside. */
tl_vec3 triangles_slide(const struct triangles *triangles, tl_vec3 center, float radius,
			tl_vec3 move);
