#include "render/list.h"

#include <stdlib.h>

#include "base/id.h"

#define NO_MEMORY "memory ran out"

void list_reset(struct list *list)
{
	for (size_t i = 0; i < list->held.count; i++)
		bitmap_release(list->held.items[i]);
	list->held.count = list->commands.count = list->details.count = 0;
	list->failure = NULL;
	list->id = id_create();
}

void list_finish(struct list *list)
{
	list_reset(list);
	free(list->commands.items);
	free(list->details.items);
	free(list->held.items);
}

static bool fail(struct list *list, const char *why)
{
	list->failure = why;
	return false;
}

bool list_grow(struct list *list)
{
	if (list->commands.count >= LIST_MAX_COMMANDS)
		return fail(list, "it has more than 4,194,304 things in view");
	if (!ARRAY_RESERVE(&list->commands, list->commands.count + 1))
		return fail(list, NO_MEMORY);
	list->commands.capacity = MIN(list->commands.capacity, LIST_MAX_COMMANDS);
	return true;
}

bool list_hold(struct list *list, struct bitmap *bitmap)
{
	struct bitmap **slot = ARRAY_ADD(&list->held);
	if (!slot)
		return fail(list, NO_MEMORY);
	*slot = bitmap;
	bitmap->references++;
	bitmap->held_by = list->id;
	return true;
}

void *list_add_detail(struct list *list, size_t size)
{
	const size_t word = sizeof *list->details.items;
	size_t start = list->details.count, end = start + (size + word - 1) / word;
	bool fits = end * word <= LIST_MAX_DETAIL_BYTES;
	if (!fits || !ARRAY_RESERVE(&list->details, end)) {
		fail(list, fits ? NO_MEMORY : "its shapes take more than 512 MiB");
		list->commands.count--;
		return NULL;
	}
	struct command *command = &list->commands.items[list->commands.count - 1];
	command->detail = (uint32_t)start;
	command->detail_size = (uint32_t)size;
	list->details.count = end;
	return list->details.items + start;
}
