#include "cli/picture.h"

#include <limits.h>
#include <stdlib.h>

#include <tearless/draw.h>
#include <tearless/error.h>
#include <tearless/surface.h>

#include "assets/plain_file.h"
#include "assets/tiled/document.h"
#include "cli/commands.h"
#include "cli/hand_over.h"
#include "mesh/models/format.h"
#include "render/image.h"
#include "world/map/export.h"

typedef void draw_function(tl_canvas *canvas, const void *subject);

static tl_image *draw_picture(tl_vec2 size, tl_color background, draw_function *draw,
			      const void *subject)
{
	tl_surface *surface = tl_surface_create((int)size.x, (int)size.y);
	if (!surface)
		return NULL;
	tl_canvas *canvas = tl_surface_begin(surface);
	tl_clear(canvas, background);
	draw(canvas, subject);
	tl_image *picture = NULL;
	if (tl_surface_end(surface)) {
		struct bitmap *bitmap = tl_surface_image(surface)->bitmap;
		bitmap->references++;
		picture = image_from_bitmap(bitmap);
	}
	tl_surface_destroy(surface);
	return picture;
}

static void draw_image(tl_canvas *canvas, const void *image)
{
	tl_draw_image(canvas, image, tl_xy(0, 0));
}

static void draw_map(tl_canvas *canvas, const void *map)
{
	export_draw(canvas, map);
}

static tl_image *picture_of_map(const char *path, tl_color background)
{
	tl_map *map = tl_map_load(NULL, path);
	if (!map)
		return NULL;
	tl_rect area = area_to_rect(export_area(map->contents));
	tl_image *picture = NULL;
	if (area.width > TL_IMAGE_MAX_SIDE || area.height > TL_IMAGE_MAX_SIDE ||
	    (double)area.width * area.height > TL_IMAGE_MAX_PIXELS)
		tl_fail("%s: its picture would be %.0fx%.0f pixels, past the limit of %d a side "
			"and %d in all. `tearless view` can show it.",
			path, area.width, area.height, TL_IMAGE_MAX_SIDE, TL_IMAGE_MAX_PIXELS);
	else if (!(picture =
			   draw_picture(tl_xy(area.width, area.height), background, draw_map, map)))
		tl_fail("%s: %s", path, tl_error());
	tl_map_destroy(map);
	return picture;
}

bool picture_is_map(const char *path)
{
	return document_is_at(path);
}

/* Each kind of file is loaded, then handed to draw_picture. */
tl_image *picture_of_file(const char *path, tl_color background)
{
	if (picture_is_map(path))
		return picture_of_map(path, background);
	tl_image *image = tl_image_load(NULL, path);
	tl_image *picture =
		image ? draw_picture(tl_image_size(image), background, draw_image, image) : NULL;
	tl_image_destroy(image);
	return picture;
}

bool picture_is_model(const char *path)
{
	if (model_format_of_name(path))
		return true;
	FILE *file = plain_file_open(path);
	if (!file)
		return false;
	char start[16];
	size_t size = fread(start, 1, sizeof start, file);
	fclose(file);
	return model_format_of_start(start, size);
}

int picture_hand_over_model(const char *path, char **argv)
{
	char if_absent[PATH_MAX + 100];
	snprintf(if_absent, sizeof if_absent,
		 "%s: is a model, and this Tearless was built without 3D. Build it with "
		 "-D3d=enabled.",
		 path);
	const struct companion viewer = { "model-viewer", "cli/model", .if_absent = if_absent };
	hand_over(&viewer, argv);
	return EXIT_FAILURE;
}

int picture_refuse_flag(const char *command, const char *name)
{
	char flag[32];
	snprintf(flag, sizeof flag, "--%s", name);
	return usage_error(command, "only a model takes", flag);
}
