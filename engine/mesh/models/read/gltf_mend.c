/* Changes to the document that keep its meaning, and spare assimp what it gets wrong. */
#include <stdlib.h>

#include "mesh/models/read/gltf.h"

#define REAL_NAME "tearless_name"

const json_t *gltf_original(const struct reader *reader, const char *list, const char *name)
{
	char *end;
	size_t index = strtoul(name, &end, 10);
	return *name && !*end ? json_array_get(json_object_get(reader->gltf, list), index) : NULL;
}

const char *gltf_name(const json_t *original)
{
	const char *name = json_string_value(json_object_get(original, REAL_NAME));
	return name ? name : "";
}

/* assimp finds a joint by its name, which in glTF may be shared, or absent. */
static bool name_by_number(struct reader *reader, const char *list)
{
	json_t *items = json_object_get(reader->gltf, list);
	if (json_array_size(items) > TL_MODEL_MAX_ITEMS)
		return tl_fail("has more than %d %s, which is the limit. Simplify or split it.",
			       TL_MODEL_MAX_ITEMS, list);
	for (size_t i = 0; i < json_array_size(items); i++) {
		json_t *item = json_array_get(items, i);
		json_object_set(item, REAL_NAME, json_object_get(item, "name"));
		json_object_set_new(item, "name", json_sprintf("%zu", i));
	}
	return true;
}

/* A node with two parents would be copied under each, and a few dozen such would fill memory. */
static bool mend_tree(struct reader *reader)
{
	const json_t *nodes = json_object_get(reader->gltf, "nodes");
	bool *has_parent = allocate(json_array_size(nodes) + 1, sizeof *has_parent);
	if (!has_parent)
		return false;
	for (size_t i = 0; i < json_array_size(nodes); i++) {
		const json_t *children = json_object_get(json_array_get(nodes, i), "children");
		for (size_t k = 0; k < json_array_size(children); k++) {
			const json_t *child = json_array_get(children, k);
			if (!gltf_item(reader, "nodes", child) ||
			    has_parent[json_integer_value(child)])
				return tl_fail("is damaged: a child of node %zu is missing, or has "
					       "another parent. Export it again.",
					       i);
			has_parent[json_integer_value(child)] = true;
		}
	}
	if (json_array_size(json_object_get(reader->gltf, "scenes")))
		return true;
	json_t *roots = json_array();
	for (size_t i = 0; i < json_array_size(nodes); i++)
		if (!has_parent[i])
			json_array_append_new(roots, json_integer((json_int_t)i));
	return gltf_append(reader, "scenes", json_pack("{so}", "nodes", roots)) != NULL;
}

/* assimp keeps a skin with the mesh, which other nodes may use with another skin or none. */
static bool mend_node(struct reader *reader, json_t *node)
{
	json_object_set(node, GLTF_LIGHT,
			json_object_get(gltf_extension(node, "KHR_lights_punctual"), "light"));
	json_object_del(node, "extensions");
	json_object_del(node, "extras");
	json_object_del(node, "camera");
	json_t *mesh = gltf_item(reader, "meshes", json_object_get(node, "mesh"));
	if (!mesh || !json_object_get(node, "skin"))
		return true;
	return json_object_set_new(node, "mesh",
				   gltf_append(reader, "meshes", json_incref(mesh))) == 0;
}

static bool mend_skin(struct reader *reader, json_t *skin)
{
	struct numbers binds = { .count = json_array_size(json_object_get(skin, "joints")),
				 .width = 16 };
	size_t joints = binds.count;
	const json_t *given = json_object_get(skin, "inverseBindMatrices");
	if (given && !gltf_read_accessor(reader, given, &binds))
		return false;
	if (!joints || binds.count < joints || binds.width != 16)
		return tl_fail(
			"is damaged: a skin lacks joints, or a matrix for each. Export it again.");
	if (!given && !(binds.values = allocate(joints * 16, sizeof(float))))
		return false;
	for (size_t i = 0; !given && i < joints * 16; i++)
		binds.values[i] = i % 16 % 5 == 0;
	return json_object_set_new(skin, "inverseBindMatrices",
				   gltf_add_accessor(reader, binds, GLTF_FLOAT)) == 0;
}

static bool is_plain(const struct reader *reader, const json_t *accessor, int type)
{
	const json_t *view =
		gltf_item(reader, "bufferViews", json_object_get(accessor, "bufferView"));
	return json_integer_value(json_object_get(accessor, "componentType")) == type && view &&
	       !json_object_get(view, "byteStride") && !json_object_get(accessor, "sparse");
}

static json_int_t count_of(const struct reader *reader, const json_t *index)
{
	return json_integer_value(json_object_get(gltf_item(reader, "accessors", index), "count"));
}

#define ALPHA_MENDED "tearless_alpha_mended"

static bool mend_attribute(struct reader *reader, json_t *attributes, const char *name)
{
	const json_t *index = json_object_get(attributes, name);
	if (!gltf_check_accessor(reader, index))
		return false;
	if (count_of(reader, index) != count_of(reader, json_object_get(attributes, "POSITION")))
		return tl_fail(
			"is damaged: a mesh has not one %.20s for each POSITION. Export it again.",
			name);
	json_t *accessor = gltf_item(reader, "accessors", index);
	int type = strncmp(name, "JOINTS_", 7) ? GLTF_FLOAT : GLTF_SHORT;
	bool has_alpha = !strcmp(name, "COLOR_0") && gltf_says(accessor, "type", "VEC4") &&
			 !json_object_get(accessor, ALPHA_MENDED);
	if (is_plain(reader, accessor, type) && !has_alpha)
		return true;
	struct numbers numbers;
	if (!gltf_read_accessor(reader, index, &numbers))
		return false;
	/* assimp gives 0 for an alpha that is absent, so one that is there must not be 0. */
	for (size_t i = 0; has_alpha && i < numbers.count; i++)
		numbers.values[4 * i + 3] = MAX(numbers.values[4 * i + 3], 1e-6f);
	json_t *plain = gltf_item(reader, "accessors", gltf_add_accessor(reader, numbers, type));
	/* In its place, so that other meshes that use it find it done. */
	return plain &&
	       (!has_alpha || json_object_set_new(plain, ALPHA_MENDED, json_true()) == 0) &&
	       json_array_set(json_object_get(reader->gltf, "accessors"),
			      (size_t)json_integer_value(index), plain) == 0;
}

/* assimp would leave out such a triangle, and say nothing. */
static bool check_indices(const struct reader *reader, const json_t *index, json_int_t vertices)
{
	struct numbers indices;
	if (!gltf_read_accessor(reader, index, &indices))
		return false;
	bool good = indices.width == 1;
	for (size_t i = 0; i < indices.count; i++)
		good &= indices.values[i] >= 0 && indices.values[i] < (float)vertices;
	free(indices.values);
	return good || tl_fail("is damaged: accessor %lld names vertices that its mesh does not "
			       "have. Export it again.",
			       (long long)json_integer_value(index));
}

static bool is_used(const char *attribute)
{
	return !strcmp(attribute, "POSITION") || !strcmp(attribute, "NORMAL") ||
	       !strcmp(attribute, "COLOR_0") || !strncmp(attribute, "TEXCOORD_", 9) ||
	       !strncmp(attribute, "JOINTS_", 7) || !strncmp(attribute, "WEIGHTS_", 8);
}

static bool mend_primitive(struct reader *reader, json_t *primitive)
{
	json_object_del(primitive, "targets");
	/* Its accessors have no data until assimp has unpacked it. */
	if (gltf_extension(primitive, "KHR_draco_mesh_compression"))
		return true;
	json_t *attributes = json_object_get(primitive, "attributes"), *value;
	const char *name;
	void *next;
	json_object_foreach_safe(attributes, next, name, value)
	{
		if (!is_used(name))
			json_object_del(attributes, name);
		else if (!mend_attribute(reader, attributes, name))
			return false;
	}
	const json_t *indices = json_object_get(primitive, "indices");
	return !indices || check_indices(reader, indices,
					 count_of(reader, json_object_get(attributes, "POSITION")));
}

static bool mend_each(struct reader *reader, const json_t *owner, const char *list,
		      bool (*mend)(struct reader *reader, json_t *item))
{
	const json_t *items = json_object_get(owner, list);
	for (size_t i = 0; i < json_array_size(items); i++) {
		if (!json_is_object(json_array_get(items, i)))
			return tl_fail(
				"is damaged: item %zu of its \"%s\" is not an object. Export "
				"it again.",
				i, list);
		if (!mend(reader, json_array_get(items, i)))
			return false;
	}
	return true;
}

static bool mend_mesh(struct reader *reader, json_t *mesh)
{
	json_object_del(mesh, "name");
	/* glTF says to skip a primitive that has no positions. */
	json_t *primitives = json_object_get(mesh, "primitives");
	for (size_t i = json_array_size(primitives); i--;) {
		const json_t *attributes =
			json_object_get(json_array_get(primitives, i), "attributes");
		if (!json_object_get(attributes, "POSITION"))
			json_array_remove(primitives, i);
	}
	return mend_each(reader, mesh, "primitives", mend_primitive);
}

/* To assimp, each image becomes a file that is named by its number. */
static void hide_images(struct reader *reader)
{
	json_t *images = json_object_get(reader->gltf, "images");
	reader->images = json_copy(images);
	for (size_t i = 0; i < json_array_size(images); i++)
		json_array_set_new(images, i, json_pack("{so}", "uri", json_sprintf("%zu", i)));
}

bool gltf_mend(struct reader *reader)
{
	hide_images(reader);
	return name_by_number(reader, "nodes") && name_by_number(reader, "materials") &&
	       mend_tree(reader) && mend_each(reader, reader->gltf, "meshes", mend_mesh) &&
	       mend_each(reader, reader->gltf, "skins", mend_skin) &&
	       mend_each(reader, reader->gltf, "nodes", mend_node);
}
