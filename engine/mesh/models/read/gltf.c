/* From a glTF or GLB file to the plain glTF that assimp gets. */
#include "mesh/models/read/gltf.h"

#include <math.h>

#include "assets/json_file.h"

#define GLB_HEADER 12
#define CHUNK_HEADER 8

static bool is_old(void)
{
	return tl_fail("is not glTF 2. Export it as that.");
}

static bool split_glb(struct bytes file, struct bytes *json, struct bytes *binary)
{
	if (little_32(file.data + 4) != 2)
		return is_old();
	size_t size = little_32(file.data + 8);
	if (size > file.size)
		return tl_fail("is cut short: it has %zu of its %zu bytes. Copy it again.",
			       file.size, size);
	*json = (struct bytes){ 0 };
	for (size_t at = GLB_HEADER; at + CHUNK_HEADER <= size;) {
		struct bytes chunk = { file.data + at + CHUNK_HEADER, little_32(file.data + at) };
		if (chunk.size > size - at - CHUNK_HEADER)
			return tl_fail("is damaged: a chunk runs past its end. Export it again.");
		if (!memcmp(file.data + at + 4, "JSON", 4))
			*json = chunk;
		else if (!memcmp(file.data + at + 4, "BIN", 4))
			*binary = chunk;
		at += CHUNK_HEADER + (chunk.size + 3) / 4 * 4;
	}
	while (json->size && !json->data[json->size - 1])
		json->size--;
	return json->size || tl_fail("is damaged: it has no JSON chunk. Export it again.");
}

/* glTF lets an index or a size be written as 3.0, or 3e0. Gives the value to keep in its place. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than JSON_FILE_MAX_DEPTH */
static json_t *with_integers(json_t *value)
{
	double real = json_real_value(value);
	if (json_is_real(value) && !signbit(real) && real <= UINT32_MAX && real == floor(real))
		return json_integer((json_int_t)real);
	for (size_t i = 0; i < json_array_size(value); i++)
		json_array_set_new(value, i, with_integers(json_array_get(value, i)));
	for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
		json_object_iter_set_new(value, at, with_integers(json_object_iter_value(at)));
	return json_incref(value);
}

static bool can_meet(const char *extension)
{
	static const char *const known[] = {
		"KHR_draco_mesh_compression", "KHR_lights_punctual",   "KHR_materials_",
		"KHR_mesh_quantization",      "KHR_texture_transform",
	};
	for (size_t i = 0; i < LENGTH(known); i++)
		if (!strncmp(extension, known[i], strlen(known[i])))
			return true;
	return false;
}

static bool check_version(const json_t *root)
{
	const char *version =
		json_string_value(json_object_get(json_object_get(root, "asset"), "version"));
	if (!version || strncmp(version, "2.", 2) != 0)
		return is_old();
	const json_t *required = json_object_get(root, "extensionsRequired");
	for (size_t i = 0; i < json_array_size(required); i++) {
		const char *name = json_string_value(json_array_get(required, i));
		if (name && !can_meet(name))
			return tl_fail("needs the extension %s. Export it without.", name);
	}
	return true;
}

/* Only what has been mended goes to assimp: the clips and the lights are ours to read. */
static bool write_for_assimp(const json_t *root, struct bytes *file)
{
	static const char *const wanted[] = {
		"accessors", "buffers", "bufferViews", "extensionsUsed", "images",
		"materials", "meshes",	"nodes",       "samplers",	 "scene",
		"scenes",    "skins",	"textures",
	};
	json_t *plain = json_pack("{s{ss}}", "asset", "version", "2.0");
	for (size_t i = 0; i < LENGTH(wanted); i++)
		json_object_set(plain, wanted[i], json_object_get(root, wanted[i]));
	const char *text = json_dumps(plain, JSON_COMPACT);
	*file = (struct bytes){ (const uint8_t *)text, text ? strlen(text) : 0 };
	return text || tl_fail("out of memory.");
}

bool gltf_prepare(struct reader *reader, struct bytes *file)
{
	struct bytes text = *file, binary = { 0 };
	bool packed = model_format_of_start(file->data, file->size) == FORMAT_GLTF;
	struct json_file json;
	if ((packed && !split_glb(*file, &text, &binary)) ||
	    !json_file_parse(&json, reader->source->path, (const char *)text.data, text.size))
		return false;
	reader->gltf = with_integers(json.root);
	return check_version(json.root) && gltf_load_buffers(reader, binary) && gltf_mend(reader) &&
	       write_for_assimp(json.root, file);
}
