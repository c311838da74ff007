/*
 * Coverage, gradients and light. Included after a chunk_*.h, once for each instruction set.
 *
 * This is float arithmetic over eight lanes, which the compiler turns into vectors. It is the same
 * everywhere because IEEE 754 fixes each operation, and nothing is fused or reordered.
 */
#pragma once

#include <math.h>

#include "raster/kernels.h"

/* Each is one instruction there. They agree unless `b` is NaN, which it never is. */
#ifdef __aarch64__
#define smaller fminf
#define larger fmaxf
#else
ALWAYS_INLINE float smaller(float a, float b)
{
	return a < b ? a : b;
}

ALWAYS_INLINE float larger(float a, float b)
{
	return a > b ? a : b;
}
#endif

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
			chunk_store_coverage(to->coverage + mask_index(column * CHUNK, y),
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

ALWAYS_INLINE float saturate(float value)
{
	return smaller(larger(value, 0), 1);
}

ALWAYS_INLINE chunk ramp_chunk(const struct ramp *ramp, int x, int y)
{
	float t[CHUNK], down = ramp->y + (float)y * ramp->per_y;
	FOR_EACH_LANE (i)
		t[i] = ramp->x + (float)(x + i) * ramp->per_x;
	if (ramp->radial) {
		FOR_EACH_LANE (i)
			t[i] = sqrtf(t[i] * t[i] + down * down);
	} else {
		FOR_EACH_LANE (i)
			t[i] += down;
	}

	chunk pixels = chunk_splat(ramp->first);
	for (const struct ramp_step *step = ramp->steps; step < ramp->steps + ramp->step_count;
	     step++) {
		int16_t weight[CHUNK];
		FOR_EACH_LANE (i)
			weight[i] = (int16_t)(int32_t)(saturate((t[i] - step->start) * step->rate) *
						       32767);
		pixels = chunk_mix(pixels, chunk_splat(step->pixel), weight);
	}
	return pixels;
}

static void shade_ramp(struct plane to, const struct stencil *where, const struct ramp *ramp)
{
	const struct ramp local = *ramp;
	FOR_EACH_COLUMN (column, where)
		FOR_EACH_ROW (y, where->rows[column])
			chunk_store(to.pixels + y * to.stride + column * CHUNK,
				    ramp_chunk(&local, column * CHUNK, (int)y));
}

/* From 0 to 1 across the ray, clockwise. The edge is a pixel wide at the wall, and widens. */
ALWAYS_INLINE float clockwise_of(struct ray ray, float softness, float x, float y)
{
	float width = 1 + softness * larger(ray.x * x + ray.y * y - ray.to_wall, 0);
	return saturate(0.5f + (ray.x * y - ray.y * x) / width);
}

/* Two walls that share an end cast shadows that add up to 1 along its ray: no light leaks. */
static void cover_wedge(struct tile_mask *to, const struct stencil *where, const struct beam *beam,
			const struct wedge *wedge)
{
	const struct wedge w = *wedge;
	const struct beam b = *beam;
	FOR_EACH_COLUMN (column, where) {
		FOR_EACH_ROW (row, where->rows[column]) {
			uint8_t *shadow = to->coverage + mask_index(column * CHUNK, row);
			int32_t levels[CHUNK];
			chunk_store(levels, chunk_load_coverage(shadow));
			FOR_EACH_LANE (i) {
				float x = b.x + (float)(column * CHUNK + i),
				      y = b.y + (float)(int)row;
				float behind = w.normal.x * x + w.normal.y * y - w.normal.to_wall;
				float between = clockwise_of(w.first, w.softness, x, y) -
						clockwise_of(w.second, w.softness, x, y);
				float dark = saturate(behind + 0.5f) * larger(between, 0);
				levels[i] =
					MIN((levels[i] & 255) + (int32_t)(dark * 255 + 0.5f), 255);
			}
			chunk_store_coverage(shadow, chunk_load(levels));
		}
	}
}

ALWAYS_INLINE void cover_beam_as(struct tile_mask *to, const struct stencil *where,
				 const struct beam b, bool spot)
{
	FOR_EACH_COLUMN (column, where) {
		FOR_EACH_ROW (row, where->rows[column]) {
			uint8_t *mask = to->coverage + mask_index(column * CHUNK, row);
			int32_t levels[CHUNK];
			chunk_store(levels, chunk_load_coverage(mask));
			FOR_EACH_LANE (i) {
				float x = (b.x + (float)(column * CHUNK + i)) * b.per_radius;
				float y = (b.y + (float)(int)row) * b.per_radius;
				float square = x * x + y * y, near = larger(1 - square, 0);
				float light = near * near;
				if (spot) {
					float cosine = (x * b.toward_x + y * b.toward_y) /
						       sqrtf(square + 1e-12f);
					light *= saturate((cosine - b.edge_cosine) * b.edge_rate);
				}
				levels[i] = (int32_t)(light * (float)(~levels[i] & 255) + 0.5f);
			}
			chunk_store_coverage(mask, chunk_load(levels));
		}
	}
}

static void cover_beam(struct tile_mask *to, const struct stencil *where, const struct beam *beam)
{
	if (beam->edge_rate > 0)
		cover_beam_as(to, where, *beam, true);
	else
		cover_beam_as(to, where, *beam, false);
}

/* A patch that does not start on a chunk is shifted across three. */
ALWAYS_INLINE void add_patch(uint8_t *to, const struct patch *patch, uint64_t bits)
{
	enum {
		WORDS = sizeof(chunk) / sizeof(uint64_t)
	};
	for (int y = 0; y < PATCH; y += WORDS) {
		chunk left = chunk_load(&patch->rows[0][y]), right = chunk_load(&patch->rows[1][y]);
		const chunk none = chunk_splat(0);
		const chunk parts[] = { chunk_slide(none, left, bits),
					chunk_slide(left, right, bits),
					chunk_slide(right, none, bits) };
		for (int i = 0; i < 3; i++) {
			uint8_t *at = to + (i * MASK_ROWS + y) * CHUNK;
			chunk_store(at, chunk_add(chunk_load(at), parts[i]));
		}
	}
}

static void cover_patches(struct tile_mask *to, const struct placed_patch *patches, int count,
			  int x, int y, struct box box)
{
	mask_clear(to, box);
	for (const struct placed_patch *placed = patches; placed < patches + count; placed++) {
		int left = placed->x - x, top = placed->y - y, past = left & (CHUNK - 1);
		if (left > -PATCH && left < TILE && top > -PATCH && top < TILE)
			add_patch(to->coverage + mask_index(left - past, top), placed->patch,
				  past * 8);
	}
}
