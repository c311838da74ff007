#include "render/list.h"

#include <stdlib.h>

#include "base/id.h"
#include "render/guest.h"

void list_reset(struct list *list)
{
	if (list->guest)
		list->guest->reset(list->guest);
	for (size_t i = 0; i < list->held.count; i++)
		bitmap_release(list->held.items[i]);
	list->held.count = list->commands.count = list->details.count = 0;
	list->failure = NULL;
	list->layered = false;
	list->id = id_create();
}

void list_finish(struct list *list)
{
	list_reset(list);
	if (list->guest)
		list->guest->destroy(list->guest);
	free(list->commands.items);
	free(list->sorted.items);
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
		return fail(list, LIST_NO_MEMORY);
	list->commands.capacity = MIN(list->commands.capacity, LIST_MAX_COMMANDS);
	return true;
}

bool list_hold(struct list *list, struct bitmap *bitmap)
{
	struct bitmap **slot = ARRAY_ADD(&list->held);
	if (!slot)
		return fail(list, LIST_NO_MEMORY);
	*slot = bitmap;
	bitmap->references++;
	bitmap->held_by = list->id;
	bitmap_settle(bitmap);
	return true;
}

uint32_t list_reserve(struct list *list, size_t size)
{
	const size_t word = sizeof *list->details.items;
	size_t start = list->details.count + 1, end = start + (size + word - 1) / word;
	if (end * word > LIST_MAX_DETAIL_BYTES)
		return fail(list, "its shapes take more than 512 MiB");
	if (!ARRAY_RESERVE(&list->details, end))
		return fail(list, LIST_NO_MEMORY);
	list->details.items[start - 1] = size;
	list->details.count = end;
	return (uint32_t)start;
}

void *list_add_detail(struct list *list, size_t size)
{
	uint32_t detail = list_reserve(list, size);
	if (!detail) {
		list->commands.count--;
		return NULL;
	}
	list->commands.items[list->commands.count - 1].detail = detail;
	return list->details.items + detail;
}

/* An unsigned number in the same order as the layer. */
static uint32_t sort_key(const struct command *command)
{
	uint32_t bits;
	memcpy(&bits, &command->layer, sizeof bits);
	return bits >> 31 ? ~bits : bits | UINT32_C(1) << 31;
}

/* A radix sort: it is stable and linear, and unlike qsort it allocates nothing. */
bool list_sort(struct list *list)
{
	size_t count = list->commands.count;
	if (!list->layered || count == 0)
		return true;
	if (!ARRAY_RESERVE(&list->sorted, count))
		return fail(list, LIST_NO_MEMORY);
	struct command *from = list->commands.items, *to = list->sorted.items;
	for (int shift = 0; shift < 32; shift += 8) {
		size_t starts[257] = { 0 };
		for (size_t i = 0; i < count; i++)
			starts[(sort_key(&from[i]) >> shift & 255) + 1]++;
		if (starts[(sort_key(from) >> shift & 255) + 1] == count)
			continue;
		for (int digit = 1; digit < 256; digit++)
			starts[digit] += starts[digit - 1];
		for (size_t i = 0; i < count; i++)
			to[starts[sort_key(&from[i]) >> shift & 255]++] = from[i];
		struct command *was_from = from;
		from = to;
		to = was_from;
	}
	if (from != list->commands.items)
		memcpy(list->commands.items, from, count * sizeof *from);
	return true;
}
