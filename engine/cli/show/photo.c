#include "cli/show/photo.h"

#include <lcms2.h>
#include <libheif/heif.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>

#include <tearless/error.h>

#include "assets/image_file.h"
#include "assets/plain_file.h"
#include "base/array.h"
#include "base/util.h"
#include "raster/pixel.h"

float photo_scale(tl_vec2 picture, tl_vec2 screen, bool fill)
{
	float across = screen.x / picture.x, down = screen.y / picture.y;
	return fill ? MAX(across, down) : MIN(across, down);
}

static void take_heif_profile(const struct heif_image_handle *handle, struct jpeg_photo *photo)
{
	photo->profile_size = (unsigned)heif_image_handle_get_raw_color_profile_size(handle);
	photo->profile = photo->profile_size ? calloc(photo->profile_size, 1) : NULL;
	if (photo->profile)
		heif_image_handle_get_raw_color_profile(handle, photo->profile);
}

/* libheif turns it upright. */
static tl_image *decode_heif(struct heif_context *context, const char *path,
			     struct jpeg_photo *photo)
{
	struct heif_image_handle *handle = NULL;
	struct heif_image *pixels = NULL;
	tl_image *image = NULL;
	struct heif_error error = heif_context_read_from_file(context, path, NULL);
	if (!error.code)
		error = heif_context_get_primary_image_handle(context, &handle);
	if (!error.code && bitmap_size_check(heif_image_handle_get_width(handle),
					     heif_image_handle_get_height(handle)))
		error = heif_decode_image(handle, &pixels, heif_colorspace_RGB,
					  heif_chroma_interleaved_RGBA, NULL);
	if (error.code) {
		tl_fail("is damaged, or is not a picture (%.*s). Save or copy it again.",
			(int)strcspn(error.message, "\n"), error.message);
	} else if (pixels) {
		tl_pixel_options options = { .format = TL_PIXELS_RGBA_BYTES };
		const uint8_t *bytes = heif_image_get_plane_readonly(
			pixels, heif_channel_interleaved, &options.pitch);
		image = tl_image_create_with(
			heif_image_get_width(pixels, heif_channel_interleaved),
			heif_image_get_height(pixels, heif_channel_interleaved), bytes, &options);
		take_heif_profile(handle, photo);
	}
	heif_image_release(pixels);
	heif_image_handle_release(handle);
	return image;
}

static tl_image *load_heif(const char *path, struct jpeg_photo *photo)
{
	struct heif_context *context = heif_context_alloc();
	tl_image *image = decode_heif(context, path, photo);
	heif_context_free(context);
	return image;
}

/* The picture's own decoder has the say on what is wrong with it. */
static void leave_png(png_structp png, png_const_charp cause)
{
	png_longjmp(png, 1);
}

static void ignore_png_warning(png_structp png, png_const_charp warning)
{
}

static void read_png_profile(png_structp png, png_infop info, struct jpeg_photo *photo)
{
	if (setjmp(png_jmpbuf(png)))
		return;
	png_read_info(png, info);
	png_bytep profile;
	png_uint_32 size;
	if (png_get_iCCP(png, info, &(png_charp){ 0 }, &(int){ 0 }, &profile, &size) &&
	    (photo->profile = malloc(size)))
		memcpy(photo->profile, profile, photo->profile_size = size);
}

/* Screenshots of phones and Macs are in their screen's colours. */
static tl_image *load_png(FILE *file, const char *path, struct jpeg_photo *photo)
{
	png_structp png =
		png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, leave_png, ignore_png_warning);
	png_infop info = png_create_info_struct(png);
	png_init_io(png, file);
	if (info)
		read_png_profile(png, info, photo);
	png_destroy_read_struct(&png, &info, NULL);
	return tl_image_load(NULL, path);
}

/* By its content: phones and mail programs convert pictures, and keep their names. */
static tl_image *decode(const char *path, struct jpeg_photo *photo)
{
	FILE *file = plain_file_open(path);
	if (!file)
		return NULL;
	char start[8] = "";
	bool is_heif = fread(start, sizeof start, 1, file) && memcmp(start + 4, "ftyp", 4) == 0;
	bool is_jpeg = *start == '\xff';
	rewind(file);
	tl_image *image = is_jpeg   ? image_from_bitmap(jpeg_decode_photo(file, photo))
			  : is_heif ? load_heif(path, photo)
				    : load_png(file, path, photo);
	fclose(file);
	if (!image && (is_jpeg || is_heif))
		tl_fail("%s: %s", path, tl_error());
	return image;
}

/* Phones save Display P3, and cameras Adobe RGB. Taken for sRGB, both look dull. */
static void convert_to_srgb(struct bitmap *bitmap, const struct jpeg_photo *photo)
{
	cmsHPROFILE own = cmsOpenProfileFromMem(photo->profile, photo->profile_size);
	cmsHPROFILE srgb = cmsCreate_sRGBProfile();
	cmsHTRANSFORM transform = own && srgb
					  ? cmsCreateTransform(own, TYPE_BGRA_8, srgb, TYPE_BGRA_8,
							       INTENT_PERCEPTUAL, 0)
					  : NULL;
	for (int y = 0; transform && y < bitmap->height; y++) {
		uint32_t *row = bitmap_row(bitmap, y);
		for (int x = 0; x < bitmap->width; x++)
			row[x] = pixel_to_color(row[x]);
		cmsDoTransform(transform, row, row, bitmap->width);
		for (int x = 0; x < bitmap->width; x++)
			row[x] = pixel_from_color(row[x]);
	}
	if (transform)
		cmsDeleteTransform(transform);
	cmsCloseProfile(own);
	cmsCloseProfile(srgb);
}

tl_image *photo_load(const char *path, tl_vec2 screen, bool fill)
{
	struct jpeg_photo photo = { (int)screen.x, (int)screen.y, .covers = fill };
	tl_image *image = decode(path, &photo);
	tl_vec2 size = image ? tl_image_size(image) : screen;
	float scale = photo_scale(size, screen, fill);
	if (scale < 1) {
		tl_image *whole = image;
		image = image_shrink(whole, (int)MAX(lroundf(size.x * scale), 1),
				     (int)MAX(lroundf(size.y * scale), 1));
		tl_image_destroy(whole);
	}
	if (image && photo.profile)
		convert_to_srgb(image->bitmap, &photo);
	free(photo.profile);
	return image;
}
