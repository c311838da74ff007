#include "cli/golden/difference.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <tearless/tearless.h>

#include "base/array.h"

#define MARK TL_RGB(255, 0, 64)
#define RING TL_RGB(255, 220, 0)
#define PAPER TL_RGB(40, 40, 46)
#define GAP 12
#define CAPTION 28
#define PANEL_WIDTH 640
#define PANEL_HEIGHT 480
/* A close-up, in the pictures' pixels and in its own for each. */
#define CLOSE_COLUMNS 40
#define CLOSE_ROWS 20
#define CLOSE_SCALE (PANEL_WIDTH / CLOSE_COLUMNS)

struct pair {
	const tl_image *expected, *actual;
	int width, height; /* enough for both */
};

static struct pair pair_of(const tl_image *expected, const tl_image *actual)
{
	tl_vec2 a = tl_image_size(expected), b = tl_image_size(actual);
	return (struct pair){ expected, actual, (int)MAX(a.x, b.x), (int)MAX(a.y, b.y) };
}

static bool differs(const struct pair *pair, int x, int y)
{
	return tl_image_pixel(pair->expected, x, y) != tl_image_pixel(pair->actual, x, y);
}

struct difference difference_find(const tl_image *expected, const tl_image *actual)
{
	struct pair pair = pair_of(expected, actual);
	struct difference found = { 0 };
	for (int y = 0; y < pair.height; y++) {
		for (int x = 0; x < pair.width; x++) {
			if (!differs(&pair, x, y))
				continue;
			struct box pixel = { x, y, x + 1, y + 1 };
			if (!found.pixels)
				found = (struct difference){ 0, pixel, x, y };
			found.box = box_union(found.box, pixel);
			found.pixels++;
		}
	}
	return found;
}

enum panel {
	EXPECTED,
	ACTUAL,
	WHERE,
	PANELS
};

static tl_color panel_pixel(const struct pair *pair, enum panel panel, int x, int y)
{
	tl_color color = tl_image_pixel(panel == EXPECTED ? pair->expected : pair->actual, x, y);
	if (panel != WHERE)
		return color;
	int grey = 16 + ((color >> 16 & 255) + (color >> 8 & 255) + (color & 255)) / 8;
	return differs(pair, x, y) ? MARK : TL_RGB(grey, grey, grey);
}

/* A mean, except that a single difference marks the whole square. */
static tl_color shrunk_pixel(const struct pair *pair, enum panel panel, int left, int top, int side)
{
	int red = 0, green = 0, blue = 0, count = side * side;
	for (int i = 0; i < count; i++) {
		tl_color color = panel_pixel(pair, panel, left + i % side, top + i / side);
		if (panel == WHERE && color == MARK)
			return MARK;
		red += (int)(color >> 16 & 255);
		green += (int)(color >> 8 & 255);
		blue += (int)(color & 255);
	}
	return TL_RGB(red / count, green / count, blue / count);
}

/* A part of the pictures, and its size in the sheet: `grow` or `shrink` is 1. */
struct view {
	struct box part;
	int grow, shrink;
};

static tl_rect place_in(const struct view *view, tl_vec2 at, struct box box)
{
	float scale = (float)view->grow / (float)view->shrink;
	return (tl_rect){ at.x + floorf((float)(box.x0 - view->part.x0) * scale),
			  at.y + floorf((float)(box.y0 - view->part.y0) * scale),
			  ceilf((float)box_width(box) * scale),
			  ceilf((float)box_height(box) * scale) };
}

static void draw_view(tl_canvas *canvas, const struct pair *pair, enum panel panel,
		      const struct view *view, tl_vec2 at)
{
	int width = divide_up(box_width(view->part), view->shrink);
	int height = divide_up(box_height(view->part), view->shrink);
	tl_color *pixels = allocate((size_t)width * height, sizeof *pixels);
	for (int i = 0; pixels && i < width * height; i++)
		pixels[i] = shrunk_pixel(pair, panel, view->part.x0 + i % width * view->shrink,
					 view->part.y0 + i / width * view->shrink, view->shrink);
	tl_image *image = tl_image_create(width, height, pixels);
	tl_draw_image_in_with(canvas, image, place_in(view, at, view->part),
			      &(tl_image_options){ .filter = TL_FILTER_NEAREST });
	tl_image_destroy(image);
	free(pixels);
}

static void draw_ring(tl_canvas *canvas, tl_rect around, float away)
{
	float left = around.x - away, top = around.y - away;
	float width = around.width + 2 * away, height = around.height + 2 * away;
	tl_draw_rect(canvas, (tl_rect){ left, top, width, 2 }, RING);
	tl_draw_rect(canvas, (tl_rect){ left, top + height - 2, width, 2 }, RING);
	tl_draw_rect(canvas, (tl_rect){ left, top, 2, height }, RING);
	tl_draw_rect(canvas, (tl_rect){ left + width - 2, top, 2, height }, RING);
}

static void draw_caption(tl_canvas *canvas, const char *text, tl_vec2 above)
{
	tl_draw_text_with(canvas, text, tl_xy(above.x, above.y - CAPTION), TL_WHITE,
			  &(tl_text_options){ .size = 16 });
}

static struct view whole_view(const struct pair *pair)
{
	return (struct view){
		.part = { 0, 0, pair->width, pair->height },
		.grow = MAX(MIN(PANEL_WIDTH / pair->width, PANEL_HEIGHT / pair->height), 1),
		.shrink = MAX(divide_up(pair->width, PANEL_WIDTH),
			      divide_up(pair->height, PANEL_HEIGHT)),
	};
}

static struct view close_view(const struct pair *pair, const struct difference *difference)
{
	int width = MIN(pair->width, CLOSE_COLUMNS), height = MIN(pair->height, CLOSE_ROWS);
	int left = CLAMP(difference->x - width / 2, 0, pair->width - width);
	int top = CLAMP(difference->y - height / 3, 0, pair->height - height);
	return (struct view){ { left, top, left + width, top + height }, CLOSE_SCALE, 1 };
}

static void draw_panel(tl_canvas *canvas, const struct pair *pair, enum panel panel,
		       const struct difference *difference)
{
	struct view whole = whole_view(pair), close = close_view(pair, difference);
	int x = difference->x, y = difference->y;
	tl_vec2 top = tl_xy((float)(GAP + panel * (PANEL_WIDTH + GAP)), GAP + CAPTION);
	tl_vec2 bottom = tl_xy(top.x, 2 * top.y + place_in(&whole, top, whole.part).height);
	char title[64], detail[64];
	if (panel == WHERE) {
		snprintf(title, sizeof title, "different pixels: %lld",
			 (long long)difference->pixels);
		snprintf(detail, sizeof detail, "the first is at %d,%d", x, y);
	} else {
		tl_vec2 size = tl_image_size(panel == EXPECTED ? pair->expected : pair->actual);
		snprintf(title, sizeof title, "%s, %dx%d",
			 panel == EXPECTED ? "expected" : "actual", (int)size.x, (int)size.y);
		snprintf(detail, sizeof detail, "#%06x", panel_pixel(pair, panel, x, y) & 0xffffff);
	}
	draw_caption(canvas, title, top);
	draw_view(canvas, pair, panel, &whole, top);
	draw_ring(canvas, place_in(&whole, top, difference->box), 8);
	draw_caption(canvas, detail, bottom);
	draw_view(canvas, pair, panel, &close, bottom);
	draw_ring(canvas, place_in(&close, bottom, (struct box){ x, y, x + 1, y + 1 }), 2);
}

bool difference_save(const tl_image *expected, const tl_image *actual,
		     const struct difference *difference, const char *path)
{
	struct pair pair = pair_of(expected, actual);
	struct view whole = whole_view(&pair);
	int height = (int)place_in(&whole, tl_xy(0, 0), whole.part).height +
		     CLOSE_ROWS * CLOSE_SCALE + 2 * CAPTION + 3 * GAP;
	tl_surface *sheet = tl_surface_create_with(PANELS * (PANEL_WIDTH + GAP) + GAP, height,
						   &(tl_surface_options){ .threads = 1 });
	if (!sheet)
		return false;
	tl_canvas *canvas = tl_surface_begin(sheet);
	tl_clear(canvas, PAPER);
	for (enum panel panel = EXPECTED; panel < PANELS; panel++)
		draw_panel(canvas, &pair, panel, difference);
	bool saved = tl_surface_end(sheet) && tl_image_save_png(tl_surface_image(sheet), path);
	tl_surface_destroy(sheet);
	return saved;
}
