/*
 * A level, from what was added to what is drawn:
 *
 *   triangles   as they were added, for rays
 *   faces       flat neighbours with one material and mapping, merged while they stay convex
 *   surfaces    faces, cut to a bounded size and wherever a wall stands on them. Each has a light
 *               map: a rectangle of luxels, square to its texture
 *   props       all else (curved, tiny, translucent or unlit), as meshes lit at their vertices
 */
#pragma once

#include <tearless/level.h>

#include "mesh/light3d.h"
#include "mesh/lightmaps/cache.h"
#include "mesh/lightmaps/chart.h"
#include "mesh/lightmaps/occluders.h"
#include "mesh/lightmaps/shine.h"
#include "mesh/mesh.h"
#include "mesh/rays/placed.h"
#include "mesh/texture.h"

/* One mesh, where it was put. */
struct piece {
	tl_material material; /* its textures are the two below, once the level is baked */
	tl_texture texture, emissive_texture;
	int part, node, mesh;
	bool see_through; /* translucent, or a glow */
	tl_mesh *prop;	  /* or NULL */
};

#define NOWHERE UINT32_MAX
#define AT_SURFACE (UINT32_C(1) << 31)
#define AT_VERTEX (UINT32_C(1) << 30)

/* What goes with a triangle's corners. It has no padding, so it can be hashed. */
struct shading {
	uint32_t piece, triangle;
	tl_vec2 uvs[3];
	tl_vec3 normals[3];
	tl_color colors[3];
	/* Of its front and back: a fork, a surface or a prop's vertex (with AT_), or NOWHERE. */
	uint32_t lit_at[2];
};

/* A cut through a face. Each side is another fork, or a surface (with AT_SURFACE). */
struct fork {
	struct divide divide;
	uint32_t sides[2];
};

/* Part of a chart's lattice of luxels, or of every GLOW_STEP-th of them. */
struct lattice {
	int x, y, columns, rows;
	uint32_t first; /* in the level's `light` */
};

#define GLOW_STEP 4

struct surface {
	uint32_t chart;
	struct ring outline; /* in `corners`. It meets its neighbours corner to corner */
	struct ring inner;   /* in `inner_corners`: a little inside, and so clear of walls */
	tl_bounds3d bounds;
	tl_vec2 low, high; /* in luxels */
	struct lattice luxels;
	struct lattice glow; /* the light that it gives back */
};

/* LIGHT_ONE shows a surface's own colour. */
struct luxel {
	uint16_t red, green, blue;
};

#define LIGHT_ONE 256

/* The level's lengths, which follow from the size of a luxel and from how coarse floats are. */
struct scale {
	float luxel;
	float across;	/* more than all that is lit */
	float rounding; /* how far out a position may be */
	float weld;	/* corners nearer than this are one */
	float lift;	/* rays start this far above a surface */
	float inset;	/* and this far from a wall */
};

struct baked_light {
	struct light3d light;
	float radius;
};

struct tl_level {
	struct shared shared;
	enum {
		LEVEL_OPEN,
		LEVEL_BROKEN,
		LEVEL_BAKED
	} state;
	char *failure; /* why it is broken, or NULL */

	ARRAY(struct piece) pieces;
	int part_count;
	ARRAY(struct corners) triangles;
	ARRAY(struct shading) shadings; /* one a triangle */
	ARRAY(struct baked_light) lights;
	tl_vec3 ambient;

	struct scale scale;
	float occlusion, bounce;
	bool no_simd;		/* for tests: the bake is the same */
	struct triangles solid; /* all but glows */
	struct tracer tracer;	/* what casts shadows */
	struct patterns patterns;
	ARRAY(struct area_light) area_lights; /* one a light */

	ARRAY(struct chart) charts;
	ARRAY(struct fork) forks;
	ARRAY(struct surface) surfaces;
	struct bvh surface_tree;
	struct occluders occluders;
	corner_pool corners, inner_corners;

	/* All that the bake works out: the surfaces' lattices, then two for each prop's vertex. */
	struct luxel *light;
	uint32_t light_count, first_vertex_light;

	uint64_t id;
	bool moving_shadows;
	ARRAY(uint32_t) props;		  /* the pieces that have one */
	size_t cache_size, largest_bytes; /* of a lit texture */
	struct cache cache;
	ARRAY(struct showing *) showings; /* see draw.c */
	tl_level_info info;
};

/* False, with a message, if it is NULL, broken or baked. */
bool level_check_open(const tl_level *level);
/* Keeps the thread's message, for the bake to give. Returns false. */
bool level_break(tl_level *level);
void level_release_showings(tl_level *level);

static inline bool level_is_baked(const tl_level *level)
{
	return level && level->state == LEVEL_BAKED;
}

static inline const struct piece *level_piece_of(const tl_level *level, size_t triangle)
{
	return &level->pieces.items[level->shadings.items[triangle].piece];
}

static inline bool piece_casts_shadows(const struct piece *piece)
{
	return !piece->see_through && !piece->material.unlit;
}

static inline tl_vec2 shading_uv(const struct shading *shading, float toward_b, float toward_c)
{
	return uv_between(shading->uvs, toward_b, toward_c);
}

/* Whether a point of a triangle is cut out by its material's alpha_cutoff. */
bool level_has_hole(const tl_level *level, size_t triangle, float toward_b, float toward_c);

static inline tl_vec3 luxel_read(struct luxel luxel)
{
	return tl_vec3_scale(tl_xyz(luxel.red, luxel.green, luxel.blue), 1.0f / LIGHT_ONE);
}

static inline struct luxel luxel_of(tl_vec3 light)
{
	return (struct luxel){ (uint16_t)tl_clamp(light.x * LIGHT_ONE + 0.5f, 0, UINT16_MAX),
			       (uint16_t)tl_clamp(light.y * LIGHT_ONE + 0.5f, 0, UINT16_MAX),
			       (uint16_t)tl_clamp(light.z * LIGHT_ONE + 0.5f, 0, UINT16_MAX) };
}

/* In its own steps. */
static inline tl_vec2 lattice_point(const struct lattice *lattice, int index)
{
	int row = index / lattice->columns;
	return tl_xy((float)(lattice->x + index % lattice->columns), (float)(lattice->y + row));
}

static inline tl_bounds3d lattice_bounds(const struct lattice *lattice, const struct chart *chart,
					 float step)
{
	tl_bounds3d bounds = BOUNDS_EMPTY;
	for (int i = 0; i < 4; i++) {
		int x = lattice->x + (i & 1) * (lattice->columns - 1);
		int y = lattice->y + (i >> 1) * (lattice->rows - 1);
		bounds = bounds_with(bounds,
				     chart_point_at(chart, (float)x * step, (float)y * step));
	}
	return bounds;
}

/* Between the four around `at`, which is in the lattice's steps. Past an edge, it is the edge. */
static inline tl_vec3 lattice_blend(const struct lattice *lattice, const struct luxel *values,
				    tl_vec2 at)
{
	float x = tl_clamp(at.x - (float)lattice->x, 0, (float)lattice->columns - 1);
	float y = tl_clamp(at.y - (float)lattice->y, 0, (float)lattice->rows - 1);
	int column = MIN((int)x, lattice->columns - 2), row = MIN((int)y, lattice->rows - 2);
	const struct luxel *above = values + row * lattice->columns + column;
	const struct luxel *below = above + lattice->columns;
	x -= (float)column;
	return tl_vec3_lerp(tl_vec3_lerp(luxel_read(above[0]), luxel_read(above[1]), x),
			    tl_vec3_lerp(luxel_read(below[0]), luxel_read(below[1]), x),
			    y - (float)row);
}

/* Of a prop's vertex: what falls on it, and then what it gives back. */
static inline struct luxel *level_vertex_light(const tl_level *level, size_t vertex)
{
	return level->light + level->first_vertex_light + 2 * vertex;
}
