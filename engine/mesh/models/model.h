/* A model in memory, and what rays and light maps need of one. */
#pragma once

#include "base/owner.h"
#include "mesh/mesh.h"
#include "mesh/models/draft.h"

struct node_state {
	int end;	     /* the first node after it that is not under it */
	int first_part;	     /* of it, or else of the nodes after it */
	int lamp;	     /* or -1 */
	bool hidden, unseen; /* it was hidden; it or one above it was */
};

/* The last pose that was worked out, and room to work out the next. */
struct posed {
	bool valid;
	tl_pose pose;
	tl_mat4 *nodes;	 /* each into the model's space */
	tl_mat4 *joints; /* one for each of the draft's */
	struct stance *total, *layer;
	bool *moved;
};

struct model_contents {
	struct draft draft; /* less its vertices, indices and texels */
	tl_mesh **meshes;
	tl_texture **textures;
	tl_material *materials;
	tl_model_part *parts;
	struct node_state *nodes; /* and one more, for the last one's `end` */
	struct posed posed;
	struct model_contents *earlier; /* before a reload: the game may still point into it */
};

struct tl_model {
	struct model_contents *contents;
	struct owned owned;
	bool allow_missing;
};

/* Takes over the draft, even if it fails. It logs the draft's warnings. */
struct model_contents *model_contents_create(struct draft *draft, const char *path);
void model_contents_destroy(struct model_contents *contents);

/* A part as it stands in a pose. */
struct posed_part {
	const tl_mesh *mesh;
	const tl_material *material;
	int node;
	bool hidden;
	tl_mat4 transform; /* into the model's space; the identity if it has joints */
	/* NULL, or mesh->joint_count of them. They last until the model is next posed. */
	const tl_mat4 *joints;
};

/* `part` is below tl_model_part_count. Asking again of the same pose costs almost nothing. */
struct posed_part model_posed_part(const tl_model *model, const tl_pose *pose, int part)
	LEND(model_posed_part);
/* What takes one of its vertices into the model's space. */
tl_mat4 posed_part_matrix(const struct posed_part *part, uint32_t vertex);
tl_vec3 posed_part_position(const struct posed_part *part, uint32_t vertex)
	LEND(posed_part_position);
/* Holds all of it, in the model's space. It is quick, and not the smallest. */
tl_bounds3d posed_part_bounds(const struct posed_part *part);

/* Fills contents->posed. */
const struct posed *model_pose(const tl_model *model, const tl_pose *pose);
bool model_has_node(const tl_model *model, int node);
/* -1 if there is none. */
int model_find_clip(const tl_model *model, const char *name);

/* To a material, transparent black would mean white. */
static inline tl_color color_not_default(tl_color color)
{
	return color ? color : TL_RGBA(0, 0, 1, 0);
}
