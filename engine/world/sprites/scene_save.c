/* A scene as bytes. They hold the addresses of sheets and images, so no other run can use them. */
#include <string.h>

#include <tearless/error.h>

#include "world/snapshot.h"
#include "world/sprites/scene.h"

#define FORMAT ((struct snapshot_format){ "scene", 1 })

/* The nodes follow it. */
struct saved_scene {
	struct snapshot_header snapshot;
	uint32_t first_free, count;
};

size_t tl_scene_save(const tl_scene *scene, void *bytes, size_t capacity)
{
	if (!scene)
		return 0;
	struct saved_scene header = { .first_free = scene->first_free, .count = scene->count };
	size_t size = sizeof header + scene->nodes.count * sizeof(struct node);
	if (bytes && size <= capacity) {
		memcpy(bytes, &header, sizeof header);
		memcpy((char *)bytes + sizeof header, scene->nodes.items, size - sizeof header);
		snapshot_seal(FORMAT, bytes, size, true);
	}
	return size;
}

bool tl_scene_restore(tl_scene *scene, const void *bytes, size_t size)
{
	if (!scene)
		return tl_fail("cannot restore: the scene is NULL.");
	if (!snapshot_check(FORMAT, bytes, size))
		return false;
	if (!snapshot_is_of_this_run(bytes))
		return tl_fail(
			"cannot restore the scene: it was saved by another run of the program, "
			"and points at that run's sheets and images. Store what your sprites "
			"stand for instead.");
	struct saved_scene header;
	size_t count = (size - sizeof header) / sizeof(struct node);
	if (!ARRAY_RESERVE(&scene->nodes, count))
		return false;
	memcpy(&header, bytes, sizeof header);
	memcpy(scene->nodes.items, (const char *)bytes + sizeof header, size - sizeof header);
	scene->nodes.count = count;
	scene->first_free = header.first_free;
	scene->count = header.count;
	return true;
}
