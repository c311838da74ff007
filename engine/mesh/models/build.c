/* From a draft to meshes, textures and materials. */
#include <tearless/error.h>
#include <tearless/image.h>

#include "base/log.h"
#include "base/util.h"
#include "mesh/models/model.h"

#define ALLOCATE(pointer, count) ((pointer) = allocate((count) + (size_t)1, sizeof *(pointer)))

static tl_mesh *build_mesh(const struct draft *draft, const struct draft_mesh *mesh)
{
	const struct draft_vertex *vertices = draft->vertices.items + mesh->vertices.first;
	size_t count = mesh->vertices.count;
	tl_vec3 *positions = NULL, *normals = NULL;
	tl_vec2 *uvs = NULL;
	tl_color *colors = NULL, common = TL_WHITE;
	struct influence *influences = NULL;
	tl_mesh *made = NULL;
	if (ALLOCATE(positions, count) && ALLOCATE(normals, count) && ALLOCATE(uvs, count) &&
	    ALLOCATE(colors, count) && (!mesh->joints.count || ALLOCATE(influences, count))) {
		for (size_t i = 0; i < count; i++) {
			positions[i] = vertices[i].position;
			normals[i] = vertices[i].normal;
			uvs[i] = vertices[i].uv;
			common &= colors[i] = vertices[i].color;
			if (influences)
				influences[i] = vertices[i].influence;
		}
		tl_mesh_options options = {
			.positions = positions,
			.normals = normals,
			.uvs = uvs,
			.colors = common == TL_WHITE ? NULL : colors,
			.indices = draft->indices.items + mesh->indices.first,
			.vertex_count = (int)count,
			.index_count = (int)mesh->indices.count,
		};
		made = mesh_create_skinned(&options, influences, (int)mesh->joints.count);
	}
	free(positions);
	free(normals);
	free(uvs);
	free(colors);
	free(influences);
	return made;
}

static tl_texture *build_texture(const struct draft *draft, const struct draft_texture *texture)
{
	tl_image *image = tl_image_create(texture->width, texture->height,
					  draft->texels.items + texture->pixels.first);
	tl_texture_options options = { .wrap_u = texture->sampling.wrap_u,
				       .wrap_v = texture->sampling.wrap_v,
				       .nearest = texture->sampling.nearest != 0 };
	tl_texture *made = image ? tl_texture_create_with(image, &options) : NULL;
	tl_image_destroy(image);
	return made;
}

static tl_material build_material(const struct draft_material *from, tl_texture *const *textures)
{
	return (tl_material){
		.texture = from->texture < 0 ? NULL : textures[from->texture],
		.emissive_texture =
			from->emissive_texture < 0 ? NULL : textures[from->emissive_texture],
		.color = color_not_default(from->color),
		.specular = from->specular,
		.emissive = from->emissive,
		.shininess = from->shininess,
		.alpha_cutoff = from->alpha_cutoff,
		.two_sided = from->two_sided != 0,
		.unlit = from->unlit != 0,
		.opaque = from->opaque != 0,
	};
}

static void link_nodes(struct model_contents *contents)
{
	const struct draft *draft = &contents->draft;
	int count = (int)draft->nodes.count, part = 0;
	for (int i = 0; i <= count; i++) {
		while (part < (int)draft->parts.count && draft->parts.items[part].node < i)
			part++;
		contents->nodes[i] =
			(struct node_state){ .end = i + 1, .first_part = part, .lamp = -1 };
	}
	for (int i = count - 1; i > 0; i--) {
		struct node_state *parent = &contents->nodes[draft->nodes.items[i].parent];
		parent->end = MAX(parent->end, contents->nodes[i].end);
	}
	for (size_t i = 0; i < draft->lights.count; i++)
		contents->nodes[draft->lights.items[i].node].lamp = (int)i;
}

static void list_parts(struct model_contents *contents)
{
	const struct draft *draft = &contents->draft;
	for (size_t i = 0; i < draft->parts.count; i++) {
		struct draft_part part = draft->parts.items[i];
		const struct draft_mesh *mesh = &draft->meshes.items[part.mesh];
		contents->parts[i] = (tl_model_part){
			.mesh = contents->meshes[part.mesh],
			.material = &contents->materials[mesh->material],
			.material_name =
				draft_name(draft, draft->materials.items[mesh->material].name),
			.node = part.node,
			.skinned = mesh->joints.count > 0,
		};
	}
}

/* NOLINTBEGIN(bugprone-sizeof-expression) */
static bool make_room(struct model_contents *contents)
{
	const struct draft *draft = &contents->draft;
	struct posed *posed = &contents->posed;
	size_t nodes = draft->nodes.count;
	return ALLOCATE(contents->meshes, draft->meshes.count) &&
	       ALLOCATE(contents->textures, draft->textures.count) &&
	       ALLOCATE(contents->materials, draft->materials.count) &&
	       ALLOCATE(contents->parts, draft->parts.count) && ALLOCATE(contents->nodes, nodes) &&
	       ALLOCATE(posed->nodes, nodes) && ALLOCATE(posed->joints, draft->joints.count) &&
	       ALLOCATE(posed->total, nodes) && ALLOCATE(posed->layer, nodes) &&
	       ALLOCATE(posed->moved, nodes);
}
/* NOLINTEND(bugprone-sizeof-expression) */

static bool build(struct model_contents *contents)
{
	struct draft *draft = &contents->draft;
	if (!make_room(contents))
		return false;
	for (size_t i = 0; i < draft->meshes.count; i++)
		if (!(contents->meshes[i] = build_mesh(draft, &draft->meshes.items[i])))
			return false;
	for (size_t i = 0; i < draft->textures.count; i++)
		if (!(contents->textures[i] = build_texture(draft, &draft->textures.items[i])))
			return false;
	for (size_t i = 0; i < draft->materials.count; i++)
		contents->materials[i] =
			build_material(&draft->materials.items[i], contents->textures);
	link_nodes(contents);
	list_parts(contents);
	draft_drop_bulk(draft);
	return true;
}

struct model_contents *model_contents_create(struct draft *draft, const char *path)
{
	for (size_t i = 0; i < draft->warnings.count; i++)
		log_line("%s: %s", path, draft_name(draft, draft->warnings.items[i]));
	struct model_contents *contents = allocate(1, sizeof *contents);
	if (contents) {
		contents->draft = *draft;
		*draft = (struct draft){ 0 };
		if (build(contents))
			return contents;
	}
	tl_fail("%s: %s", path, tl_error());
	draft_finish(draft);
	model_contents_destroy(contents);
	return NULL;
}

void model_contents_destroy(struct model_contents *contents)
{
	for (struct model_contents *earlier; contents; contents = earlier) {
		earlier = contents->earlier;
		for (size_t i = 0; contents->meshes && i < contents->draft.meshes.count; i++)
			tl_mesh_destroy(contents->meshes[i]);
		for (size_t i = 0; contents->textures && i < contents->draft.textures.count; i++)
			tl_texture_destroy(contents->textures[i]);
		draft_finish(&contents->draft);
		free(contents->meshes);
		free(contents->textures);
		free(contents->materials);
		free(contents->parts);
		free(contents->nodes);
		free(contents->posed.nodes);
		free(contents->posed.joints);
		free(contents->posed.total);
		free(contents->posed.layer);
		free(contents->posed.moved);
		free(contents);
	}
}
