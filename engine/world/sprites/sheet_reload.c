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

/* Leaves in `clip` what is to be freed. */
static void merge_clip(tl_sheet *sheet, struct clip *clip)
{
	int place = sheet_find_clip(sheet, clip->name);
	if (place < 0) {
		sheet_append_clip(sheet->contents, *clip);
		*clip = (struct clip){ 0 };
	} else if (!sheet->contents->clips.items[place].by_game) {
		SWAP(sheet->contents->clips.items[place], *clip);
	}
}

/* Animations know clips by number, so each name keeps its place, even one the file has lost. */
static void carry_clips(struct sheet_contents *fresh, tl_sheet *sheet)
{
	/* Backwards, so that the first of two with one name wins, as it does in a load. */
	for (size_t i = fresh->clips.count; i-- > 0;)
		merge_clip(sheet, &fresh->clips.items[i]);
	SWAP(fresh->clips, sheet->contents->clips);
	SWAP(fresh->clip_index, sheet->contents->clip_index);
	for (size_t i = 0; i < fresh->clips.count; i++) {
		struct clip *clip = &fresh->clips.items[i];
		if (!fits(clip, fresh->frames.count)) {
			free(clip->steps);
			*clip = (struct clip){ .name = clip->name, .count = 1 };
		}
	}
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
	if (!fresh)
		return false;
	struct sheet_contents *old = sheet->contents, *new = fresh->contents;
	bool has_room = ARRAY_RESERVE(&old->clips, old->clips.count + new->clips.count) &&
			ARRAY_RESERVE(&new->slices, new->slices.count + old->slices.count);
	if (has_room) {
		carry_clips(new, sheet);
		carry_boxes_and_pivots(new, old);
		sheet->contents = new;
		fresh->contents = old;
	}
	tl_sheet_destroy(fresh);
	return has_room;
}
