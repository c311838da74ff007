/*
 * Coverage, gradients and light. Included after a chunk_*.h, once for each instruction set.
 * The floats are the same everywhere: IEEE 754 fixes each operation, and none is fused or
 * reordered.
 */
#pragma once

#include "raster/kernels.h"

ALWAYS_INLINE floats all(float value)
{
	return (floats){ value, value, value, value, value, value, value, value };
}

/* The x of each pixel of a column. */
ALWAYS_INLINE floats lanes_of(int column)
{
	return (floats){ 0, 1, 2, 3, 4, 5, 6, 7 } + (float)(column * CHUNK);
}

ALWAYS_INLINE floats positive(floats value)
{
	return floats_max(value, all(0));
}

ALWAYS_INLINE floats saturate(floats value)
{
	return floats_min(positive(value), all(1));
}

ALWAYS_INLINE floats load_levels(const struct tile_mask *mask, int column, ptrdiff_t y)
{
	return chunk_to_floats(chunk_load_coverage(mask->coverage + mask_index(column * CHUNK, y)));
}

/* From 0 to 255. */
ALWAYS_INLINE void store_levels(struct tile_mask *mask, int column, ptrdiff_t y, floats levels)
{
	chunk_store_coverage(mask->coverage + mask_index(column * CHUNK, y),
			     chunk_from_floats(levels + 0.5f));
}

ALWAYS_INLINE floats slab_depth(const struct slab *slab, floats x, float y)
{
	floats moved = slab->per_x * x + slab->per_y * y;
	return floats_min(slab->from_start + moved, slab->from_end - moved);
}

/* A slab thinner than a pixel covers no more of it than its thickness. */
ALWAYS_INLINE floats slab_coverage(const struct slab *slab, floats depth, float inset)
{
	return floats_min(positive(depth - inset + 0.5f),
			  saturate(all(slab->thickness - 2 * inset)));
}

/* Of the box with its edges moved in by `inset`, at pixels whose depth in each slab is given. */
ALWAYS_INLINE floats box_coverage(const struct rounded_box *box, floats along, floats across,
				  float inset, bool rounded)
{
	floats square = slab_coverage(&box->along, along, inset) *
			slab_coverage(&box->across, across, inset);
	if (!rounded)
		return square;
	float radius = MAX(box->radius, inset);
	floats x = positive(radius - along), y = positive(radius - across);
	floats depth = MAX(radius - inset, 0.5f) - floats_sqrt(x * x + y * y);
	return floats_min(positive(depth + 0.5f), square);
}

ALWAYS_INLINE void cover_box_as(struct tile_mask *to, const struct stencil *where,
				const struct rounded_box box, bool aliased, bool rounded,
				bool outlined)
{
	FOR_EACH_COLUMN (column, where) {
		FOR_EACH_ROW (y, where->rows[column]) {
			floats along = slab_depth(&box.along, lanes_of(column), (float)(int)y);
			floats across = slab_depth(&box.across, lanes_of(column), (float)(int)y);
			floats covered = box_coverage(&box, along, across, 0, rounded);
			if (outlined)
				covered = positive(covered - box_coverage(&box, along, across,
									  box.outline, true));
			/* A slope so steep that it is a step. */
			if (aliased)
				covered = saturate(floats_min(along, across) * 1e18f + 1);
			store_levels(to, column, y, covered * 255);
		}
	}
}

static void cover_box(struct tile_mask *to, const struct stencil *where,
		      const struct rounded_box *box)
{
	if (box->aliased)
		cover_box_as(to, where, *box, true, false, false);
	else if (box->outline > 0)
		cover_box_as(to, where, *box, false, true, true);
	else if (box->radius > 0)
		cover_box_as(to, where, *box, false, true, false);
	else
		cover_box_as(to, where, *box, false, false, false);
}

static void shade_ramp(struct plane to, const struct stencil *where, const struct ramp *ramp)
{
	const struct ramp r = *ramp;
	FOR_EACH_COLUMN (column, where) {
		const floats across = r.x + lanes_of(column) * r.per_x;
		FOR_EACH_ROW (y, where->rows[column]) {
			float down = r.y + (float)(int)y * r.per_y;
			floats t = r.radial ? floats_sqrt(across * across + down * down)
					    : across + down;
			chunk pixels = chunk_splat(r.first);
			for (const struct ramp_step *step = r.steps; step < r.steps + r.step_count;
			     step++) {
				floats weight = saturate((t - step->start) * step->rate) * 32767;
				pixels = chunk_mix_lanes(pixels, chunk_splat(step->pixel),
							 chunk_from_floats(weight));
			}
			chunk_store(to.pixels + y * to.stride + column * CHUNK, pixels);
		}
	}
}

/* From 0 to 1 across the ray, clockwise. The edge is a pixel wide at the wall, and widens. */
ALWAYS_INLINE floats clockwise_of(struct ray ray, float softness, floats x, float y)
{
	floats width = 1 + softness * positive(ray.x * x + (ray.y * y - ray.to_wall));
	return saturate(0.5f + (ray.x * y - ray.y * x) / width);
}

/* Two walls that share an end cast shadows that add up to 1 along its ray: no light leaks. */
static void cover_wedge(struct tile_mask *to, const struct stencil *where, const struct beam *beam,
			const struct wedge *wedge)
{
	const struct wedge w = *wedge;
	const struct beam b = *beam;
	FOR_EACH_COLUMN (column, where) {
		const floats x = b.x + lanes_of(column);
		FOR_EACH_ROW (row, where->rows[column]) {
			float y = b.y + (float)(int)row;
			floats behind = w.normal.x * x + (w.normal.y * y - w.normal.to_wall);
			floats between = clockwise_of(w.first, w.softness, x, y) -
					 clockwise_of(w.second, w.softness, x, y);
			floats dark = saturate(behind + 0.5f) * positive(between) * 255;
			store_levels(to, column, row,
				     floats_min(load_levels(to, column, row) + dark, all(255)));
		}
	}
}

static void cover_beam(struct tile_mask *to, const struct stencil *where, const struct beam *beam)
{
	const struct beam b = *beam;
	FOR_EACH_COLUMN (column, where) {
		const floats x = (b.x + lanes_of(column)) * b.per_radius;
		FOR_EACH_ROW (row, where->rows[column]) {
			float y = (b.y + (float)(int)row) * b.per_radius;
			floats square = x * x + y * y, near = positive(1 - square),
			       light = near * near;
			if (b.edge_rate > 0) {
				floats cosine = (x * b.toward_x + y * b.toward_y) /
						floats_sqrt(square + 1e-12f);
				light *= saturate((cosine - b.edge_cosine) * b.edge_rate);
			}
			store_levels(to, column, row, light * (255 - load_levels(to, column, row)));
		}
	}
}
