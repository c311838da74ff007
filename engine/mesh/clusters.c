/*
 * Triangles are put in order along a curve that fills space, and that order is cut wherever the
 * curve makes its longest jump, until each piece is small enough.
 */
#include <stdlib.h>

#include "base/array.h"
#include "mesh/mesh.h"
#include "mesh/sort.h"
#include "mesh/vectors.h"
#include "raster/pixel.h"

struct builder {
	const tl_mesh *mesh;
	struct keyed *order;
	uint16_t *places; /* for each vertex: 1 + its place in the cluster at hand, or 0 */
	ARRAY(struct cluster) clusters;
	ARRAY(uint32_t) vertices, triangles;
};

static tl_vec3 corner_of(const tl_mesh *mesh, uint32_t triangle, int corner)
{
	return mesh->positions[mesh->indices[3 * triangle + corner]];
}

/* Ten bits of a share from 0 to 1, with two zeros after each. */
static uint32_t spread(float share)
{
	uint32_t bits = (uint32_t)tl_clamp(share * 1024, 0, 1023);
	bits = (bits | bits << 16) & 0x030000ff;
	bits = (bits | bits << 8) & 0x0300f00f;
	bits = (bits | bits << 4) & 0x030c30c3;
	return (bits | bits << 2) & 0x09249249;
}

static uint32_t place_on_curve(const tl_mesh *mesh, uint32_t triangle)
{
	tl_bounds3d around = BOUNDS_EMPTY;
	for (int k = 0; k < 3; k++)
		around = bounds_with(around, corner_of(mesh, triangle, k));
	tl_vec3 size = tl_vec3_sub(mesh->bounds.high, mesh->bounds.low);
	tl_vec3 at = tl_vec3_sub(bounds_centre(around), mesh->bounds.low);
	float side = MAX(size.x, MAX(size.y, size.z));
	return spread(at.x / side) | spread(at.y / side) << 1 | spread(at.z / side) << 2;
}

static tl_vec3 normal_of(const tl_mesh *mesh, uint32_t triangle)
{
	return tl_vec3_unit(triangle_cross(corner_of(mesh, triangle, 0),
					   corner_of(mesh, triangle, 1),
					   corner_of(mesh, triangle, 2)));
}

static void find_cone(struct cluster *cluster, const tl_mesh *mesh, const struct keyed *order)
{
	tl_vec3 normals[CLUSTER_TRIANGLES], sum = { 0 };
	for (int i = 0; i < cluster->triangle_count; i++)
		sum = tl_vec3_add(sum, normals[i] = normal_of(mesh, order[i].item));
	cluster->axis = tl_vec3_unit(sum);
	float least = 1;
	for (int i = 0; i < cluster->triangle_count; i++)
		least = MIN(least, tl_vec3_dot(normals[i], cluster->axis));
	/* With a margin, for triangles that turn over when their corners are rounded. */
	cluster->sine = least > 0 ? sqrtf(1 - least * least) + 0.02f : 2;
}

static struct sphere sphere_around(const tl_mesh *mesh, const uint32_t *vertices, int count)
{
	tl_bounds3d bounds = BOUNDS_EMPTY;
	for (int i = 0; i < count; i++)
		bounds = bounds_with(bounds, mesh->positions[vertices[i]]);
	struct sphere sphere = { bounds_centre(bounds), 0 };
	for (int i = 0; i < count; i++) {
		float distance = tl_vec3_distance(mesh->positions[vertices[i]], sphere.centre);
		sphere.radius = MAX(sphere.radius, distance);
	}
	return sphere;
}

/* Writes past the ends of the builder's arrays, and returns how many vertices that took. */
static int number_vertices(struct builder *b, const struct keyed *order, int count)
{
	uint32_t *vertices = b->vertices.items + b->vertices.count;
	uint32_t *triangles = b->triangles.items + b->triangles.count;
	int used = 0;
	memset(triangles, 0, CLUSTER_TRIANGLES * sizeof *triangles);
	for (int i = 0; i < 3 * count; i++) {
		uint32_t vertex = b->mesh->indices[3 * order[i / 3].item + i % 3];
		if (!b->places[vertex]) {
			vertices[used++] = vertex;
			b->places[vertex] = used;
		}
		triangles[i / 3] |= (b->places[vertex] - 1u) << i % 3 * 8;
	}
	for (int i = 0; i < used; i++)
		b->places[vertices[i]] = 0;
	for (int i = used; i % CHUNK; i++)
		vertices[i] = vertices[0];
	return used;
}

static int longest_jump(const struct keyed *order, int count)
{
	uint32_t differs = order[0].key ^ order[count - 1].key;
	if (!differs)
		return count / 2;
	uint32_t bit = UINT32_C(1) << (31 - __builtin_clz(differs));
	int cut = 1;
	while (!(order[cut].key & bit))
		cut++;
	return cut;
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the bits of a key and of a count */
static bool cut_up(struct builder *b, const struct keyed *order, int count)
{
	if (!ARRAY_RESERVE(&b->vertices, b->vertices.count + 3 * CLUSTER_TRIANGLES) ||
	    !ARRAY_RESERVE(&b->triangles, b->triangles.count + CLUSTER_TRIANGLES))
		return false;
	int used = count <= CLUSTER_TRIANGLES ? number_vertices(b, order, count) : INT32_MAX;
	if (used > CLUSTER_VERTICES) {
		int cut = longest_jump(order, count);
		return cut_up(b, order, cut) && cut_up(b, order + cut, count - cut);
	}
	struct cluster *cluster = ARRAY_ADD(&b->clusters);
	if (!cluster)
		return false;
	*cluster = (struct cluster){
		.bounds = sphere_around(b->mesh, b->vertices.items + b->vertices.count, used),
		.first_vertex = b->vertices.count,
		.first_triangle = b->triangles.count,
		.vertex_count = used,
		.triangle_count = count,
	};
	find_cone(cluster, b->mesh, order);
	b->vertices.count += divide_up(used, CHUNK) * CHUNK;
	b->triangles.count += divide_up(count, CHUNK) * CHUNK;
	return true;
}

static void set_lane(float (*to)[CHUNK], size_t lane, tl_vec3 v)
{
	to[0][lane] = v.x;
	to[1][lane] = v.y;
	to[2][lane] = v.z;
}

static bool copy_vertices(struct clusters *c, const tl_mesh *mesh, const uint32_t *vertices,
			  size_t count)
{
	c->blocks = allocate_aligned(count / CHUNK, sizeof *c->blocks);
	c->colors = mesh->colors ? allocate(count, sizeof *c->colors) : NULL;
	c->influences = mesh->influences ? allocate(count, sizeof *c->influences) : NULL;
	if (!c->blocks || !c->colors != !mesh->colors || !c->influences != !mesh->influences)
		return false;
	for (size_t i = 0; i < count; i++) {
		struct vertex_block *block = &c->blocks[i / CHUNK];
		uint32_t vertex = vertices[i];
		set_lane(block->position, i % CHUNK, mesh->positions[vertex]);
		set_lane(block->normal, i % CHUNK, mesh->normals[vertex]);
		block->uv[0][i % CHUNK] = mesh->uvs ? mesh->uvs[vertex].x : 0;
		block->uv[1][i % CHUNK] = mesh->uvs ? mesh->uvs[vertex].y : 0;
		if (c->colors)
			c->colors[i] = pixel_from_color(mesh->colors[vertex]);
		if (c->influences)
			c->influences[i] = mesh->influences[vertex];
	}
	return true;
}

bool clusters_init(struct clusters *clusters, const tl_mesh *mesh)
{
	int count = mesh->triangle_count;
	struct builder b = { .mesh = mesh,
			     .order = allocate(count, 2 * sizeof *b.order),
			     .places = allocate(mesh->vertex_count, sizeof *b.places) };
	bool built = b.order && b.places;
	if (built) {
		for (int i = 0; i < count; i++)
			b.order[i] = (struct keyed){ place_on_curve(mesh, i), i };
		sort_keyed(b.order, b.order + count, count);
		built = cut_up(&b, b.order, count) &&
			copy_vertices(clusters, mesh, b.vertices.items, b.vertices.count);
	}
	clusters->items = b.clusters.items;
	clusters->count = (int)b.clusters.count;
	clusters->triangles = b.triangles.items;
	free(b.order);
	free(b.places);
	free(b.vertices.items);
	return built;
}

void clusters_finish(struct clusters *clusters)
{
	free(clusters->items);
	free(clusters->blocks);
	free(clusters->colors);
	free(clusters->influences);
	free(clusters->triangles);
}
