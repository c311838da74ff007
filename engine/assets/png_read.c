#include <png.h>

#include <tearless/error.h>

#include "assets/image_file.h"
#include "raster/pixel.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a pixel's bytes are B, G, R, A");

static void on_error(png_structp png, png_const_charp cause)
{
	bool cut_short = feof((FILE *)png_get_io_ptr(png));
	tl_fail("is a damaged PNG (%s). Save or copy it again.",
		cut_short ? "it ends early" : cause);
	png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp warning)
{
}

/* Gamma and colour profiles are not applied: an artist's numbers reach the screen as they are. */
static int ask_for_bgra(png_structp png, png_infop info)
{
	png_set_expand(png);
	png_set_scale_16(png);
	png_set_gray_to_rgb(png);
	png_set_bgr(png);
	png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
	int passes = png_set_interlace_handling(png);
	png_read_update_info(png, info);
	return passes;
}

static bool read_pixels(png_structp png, png_infop info, struct bitmap **bitmap)
{
	if (setjmp(png_jmpbuf(png)))
		return false;
	/* Our own limit has the better message. Text and profiles are skipped, not unpacked. */
	png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
	png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
	png_read_info(png, info);
	*bitmap = bitmap_create((int)png_get_image_width(png, info),
				(int)png_get_image_height(png, info));
	if (!*bitmap)
		return false;
	for (int passes = ask_for_bgra(png, info); passes > 0; passes--)
		for (int y = 0; y < (*bitmap)->height; y++)
			png_read_row(png, (png_bytep)bitmap_row(*bitmap, y), NULL);
	return true;
}

struct bitmap *png_decode(FILE *file)
{
	png_structp png =
		png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, ignore_warning);
	png_infop info = png_create_info_struct(png);
	png_init_io(png, file);
	struct bitmap *bitmap = NULL;
	if (!info)
		tl_fail("out of memory.");
	bool read = info && read_pixels(png, info, &bitmap);
	png_destroy_read_struct(&png, &info, NULL);
	if (!read) {
		bitmap_release(bitmap);
		return NULL;
	}
	for (int y = 0; y < bitmap->height; y++)
		for (uint32_t *p = bitmap_row(bitmap, y), *end = p + bitmap->width; p < end; p++)
			*p = pixel_from_color(*p);
	return bitmap;
}
