#include <math.h>
#include <stdlib.h>

#include <tearless/error.h>
#include <tearless/mesh.h>

#include "base/array.h"
#include "base/util.h"

#define MAX_SEGMENTS 2048

/* A point of an outline that is spun about y, from the top down the outside. */
struct ring {
	float radius, y;
	tl_vec2 normal; /* outward, and up */
	float v;
};

tl_mesh *tl_mesh_create_box(tl_vec3 size)
{
	/* Each face's normal, and which way is up on it. */
	static const tl_vec3 faces[6][2] = {
		{ { 0, 0, 1 }, { 0, 1, 0 } },  { { 0, 0, -1 }, { 0, 1, 0 } },
		{ { 1, 0, 0 }, { 0, 1, 0 } },  { { -1, 0, 0 }, { 0, 1, 0 } },
		{ { 0, 1, 0 }, { 0, 0, -1 } }, { { 0, -1, 0 }, { 0, 0, 1 } },
	};
	static const tl_vec2 corners[4] = { { 0, 0 }, { 0, 1 }, { 1, 1 }, { 1, 0 } };
	tl_vec3 positions[24];
	tl_vec2 uvs[24];
	uint32_t indices[36];
	for (int i = 0; i < 24; i++) {
		tl_vec3 normal = faces[i / 4][0], up = faces[i / 4][1];
		uvs[i] = corners[i % 4];
		tl_vec3 at = tl_vec3_add(tl_vec3_scale(tl_vec3_cross(up, normal), 2 * uvs[i].x - 1),
					 tl_vec3_scale(up, 1 - 2 * uvs[i].y));
		at = tl_vec3_scale(tl_vec3_add(at, normal), 0.5f);
		positions[i] = tl_xyz(at.x * size.x, at.y * size.y, at.z * size.z);
	}
	for (int i = 0; i < 36; i++)
		indices[i] = i / 6 * 4 + (uint32_t[]){ 0, 1, 2, 0, 2, 3 }[i % 6];
	return tl_mesh_create(&(tl_mesh_options){ .positions = positions,
						  .uvs = uvs,
						  .indices = indices,
						  .vertex_count = 24,
						  .index_count = 36 });
}

tl_mesh *tl_mesh_create_plane(tl_vec2 size, tl_vec2 repeats)
{
	float x = size.x / 2, z = size.y / 2;
	return tl_mesh_create(&(tl_mesh_options){
		.positions = (tl_vec3[]){ { -x, 0, -z }, { -x, 0, z }, { x, 0, z }, { x, 0, -z } },
		.uvs = (tl_vec2[]){ { 0, 0 }, { 0, repeats.y }, repeats, { repeats.x, 0 } },
		.indices = (uint32_t[]){ 0, 1, 2, 0, 2, 3 },
		.vertex_count = 4,
		.index_count = 6,
	});
}

/* The end of a full turn is exactly its start, so that seams close. */
static tl_vec2 on_circle(int step, int steps)
{
	float angle = 2 * TL_PI * (float)(step % steps) / (float)steps;
	return tl_xy(tl_cos(angle), tl_sin(angle));
}

/* Leaves out the triangles that have no area. Returns how many indices there are. */
static int join_rings(uint32_t *indices, const struct ring *rings, int ring_count, int segments)
{
	uint32_t *next = indices;
	for (int r = 0; r + 1 < ring_count; r++) {
		if (rings[r].radius == rings[r + 1].radius && rings[r].y == rings[r + 1].y)
			continue;
		for (int s = 0; s < segments; s++) {
			uint32_t top = r * (segments + 1) + s, bottom = top + segments + 1;
			if (rings[r + 1].radius != 0)
				next = mempcpy(next, (uint32_t[]){ top, bottom, bottom + 1 },
					       3 * sizeof *next);
			if (rings[r].radius != 0)
				next = mempcpy(next, (uint32_t[]){ top, bottom + 1, top + 1 },
					       3 * sizeof *next);
		}
	}
	return (int)(next - indices);
}

/* The texture's middle faces +z. */
static tl_mesh *spin(const struct ring *rings, int ring_count, int segments)
{
	int count = ring_count * (segments + 1);
	tl_vec3 *positions = allocate(count, 2 * sizeof *positions);
	tl_vec2 *uvs = allocate(count, sizeof *uvs);
	uint32_t *indices = allocate(count, 6 * sizeof *indices);
	tl_mesh *mesh = NULL;
	if (positions && uvs && indices) {
		tl_vec3 *normals = positions + count;
		for (int i = 0; i < count; i++) {
			struct ring ring = rings[i / (segments + 1)];
			int step = i % (segments + 1);
			tl_vec2 out = tl_vec2_scale(on_circle(step, segments), -1);
			positions[i] = tl_xyz(out.y * ring.radius, ring.y, out.x * ring.radius);
			normals[i] =
				tl_xyz(out.y * ring.normal.x, ring.normal.y, out.x * ring.normal.x);
			uvs[i] = tl_xy((float)step / (float)segments, ring.v);
		}
		mesh = tl_mesh_create(&(tl_mesh_options){
			.positions = positions,
			.normals = normals,
			.uvs = uvs,
			.indices = indices,
			.vertex_count = count,
			.index_count = join_rings(indices, rings, ring_count, segments),
		});
	}
	free(positions);
	free(uvs);
	free(indices);
	return mesh;
}

static bool settle_segments(int *segments)
{
	if (*segments == 0)
		*segments = 32;
	return (*segments >= 3 && *segments <= MAX_SEGMENTS) ||
	       tl_fail("a round mesh cannot have %d segments: ask for 3 to %d, or 0 for 32.",
		       *segments, MAX_SEGMENTS);
}

tl_mesh *tl_mesh_create_sphere(float radius, int segments)
{
	if (!settle_segments(&segments))
		return NULL;
	struct ring rings[MAX_SEGMENTS / 2 + 1];
	int bands = divide_up(segments, 2);
	for (int i = 0; i <= bands; i++) {
		tl_vec2 down = on_circle(i, 2 * bands);
		tl_vec2 normal = { i < bands ? down.y : 0, down.x };
		rings[i] = (struct ring){ normal.x * radius, normal.y * radius, normal,
					  (float)i / (float)bands };
	}
	return spin(rings, bands + 1, segments);
}

tl_mesh *tl_mesh_create_cylinder(float bottom_radius, float top_radius, float height, int segments)
{
	float y = height / 2;
	tl_vec2 side = tl_vec2_unit(tl_xy(height, bottom_radius - top_radius));
	const struct ring rings[] = {
		{ 0, y, { 0, 1 }, 1 },
		{ top_radius, y, { 0, 1 }, 0 },
		{ top_radius, y, side, 0 },
		{ bottom_radius, -y, side, 1 },
		{ bottom_radius, -y, { 0, -1 }, 1 },
		{ 0, -y, { 0, -1 }, 0 },
	};
	return settle_segments(&segments) ? spin(rings, LENGTH(rings), segments) : NULL;
}

tl_mesh *tl_mesh_create_torus(float radius, float tube_radius, int segments)
{
	if (!settle_segments(&segments))
		return NULL;
	struct ring rings[MAX_SEGMENTS / 2 + 1];
	int bands = MAX(segments / 2, 3);
	for (int i = 0; i <= bands; i++) {
		tl_vec2 round = on_circle(i, bands), normal = { -round.x, round.y };
		rings[i] = (struct ring){ radius + normal.x * tube_radius, normal.y * tube_radius,
					  normal, (float)i / (float)bands };
	}
	return spin(rings, bands + 1, segments);
}
