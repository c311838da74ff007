#include "render/image.h"

#include <stdlib.h>

#include "base/array.h"
#include "raster/pixel.h"

tl_image *image_from_bitmap(struct bitmap *bitmap)
{
	tl_image *image = bitmap ? allocate(1, sizeof *image) : NULL;
	if (image)
		image->bitmap = bitmap;
	else
		bitmap_release(bitmap);
	return image;
}

tl_image *tl_image_create(int width, int height, const tl_color *pixels)
{
	return tl_image_create_with(width, height, pixels, NULL);
}

void tl_image_destroy(tl_image *image)
{
	if (!image)
		return;
	owned_forget(&image->owned);
	bitmap_release(image->bitmap);
	for (struct bitmap *old = image->retired, *next; old; old = next) {
		next = old->next_retired;
		bitmap_release(old);
	}
	free(image);
}

static struct bitmap *take_unused(tl_image *image)
{
	for (struct bitmap **link = &image->retired; *link; link = &(*link)->next_retired) {
		struct bitmap *old = *link;
		if (old->references == 1) {
			*link = old->next_retired;
			return old;
		}
	}
	return bitmap_create(image->bitmap->width, image->bitmap->height);
}

struct bitmap *image_edit(tl_image *image, bool keep)
{
	struct bitmap *old = image->bitmap;
	if (old->references > 1) {
		struct bitmap *fresh = take_unused(image);
		if (!fresh)
			return NULL;
		if (keep)
			memcpy(fresh->pixels, old->pixels,
			       sizeof *old->pixels * old->stride * old->height);
		old->next_retired = image->retired;
		image->retired = old;
		image->bitmap = fresh;
	}
	bitmap_touch(image->bitmap);
	return image->bitmap;
}

bool image_replace(tl_image *image, tl_image *fresh)
{
	bool replaced = fresh && (!image->key || tl_image_color_key(fresh, image->key));
	if (replaced) {
		tl_image old = *image;
		image->bitmap = fresh->bitmap;
		image->retired = fresh->retired;
		fresh->bitmap = old.bitmap;
		fresh->retired = old.retired;
	}
	tl_image_destroy(fresh);
	return replaced;
}

tl_vec2 tl_image_size(const tl_image *image)
{
	return image ? tl_xy((float)image->bitmap->width, (float)image->bitmap->height)
		     : tl_xy(0, 0);
}

tl_color tl_image_pixel(const tl_image *image, int x, int y)
{
	if (!image || x < 0 || y < 0 || x >= image->bitmap->width || y >= image->bitmap->height)
		return TL_TRANSPARENT;
	return pixel_to_color(bitmap_row(image->bitmap, y)[x]);
}
