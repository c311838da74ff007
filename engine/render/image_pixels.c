/* Raw pixels into images, once or on every frame. The loops are written for the vectoriser. */
#include <stdlib.h>

#include <tearless/error.h>

#include "raster/pixel.h"
#include "render/image.h"

#define LEAST_PATIENCE 30
#define MOST_PATIENCE (LEAST_PATIENCE << 7)

/* Each returns whether the whole row is opaque. */
typedef bool row_reader(uint32_t *restrict to, const uint8_t *restrict from, int count);

static inline uint32_t word_at(const uint8_t *bytes)
{
	uint32_t word;
	memcpy(&word, bytes, sizeof word);
	return word;
}

/* pixel_from_color, with no branch and no division. */
static void premultiply(uint32_t *row, int count)
{
	for (int x = 0; x < count; x++) {
		uint32_t alpha = row[x] >> 24;
		uint32_t red_blue = (row[x] & 0xff00ff) * alpha + 0x800080;
		uint32_t green = (row[x] >> 8 & 255) * alpha + 0x80;
		row[x] = alpha << 24 | ((red_blue + (red_blue >> 8 & 0xff00ff)) >> 8 & 0xff00ff) |
			 ((green + (green >> 8)) & 0xff00);
	}
}

static bool read_premultiplied(uint32_t *restrict to, const uint8_t *restrict from, int count)
{
	uint32_t all = PIXEL_WHITE;
	for (int x = 0; x < count; x++, from += 4)
		all &= to[x] = word_at(from);
	return all >= PIXEL_ALPHA;
}

static bool read_colors(uint32_t *restrict to, const uint8_t *restrict from, int count)
{
	if (read_premultiplied(to, from, count))
		return true;
	premultiply(to, count);
	return false;
}

static bool read_xrgb8888(uint32_t *restrict to, const uint8_t *restrict from, int count)
{
	for (int x = 0; x < count; x++, from += 4)
		to[x] = word_at(from) | PIXEL_ALPHA;
	return true;
}

/* pixel_from_rgb565, in 16-bit arithmetic. */
static bool read_rgb565(uint32_t *restrict to, const uint8_t *restrict from, int count)
{
	for (int x = 0; x < count; x++, from += 2) {
		uint16_t packed;
		memcpy(&packed, from, sizeof packed);
		uint16_t red = (uint16_t)((packed >> 11) * 527 + 23) >> 6;
		uint16_t green = (uint16_t)((packed >> 5 & 63) * 259 + 33) >> 6;
		uint16_t blue = (uint16_t)((packed & 31) * 527 + 23) >> 6;
		to[x] = (uint32_t)(uint16_t)(0xff00 | red) << 16 | (uint16_t)(green << 8 | blue);
	}
	return true;
}

static inline uint32_t swap_red_and_blue(uint32_t word)
{
	return (word & 0xff00ff00) | (word >> 16 & 255) | (word & 255) << 16;
}

static bool read_rgba_bytes(uint32_t *restrict to, const uint8_t *restrict from, int count)
{
	uint32_t all = PIXEL_WHITE;
	for (int x = 0; x < count; x++, from += 4)
		all &= to[x] = swap_red_and_blue(word_at(from));
	if (all < PIXEL_ALPHA)
		premultiply(to, count);
	return all >= PIXEL_ALPHA;
}

static bool read_rgb_bytes(uint32_t *restrict to, const uint8_t *restrict from, int count)
{
	/* A word is one load, but the last pixel's would reach past the row. */
	for (int x = 0; x < count - 1; x++, from += 3)
		to[x] = __builtin_bswap32(word_at(from)) >> 8 | PIXEL_ALPHA;
	to[count - 1] = TL_RGB(from[0], from[1], from[2]);
	return true;
}

static const struct {
	int bytes;
	row_reader *read;
} formats[] = {
	[TL_PIXELS_COLOR] = { 4, read_colors },
	[TL_PIXELS_PREMULTIPLIED] = { 4, read_premultiplied },
	[TL_PIXELS_XRGB8888] = { 4, read_xrgb8888 },
	[TL_PIXELS_RGB565] = { 2, read_rgb565 },
	[TL_PIXELS_RGBA_BYTES] = { 4, read_rgba_bytes },
	[TL_PIXELS_RGB_BYTES] = { 3, read_rgb_bytes },
};

/* Fills in the defaults, for an image of this size. */
static bool complete(tl_pixel_options *o, const void *pixels, int width, int height)
{
	if (!pixels)
		return tl_fail("the pixels for an image are NULL.");
	if ((unsigned)o->format >= LENGTH(formats))
		return tl_fail("the pixels' format is %d, which is no tl_pixel_format.", o->format);
	if (!o->x && !o->y && !o->width && !o->height) {
		o->width = width;
		o->height = height;
	}
	if (o->x < 0 || o->y < 0 || o->width < 1 || o->height < 1 || o->width > width - o->x ||
	    o->height > height - o->y)
		return tl_fail("%dx%d pixels at %d, %d are not a part of a %dx%d image.", o->width,
			       o->height, o->x, o->y, width, height);
	int row_bytes = o->width * formats[o->format].bytes;
	if (!o->pitch)
		o->pitch = row_bytes;
	return llabs(o->pitch) >= row_bytes ||
	       tl_fail("the pixels' pitch is %d, but a row takes %d. Give it in bytes.", o->pitch,
		       row_bytes);
}

static bool copy_in(struct bitmap *bitmap, const uint8_t *pixels, const tl_pixel_options *o)
{
	bool opaque = true;
	for (int y = 0; y < o->height; y++)
		opaque &= formats[o->format].read(bitmap_row(bitmap, o->y + y) + o->x,
						  pixels + (ptrdiff_t)y * o->pitch, o->width);
	return opaque;
}

tl_image *tl_image_create_sized(int width, int height, const void *pixels,
				const tl_pixel_options *options, size_t options_size)
{
	tl_pixel_options o;
	options_read(&o, sizeof o, options, options_size);
	if (!pixels)
		return image_from_bitmap(bitmap_create(width, height));
	if (!bitmap_size_check(width, height) || !complete(&o, pixels, width, height))
		return NULL;
	struct bitmap *bitmap = bitmap_create(width, height);
	if (bitmap) {
		copy_in(bitmap, pixels, &o);
		bitmap_analyse(bitmap);
	}
	return image_from_bitmap(bitmap);
}

/* A box that is still known to be opaque once `part` has been replaced. */
static struct box core_after(struct box core, struct box part, bool part_is_opaque)
{
	if (!part_is_opaque)
		return box_is_empty(box_intersect(core, part)) ? core : (struct box){ 0 };
	return box_width(core) * box_height(core) > box_width(part) * box_height(part) ? core
										       : part;
}

bool tl_image_set_pixels_sized(tl_image *image, const void *pixels, const tl_pixel_options *options,
			       size_t options_size)
{
	if (!image)
		return tl_fail("tl_image_set_pixels: the image is NULL.");
	tl_pixel_options o;
	options_read(&o, sizeof o, options, options_size);
	if (!complete(&o, pixels, image->bitmap->width, image->bitmap->height))
		return false;

	struct box whole = bitmap_box(image->bitmap), core = image->bitmap->core;
	struct box part = { o.x, o.y, o.x + o.width, o.y + o.height };
	bool was_analysed = image->bitmap->runs;
	struct bitmap *bitmap = image_edit(image, !box_equals(part, whole));
	if (!bitmap)
		return false;
	bitmap->core = core_after(core, part, copy_in(bitmap, pixels, &o));

	/* A wasted analysis makes the next wait longer, so a slow beat pays for few. */
	image->patience = CLAMP(image->patience << was_analysed, LEAST_PATIENCE, MOST_PATIENCE);
	if (!box_equals(bitmap->core, whole))
		bitmap->frames_to_settle = image->patience;
	return true;
}

bool tl_image_color_key(tl_image *image, tl_color key)
{
	if (!image)
		return tl_fail("tl_image_color_key: the image is NULL.");
	struct bitmap *bitmap = image_edit(image, true);
	if (!bitmap)
		return false;
	for (int y = 0; y < bitmap->height; y++)
		for (uint32_t *p = bitmap_row(bitmap, y), *end = p + bitmap->width; p < end; p++)
			*p = *p == (key | PIXEL_ALPHA) ? 0 : *p;
	image->key = key | PIXEL_ALPHA;
	bitmap_analyse(bitmap);
	return true;
}
