/*
 * What we read of a model's file ourselves, before assimp and beside it: GLB's chunks, glTF's
 * buffers, accessors, clips and lights, and the text of OBJ, MTL and .x.
 */
#include <sanitizer/allocator_interface.h>

#include "assets/beside.h"
#include "fuzz/fuzz.h"
#include "mesh/models/read/gltf.h"
#include "support/wrap.h"

/* An accessor with no buffer may claim millions of items, which are only slow. */
#define MOST_ITEMS 10000
#define MOST_BLOCKS (1 << 20)

/* The readers free nothing, as their process ends with them. So what they leave is freed here. */
static _Thread_local bool reading;
static const volatile void *blocks[MOST_BLOCKS];
static size_t block_count;

static void note_block(const volatile void *block, size_t size)
{
	if (!reading)
		return;
	require(block_count < MOST_BLOCKS);
	blocks[block_count++] = block;
}

static void forget_block(const volatile void *block)
{
	for (size_t i = reading ? block_count : 0; i--;)
		if (blocks[i] == block) {
			blocks[i] = blocks[--block_count];
			return;
		}
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	json_object_seed(1);
	__sanitizer_install_malloc_and_free_hooks(note_block, forget_block);
	return 0;
}

/* No name leads out of this folder: each file that an input names is the input itself. */
__typeof__(beside_search) __wrap_tearless_private_beside_search;

char *__wrap_tearless_private_beside_search(const char *referrer, const char *name)
{
	return *name == '!' ? NULL : strdup("named");
}

__typeof__(calloc) __real_calloc;

WRAP(void *, calloc, size_t count, size_t item_size)
{
	return count > MOST_ITEMS ? NULL : __real_calloc(count, item_size);
}

/* In assimp's place, this gives each node the root for a parent. */
static bool read_beside_assimp(struct reader *reader)
{
	const json_t *nodes = json_object_get(reader->gltf, "nodes");
	for (size_t i = 0; i < json_array_size(nodes); i++) {
		const json_t *original = json_array_get(nodes, i);
		const char *name = json_string_value(json_object_get(original, "name"));
		require(name && gltf_original(reader, "nodes", name) == original);
		json_object_set_new(reader->node_numbers, name, json_integer((json_int_t)i));
		struct node *node = draft_add_nodes(reader->draft, 1);
		node->parent = i ? 0 : -1;
		gltf_place_node(original, node);
		require(gltf_read_light(reader, original, (int)i));
	}
	const json_t *materials = json_object_get(reader->gltf, "materials");
	for (size_t i = 0; i < json_array_size(materials); i++)
		gltf_map_texture(json_array_get(materials, i), i % 2, &(struct mapping){ 0 });
	for (size_t i = 0; i < json_array_size(reader->images); i++) {
		struct bytes image;
		const char *name;
		if (gltf_load_image(reader, i, &image, &name))
			fuzz_file("image", image.data, image.size);
	}
	return gltf_read_clips(reader);
}

static void read_as(const char *path, struct bytes file)
{
	struct draft draft = { 0 };
	struct reader reader = { .source = &(struct model_source){ path, file,
								   .allow_missing = file.size % 2 },
				 .draft = &draft,
				 .node_numbers = json_object(),
				 .clip_names = json_object() };
	require(draft_add_text(&draft, 1));
	if (!reader_prepare(&reader, &file))
		return;
	if (reader.format == FORMAT_OBJ)
		require(!memchr(file.data, 0, file.size) && !memchr(file.data, '\r', file.size));
	if (!reader.gltf)
		return;
	require(json_loadb((const char *)file.data, file.size, JSON_ALLOW_NUL, NULL));
	if (read_beside_assimp(&reader) && !draft_check(&draft))
		require(!strstr(tl_error(), "make no sense"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	fuzz_file("named", data, size);
	const char *path = !size || *data == '{' ? "a.gltf" : *data == ' ' ? "a.x" : "a.obj";
	reading = true;
	read_as(path, (struct bytes){ data, size });
	reading = false;
	while (block_count)
		free((void *)blocks[--block_count]);
	return 0;
}
