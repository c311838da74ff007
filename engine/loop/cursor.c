#include "loop/cursor.h"

#include <math.h>

#include <tearless/draw.h>

#define WIDTH 9
#define HEIGHT 12

tl_image *cursor_create(void)
{
	/* clang-format off */
	static const char arrow[HEIGHT][WIDTH + 1] = {
		"#        ",
		"##       ",
		"#.#      ",
		"#..#     ",
		"#...#    ",
		"#....#   ",
		"#.....#  ",
		"#......# ",
		"#.......#",
		"#...#####",
		"#.##     ",
		"##       ",
	};
	/* clang-format on */
	tl_color pixels[HEIGHT][WIDTH];
	for (int y = 0; y < HEIGHT; y++)
		for (int x = 0; x < WIDTH; x++)
			pixels[y][x] = arrow[y][x] == '#'   ? TL_BLACK
				       : arrow[y][x] == '.' ? TL_WHITE
							    : TL_TRANSPARENT;
	return tl_image_create(WIDTH, HEIGHT, &pixels[0][0]);
}

void cursor_draw(tl_canvas *canvas, const tl_image *cursor, tl_vec2 at)
{
	float scale = 1 + floorf(tl_canvas_size(canvas).y / 720);
	tl_draw_image_with(canvas, cursor, tl_xy(floorf(at.x), floorf(at.y)),
			   &(tl_image_options){ .scale = { scale, scale } });
}
