#include "world/sprites/sheet.h"

#include <stdlib.h>

#include <tearless/error.h>

#include "base/hash.h"
#include "render/image.h"

tl_sheet *sheet_create_empty(void)
{
	tl_sheet *sheet = allocate(1, sizeof *sheet);
	if (sheet && (sheet->contents = allocate(1, sizeof *sheet->contents)))
		return sheet;
	free(sheet);
	return NULL;
}

static void finish_frame(struct frame *frame)
{
	bitmap_release(frame->bitmap);
	free(frame->name);
	for (size_t i = 0; i < LENGTH(frame->masks); i++)
		tl_mask_destroy(frame->masks[i]);
}

void sheet_contents_destroy(struct sheet_contents *contents)
{
	for (size_t i = 0; i < contents->frames.count; i++)
		finish_frame(&contents->frames.items[i]);
	for (size_t i = 0; i < contents->clips.count; i++) {
		free(contents->clips.items[i].name);
		free(contents->clips.items[i].steps);
	}
	for (size_t i = 0; i < contents->slices.count; i++) {
		free(contents->slices.items[i].name);
		free(contents->slices.items[i].kind);
	}
	for (size_t i = 0; i < contents->files.count; i++)
		free(contents->files.items[i]);
	free(contents->frames.items);
	free(contents->clips.items);
	free(contents->slices.items);
	free(contents->files.items);
	table_finish(&contents->frame_index.places);
	table_finish(&contents->clip_index.places);
	free(contents);
}

void tl_sheet_destroy(tl_sheet *sheet)
{
	if (!sheet)
		return;
	owned_forget(&sheet->owned);
	sheet_contents_destroy(sheet->contents);
	free(sheet);
}

static bool copy_text(char **copy, const char *text)
{
	*copy = strdup(text);
	return *copy || tl_fail("out of memory.");
}

static bool copy_text_if_any(char **copy, const char *text)
{
	*copy = NULL;
	return !text || copy_text(copy, text);
}

static bool is_within_limit(size_t count, const char *things)
{
	return count < TL_SHEET_MAX_ITEMS ||
	       tl_fail("a sheet cannot have more than %d %s. Split it.", TL_SHEET_MAX_ITEMS,
		       things);
}

#define HAS_ROOM(array, things) \
	(is_within_limit((array)->count, things) && ARRAY_RESERVE(array, (array)->count + 1))

static void index_name(struct name_index *index, const char *name, size_t place)
{
	uint64_t key = hash_bytes(name, strlen(name));
	if (!table_get(&index->places, key) && !table_add(&index->places, key, (uint32_t)place + 1))
		index->is_partial = true;
}

/* Where to start looking for a name among `count`. */
static size_t first_to_try(const struct name_index *index, size_t count, const char *name)
{
	if (index->is_partial)
		return 0;
	uint32_t found = table_get(&index->places, hash_bytes(name, strlen(name)));
	return found ? found - 1 : count;
}

void sheet_append_clip(struct sheet_contents *contents, struct clip clip)
{
	index_name(&contents->clip_index, clip.name, contents->clips.count);
	contents->clips.items[contents->clips.count++] = clip;
}

bool sheet_add_file(struct sheet_contents *contents, const char *path)
{
	char *copy;
	if (!HAS_ROOM(&contents->files, "files") || !copy_text(&copy, path))
		return false;
	contents->files.items[contents->files.count++] = copy;
	return true;
}

bool sheet_add_frame(struct sheet_contents *contents, struct frame frame, const char *name)
{
	if (!HAS_ROOM(&contents->frames, "frames") || !copy_text_if_any(&frame.name, name))
		return false;
	frame.bitmap->references++;
	if (name)
		index_name(&contents->frame_index, name, contents->frames.count);
	contents->frames.items[contents->frames.count++] = frame;
	return true;
}

bool sheet_add_clip(struct sheet_contents *contents, struct clip clip, const char *name)
{
	if (!HAS_ROOM(&contents->clips, "clips") || !copy_text(&clip.name, name)) {
		free(clip.steps);
		return false;
	}
	sheet_append_clip(contents, clip);
	return true;
}

bool sheet_add_slice(struct sheet_contents *contents, struct slice slice, const char *name,
		     const char *kind)
{
	if (!HAS_ROOM(&contents->slices, "boxes") || !copy_text(&slice.name, name))
		return false;
	if (!copy_text_if_any(&slice.kind, kind)) {
		free(slice.name);
		return false;
	}
	contents->slices.items[contents->slices.count++] = slice;
	return true;
}

int sheet_find_clip(const tl_sheet *sheet, const char *name)
{
	const struct sheet_contents *contents = sheet->contents;
	size_t count = contents->clips.count;
	for (size_t i = first_to_try(&contents->clip_index, count, name); i < count; i++)
		if (!strcmp(contents->clips.items[i].name, name))
			return (int)i;
	return -1;
}

bool slice_is_of_kind(const struct slice *slice, const char *kind)
{
	if (!kind || (slice->kind && !strcmp(slice->kind, kind)))
		return true;
	size_t length = strlen(kind);
	/* strchr finds the end of the name too. */
	return !strncmp(slice->name, kind, length) &&
	       strchr("0123456789 _-.:/#", slice->name[length]);
}

int tl_sheet_frame_count(const tl_sheet *sheet)
{
	return sheet ? (int)sheet->contents->frames.count : 0;
}

static int find_frame(const struct sheet_contents *contents, const char *name)
{
	size_t count = contents->frames.count;
	for (size_t i = first_to_try(&contents->frame_index, count, name); i < count; i++) {
		const char *own = contents->frames.items[i].name;
		if (own && !strcmp(own, name))
			return (int)i;
	}
	return -1;
}

int tl_sheet_find_frame(const tl_sheet *sheet, const char *name)
{
	int found = sheet && name ? find_frame(sheet->contents, name) : -1;
	if (found < 0)
		tl_fail("the sheet has no frame named \"%s\".", name ? name : "");
	return found;
}

tl_vec2 tl_sheet_frame_size(const tl_sheet *sheet, int index)
{
	const struct frame *frame = sheet_frame(sheet, index);
	return frame ? tl_xy((float)box_width(frame->place), (float)box_height(frame->place))
		     : tl_xy(0, 0);
}
