#include "cli/launcher_tiles.h"

#include <math.h>

#include "base/util.h"
#include "ui/edit.h"

/* A tile's side, in rows. */
#define SMALLEST_TILE 3.4f
#define ROOMY_TILE 5
#define LARGEST_TILE 6.5f
/* Or this share of an upright screen's width, which a few tiles would leave bare. */
#define LARGEST_UPRIGHT_SHARE 0.58f
/* Of a row of tiles that must be scrolled to, this much shows, as a hint that it is there. */
#define PEEK 0.4f
#define PIXEL_ART_SCALE 3

struct tiling tiling_for(tl_vec2 screen, float row, int count)
{
	bool roomy = screen.y >= 12 * row && screen.x >= 14 * row;
	bool upright = screen.y > screen.x && screen.y >= 12 * row;
	float heading_scale = roomy ? 2 : upright ? 1.5f : 1;
	float margin = floorf(row / (roomy ? 2 : 6)), heading = row * heading_scale;
	float border = ceilf(row / 6); /* the list's own */
	tl_vec2 room = { screen.x - 2 * margin - border, screen.y - 2 * margin - heading - border };

	/* The largest tiles of which all fit. If those are too small, small ones that scroll. */
	float side = 0;
	int columns = 1;
	for (int across = 1; across <= count; across++) {
		float fits =
			fminf(room.x / (float)across, room.y / (float)divide_up(count, across));
		if (fits > side) {
			side = fits;
			columns = across;
		}
	}
	if (side < SMALLEST_TILE * row) {
		columns = (int)tl_clamp(room.x / (SMALLEST_TILE * row), 1, (float)count);
		side = room.x / (float)columns;
		side = fminf(side, room.y / (fmaxf(roundf(room.y / side - PEEK), 1) + PEEK));
	}
	float largest = fmaxf(LARGEST_TILE * row, upright ? LARGEST_UPRIGHT_SHARE * screen.x : 0);
	side = floorf(tl_clamp(side, 1, largest));

	float height = (float)divide_up(count, columns) * side;
	float width = (height > room.y ? room.x : (float)columns * side) + border;
	height = fminf(height, room.y) + border;
	float top = margin + fmaxf(room.y - height, 0) * 0.4f;
	/* A screen on its side is read from farther off than its width suggests. */
	float text_scale = upright && side >= ROOMY_TILE * row ? 4.0f / 3 : 1;
	float lines = side >= SMALLEST_TILE * row ? 2 : 1;
	return (struct tiling){
		.heading = { margin, top, screen.x - 2 * margin, heading * 0.9f },
		.grid = { (screen.x - width) / 2, top + heading, width, height },
		.heading_scale = heading_scale,
		.text_scale = text_scale,
		.tile_height = side,
		.columns = columns,
		/* What the list leaves beside those lines of text. */
		.icon_side = (int)fmaxf(side - row / 3 * (2 + 1.5f * lines * text_scale), 1),
	};
}

static tl_surface *finished(tl_surface *surface)
{
	if (surface && tl_surface_end(surface))
		return surface;
	tl_surface_destroy(surface);
	return NULL;
}

static tl_surface *scaled(const tl_image *picture, float scale)
{
	tl_vec2 size = tl_vec2_scale(tl_image_size(picture), scale);
	tl_rect rect = { 0, 0, fmaxf(roundf(size.x), 1), fmaxf(roundf(size.y), 1) };
	tl_surface *surface = tl_surface_create((int)rect.width, (int)rect.height);
	tl_image_options options = { .filter = scale >= PIXEL_ART_SCALE ? TL_FILTER_NEAREST
									: TL_FILTER_BILINEAR };
	if (surface)
		tl_draw_image_in_with(tl_surface_begin(surface), picture, rect, &options);
	return finished(surface);
}

/* A large picture is halved again and again, since one long step would skip most of its pixels. */
tl_surface *icon_from_picture(const tl_image *picture, int side)
{
	tl_surface *icon = NULL;
	for (;;) {
		tl_vec2 size = tl_image_size(picture);
		float scale = (float)side / fmaxf(size.x, size.y);
		tl_surface *next = scaled(picture, fmaxf(scale, 0.5f));
		tl_surface_destroy(icon);
		icon = next;
		if (!icon || scale >= 0.5f)
			return icon;
		picture = tl_surface_image(icon);
	}
}

tl_surface *icon_from_title(const char *title, int side)
{
	static const tl_color colors[] = {
		TL_RGB(240, 98, 112), TL_RGB(246, 158, 66),  TL_RGB(64, 192, 140),
		TL_RGB(58, 178, 214), TL_RGB(112, 128, 246), TL_RGB(186, 108, 232),
	};
	unsigned sum = 0;
	for (const char *at = title; *at; at++)
		sum += (unsigned char)*at;
	tl_color color = colors[sum % LENGTH(colors)];
	char letter[5] = "";
	if (*title)
		memcpy(letter, title, MIN(utf8_step(title), sizeof letter - 1));

	tl_surface *icon = tl_surface_create(side, side);
	if (!icon)
		return NULL;
	tl_canvas *canvas = tl_surface_begin(icon);
	float size = (float)side;
	tl_draw_rect_with(
		canvas, (tl_rect){ 0, 0, size, size }, color,
		&(tl_paint_options){ .radius = size / 5,
				     .gradient = TL_GRADIENT_LINEAR,
				     .to = { size / 2, size },
				     .to_color = tl_color_mix(color, TL_RGB(30, 16, 80), 0.45f) });
	tl_text_options text = { .size = size * 0.75f };
	tl_vec2 cell = tl_text_measure_with(letter, &text);
	/* The built-in font's capitals are not in the middle of their cells. */
	tl_vec2 at = { roundf(size / 2 - cell.x * 5 / 12), roundf(size / 2 - cell.y * 11 / 24) };
	tl_draw_text_with(canvas, letter, at, TL_WHITE, &text);
	return finished(icon);
}
