#include "base/util.h"
#include "cli/launcher_tiles.h"
#include "support/pictures.h"
#include "ui/style.h"

static void tiles_stay_on_any_screen_and_large_enough_to_touch(void **state)
{
	static const tl_vec2 screens[] = { { 320, 180 },   { 240, 320 },   { 800, 480 },
					   { 1920, 360 },  { 720, 720 },   { 1080, 1920 },
					   { 1920, 1080 }, { 3840, 2160 }, { 480, 800 } };
	for (size_t i = 0; i < LENGTH(screens); i++)
		for (int count = 1; count <= 100; count++) {
			float row = style_of(&(tl_ui_theme){ 0 }, screens[i]).row;
			struct tiling t = tiling_for(screens[i], row, count);
			assert_true(t.grid.x >= 0 && t.grid.x + t.grid.width <= screens[i].x);
			assert_true(t.heading.y >= 0 && t.grid.y >= t.heading.y + t.heading.height);
			assert_true(t.grid.y + t.grid.height <= screens[i].y);
			assert_true(t.tile_height >= 2 * row && t.tile_height <= t.grid.height);
			assert_in_range(t.columns, 1, count);
			assert_true(t.text_scale <= t.heading_scale);
		}
}

static void a_large_picture_is_averaged_into_its_icon(void **state)
{
	static tl_color stripes[256][512];
	for (int y = 0; y < 256; y++)
		for (int x = 0; x < 512; x++)
			stripes[y][x] = x % 8 < 2 ? TL_WHITE : TL_BLACK;
	tl_image *picture = tl_image_create(512, 256, &stripes[0][0]);
	tl_surface *icon = icon_from_picture(picture, 40);
	assert_true(tl_image_size(tl_surface_image(icon)).y == 20);
	for (int x = 1; x < 39; x++)
		assert_in_range(channel_of(surface_pixel(icon, x, 10), 0), 60, 68);
	tl_surface_destroy(icon);
	tl_image_destroy(picture);
}

static void large_tiles_on_an_upright_screen_get_larger_text(void **state)
{
	assert_true(tiling_for(tl_xy(1080, 1920), 72, 4).text_scale > 1.3f);
	assert_true(tiling_for(tl_xy(1080, 1920), 72, 30).text_scale == 1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(tiles_stay_on_any_screen_and_large_enough_to_touch),
		cmocka_unit_test(a_large_picture_is_averaged_into_its_icon),
		cmocka_unit_test(large_tiles_on_an_upright_screen_get_larger_text),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
