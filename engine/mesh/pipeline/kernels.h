/*
 * The loops over vertices and pixels. They are written once (loops_*.h), over the operations of
 * raster/chunk_*.h and lanes_*.h, and each set gives the same bits as the C reference.
 */
#pragma once

#include "mesh/pipeline/geometry.h"
#include "raster/kernels.h"

/* A block is 4 x 2 pixels: one vector, and a closer fit to a small triangle than 8 x 1. */
#define BLOCK_WIDTH 4
#define BLOCK_HEIGHT 2
#define BLOCK_COLUMNS (TILE / BLOCK_WIDTH)
#define BLOCK_ROWS (TILE / BLOCK_HEIGHT)

typedef int32_t ints __attribute__((vector_size(sizeof(floats))));

/* The lanes of a plane. From the normal on, they are where a vertex has them, and are times q. */
enum {
	PLANE_Q,	 /* 1 / z, or 1 with no perspective */
	PLANE_FOOTPRINT, /* times z^4, it is the square of how many texels a pixel spans */
	PLANE_DEPTH,	 /* of use only with no perspective */
	PLANE_NORMAL,
	PLANE_U = PLANE_NORMAL + 3,
	PLANE_V,
};

/* Eight values that change evenly across a triangle, from the tile's first pixel. */
struct planes {
	floats at_origin, per_x, per_y;
};

enum {
	RUN_BY_PIXEL = -1, /* `owners` says whose planes each pixel has */
	RUN_BY_BLOCK = -2, /* the fragments' `triangles` do */
};

/* Triangles of one draw shaded together: a large one, a polygon, or many small ones. */
struct run {
	const struct draw *draw;
	int only;		      /* the planes that all its pixels have, or one of the above */
	uint32_t rows;		      /* a bit for each that may show it */
	uint16_t columns[BLOCK_ROWS]; /* the same, for each block of those rows */
};

/* When more than this have shown in a tile, they are shaded to make room. */
#define TILE_TRIANGLES 1024

/* The blocks that are being shaded. Each stage goes through them all, so its loop stays simple. */
#define FRAGMENTS (2 * BLOCK_COLUMNS)

struct fragments {
	int count;
	int blocks[FRAGMENTS]; /* row * BLOCK_COLUMNS + column */
	int triangles[FRAGMENTS];
	ints masks[FRAGMENTS];
	floats values[FRAGMENTS][CHUNK]; /* the lanes of the planes, a vector each */
	floats w[FRAGMENTS];		 /* 1 / q */
	ints u[FRAGMENTS], v[FRAGMENTS]; /* 16.16 texels */
	ints pixels[FRAGMENTS], glows[FRAGMENTS];
	floats colors[FRAGMENTS][CHUNK]; /* red, green, blue and alpha, times q */
	floats at[FRAGMENTS][3], to_eye[FRAGMENTS][3];
	floats to_light[FRAGMENTS][3], gleam[FRAGMENTS];
	floats diffuse[FRAGMENTS][3], specular[FRAGMENTS][3];
};

/* One thread's working memory. */
struct tile3d {
	_Alignas(CACHE_LINE) floats depths[BLOCK_ROWS * BLOCK_COLUMNS];
	/* What each pixel shows: its run from 1, times 65536, plus its triangle. 0 for nothing. */
	ints owners[BLOCK_ROWS * BLOCK_COLUMNS];
	struct planes planes[TILE_TRIANGLES], color_planes[TILE_TRIANGLES];
	struct fragments fragments;

	const struct record *record;
	const struct geometry *geometry;
	struct plane target;
	uint64_t lights;
	int x, y, worker;

	int triangle_count, run_count;
	int small_run; /* the last run of small triangles, from 1; or 0 */
	struct run runs[TILE_TRIANGLES + 2];
};

struct kernels3d {
	/* A cluster's vertices, skinned and in the camera's space. */
	void (*transform)(struct vertex_block *to, const struct record *record,
			  const struct draw *draw, const struct cluster *cluster);
	/* Fills in a job's batch with the triangles that may show, but for those to clip. */
	void (*project)(struct geometry *geometry, const struct record *record, size_t job);
	void (*paint)(struct tile3d *tile, const struct stencil *where);
};

extern const struct kernels3d kernels3d_c, kernels3d_avx2, kernels3d_neon;
