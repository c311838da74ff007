/* New contents for a sheet that is in use. What the game added to the old ones goes on. */
#include <stdlib.h>

#include "world/sprites/sheet.h"

static bool fits(const struct clip *clip, size_t frame_count)
{
	for (int i = 0; i < clip->count; i++)
		if ((size_t)(clip->steps ? clip->steps[i].frame : clip->first + i) >= frame_count)
			return false;
	return true;
}

static void swap_clips(struct clip *a, struct clip *b)
{
	struct clip was_a = *a;
	*a = *b;
	*b = was_a;
}

/* Animations know clips by number, so each name keeps its place, even one the file has lost. */
static void carry_clip(tl_sheet *fresh, struct clip *old, size_t place)
{
	struct sheet_contents *contents = fresh->contents;
	size_t found = place;
	while (found < contents->clips.count &&
	       strcmp(contents->clips.items[found].name, old->name) != 0)
		found++;
	struct clip *clip = &contents->clips.items[found];
	bool is_lost = found == contents->clips.count;
	if (is_lost)
		contents->clips.items[contents->clips.count++] = (struct clip){ 0 };
	if (is_lost || old->by_game)
		swap_clips(clip, old);
	if (!fits(clip, contents->frames.count)) {
		free(clip->steps);
		*clip = (struct clip){ .name = clip->name, .count = 1 };
	}
	swap_clips(clip, &contents->clips.items[place]);
}

static void carry_boxes_and_pivots(struct sheet_contents *fresh, struct sheet_contents *old)
{
	for (size_t i = 0; i < old->slices.count; i++) {
		if (old->slices.items[i].by_game) {
			fresh->slices.items[fresh->slices.count++] = old->slices.items[i];
			old->slices.items[i] = (struct slice){ 0 };
		}
	}
	for (size_t i = 0; i < MIN(old->frames.count, fresh->frames.count); i++) {
		const struct frame *was = &old->frames.items[i];
		struct frame *frame = &fresh->frames.items[i];
		if (was->pivot_by_game) {
			frame->pivot = was->pivot;
			frame->has_pivot = frame->pivot_by_game = true;
		}
	}
}

bool sheet_replace(tl_sheet *sheet, tl_sheet *fresh)
{
	struct sheet_contents *old = sheet->contents, *new = fresh ? fresh->contents : NULL;
	bool has_room = new &&ARRAY_RESERVE(&new->clips, new->clips.count + old->clips.count) &&
			ARRAY_RESERVE(&new->slices, new->slices.count + old->slices.count);
	if (has_room) {
		for (size_t i = 0; i < old->clips.count; i++)
			carry_clip(fresh, &old->clips.items[i], i);
		sheet_index_clips(new);
		carry_boxes_and_pivots(new, old);
		sheet->contents = new;
		fresh->contents = old;
	}
	tl_sheet_destroy(fresh);
	return has_room;
}
