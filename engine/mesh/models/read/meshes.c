#include "mesh/models/read/reader.h"
#include "mesh/vectors.h"
#include "mesh/welder.h"

_Static_assert(sizeof(struct aiVector3D) == sizeof(tl_vec3), "assimp must be built for floats");

struct source {
	const struct aiMesh *mesh;
	const uint32_t *corners; /* assimp's vertex for each */
	size_t corner_count;
	const tl_vec3 *positions, *normals;
	tl_vec3 *made_normals; /* one a corner, or NULL */
	struct influence *influences;
	struct mapping mapping;
	bool linear_colors, has_alpha;
};

static bool list_corners(struct draft *draft, const struct aiMesh *mesh)
{
	for (unsigned i = 0; i < mesh->mNumFaces; i++) {
		const struct aiFace *face = &mesh->mFaces[i];
		if (face->mNumIndices != 3)
			continue;
		if (draft->indices.count == 3 * (size_t)TL_MODEL_MAX_TRIANGLES)
			return tl_fail(
				"has more than %d triangles, which is the limit. Simplify or "
				"split it.",
				TL_MODEL_MAX_TRIANGLES);
		uint32_t *corners = draft_add_indices(draft, 3);
		if (!corners)
			return false;
		for (int k = 0; k < 3; k++)
			if ((corners[k] = face->mIndices[k]) >= mesh->mNumVertices)
				return tl_fail("is damaged: a face has a vertex that is missing. "
					       "Export it again.");
	}
	return true;
}

static bool is_direction(tl_vec3 v)
{
	return vec3_is_finite(v) && !vec3_is_zero(v);
}

static bool lacks_normals(const struct source *source)
{
	for (size_t i = 0; source->normals && i < source->corner_count; i++)
		if (!is_direction(source->normals[source->corners[i]]))
			return true;
	return !source->normals;
}

/* Colours that had no alpha come with 0. */
static bool has_alpha(const struct aiMesh *mesh)
{
	for (unsigned i = 0; mesh->mColors[0] && i < mesh->mNumVertices; i++)
		if (mesh->mColors[0][i].a > 0)
			return true;
	return false;
}

static tl_vec2 uv_of(const struct source *source, uint32_t index)
{
	const struct mapping *m = &source->mapping;
	const struct aiVector3D *uvs = m->set < AI_MAX_NUMBER_OF_TEXTURECOORDS
					       ? source->mesh->mTextureCoords[m->set]
					       : NULL;
	if (!uvs || !isfinite(uvs[index].x + uvs[index].y))
		return tl_xy(0, 0);
	float u = uvs[index].x, v = 1 - uvs[index].y;
	return tl_xy(m->across[0] * u + m->across[1] * v + m->across[2],
		     m->down[0] * u + m->down[1] * v + m->down[2]);
}

static struct draft_vertex vertex_at(const struct source *source, size_t corner)
{
	uint32_t index = source->corners[corner];
	bool has_normal = source->normals && is_direction(source->normals[index]);
	struct draft_vertex vertex = {
		.position = source->positions[index],
		.normal = has_normal ? tl_vec3_unit(source->normals[index])
				     : source->made_normals[corner],
		.uv = uv_of(source, index),
		.color = TL_WHITE,
		.influence = source->influences[index],
	};
	if (source->mesh->mColors[0]) {
		struct aiColor4D c = source->mesh->mColors[0][index];
		vertex.color = color_from_floats(c.r, c.g, c.b, source->has_alpha ? c.a : 1,
						 source->linear_colors);
	}
	return vertex;
}

/* Each corner comes with a vertex of its own, in most formats. Those that are equal become one. */
static bool weld(struct draft *draft, const struct source *source, struct draft_mesh *made)
{
	struct welder welder;
	if (!welder_init(&welder, source->corner_count))
		return false;
	size_t first = draft->vertices.count;
	bool room = true;
	for (size_t i = 0; room && i < source->corner_count; i++) {
		struct draft_vertex *vertex = draft_add_vertices(draft, 1);
		if ((room = vertex != NULL)) {
			*vertex = vertex_at(source, i);
			draft->indices.items[made->indices.first + i] =
				welder_add(&welder, draft->vertices.items + first, sizeof *vertex);
			draft->vertices.count = first + welder.count;
		}
	}
	made->vertices = (struct stretch){ (uint32_t)first, welder.count };
	free(welder.slots);
	return room;
}

static bool read_vertices(struct reader *reader, struct source *source, int node,
			  struct draft_mesh *made)
{
	source->influences = allocate(source->mesh->mNumVertices, sizeof *source->influences);
	if (!source->influences ||
	    !read_skin(reader, source->mesh, node, source->influences, &made->joints))
		return false;
	/* glTF says that a mesh without normals is flat. */
	if (lacks_normals(source) &&
	    !(source->made_normals = make_normals(source->positions, source->corners,
						  source->corner_count, !reader->gltf)))
		return false;
	return weld(reader->draft, source, made);
}

bool read_mesh(struct reader *reader, const struct aiMesh *mesh, int node)
{
	struct draft *draft = reader->draft;
	size_t first = draft->indices.count;
	if (mesh->mVertices && !list_corners(draft, mesh))
		return false;
	if (draft->indices.count == first)
		return true;
	const struct made_material *material = read_material(reader, mesh->mMaterialIndex);
	struct draft_mesh *made = material ? draft_add_meshes(draft, 1) : NULL;
	if (!made)
		return false;
	made->indices =
		(struct stretch){ (uint32_t)first, (uint32_t)(draft->indices.count - first) };
	made->material = material->index;
	struct source source = {
		.mesh = mesh,
		.corners = draft->indices.items + first,
		.corner_count = made->indices.count,
		.positions = (const tl_vec3 *)mesh->mVertices,
		.normals = (const tl_vec3 *)mesh->mNormals,
		.mapping = material->mapping,
		.linear_colors = reader->gltf != NULL,
		.has_alpha = !draft->materials.items[material->index].opaque && has_alpha(mesh),
	};
	bool done = read_vertices(reader, &source, node, made);
	free(source.influences);
	free(source.made_normals);
	return done;
}
