/* A pass's triangles in the target's pixels, and which of them each tile must look at. */
#pragma once

#include "mesh/pipeline/record.h"
#include "mesh/sort.h"
#include "render/list.h"

#define GEOMETRY_MAX_VERTICES (1 << 25)
#define GEOMETRY_MAX_ENTRIES (1 << 26)

/* One vector. */
struct vertex {
	int32_t x, y; /* in subpixels */
	float depth;
	tl_vec3 normal;
	tl_vec2 uv;
};

/* A triangle is three bytes, its vertices clockwise, and this bit if it is seen from behind. */
#define TRIANGLE_BACK (UINT32_C(1) << 24)

/*
 * The tiles that a triangle's box meets, a byte a side. Adding tile_probe, byte by byte and
 * stopping at 255, gives all ones only for those tiles.
 */
#define TILE_SPAN(x0, y0, x1, y1) \
	((255 - (x0) / TILE) | (255 - (y0) / TILE) << 8 | ((x1)-1) / TILE << 16 | \
	 ((y1)-1) / TILE << 24)

static inline uint32_t tile_probe(uint32_t column, uint32_t row)
{
	return column | row << 8 | (255 - column) << 16 | (255 - row) << 24;
}

/* The first pixel whose centre is at or past `low`, and the first whose centre is past `high`. */
#define FIRST_PIXEL(low) (((low) + SUBPIXELS / 2 - 1) >> SUBPIXEL_BITS)
#define END_PIXEL(high) (((high) + SUBPIXELS / 2) >> SUBPIXEL_BITS)

/* What is left of a cluster or a polygon; or one translucent triangle. */
struct batch {
	uint32_t draw;
	uint32_t first_vertex, first_triangle, triangle_count;
	float nearest; /* depth */
	bool flat;     /* a polygon: its first and largest triangle gives the planes of all */
	struct box box;
};

/* A cluster that may show. Its batch has the same index. */
struct cluster_job {
	const struct cluster *cluster;
	uint8_t to_clip[CLUSTER_TRIANGLES / CHUNK]; /* a bit for each triangle */
};

struct geometry {
	uint64_t hash; /* of the record that it was made from, or 0 */
	ARRAY(struct cluster_job) jobs;
	ARRAY(struct batch) batches;
	ARRAY(struct vertex) vertices;
	ARRAY(uint32_t) colors; /* beside the vertices, for those that have one */
	ARRAY(uint32_t) triangles;
	ARRAY(uint32_t) spans; /* beside the triangles of clusters */

	struct box tiles;	   /* those that the pass's box meets */
	ARRAY(struct keyed) order; /* of the batches; then as much again, to sort them in */
	ARRAY(uint32_t) starts;	   /* of each tile's entries, and one more for their end */
	ARRAY(uint32_t) entries;   /* batches */
};

struct kernels3d;

/* These return NULL, or why they failed. */
const char *geometry_build(struct geometry *geometry, const struct record *record,
			   const struct kernels3d *kernels, struct workers *workers);
/* Room for that many more, and for a vector to be read past the last. */
const char *geometry_reserve(struct geometry *geometry, size_t vertices, size_t triangles);
/* Clips a convex polygon of a draw, and adds what is left as a batch. */
const char *geometry_add_polygon(struct geometry *geometry, const struct record *record,
				 uint32_t draw, const struct corner *corners, int count);
const char *geometry_sort_into_tiles(struct geometry *geometry, const struct record *record);
void geometry_finish(struct geometry *geometry);

struct entries {
	const uint32_t *first, *end;
};

/* Solid batches from front to back, then cut-outs, then translucent ones from back to front. */
static inline struct entries geometry_entries(const struct geometry *geometry, int x, int y)
{
	struct box tiles = geometry->tiles;
	const uint32_t *start = geometry->starts.items + (y / TILE - tiles.y0) * box_width(tiles) +
				(x / TILE - tiles.x0);
	return (struct entries){ geometry->entries.items + start[0],
				 geometry->entries.items + start[1] };
}

static inline int triangle_corner(uint32_t triangle, int corner)
{
	return (int)(triangle >> 8 * corner & 255);
}

/* The pixels within `clip` whose centres are in a box around the triangle. */
static inline struct box triangle_box(const struct vertex *vertices, uint32_t triangle,
				      struct box clip)
{
	const struct vertex *a = &vertices[triangle_corner(triangle, 0)];
	const struct vertex *b = &vertices[triangle_corner(triangle, 1)];
	const struct vertex *c = &vertices[triangle_corner(triangle, 2)];
	return box_intersect(clip, (struct box){ FIRST_PIXEL(MIN(a->x, MIN(b->x, c->x))),
						 FIRST_PIXEL(MIN(a->y, MIN(b->y, c->y))),
						 END_PIXEL(MAX(a->x, MAX(b->x, c->x))),
						 END_PIXEL(MAX(a->y, MAX(b->y, c->y))) });
}
