/* The way of facets, billboards, and the triangles that reach past the near plane or the guard. */
#include <stdlib.h>

#include "mesh/pipeline/geometry.h"
#include "mesh/vectors.h"
#include "raster/pixel.h"

/* Each plane adds at most one corner to a convex polygon. One that is not is cut short. */
#define MAX_CORNERS (FACET_MAX_CORNERS + 16)

static float mix(float from, float to, double share)
{
	return (float)(from + ((double)to - from) * share);
}

static tl_vec3 mix_vec3(tl_vec3 from, tl_vec3 to, double share)
{
	return tl_xyz(mix(from.x, to.x, share), mix(from.y, to.y, share), mix(from.z, to.z, share));
}

static double depth_inside(const struct half_space *side, tl_vec3 at)
{
	return (double)side->normal.x * at.x + (double)side->normal.y * at.y +
	       (double)side->normal.z * at.z + side->offset;
}

/* Always from the inside out, so that two polygons cut the edge that they share at one point. */
static struct corner cut_edge(const struct corner *in, const struct corner *out,
			      const struct half_space *side)
{
	double inside = depth_inside(side, in->at);
	double share = inside / (inside - depth_inside(side, out->at));
	return (struct corner){
		mix_vec3(in->at, out->at, share),
		mix_vec3(in->normal, out->normal, share),
		{ mix(in->uv.x, out->uv.x, share), mix(in->uv.y, out->uv.y, share) },
		pixel_mix(in->color, out->color, (int)(share * 32767)),
	};
}

static int clip(struct corner *corners, int count, const struct half_space *side)
{
	uint64_t outside = 0;
	for (int i = 0; i < count; i++)
		outside |= (uint64_t)(depth_inside(side, corners[i].at) < 0) << i;
	if (!outside)
		return count;
	struct corner kept[MAX_CORNERS];
	int total = 0;
	for (int i = 0; i < count && total + 2 <= MAX_CORNERS; i++) {
		int next = i + 1 < count ? i + 1 : 0;
		bool is_out = outside >> i & 1, next_is_out = outside >> next & 1;
		if (!is_out)
			kept[total++] = corners[i];
		if (is_out != next_is_out)
			kept[total++] = cut_edge(&corners[is_out ? next : i],
						 &corners[is_out ? i : next], side);
	}
	memcpy(corners, kept, total * sizeof *kept);
	return total;
}

static int32_t snap(float subpixels)
{
	const float middle = GUARD_MIDDLE * SUBPIXELS;
	const float reach = (GUARD_REACH + 2 * GUARD_MARGIN) * SUBPIXELS;
	return (int32_t)(tl_clamp(subpixels, middle - reach, middle + reach) + 0.5f);
}

static struct vertex project(const struct projection *p, const struct corner *corner)
{
	tl_vec3 at = corner->at;
	float z = MAX(at.z, p->near), q = p->orthographic ? 1 : 1 / z;
	return (struct vertex){ snap(PROJECT(p, x, at.x, at.y, q)),
				snap(PROJECT(p, y, at.x, at.y, q)), p->orthographic ? -z : q,
				corner->normal, corner->uv };
}

/* Twice the area of the fan's nth triangle, from 1. It is positive if that is seen from behind. */
static int64_t area_in_fan(const struct vertex *v, int n)
{
	return (int64_t)(v[n].x - v->x) * (v[n + 1].y - v->y) -
	       (int64_t)(v[n + 1].x - v->x) * (v[n].y - v->y);
}

static void add_triangles(struct geometry *g, const struct record *record, struct batch *batch,
			  uint32_t corner_count)
{
	const struct vertex *vertices = g->vertices.items + batch->first_vertex;
	uint32_t *triangles = g->triangles.items + batch->first_triangle;
	bool two_sided = record->draws.items[batch->draw].look.two_sided;
	struct box around = { INT32_MAX, INT32_MAX, 0, 0 };
	int64_t largest = 0;
	for (uint32_t n = 1; n + 1 < corner_count; n++) {
		int64_t area = area_in_fan(vertices, (int)n);
		if (area == 0 || (area > 0 && !two_sided))
			continue;
		uint32_t triangle =
			area > 0 ? n << 8 | (n + 1) << 16 | TRIANGLE_BACK : (n + 1) << 8 | n << 16;
		struct box box = triangle_box(vertices, triangle, record->box);
		around = box_is_empty(box) ? around : box_union(around, box);
		triangles[batch->triangle_count] = triangle;
		if (llabs(area) > largest) {
			largest = llabs(area);
			triangles[batch->triangle_count] = triangles[0];
			triangles[0] = triangle;
		}
		batch->triangle_count++;
	}
	batch->box = around;
	/* A whole vector of them is read. */
	memset(triangles + batch->triangle_count, 0, CHUNK * sizeof *triangles);
}

static const char *add_fan(struct geometry *g, const struct record *record, uint32_t draw,
			   const struct corner *corners, int count)
{
	const char *failure = geometry_reserve(g, count, count + CHUNK);
	if (failure || !ARRAY_RESERVE(&g->batches, g->batches.count + 1))
		return failure ? failure : LIST_NO_MEMORY;
	struct batch batch = { .draw = draw,
			       .first_vertex = g->vertices.count,
			       .first_triangle = g->triangles.count,
			       .nearest = -INFINITY,
			       .flat = true };
	/* Values are reckoned from a triangle's first corner: least is lost from the furthest. */
	int apex = 0;
	for (int i = 1; i < count; i++)
		apex = corners[i].at.z > corners[apex].at.z ? i : apex;
	for (int i = 0; i < count; i++) {
		size_t place = batch.first_vertex + (i < apex ? i + count : i) - apex;
		g->vertices.items[place] = project(&record->projection, &corners[i]);
		g->colors.items[place] = corners[i].color;
		batch.nearest = MAX(batch.nearest, g->vertices.items[place].depth);
	}
	add_triangles(g, record, &batch, count);
	if (!box_is_empty(batch.box)) {
		g->vertices.count += count;
		g->triangles.count += divide_up((int)batch.triangle_count, CHUNK) * CHUNK;
		g->batches.items[g->batches.count++] = batch;
	}
	return NULL;
}

const char *geometry_add_polygon(struct geometry *geometry, const struct record *record,
				 uint32_t draw, const struct corner *corners, int count)
{
	struct corner kept[MAX_CORNERS];
	for (int i = 0; i < count; i++) {
		if (!vec3_is_finite(corners[i].at))
			return NULL;
		kept[i] = corners[i];
	}
	/* The far plane needs no cut: the depth buffer starts there. */
	for (int i = 0; i < 5; i++)
		count = clip(kept, count, &record->guard.sides[i]);
	return count >= 3 ? add_fan(geometry, record, draw, kept, count) : NULL;
}
