/* Working out ink and coverage. Included after a chunk_*.h, once for each instruction set. */
#pragma once

#include <math.h>

#include "raster/kernels.h"

ALWAYS_INLINE void sample(struct tile *to, const struct stencil *where, const struct sampler *from,
			  bool bilinear)
{
	const struct sampler s = *from;
	const int32_t most_u = (s.width - 1) << 16, most_v = (s.height - 1) << 16;
	FOR_EACH_COLUMN (column, where) {
		uint32_t x = column * CHUNK;
		uint32_t top_u = s.u + x * s.u_per_x, top_v = s.v + x * s.v_per_x;
		FOR_EACH_ROW (y, where->rows[column]) {
			chunk u = chunk_coordinate(top_u + y * s.u_per_y, s.u_per_x, most_u);
			chunk v = chunk_coordinate(top_v + y * s.v_per_y, s.v_per_x, most_v);
			chunk_store(to->pixels + y * TILE + x,
				    bilinear ? chunk_bilinear(s.pixels, s.stride, u, v)
					     : chunk_nearest(s.pixels, s.stride, u, v));
		}
	}
}

static void sample_nearest(struct tile *to, const struct stencil *where, const struct sampler *from)
{
	sample(to, where, from, false);
}

static void sample_bilinear(struct tile *to, const struct stencil *where,
			    const struct sampler *from)
{
	sample(to, where, from, true);
}

/*
 * The rest is float arithmetic over eight lanes, which the compiler turns into vectors. It is the
 * same everywhere because IEEE 754 fixes each operation and nothing is fused or reordered.
 */
#define FOR_EACH_LANE(i) _Pragma("omp simd") for (int i = 0; i < CHUNK; i++) /* NOLINT */

ALWAYS_INLINE float smaller(float a, float b)
{
	return a < b ? a : b;
}

ALWAYS_INLINE float larger(float a, float b)
{
	return a > b ? a : b;
}

ALWAYS_INLINE float slab_depth(const struct slab *slab, float x, float y)
{
	float moved = slab->per_x * x + slab->per_y * y;
	return smaller(slab->from_start + moved, slab->from_end - moved);
}

/* Of the box with its edges moved in by `inset`, at a pixel whose depth in each slab is given. */
ALWAYS_INLINE float box_coverage(const struct rounded_box *box, float along, float across,
				 float inset, bool rounded)
{
	/* A slab thinner than a pixel covers no more of it than its thickness. */
	float most_along = smaller(larger(box->along.thickness - 2 * inset, 0), 1);
	float most_across = smaller(larger(box->across.thickness - 2 * inset, 0), 1);
	float square = smaller(larger(along - inset + 0.5f, 0), most_along) *
		       smaller(larger(across - inset + 0.5f, 0), most_across);
	if (!rounded)
		return square;
	float radius = larger(box->radius, inset);
	float x = larger(radius - along, 0), y = larger(radius - across, 0);
	float depth = larger(radius - inset, 0.5f) - sqrtf(x * x + y * y);
	return smaller(larger(depth + 0.5f, 0), square);
}

ALWAYS_INLINE void cover_box_as(struct tile_mask *to, const struct stencil *where,
				const struct rounded_box *shape, bool aliased, bool rounded,
				bool outlined)
{
	const struct rounded_box box = *shape;
	FOR_EACH_COLUMN (column, where) {
		FOR_EACH_ROW (y, where->rows[column]) {
			int32_t levels[CHUNK];
			FOR_EACH_LANE (i) {
				float x = (float)(column * CHUNK + i);
				float along = slab_depth(&box.along, x, (float)(int)y);
				float across = slab_depth(&box.across, x, (float)(int)y);
				float covered = box_coverage(&box, along, across, 0, rounded);
				if (outlined)
					covered -= box_coverage(&box, along, across, box.outline,
								rounded);
				if (aliased)
					covered = smaller(along, across) >= 0 ? 1.0f : 0.0f;
				levels[i] = (int32_t)(larger(covered, 0) * 255 + 0.5f);
			}
			chunk_store_coverage(to->coverage + y * TILE + column * CHUNK,
					     chunk_load(levels));
		}
	}
}

static void cover_box(struct tile_mask *to, const struct stencil *where,
		      const struct rounded_box *box)
{
	if (box->aliased)
		cover_box_as(to, where, box, true, false, false);
	else if (box->outline > 0)
		cover_box_as(to, where, box, false, true, true);
	else if (box->radius > 0)
		cover_box_as(to, where, box, false, true, false);
	else
		cover_box_as(to, where, box, false, false, false);
}
