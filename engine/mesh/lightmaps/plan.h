/* What is needed only on the way from a level's triangles to its surfaces and props. */
#pragma once

#include "mesh/lightmaps/level.h"

/* Merged triangles, with a chart; or one triangle that is for a prop. */
struct face {
	struct ring ring;  /* in `face_corners` */
	uint32_t triangle; /* one of those that it is made of */
	uint32_t chart;	   /* or NOWHERE */
	uint32_t cuts[2];  /* what its front and back became: see `lit_at` */
};

/* A part of one side of a triangle, small enough to be lit at its corners. */
struct patch3d {
	struct ring ring; /* in the level's `corners` */
	uint32_t triangle;
	bool is_back;
	bool has_splices; /* some corners are in the middle of an edge */
};

struct prop_vertex {
	tl_vec3 position, normal;
	tl_vec2 uv;
	tl_color color;
	tl_vec3 inward; /* into its patches, and so away from what they stand on */
	uint32_t piece;
	uint32_t twin;	 /* the vertex before it at the same point, plus 1 */
	uint32_t leader; /* the first lit one there that faces the same way, in any piece */
};

struct plan {
	tl_level *level;
	ARRAY(struct face) faces;
	corner_pool face_corners;
	uint32_t *face_of;	       /* each triangle */
	ARRAY(struct patch3d) patches; /* in the order of their triangles, and so of their pieces */
	ARRAY(struct prop_vertex) vertices; /* likewise */
	ARRAY(uint32_t) indices;
};

/* In this order. */
bool plan_merge(struct plan *plan);
bool plan_cut(struct plan *plan);
bool plan_seal(struct plan *plan);
bool plan_gather_vertices(struct plan *plan);
bool plan_bake(struct plan *plan, int threads);
bool plan_make_props(struct plan *plan);

/* For plan_bake: evens out a value for each vertex among its neighbours. */
bool plan_smooth(const struct plan *plan, tl_vec3 *values);

/* For each point, the number of one that stands for all those near it. To be freed. */
uint32_t *weld_points(const tl_vec3 *points, size_t count, float within);

static inline int compare_numbers(uint64_t a, uint64_t b)
{
	return (a > b) - (a < b);
}
