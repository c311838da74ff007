/*
 * model-dump FILE [CLIP SECONDS [CLIP SHARE]] prints a posed model as JSON, for the tests in Python
 * to compare with their own reading of the file.
 */
#include <stdlib.h>

#include <jansson.h>

#include <tearless/error.h>

#include "mesh/models/model.h"
#include "mesh/texture.h"

static json_t *numbers(const void *values, size_t size)
{
	json_t *list = json_array();
	for (size_t i = 0; i < size / sizeof(float); i++)
		json_array_append_new(list, json_real(((const float *)values)[i]));
	return list;
}

#define NUMBERS(value) numbers(&(value), sizeof(value))

static json_t *dump_node(const tl_model *model, const tl_pose *pose, int node)
{
	tl_mat4 matrix = tl_model_node_transform(model, node, pose);
	tl_light3d light;
	json_t *lamp = NULL;
	if (tl_model_node_light(model, node, pose, &light))
		lamp = json_pack("{sisIsfsfsfsfsoso}", "kind", light.type, "color",
				 (json_int_t)light.color, "strength", light.strength, "range",
				 light.range, "spread", light.spread, "softness", light.softness,
				 "at", NUMBERS(light.at), "direction", NUMBERS(light.direction));
	return json_pack("{sssisoso?}", "name", tl_model_node_name(model, node), "parent",
			 tl_model_node_parent(model, node), "matrix", NUMBERS(matrix), "light",
			 lamp);
}

/* Its top left corner, premultiplied. */
static json_t *dump_texture(const tl_texture *texture)
{
	if (!texture)
		return json_null();
	const struct mipmap *mipmap = texture->mipmap;
	json_t *texels = json_array();
	for (int y = 0; y < mipmap->height[0] && y < 8; y++)
		for (int x = 0; x < mipmap->width[0] && x < 8; x++)
			json_array_append_new(texels, json_integer(mipmap_row(mipmap, 0, y)[x]));
	return json_pack("{s[ii]s[ii]sbso}", "size", mipmap->width[0], mipmap->height[0], "wrap",
			 mipmap->options.wrap_u, mipmap->options.wrap_v, "nearest",
			 mipmap->options.nearest, "texels", texels);
}

static json_t *dump_material(const tl_material *m, const char *name)
{
	return json_pack("{sssIsIsIsfsfsbsbsbsoso}", "name", name, "color", (json_int_t)m->color,
			 "specular", (json_int_t)m->specular, "emissive", (json_int_t)m->emissive,
			 "shininess", m->shininess, "cutoff", m->alpha_cutoff, "two_sided",
			 m->two_sided, "unlit", m->unlit, "opaque", m->opaque, "texture",
			 dump_texture(m->texture), "emissive_texture",
			 dump_texture(m->emissive_texture));
}

/* Each list has an item for each corner of each triangle. The normals are not posed. */
static json_t *dump_part(const tl_model *model, const tl_pose *pose, int index)
{
	struct posed_part part = model_posed_part(model, pose, index);
	const tl_mesh *mesh = part.mesh;
	json_t *positions = json_array(), *normals = json_array(), *uvs = json_array();
	json_t *colors = json_array();
	for (int i = 0; i < 3 * mesh->triangle_count; i++) {
		uint32_t vertex = mesh->indices[i];
		tl_vec3 position = posed_part_position(&part, vertex);
		json_array_append_new(positions, NUMBERS(position));
		json_array_append_new(normals, NUMBERS(mesh->normals[vertex]));
		json_array_append_new(uvs, NUMBERS(mesh->uvs[vertex]));
		json_array_append_new(colors,
				      json_integer(mesh->colors ? mesh->colors[vertex] : TL_WHITE));
	}
	return json_pack(
		"{sisisososososo}", "node", part.node, "vertices", mesh->vertex_count, "positions",
		positions, "normals", normals, "uvs", uvs, "colors", colors, "material",
		dump_material(part.material, tl_model_get_part(model, index)->material_name));
}

static json_t *dump(const tl_model *model, const tl_pose *pose)
{
	json_t *nodes = json_array(), *parts = json_array(), *clips = json_object();
	for (int i = 0; i < tl_model_node_count(model); i++)
		json_array_append_new(nodes, dump_node(model, pose, i));
	for (int i = 0; i < tl_model_part_count(model); i++)
		json_array_append_new(parts, dump_part(model, pose, i));
	const char *name;
	for (int i = 0; (name = tl_model_clip_name(model, i)); i++)
		json_object_set_new(clips, name, json_real(tl_model_clip_duration(model, name)));
	tl_bounds3d bounds = tl_model_bounds(model, pose);
	return json_pack("{sosososo}", "nodes", nodes, "parts", parts, "clips", clips, "bounds",
			 NUMBERS(bounds));
}

int main(int argc, char **argv)
{
	tl_model *model = tl_model_load(NULL, argv[1]);
	tl_pose pose = { 0 };
	bool ready = model && (argc > 5 ? tl_pose_blend(&pose, model, argv[2], argv[4],
							strtof(argv[5], NULL), 0)
					: tl_pose_play(&pose, model, argv[2], TL_PLAY_ONCE, 0));
	if (ready) {
		tl_pose_seek(&pose, model, argc > 3 ? strtof(argv[3], NULL) : 0);
		json_t *all = dump(model, &pose);
		json_dumpf(all, stdout, JSON_COMPACT | JSON_REAL_PRECISION(9));
		json_decref(all);
	} else {
		fprintf(stderr, "%s\n", tl_error());
	}
	tl_model_destroy(model);
	return !ready;
}
