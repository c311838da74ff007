#include <errno.h>
#include <png.h>
#include <stdlib.h>

#include <tearless/error.h>

#include "base/array.h"
#include "raster/pixel.h"
#include "render/image.h"

static bool has_alpha(const struct bitmap *bitmap)
{
	for (int y = 0; y < bitmap->height; y++)
		for (int x = 0; x < bitmap->width; x++)
			if (bitmap_row(bitmap, y)[x] < PIXEL_ALPHA)
				return true;
	return false;
}

static uint8_t *straight_bytes(const struct bitmap *bitmap, size_t channels)
{
	uint8_t *bytes = allocate((size_t)bitmap->width * bitmap->height, channels), *to = bytes;
	for (int y = 0; bytes && y < bitmap->height; y++) {
		for (int x = 0; x < bitmap->width; x++, to += channels) {
			tl_color color = pixel_to_color(bitmap_row(bitmap, y)[x]);
			memcpy(to, &color, channels);
		}
	}
	return bytes;
}

bool tl_image_save_png(const tl_image *image, const char *path)
{
	if (!image || !path)
		return tl_fail("tl_image_save_png: the image or the path is NULL.");
	png_image png = {
		.version = PNG_IMAGE_VERSION,
		.width = image->bitmap->width,
		.height = image->bitmap->height,
		.format = has_alpha(image->bitmap) ? PNG_FORMAT_BGRA : PNG_FORMAT_BGR,
	};
	uint8_t *bytes = straight_bytes(image->bitmap, PNG_IMAGE_PIXEL_CHANNELS(png.format));
	FILE *file = bytes ? fopen(path, "wbe") : NULL;
	bool written = file && png_image_write_to_stdio(&png, file, 0, bytes, 0, NULL);
	if (file && fclose(file) != 0)
		written = false;
	if (!written)
		tl_fail("%s: cannot be written: %s. Choose another place.", path, strerror(errno));
	free(bytes);
	return written;
}
