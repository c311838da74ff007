/*
 * Each cluster that may show is given its own place in the arrays first, so the workers can project
 * them in any order with the same result. The few triangles that need clipping are done after.
 */
#include "mesh/pipeline/geometry.h"

#include <stdlib.h>

#include "mesh/pipeline/kernels.h"

#define CLUSTERS_A_TASK 8

struct projecting {
	struct geometry *geometry;
	const struct record *record;
	const struct kernels3d *kernels;
};

static const char *check_counts(size_t vertices, size_t triangles)
{
	return vertices > GEOMETRY_MAX_VERTICES || triangles > 2 * GEOMETRY_MAX_VERTICES
		       ? "a pass of 3D has more than about 30 million vertices, or 60 million "
			 "triangles, in view"
		       : NULL;
}

const char *geometry_reserve(struct geometry *g, size_t vertices, size_t triangles)
{
	vertices += g->vertices.count;
	triangles += g->triangles.count + CHUNK;
	const char *failure = check_counts(vertices, triangles);
	if (failure)
		return failure;
	return ARRAY_RESERVE(&g->vertices, vertices) && ARRAY_RESERVE(&g->colors, vertices) &&
			       ARRAY_RESERVE(&g->triangles, triangles) &&
			       ARRAY_RESERVE(&g->spans, triangles)
		       ? NULL
		       : LIST_NO_MEMORY;
}

static bool faces_away(const struct cluster *cluster, const struct placed_mesh *placed,
		       bool orthographic)
{
	if (orthographic)
		return tl_vec3_dot(placed->eye, cluster->axis) > cluster->sine;
	tl_vec3 sight = tl_vec3_sub(cluster->bounds.centre, placed->eye);
	return tl_vec3_dot(sight, cluster->axis) >
	       cluster->sine * sqrtf(tl_vec3_dot(sight, sight)) + cluster->bounds.radius;
}

static bool may_show(const struct cluster *cluster, const struct placed_mesh *placed,
		     const struct record *record)
{
	if (placed->first_joint != NO_JOINTS)
		return true;
	if (placed->culls_clusters && faces_away(cluster, placed, record->projection.orthographic))
		return false;
	struct sphere bounds = { tl_mat4_point(placed->to_camera, cluster->bounds.centre),
				 cluster->bounds.radius * placed->stretch };
	return frustum_meets(&record->frustum, bounds);
}

static const char *add_jobs(struct geometry *g, const struct record *record, uint32_t index)
{
	const struct draw *draw = &record->draws.items[index];
	const struct clusters *clusters = &draw->mesh->clusters;
	size_t most = g->jobs.count + clusters->count;
	if (!ARRAY_RESERVE(&g->jobs, most) || !ARRAY_RESERVE(&g->batches, most))
		return LIST_NO_MEMORY;
	for (int i = 0; i < clusters->count; i++) {
		const struct cluster *cluster = &clusters->items[i];
		if (!may_show(cluster, &draw->placed, record))
			continue;
		g->jobs.items[g->jobs.count++] = (struct cluster_job){ .cluster = cluster };
		g->batches.items[g->batches.count++] =
			(struct batch){ .draw = index,
					.first_vertex = g->vertices.count,
					.first_triangle = g->triangles.count };
		g->vertices.count += divide_up(cluster->vertex_count, CHUNK) * CHUNK;
		g->triangles.count += cluster->triangle_count;
	}
	return check_counts(g->vertices.count, g->triangles.count);
}

static void project_some(void *data, int worker, int task)
{
	const struct projecting *p = data;
	size_t first = (size_t)task * CLUSTERS_A_TASK;
	for (size_t i = first; i < MIN(first + CLUSTERS_A_TASK, p->geometry->jobs.count); i++)
		p->kernels->project(p->geometry, p->record, i);
}

static struct corner corner_at(const struct vertex_block *blocks, const uint32_t *colors,
			       int vertex)
{
	const struct vertex_block *b = &blocks[vertex / CHUNK];
	int i = vertex % CHUNK;
	return (struct corner){ { b->position[0][i], b->position[1][i], b->position[2][i] },
				{ b->normal[0][i], b->normal[1][i], b->normal[2][i] },
				{ b->uv[0][i], b->uv[1][i] },
				colors ? colors[vertex] : 0 };
}

static const char *clip_cluster(const struct projecting *p, size_t index)
{
	const struct cluster_job *job = &p->geometry->jobs.items[index];
	if (!memcmp(job->to_clip, &(struct cluster_job){ 0 }.to_clip, sizeof job->to_clip))
		return NULL;
	uint32_t draw_index = p->geometry->batches.items[index].draw;
	const struct draw *draw = &p->record->draws.items[draw_index];
	const struct clusters *from = &draw->mesh->clusters;
	const uint32_t *colors = from->colors ? from->colors + job->cluster->first_vertex : NULL;
	struct vertex_block blocks[CLUSTER_VERTICES / CHUNK];
	p->kernels->transform(blocks, p->record, draw, job->cluster);

	const char *failure = NULL;
	for (int i = 0; i < job->cluster->triangle_count && !failure; i++) {
		if (!(job->to_clip[i / CHUNK] >> i % CHUNK & 1))
			continue;
		uint32_t triangle = from->triangles[job->cluster->first_triangle + i];
		struct corner corners[3];
		for (int k = 0; k < 3; k++)
			corners[draw->placed.mirrored ? 2 - k : k] =
				corner_at(blocks, colors, triangle_corner(triangle, k));
		failure = geometry_add_polygon(p->geometry, p->record, draw_index, corners, 3);
	}
	return failure;
}

const char *geometry_build(struct geometry *g, const struct record *record,
			   const struct kernels3d *kernels, struct workers *workers)
{
	const struct draw *draws = record->draws.items;
	const char *failure = NULL;
	g->jobs.count = g->batches.count = g->vertices.count = g->triangles.count = 0;
	for (uint32_t i = 0; i < record->draws.count && !failure; i++)
		if (draws[i].mesh)
			failure = add_jobs(g, record, i);
	/* Only now, so that a pass which is past the limit takes no memory for its vertices. */
	failure = failure ? failure : geometry_reserve(g, 0, 0);
	if (failure)
		return failure;

	struct projecting projecting = { g, record, kernels };
	workers_run(workers, project_some, &projecting,
		    divide_up((int)g->jobs.count, CLUSTERS_A_TASK), 8);
	for (size_t i = 0; i < g->jobs.count && !failure; i++)
		failure = clip_cluster(&projecting, i);
	for (uint32_t i = 0; i < record->draws.count && !failure; i++)
		if (!draws[i].mesh)
			failure = geometry_add_polygon(
				g, record, i, record->corners.items + draws[i].polygon.first_corner,
				(int)draws[i].polygon.corner_count);
	return failure ? failure : geometry_sort_into_tiles(g, record);
}

void geometry_finish(struct geometry *geometry)
{
	free(geometry->jobs.items);
	free(geometry->batches.items);
	free(geometry->vertices.items);
	free(geometry->colors.items);
	free(geometry->triangles.items);
	free(geometry->spans.items);
	free(geometry->order.items);
	free(geometry->starts.items);
	free(geometry->entries.items);
}
