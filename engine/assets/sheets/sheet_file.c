#include "assets/sheets/sheet_file.h"

#include <stdlib.h>

#include <tearless/error.h>

#include "assets/beside.h"
#include "assets/image_file.h"
#include "assets/sheets/reader.h"

/* Far outside any picture, and safe to add. */
#define FARTHEST (1 << 20)

bool sheet_blame(const struct sheet_reader *reader, const json_t *where)
{
	return json_file_fail(&reader->file, where, NULL, "%s", tl_error());
}

bool sheet_read_box(const struct sheet_reader *reader, const json_t *object, const char *key,
		    struct box *box)
{
	const struct json_file *file = &reader->file;
	json_t *value = NULL;
	int x = 0, y = 0, width = 0, height = 0;
	if (!json_file_object(file, object, key, &value))
		return false;
	if (!value)
		return true;
	if (!json_file_require(file, value, "w") || !json_file_require(file, value, "h") ||
	    !json_file_int(file, value, "x", -FARTHEST, FARTHEST, &x) ||
	    !json_file_int(file, value, "y", -FARTHEST, FARTHEST, &y) ||
	    !json_file_int(file, value, "w", 0, TL_IMAGE_MAX_SIDE, &width) ||
	    !json_file_int(file, value, "h", 0, TL_IMAGE_MAX_SIDE, &height))
		return false;
	*box = (struct box){ x, y, x + width, y + height };
	return true;
}

bool sheet_read_point(const struct sheet_reader *reader, const json_t *object, const char *key,
		      struct point *point, bool *present)
{
	json_t *value = NULL;
	if (!json_file_object(&reader->file, object, key, &value))
		return false;
	if (!value)
		return true;
	*present = true;
	return json_file_require(&reader->file, value, "x") &&
	       json_file_require(&reader->file, value, "y") &&
	       json_file_double(&reader->file, value, "x", &point->x) &&
	       json_file_double(&reader->file, value, "y", &point->y);
}

bool sheet_count_pixels(struct sheet_reader *reader, const json_t *where, struct box box)
{
	reader->pixels += (int64_t)box_width(box) * box_height(box);
	return reader->pixels <= SHEET_MAX_PIXELS ||
	       json_file_fail(&reader->file, where, NULL,
			      "the pictures, with their trimmed and rotated frames, come to more "
			      "than 134 million pixels. Split the sheet.");
}

static const char *last_part(const char *path)
{
	for (const char *slash; (slash = strpbrk(path, "/\\"));)
		path = slash + 1;
	return path;
}

/* Aseprite once wrote the picture's full path on the artist's machine. */
static char *find_picture(const struct sheet_reader *reader, const char *name)
{
	char *path = beside_find(reader->file.path, name);
	bool absolute = name[0] == '/' || name[0] == '\\' || (name[0] && name[1] == ':');
	return path || !absolute ? path : beside_find(reader->file.path, last_part(name));
}

static tl_image *load_picture(struct sheet_reader *reader, const json_t *about)
{
	const char *name = NULL;
	if (!json_file_string(&reader->file, about, "image", &name))
		return NULL;
	if (!name) {
		json_file_fail(&reader->file, about, NULL,
			       "no \"image\" is named. Export the picture along with the data.");
		return NULL;
	}
	char *path = find_picture(reader, name);
	tl_image *image =
		path && sheet_add_file(reader->contents, path) ? image_file_load(path) : NULL;
	free(path);
	if (!image)
		json_file_fail(&reader->file, about, "image", "image %s", tl_error());
	return image;
}

/* One picture, which `about` names, and the frames in it. */
static bool read_page(struct sheet_reader *reader, const json_t *page, const json_t *about)
{
	json_t *frames = json_object_get(page, "frames");
	if (!json_object_size(frames) && !json_array_size(frames))
		return json_file_fail(&reader->file, page, "frames",
				      "has no \"frames\". Export a sheet as JSON (Hash or Array).");
	tl_image *image = load_picture(reader, about);
	bool ok = image && sheet_count_pixels(reader, about, bitmap_box(image->bitmap)) &&
		  sheet_read_frames(reader, frames, image->bitmap);
	tl_image_destroy(image);
	return ok;
}

static bool read_sheet(struct sheet_reader *reader)
{
	const json_t *root = reader->file.root;
	json_t *meta = NULL, *pages = NULL;
	if (!json_file_object(&reader->file, root, "meta", &meta) ||
	    !json_file_array(&reader->file, root, "textures", &pages))
		return false;
	if (!json_array_size(pages) && !read_page(reader, root, meta))
		return false;
	for (size_t i = 0; i < json_array_size(pages); i++)
		if (!read_page(reader, json_array_get(pages, i), json_array_get(pages, i)))
			return false;
	return sheet_read_tags(reader, meta) && sheet_read_animations(reader) &&
	       sheet_read_slices(reader, meta);
}

tl_sheet *sheet_file_load(const char *path)
{
	tl_sheet *sheet = sheet_create_empty();
	if (!sheet)
		return NULL;
	struct sheet_reader reader = { .contents = sheet->contents,
				       .frame_numbers = json_object() };
	bool ok = sheet_add_file(sheet->contents, path) && json_file_read(&reader.file, path) &&
		  read_sheet(&reader);
	json_file_finish(&reader.file);
	json_decref(reader.frame_numbers);
	if (ok)
		return sheet;
	tl_sheet_destroy(sheet);
	return NULL;
}

tl_sheet *sheet_file_load_grid(const char *path, int cell_width, int cell_height,
			       const tl_sheet_options *options)
{
	tl_image *image = image_file_load(path);
	if (!image)
		return NULL;
	tl_sheet *sheet = tl_sheet_create_with(image, cell_width, cell_height, options);
	tl_image_destroy(image);
	if (sheet && sheet_add_file(sheet->contents, path))
		return sheet;
	tl_sheet_destroy(sheet);
	tl_fail("%s: %s", path, tl_error());
	return NULL;
}
