/* A cluster on its way to the screen: eight vertices, and then eight triangles, at a time. */
#pragma once

#include "mesh/pipeline/lanes.h"

/* In place of x for a vertex that cannot be projected, and of y too if behind the near plane. */
#define UNPROJECTED (-(1 << 29))

ALWAYS_INLINE void skin(floats at[3], floats normal[3], const struct influence *influences,
			const tl_mat4 *joints)
{
	floats mixed[2][CHUNK], m[2 * CHUNK];
	for (int i = 0; i < CHUNK; i++) {
		for (int half = 0; half < 2; half++) {
			floats sum = { 0 };
			for (int k = 0; k < 4; k++)
				sum += floats_load(joints[influences[i].joints[k]].m[2 * half]) *
				       influences[i].weights[k];
			mixed[half][i] = sum;
		}
	}
	floats_transpose(m, mixed[0]);
	floats_transpose(m + CHUNK, mixed[1]);
	const floats was_at[3] = { at[0], at[1], at[2] };
	const floats was_normal[3] = { normal[0], normal[1], normal[2] };
	for (int k = 0; k < 3; k++) {
		const floats row[3] = { m[k], m[4 + k], m[8 + k] };
		at[k] = floats_dot(row, was_at) + m[12 + k];
		normal[k] = floats_dot(row, was_normal);
	}
}

static void transform_cluster(struct vertex_block *restrict to, const struct record *record,
			      const struct draw *draw, const struct cluster *cluster)
{
	const struct clusters *clusters = &draw->mesh->clusters;
	const struct placed_mesh *placed = &draw->placed;
	const float(*m)[4] = placed->to_camera.m;
	const tl_vec3 *n = placed->normals;
	const tl_vec3 normal_rows[3] = { { n[0].x, n[1].x, n[2].x },
					 { n[0].y, n[1].y, n[2].y },
					 { n[0].z, n[1].z, n[2].z } };
	for (int i = 0; i < cluster->vertex_count; i += CHUNK, to++) {
		uint32_t first = cluster->first_vertex + i;
		const struct vertex_block *from = &clusters->blocks[first / CHUNK];
		floats at[3], normal[3];
		for (int k = 0; k < 3; k++) {
			at[k] = floats_load(from->position[k]);
			normal[k] = floats_load(from->normal[k]);
		}
		if (placed->first_joint != NO_JOINTS)
			skin(at, normal, clusters->influences + first,
			     record->joints.items + placed->first_joint);
		for (int k = 0; k < 3; k++) {
			floats_store(to->position[k],
				     floats_dot_with(at, tl_xyz(m[0][k], m[1][k], m[2][k])) +
					     m[3][k]);
			floats_store(to->normal[k], floats_dot_with(normal, normal_rows[k]));
		}
		memcpy(to->uv, from->uv, sizeof to->uv);
	}
}

/* Returns the depths, or the least there is for a vertex that cannot be projected. */
ALWAYS_INLINE floats project_block(struct vertex *to, const struct vertex_block *from,
				   const struct projection *p)
{
	floats x = floats_load(from->position[0]), y = floats_load(from->position[1]);
	floats z = floats_load(from->position[2]);
	floats q = p->orthographic ? floats_splat(1) : 1 / z;
	floats across = PROJECT(p, x, x, y, q), down = PROJECT(p, y, x, y, q);
	const float middle = GUARD_MIDDLE * SUBPIXELS;
	const floats reach = floats_splat(GUARD_REACH * SUBPIXELS);
	ints ahead = floats_at_least(z, floats_splat(p->near));
	ints fits = ahead & floats_at_least(reach, floats_abs(across - middle)) &
		    floats_at_least(reach, floats_abs(down - middle));
	floats depth = floats_select(fits, p->orthographic ? -z : q, floats_splat(-INFINITY));
	ints snapped_x = floats_to_ints((floats)((ints)(across + 0.5f) & fits));
	ints snapped_y = floats_to_ints((floats)((ints)(down + 0.5f) & fits));
	const floats fields[CHUNK] = {
		(floats)(snapped_x | (~fits & UNPROJECTED)),
		(floats)(snapped_y | (~ahead & UNPROJECTED)),
		depth,
		floats_load(from->normal[0]),
		floats_load(from->normal[1]),
		floats_load(from->normal[2]),
		floats_load(from->uv[0]),
		floats_load(from->uv[1]),
	};
	floats vertices[CHUNK];
	floats_transpose(vertices, fields);
	for (int i = 0; i < CHUNK; i++)
		floats_store(&to[i], vertices[i]);
	return depth;
}

/*
 * Twice the area, positive if clockwise. Rounding keeps the order of the two products, so the sign
 * is never wrong, though a sliver's may come out 0.
 */
ALWAYS_INLINE floats areas_of(const struct corners c[3])
{
	return ints_to_floats(c[1].x - c[0].x) * ints_to_floats(c[2].y - c[0].y) -
	       ints_to_floats(c[2].x - c[0].x) * ints_to_floats(c[1].y - c[0].y);
}

struct culling {
	uint32_t *triangles, *spans;
	uint32_t count;
	struct boxes around; /* each lane's, of the triangles that it has kept */
};

ALWAYS_INLINE void keep_triangles(struct culling *kept, ints keep, ints triangles, struct boxes b)
{
	struct boxes *around = &kept->around;
	around->x0 = ints_min(around->x0, b.x0 | (~keep & INT32_MAX));
	around->y0 = ints_min(around->y0, b.y0 | (~keep & INT32_MAX));
	around->x1 = ints_max(around->x1, b.x1 & keep);
	around->y1 = ints_max(around->y1, b.y1 & keep);
	words spans = TILE_SPAN((words)b.x0, (words)b.y0, (words)b.x1, (words)b.y1);
	FOR_EACH_BIT (i, ints_signs(keep)) {
		kept->triangles[kept->count] = triangles[i];
		kept->spans[kept->count++] = spans[i];
	}
}

/* Returns a bit for each that must be clipped. Those past a cluster's last have no area. */
ALWAYS_INLINE unsigned cull_triangles(struct culling *kept, const uint32_t from[CHUNK],
				      const struct vertex *vertices, const struct draw *draw,
				      struct box clip)
{
	const struct corners c[3] = { gather_corners(vertices, from, 0),
				      gather_corners(vertices, from, 1),
				      gather_corners(vertices, from, 2) };
	ints triangles = (ints)floats_load(from), unprojected = ints_splat(UNPROJECTED);
	ints real = ~ints_equal(triangles, ints_splat(0));
	ints crosses = ints_equal(ints_min(c[0].x, ints_min(c[1].x, c[2].x)), unprojected);
	ints behind = ints_equal(ints_max(c[0].y, ints_max(c[1].y, c[2].y)), unprojected);

	floats area = areas_of(c);
	ints clockwise = ~floats_at_least(floats_splat(0), area);
	ints anticlockwise = ~floats_at_least(area, floats_splat(0));
	/* Where the products round to one float, their low bits tell them apart. */
	ints exact = (ints)((words)(c[1].x - c[0].x) * (words)(c[2].y - c[0].y) -
			    (words)(c[2].x - c[0].x) * (words)(c[1].y - c[0].y));
	anticlockwise |= ~clockwise & ~anticlockwise & exact >> 31;
	ints back = draw->placed.mirrored ? anticlockwise : ~anticlockwise;

	struct boxes boxes = boxes_around(c, clip);
	ints keep = real & ~crosses & boxes_have_pixels(boxes) >> 31;
	if (!draw->look.two_sided)
		keep &= ~back;
	ints turned = (triangles & 255) | (triangles >> 8 & 0xff00) | (triangles & 0xff00) << 8;
	triangles = ints_select(anticlockwise, turned, triangles) | (back & (int)TRIANGLE_BACK);
	keep_triangles(kept, keep, triangles, boxes);
	return ints_signs(real & crosses & ~behind);
}

static void project_cluster(struct geometry *geometry, const struct record *record, size_t index)
{
	struct cluster_job *job = &geometry->jobs.items[index];
	struct batch *batch = &geometry->batches.items[index];
	const struct cluster *cluster = job->cluster;
	const struct draw *draw = &record->draws.items[batch->draw];
	const struct clusters *clusters = &draw->mesh->clusters;
	const struct projection projection = record->projection;

	_Alignas(CACHE_LINE) struct vertex_block blocks[CLUSTER_VERTICES / CHUNK];
	struct vertex *vertices = geometry->vertices.items + batch->first_vertex;
	floats nearest = floats_splat(-INFINITY);
	transform_cluster(blocks, record, draw, cluster);
	for (int i = 0; i < cluster->vertex_count; i += CHUNK)
		nearest = floats_max(project_block(vertices + i, &blocks[i / CHUNK], &projection),
				     nearest);
	if (clusters->colors)
		memcpy(geometry->colors.items + batch->first_vertex,
		       clusters->colors + cluster->first_vertex,
		       cluster->vertex_count * sizeof *clusters->colors);

	struct culling kept = { .triangles = geometry->triangles.items + batch->first_triangle,
				.spans = geometry->spans.items + batch->first_triangle,
				.around = { .x0 = ints_splat(INT32_MAX),
					    .y0 = ints_splat(INT32_MAX) } };
	for (int i = 0; i < cluster->triangle_count; i += CHUNK)
		job->to_clip[i / CHUNK] =
			cull_triangles(&kept, clusters->triangles + cluster->first_triangle + i,
				       vertices, draw, record->box);

	struct box box = { INT32_MAX, INT32_MAX, 0, 0 };
	float most = -INFINITY;
	for (int i = 0; i < CHUNK; i++) {
		box = box_union(box, (struct box){ kept.around.x0[i], kept.around.y0[i],
						   kept.around.x1[i], kept.around.y1[i] });
		most = MAX(nearest[i], most);
	}
	batch->triangle_count = kept.count;
	batch->box = box;
	batch->nearest = most;
}
