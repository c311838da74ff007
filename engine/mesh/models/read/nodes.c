#include <cglm/mat4.h>

#include "mesh/models/read/gltf.h"
#include "mesh/vectors.h"

tl_mat4 matrix_from_assimp(const struct aiMatrix4x4 *m)
{
	return (tl_mat4){ { { m->a1, m->b1, m->c1, 0 },
			    { m->a2, m->b2, m->c2, 0 },
			    { m->a3, m->b3, m->c3, 0 },
			    { m->a4, m->b4, m->c4, 1 } } };
}

static struct stance stance_of(tl_mat4 matrix)
{
	float scale[3];
	mat4 turn = GLM_MAT4_IDENTITY_INIT;
	for (int i = 0; i < 3; i++) {
		float sign = i == 0 && mat4_mirrors(&matrix) ? -1 : 1;
		tl_vec3 axis = tl_vec3_scale(tl_vec3_unit(mat4_column(&matrix, i)), sign);
		memcpy(turn[i], &axis, sizeof axis);
		scale[i] = tl_vec3_length(mat4_column(&matrix, i)) * sign;
	}
	versor q;
	glm_mat4_quat(turn, q);
	return (struct stance){ mat4_column(&matrix, 3),
				{ q[0], q[1], q[2], q[3] },
				{ scale[0], scale[1], scale[2] } };
}

int reader_find_node(const struct reader *reader, const char *name)
{
	const json_t *number = json_object_get(reader->node_numbers, name);
	return number ? (int)json_integer_value(number) : -1;
}

static bool add_node(struct draft *draft, const char *name, int parent, tl_mat4 rest)
{
	struct node *node = draft_add_nodes(draft, 1);
	if (node)
		*node = (struct node){ .parent = parent, .rest = rest, .stance = stance_of(rest) };
	return node && draft_add_name(draft, name, &node->name);
}

/* For now, a part has assimp's number for its mesh. */
static bool add_parts(struct reader *reader, const struct aiNode *from, int node)
{
	struct draft_part *parts = draft_add_parts(reader->draft, from->mNumMeshes);
	for (unsigned i = 0; parts && i < from->mNumMeshes; i++) {
		if (from->mMeshes[i] >= reader->scene->mNumMeshes)
			return tl_fail("is damaged: a node's mesh is missing. Export it again.");
		parts[i] = (struct draft_part){ node, (int)from->mMeshes[i] };
	}
	return parts != NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion): its depth is limited */
static bool read_node(struct reader *reader, const struct aiNode *from, int parent, int depth)
{
	if (depth > DRAFT_MAX_DEPTH)
		return tl_fail("has nodes more than %d deep, which is the limit.", DRAFT_MAX_DEPTH);
	const char *name = from->mName.data;
	const json_t *original = reader->gltf ? gltf_original(reader, "nodes", name) : NULL;
	/* assimp names an OBJ's root after the file that we served. */
	bool nameless = parent < 0 && (reader->gltf || reader->format == FORMAT_OBJ);
	int number = (int)reader->draft->nodes.count;
	if (reader_find_node(reader, name) < 0)
		json_object_set_new_nocheck(reader->node_numbers, name, json_integer(number));
	if (!add_node(reader->draft,
		      original	 ? gltf_name(original)
		      : nameless ? ""
				 : name,
		      parent, matrix_from_assimp(&from->mTransformation)) ||
	    !add_parts(reader, from, number))
		return false;
	if (original) {
		gltf_place_node(original, &reader->draft->nodes.items[number]);
		if (!gltf_read_light(reader, original, number))
			return false;
	}
	for (unsigned i = 0; i < from->mNumChildren; i++)
		if (!read_node(reader, from->mChildren[i], number, depth + 1))
			return false;
	return true;
}

bool read_nodes(struct reader *reader)
{
	const struct aiNode *root = reader->scene->mRootNode;
	if (!root)
		return true;
	/* A glTF gets a root of ours, whether it has one node at the top or many. */
	if (reader->gltf && gltf_original(reader, "nodes", root->mName.data))
		return add_node(reader->draft, "", -1, tl_mat4_identity()) &&
		       read_node(reader, root, 0, 1);
	return read_node(reader, root, -1, 0);
}
