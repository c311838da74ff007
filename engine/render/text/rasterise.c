#include "render/text/rasterise.h"

#include <math.h>

#include <tearless/image.h>

#include "raster/pixel.h"
#include "render/text/builtin_font.h"
#include "render/text/glyph_run.h"

/* FreeType counts 64ths of a pixel. */
#define PER_QUARTER 16
#define MOST_PIXELS (8 * LARGEST_RASTER * LARGEST_RASTER)

static struct raster create_raster(int left, int top, int64_t width, int64_t height)
{
	struct raster raster = { .left = left - RASTER_RIM, .top = top - RASTER_RIM };
	if (width > 0 && height > 0 && width * height <= MOST_PIXELS &&
	    MAX(width, height) + 2 * RASTER_RIM <= TL_IMAGE_MAX_SIDE) {
		raster.bitmap = bitmap_create(width + 2 * RASTER_RIM, height + 2 * RASTER_RIM);
		raster.starved = !raster.bitmap;
	}
	return raster;
}

static uint32_t *ink_row(const struct raster *raster, int y)
{
	return bitmap_row(raster->bitmap, y + RASTER_RIM) + RASTER_RIM;
}

static struct raster from_builtin(struct raster_key key)
{
	int scale = key.size / (QUARTERS * BUILTIN_FONT_HEIGHT);
	int width = BUILTIN_FONT_WIDTH * scale, height = BUILTIN_FONT_HEIGHT * scale;
	uint8_t rows[BUILTIN_FONT_HEIGHT];
	builtin_font_rows(key.index, rows);
	struct raster raster = create_raster(0, -BUILTIN_FONT_ASCENT * scale, width, height);
	for (int y = 0; raster.bitmap && y < height; y++)
		for (int x = 0; x < width; x++)
			ink_row(&raster, y)[x] =
				rows[y / scale] >> (x / scale) & 1 ? PIXEL_WHITE : 0;
	return raster;
}

/* FreeType's colour is premultiplied too. */
static uint32_t read_pixel(const FT_Bitmap *from, int x, int y)
{
	const uint8_t *row = from->buffer + (ptrdiff_t)y * from->pitch;
	if (from->pixel_mode == FT_PIXEL_MODE_GRAY)
		return row[x] * UINT32_C(0x01010101);
	const uint8_t *bgra = row + x * 4;
	return (uint32_t)bgra[3] << 24 | bgra[2] << 16 | bgra[1] << 8 | bgra[0];
}

/* The mean of what lies under pixel (x, y), when `from` is stretched to `width` x `height`. */
static uint32_t read_stretched(const FT_Bitmap *from, int x, int y, int width, int height)
{
	int64_t from_width = from->width, from_height = from->rows, sums[4] = { 0 };
	int64_t x0 = x * from_width, x1 = x0 + from_width;
	int64_t y0 = y * from_height, y1 = y0 + from_height;
	for (int64_t v = y0 / height; v * height < y1; v++)
		for (int64_t u = x0 / width; u * width < x1; u++) {
			int64_t area = (MIN(x1, (u + 1) * width) - MAX(x0, u * width)) *
				       (MIN(y1, (v + 1) * height) - MAX(y0, v * height));
			uint32_t pixel = read_pixel(from, u, v);
			for (int channel = 0; channel < 4; channel++)
				sums[channel] += area * (pixel >> channel * 8 & 255);
		}
	int64_t whole = MAX(from_width * from_height, 1);
	uint32_t mean = 0;
	for (int channel = 0; channel < 4; channel++)
		mean |= (uint32_t)((sums[channel] + whole / 2) / whole) << channel * 8;
	return mean;
}

static int scale_length(double length, double scale)
{
	return (int)floor(length * scale + 0.5);
}

static struct raster from_slot(FT_GlyphSlot slot, double scale)
{
	const FT_Bitmap *from = &slot->bitmap;
	if (from->pixel_mode != FT_PIXEL_MODE_GRAY && from->pixel_mode != FT_PIXEL_MODE_BGRA)
		return (struct raster){ 0 };
	int width = scale_length(from->width, scale), height = scale_length(from->rows, scale);
	struct raster raster = create_raster(scale_length(slot->bitmap_left, scale),
					     -scale_length(slot->bitmap_top, scale), width, height);
	raster.colored = from->pixel_mode == FT_PIXEL_MODE_BGRA;
	for (int y = 0; raster.bitmap && y < height; y++)
		for (int x = 0; x < width; x++)
			ink_row(&raster, y)[x] =
				scale == 1 ? read_pixel(from, x, y)
					   : read_stretched(from, x, y, width, height);
	return raster;
}

/* Unhinted, since a hinted glyph has another shape and width at every size. */
static struct raster from_outline(FT_Face face, struct raster_key key)
{
	FT_Set_Transform(face, NULL, &(FT_Vector){ .x = key.shift * PER_QUARTER });
	if (FT_Set_Char_Size(face, 0, key.size * PER_QUARTER, 0, 0) ||
	    FT_Load_Glyph(face, key.index,
			  FT_LOAD_RENDER | FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP | FT_LOAD_COLOR))
		return (struct raster){ 0 };
	return from_slot(face->glyph, 1);
}

/* Emoji that are pictures, from the largest of their sizes. */
static struct raster from_picture(FT_Face face, struct raster_key key)
{
	int best = 0;
	for (int i = 1; i < face->num_fixed_sizes; i++)
		if (face->available_sizes[i].y_ppem > face->available_sizes[best].y_ppem)
			best = i;
	FT_Pos size = face->available_sizes[best].y_ppem;
	if (size < 64 || FT_Select_Size(face, best) ||
	    FT_Load_Glyph(face, key.index, FT_LOAD_COLOR) ||
	    face->glyph->format != FT_GLYPH_FORMAT_BITMAP)
		return (struct raster){ 0 };
	return from_slot(face->glyph, key.size * PER_QUARTER / (double)size);
}

struct raster rasterise(const struct face *face, struct raster_key key)
{
	unsigned refusals = face ? face->refusals : 0;
	struct raster raster = !face			      ? from_builtin(key)
			       : FT_IS_SCALABLE(face->glyphs) ? from_outline(face->glyphs, key)
							      : from_picture(face->glyphs, key);
	if (raster.bitmap)
		bitmap_analyse(raster.bitmap);
	if (raster.bitmap && !raster.colored && key.size <= LARGEST_SMALL * QUARTERS)
		raster.starved = !glyph_cut_patches(raster.bitmap, -raster.top);
	raster.starved |= face && face->refusals != refusals;
	return raster;
}
