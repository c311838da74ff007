#include "cli/picture.h"

#include <stdlib.h>

#include <tearless/draw.h>
#include <tearless/surface.h>

#include "render/image.h"

typedef void draw_function(tl_canvas *canvas, const void *subject);

static tl_image *draw_picture(tl_vec2 size, tl_color background, draw_function *draw,
			      const void *subject)
{
	tl_surface *surface = tl_surface_create((int)size.x, (int)size.y, NULL);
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

/* The one place that knows kinds of file. Each is loaded, then handed to draw_picture. */
tl_image *picture_of_file(const char *path, tl_color background)
{
	tl_image *image = tl_image_load(NULL, path);
	tl_image *picture =
		image ? draw_picture(tl_image_size(image), background, draw_image, image) : NULL;
	tl_image_destroy(image);
	return picture;
}

bool picture_parse_color(const char *text, tl_color *color)
{
	text += *text == '#';
	if (strspn(text, "0123456789abcdefABCDEF") != 6 || text[6])
		return false;
	*color = TL_BLACK | (tl_color)strtoul(text, NULL, 16);
	return true;
}
