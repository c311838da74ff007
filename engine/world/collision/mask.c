#include "world/collision/mask.h"

#include <math.h>
#include <stdlib.h>

#include <tearless/error.h>
#include <tearless/image.h>

#include "base/array.h"
#include "render/bitmap.h"
#include "render/canvas.h"

tl_mask *tl_mask_create_clear(int width, int height)
{
	if (!bitmap_size_check(width, height))
		return NULL;
	int stride = divide_up(width, 64) + 1;
	tl_mask *mask = allocate(1, sizeof *mask + sizeof(uint64_t) * stride * height);
	if (mask)
		*mask = (tl_mask){ width, height, stride };
	return mask;
}

static bool is_solid(tl_color color, const tl_mask_options *options)
{
	if (options->color_count <= 0)
		return (int)(color >> 24) >= (options->min_alpha ? options->min_alpha : 128);
	for (int i = 0; i < options->color_count; i++)
		if (color == options->colors[i])
			return true;
	return false;
}

static void read_image(tl_mask *mask, const tl_image *image, struct box source,
		       const tl_mask_options *options)
{
	tl_vec2 size = tl_image_size(image);
	struct box within = box_intersect(source, (struct box){ 0, 0, (int)size.x, (int)size.y });
	for (int y = within.y0; y < within.y1; y++) {
		for (int x = within.x0; x < within.x1; x++) {
			if (!is_solid(tl_image_pixel(image, x, y), options))
				continue;
			int column = options->transpose ? y - source.y0 : x - source.x0;
			int row = options->transpose ? x - source.x0 : y - source.y0;
			tl_mask_set(mask, options->flip_x ? mask->width - 1 - column : column,
				    options->flip_y ? mask->height - 1 - row : row, true);
		}
	}
}

tl_mask *tl_mask_create_sized(const tl_image *image, const tl_mask_options *theirs,
			      size_t options_size)
{
	tl_mask_options options;
	options_read(&options, sizeof options, theirs, options_size);
	if (!image || (options.color_count > 0 && !options.colors)) {
		tl_fail("cannot make a mask: %s NULL.", image ? "its colours are" : "the image is");
		return NULL;
	}

	tl_rect part = options.source;
	if (part.width == 0 && part.height == 0)
		part = (tl_rect){ 0, 0, tl_image_size(image).x, tl_image_size(image).y };
	struct box source = { pixel_at_edge(part.x), pixel_at_edge(part.y),
			      pixel_at_edge((double)part.x + part.width),
			      pixel_at_edge((double)part.y + part.height) };
	int width = box_width(source), height = box_height(source);
	tl_mask *mask = options.transpose ? tl_mask_create_clear(height, width)
					  : tl_mask_create_clear(width, height);
	if (mask)
		read_image(mask, image, source, &options);
	return mask;
}

void tl_mask_destroy(tl_mask *mask)
{
	free(mask);
}

tl_vec2 tl_mask_size(const tl_mask *mask)
{
	return mask ? tl_xy(mask->width, mask->height) : tl_xy(0, 0);
}

static bool has_pixel(const tl_mask *mask, int x, int y)
{
	return mask && x >= 0 && y >= 0 && x < mask->width && y < mask->height;
}

bool tl_mask_get(const tl_mask *mask, int x, int y)
{
	return has_pixel(mask, x, y) && mask->words[mask_index(mask, x, y)] >> x % 64 & 1;
}

void tl_mask_set(tl_mask *mask, int x, int y, bool solid)
{
	if (!has_pixel(mask, x, y))
		return;
	uint64_t *word = &mask->words[mask_index(mask, x, y)], bit = UINT64_C(1) << x % 64;
	*word = solid ? *word | bit : *word & ~bit;
}

/* The 64 pixels from (x, y) on. */
static uint64_t pixels_at(const tl_mask *mask, int x, int y)
{
	const uint64_t *word = &mask->words[mask_index(mask, x, y)];
	return word[0] >> x % 64 | word[1] << 1 << (63 - x % 64);
}

int mask_find(const tl_mask *mask, int y, int from, int to, bool solid)
{
	for (int x = from; x < to; x += 64) {
		uint64_t found = solid ? pixels_at(mask, x, y) : ~pixels_at(mask, x, y);
		if (found)
			return MIN(x + __builtin_ctzll(found), to);
	}
	return to;
}

static struct box place(const tl_mask *mask, tl_vec2 at)
{
	if (!mask || !isfinite(at.x) || !isfinite(at.y))
		return (struct box){ 0 };
	return box_move((struct box){ 0, 0, mask->width, mask->height }, pixel_at_edge(at.x),
			pixel_at_edge(at.y));
}

/* Counts the pixels that both have or, given somewhere to put it, stops at the first. */
static int compare(const tl_mask *a, tl_vec2 a_at, const tl_mask *b, tl_vec2 b_at, tl_vec2 *first)
{
	struct box a_box = place(a, a_at), b_box = place(b, b_at);
	struct box both = box_intersect(a_box, b_box);
	int area = 0;
	for (int y = both.y0; y < both.y1 && both.x0 < both.x1; y++) {
		/* Past the right of `both`, one of the two is clear. */
		for (int x = both.x0; x < both.x1; x += 64) {
			uint64_t shared = pixels_at(a, x - a_box.x0, y - a_box.y0) &
					  pixels_at(b, x - b_box.x0, y - b_box.y0);
			if (!shared)
				continue;
			if (first) {
				*first = tl_xy(x + __builtin_ctzll(shared), y);
				return 1;
			}
			area += __builtin_popcountll(shared);
		}
	}
	return area;
}

bool tl_masks_overlap(const tl_mask *a, tl_vec2 a_at, const tl_mask *b, tl_vec2 b_at,
		      tl_vec2 *where)
{
	tl_vec2 unwanted;
	return compare(a, a_at, b, b_at, where ? where : &unwanted);
}

int tl_masks_overlap_area(const tl_mask *a, tl_vec2 a_at, const tl_mask *b, tl_vec2 b_at)
{
	return compare(a, a_at, b, b_at, NULL);
}
