/* Aseprite's slices. A key holds from its frame until the next; an empty one hides the slice. */
#include "assets/sheets/reader.h"

/* Each key keeps its own copy of these. */
#define LONGEST_NAME 255

struct slice_reader {
	struct sheet_reader *sheet;
	const char *name, *kind;
	bool may_pivot, pivoted;
};

static bool read_key(struct slice_reader *reader, const json_t *key, int first, int last)
{
	struct sheet_reader *sheet = reader->sheet;
	struct box box = { 0 }, middle = { 0 };
	struct point pivot = { 0 };
	bool has_pivot = false;
	if (!json_file_require(&sheet->file, key, "bounds") ||
	    !sheet_read_box(sheet, key, "bounds", &box) ||
	    !sheet_read_box(sheet, key, "center", &middle) ||
	    !sheet_read_point(sheet, key, "pivot", &pivot, &has_pivot))
		return false;
	if (box_is_empty(box) || first > last)
		return true;
	for (int i = first; has_pivot && reader->may_pivot && i <= last; i++) {
		struct frame *frame = &sheet->contents->frames.items[i];
		frame->pivot = (struct point){ box.x0 + pivot.x, box.y0 + pivot.y };
		frame->has_pivot = reader->pivoted = true;
	}
	struct slice slice = {
		.first = first, .last = last, .box = box_to_rect(box), .middle = box_to_rect(middle)
	};
	return sheet_add_slice(sheet->contents, slice, reader->name, reader->kind) ||
	       sheet_blame(sheet, key);
}

static bool read_keys(struct slice_reader *reader, const json_t *keys)
{
	const struct json_file *file = &reader->sheet->file;
	int frames = (int)reader->sheet->contents->frames.count;
	for (size_t i = 0; i < json_array_size(keys); i++) {
		const json_t *key = json_array_get(keys, i);
		int first = 0, end = frames;
		if (!json_file_require(file, key, "frame") ||
		    !json_file_int(file, key, "frame", 0, INT32_MAX - 1, &first) ||
		    !json_file_int(file, json_array_get(keys, i + 1), "frame", first + 1, INT32_MAX,
				   &end) ||
		    !read_key(reader, key, first, MIN(end, frames) - 1))
			return false;
	}
	return true;
}

static bool read_slice(struct slice_reader *reader, const json_t *slice)
{
	const struct json_file *file = &reader->sheet->file;
	json_t *keys = NULL;
	if (!json_file_require(file, slice, "name") ||
	    !json_file_string(file, slice, "name", &reader->name) ||
	    !json_file_array(file, slice, "keys", &keys))
		return false;
	if (strlen(reader->name) > LONGEST_NAME)
		return json_file_fail(file, slice, "name",
				      "a slice's name cannot be over %d bytes.", LONGEST_NAME);
	/* User data is free text, and only sometimes a kind. */
	const char *data = json_string_value(json_object_get(slice, "data"));
	reader->kind = data && strlen(data) <= LONGEST_NAME ? data : NULL;
	reader->may_pivot = !reader->pivoted;
	return read_keys(reader, keys);
}

bool sheet_read_slices(struct sheet_reader *reader, const json_t *meta)
{
	json_t *slices = NULL;
	if (!json_file_array(&reader->file, meta, "slices", &slices))
		return false;
	struct slice_reader slice_reader = { .sheet = reader, .name = "" };
	for (size_t i = 0; i < json_array_size(slices); i++)
		if (!read_slice(&slice_reader, json_array_get(slices, i)))
			return false;
	return true;
}
