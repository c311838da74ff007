/* A mesh never changes. It is kept twice: as given, for rays, and in clusters, for drawing. */
#pragma once

#include <tearless/mesh.h>

#include "mesh/shared.h"
#include "raster/stencil.h"

#define MESH_MAX_JOINTS 4096
#define CLUSTER_TRIANGLES 128
#define CLUSTER_VERTICES 256

/* The joints that move a vertex. */
struct influence {
	uint16_t joints[4];
	float weights[4];
};

struct sphere {
	tl_vec3 centre;
	float radius;
};

/* Eight vertices, a lane each. */
struct vertex_block {
	float position[3][CHUNK], normal[3][CHUNK], uv[2][CHUNK];
};

/* Neighbouring triangles, with their own copy of their vertices. It is culled as one. */
struct cluster {
	struct sphere bounds;
	tl_vec3 axis; /* no triangle's normal is further from this... */
	float sine;   /* ...than the angle with this sine. Above 1 if they face all ways */
	uint32_t first_vertex, first_triangle; /* multiples of CHUNK */
	uint16_t vertex_count, triangle_count;
};

struct clusters {
	struct cluster *items;
	int count;
	struct vertex_block *blocks;
	uint32_t *colors;	      /* premultiplied, one a vertex; or NULL */
	struct influence *influences; /* one a vertex, or NULL */
	uint32_t *triangles;	      /* three bytes each: vertices, from the cluster's first */
};

struct tl_mesh {
	struct shared shared;
	uint64_t id;
	tl_bounds3d bounds;
	bool translucent; /* some vertex's colour is */

	int vertex_count, triangle_count;
	tl_vec3 *positions, *normals; /* normals have length 1, or 0 */
	tl_vec2 *uvs;		      /* or NULL */
	tl_color *colors;	      /* or NULL */
	uint32_t *indices;	      /* never NULL */

	int joint_count;	      /* 0 unless it is skinned */
	struct influence *influences; /* the weights add up to 1 */
	tl_bounds3d *joint_bounds;    /* of the vertices that each moves. low > high if none */

	struct clusters clusters;
	_Atomic(struct mesh_index *) index; /* made for the first ray: see rays/raycast.c */
};

/* One influence a vertex. Weights need not add up to 1; with none, a vertex follows joints[0]. */
tl_mesh *mesh_create_skinned(const tl_mesh_options *options, const struct influence *influences,
			     int joint_count);
/* Holds all of it, once its joints have moved it. It is quick, and not the smallest. */
tl_bounds3d mesh_skinned_bounds(const tl_mesh *mesh, const tl_mat4 *joints);

bool clusters_init(struct clusters *clusters, const tl_mesh *mesh);
void clusters_finish(struct clusters *clusters);
void mesh_index_destroy(struct mesh_index *index);
