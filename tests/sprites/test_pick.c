#include "sprites/art.h"
#include "support/scratch.h"

#define WIDTH 96
#define HEIGHT 80
#define THINGS 22

/* The same things each time, for a seed; or only one of them. */
struct stage {
	uint64_t seed;
	int only; /* from 1 */
	tl_image *image;
	tl_sheet *sheet;
	float layers[THINGS + 1];
};

static bool has_id(int thing)
{
	return thing % 5 != 0;
}

static void draw_thing(tl_canvas *canvas, const struct stage *stage, tl_random *random, int kind)
{
	static const uint16_t cells[] = { 1, 0, 2, 3, 4, 0, 0, 1, 2 };
	tl_vec2 at = random_place(random, 0, 80);
	tl_vec2 other = random_point(random, 0, 90), corners[] = { at, other, { at.x + 30, at.y } };
	tl_image_options o = random_options(random);
	o.filter = one_in(random, 3) ? TL_FILTER_BILINEAR : TL_FILTER_NEAREST;
	o.fade = one_in(random, 4) ? 0.6f : 0;
	tl_color color = TL_RGBA(200, 50, 0, one_in(random, 3) ? 100 : 255);
	if (kind == 0)
		tl_draw_image_with(canvas, stage->image, at, &o);
	else if (kind == 1)
		tl_draw_frame_with(canvas, stage->sheet, 1, at, &o);
	else if (kind == 2)
		tl_draw_circle_with(canvas, at, 14, color, &(tl_paint_options){ .outline = 5 });
	else if (kind == 3)
		tl_draw_polygon(canvas, corners, 3, color);
	else if (kind == 4)
		tl_draw_text(canvas, "Pick me", at, color);
	else if (kind == 5)
		tl_draw_grid(canvas, stage->image, at, &(tl_grid){ cells, 3, 3, 12, 10 });
	else if (kind == 6)
		tl_draw_line(canvas, at, other, 3, color);
	else if (kind == 7)
		tl_draw_rect(canvas, (tl_rect){ floorf(at.x), floorf(at.y), 20, 9 }, color);
	else if (kind == 8)
		tl_draw_image(canvas, stage->image, at);
	else if (kind == 9)
		tl_draw_backdrop(canvas, stage->image, at, TL_REPEAT_X);
	else /* laid out by what can be seen */
		tl_draw_circle(canvas, tl_rect_center(tl_canvas_bounds(canvas)), 6, color);
}

static void draw_stage(tl_canvas *canvas, void *data)
{
	struct stage *stage = data;
	for (int thing = 1; thing <= THINGS; thing++) {
		tl_random random = { stage->seed * 1000 + thing };
		tl_view_options view = { .layer = (float)tl_random_int(&random, -1, 1) };
		if (one_in(&random, 3))
			view.clip = (tl_rect){ 10.5f, 20, 60, 51 };
		if (one_in(&random, 3))
			view.zoom = 1.3f;
		if (one_in(&random, 4))
			view.angle = 0.3f;
		stage->layers[thing] = view.layer;
		tl_id id = has_id(thing) ? thing : 0;
		view.id = thing % 2 ? id : 0;
		if (!stage->only || stage->only == thing)
			draw_thing(tl_view(thing % 2 ? canvas : tl_with_id(canvas, id), &view),
				   stage, &random, thing % 11);
	}
}

/* Renders each thing alone, and stacks them by hand. */
static void work_out_ids(tl_surface *surface, struct stage *stage, int min_alpha, tl_id *ids)
{
	for (int layer = -1; layer <= 1; layer++) {
		for (stage->only = 1; stage->only <= THINGS; stage->only++) {
			draw_stage(tl_surface_begin(surface), stage);
			end_frame(surface);
			int thing = stage->only;
			for (int i = 0; i < WIDTH * HEIGHT && stage->layers[thing] == (float)layer;
			     i++)
				if (alpha_at(surface, i % WIDTH, i / WIDTH) >=
				    (has_id(thing) ? min_alpha : 255))
					ids[i] = has_id(thing) ? thing : 0;
		}
	}
	stage->only = 0;
}

static void the_picked_id_is_that_of_the_topmost_ink_of_anything_drawn(void **state)
{
	tl_random random = { 1 };
	struct stage stage = { .image = speckled_image(&random, 24, 20, 2) };
	stage.sheet = tl_sheet_create(stage.image, 12, 20);
	uint32_t seen = 0;
	for (stage.seed = 0; stage.seed < 6; stage.seed++) {
		tl_surface *surface = tl_surface_create_with(
			WIDTH, HEIGHT, &(tl_surface_options){ .no_simd = stage.seed % 2 });
		tl_pick_options options = { .min_alpha = stage.seed % 3 ? 1 : 128 };
		tl_id ids[WIDTH * HEIGHT] = { 0 };
		work_out_ids(surface, &stage, options.min_alpha, ids);
		for (int i = 0; i < WIDTH * HEIGHT; i++) {
			int x = i % WIDTH, y = i / WIDTH;
			tl_id id = tl_surface_pick_with(surface, centre_of(x, y), draw_stage,
							&stage, &options);
			if (id != ids[i])
				fail_msg("seed %d: %d is picked at %d,%d, not %d", (int)stage.seed,
					 (int)id, x, y, (int)ids[i]);
			seen |= 1u << id;
		}
		tl_surface_destroy(surface);
	}
	for (int thing = 1; thing <= THINGS; thing++)
		assert_int_equal(seen >> thing & 1, has_id(thing));
	tl_sheet_destroy(stage.sheet);
	tl_image_destroy(stage.image);
}

static void draw_covered_strip(tl_canvas *canvas, void *data)
{
	tl_clear(tl_with_id(canvas, 1), TL_WHITE);
	tl_draw_rect(canvas, (tl_rect){ 1, 0, 1, 1 }, TL_BLACK);
	tl_draw_rect(tl_with_id(tl_with_id(canvas, TL_UNPICKABLE), 9), (tl_rect){ 2, 0, 1, 1 },
		     TL_BLACK);
	tl_draw_rect_with(canvas, (tl_rect){ 3, 0, 1, 1 }, TL_WHITE,
			  &(tl_paint_options){ .blend = TL_BLEND_ADD });
	tl_draw_rect_with(tl_with_id(canvas, 2), (tl_rect){ 4, 0, 1, 1 }, TL_BLACK,
			  &(tl_paint_options){ .blend = TL_BLEND_MULTIPLY });
	tl_draw_lighting(tl_with_id(canvas, 8), TL_BLACK);
	tl_draw_fade(canvas, TL_BLACK, 0.9f);
	tl_draw_fade(tl_view(canvas, &(tl_view_options){ .clip = { 5, 0, 1, 1 } }), TL_BLACK, 1);
	tl_draw_fade(tl_view(canvas, &(tl_view_options){ .clip = { 6, 0, 1, 1 }, .id = 3 }),
		     TL_BLACK, 0.1f);
}

static void only_opaque_paint_without_an_id_hides_what_is_under_it(void **state)
{
	tl_surface *surface = surface_of(7, 1);
	const tl_id expected[] = { 0, 1, 0, 1, 1, 2, 0, 3, 0 };
	for (int x = -1; x <= 7; x++)
		assert_int_equal(
			tl_surface_pick(surface, centre_of(x, 0), draw_covered_strip, NULL),
			expected[x + 1]);
	assert_int_equal(tl_surface_pick(surface, tl_xy(NAN, 0), draw_covered_strip, NULL), 0);
	assert_int_equal(count_inked(surface), 0);

	tl_clear(tl_surface_begin(surface), TL_WHITE);
	assert_int_equal(tl_surface_pick(surface, tl_xy(0, 0), draw_covered_strip, NULL), 0);
	assert_contains(tl_error(), "Pick in `update`");
	end_frame(surface);
	assert_int_equal(count_inked(surface), 7);
	tl_surface_destroy(surface);
}

static void draw_map(tl_canvas *canvas, void *map)
{
	tl_camera camera = { .screen = { 0, 0, WIDTH, HEIGHT } };
	tl_camera_jump(&camera, tl_xy(30, 20));
	tl_draw_map(tl_with_id(tl_camera_view(canvas, &camera), 1), map);
}

static void a_map_with_parallax_is_picked_where_it_is_drawn(void **state)
{
	static const char text[] =
		"<map orientation='orthogonal' width='3' height='2' tilewidth='12' tileheight='10'>"
		"<tileset firstgid='1' tilewidth='12' tileheight='10'><image "
		"source='t.png'/></tileset>"
		"<layer width='3' height='2' parallaxx='0.5' parallaxy='0.25'>"
		"<data encoding='csv'>1,0,2147483650,3,4,1</data></layer></map>";
	tl_image *image = speckled_image(&(tl_random){ 2 }, 24, 20, 2);
	assert_true(tl_image_save_png(image, "t.png"));
	tl_image_destroy(image);
	tl_map *map = tl_map_decode(text, sizeof text - 1, "m.tmx");
	if (!map)
		fail_msg("%s", tl_error());
	tl_surface *surface = surface_of(WIDTH, HEIGHT);
	draw_map(tl_surface_begin(surface), map);
	end_frame(surface);
	assert_true(count_inked(surface) > 200);
	for (int y = 0; y < HEIGHT; y++)
		for (int x = 0; x < WIDTH; x++)
			assert_int_equal(tl_surface_pick(surface, centre_of(x, y), draw_map, map),
					 alpha_at(surface, x, y) > 0);
	tl_surface_destroy(surface);
	tl_map_destroy(map);
}

struct walker {
	int x, checks;
};

static void walk(tl_app *app, void *data, float dt)
{
	struct walker *walker = data;
	walker->x += 10;
	for (int x = -1; x <= 2; x++, walker->checks++)
		assert_int_equal(tl_pick(app, tl_xy((float)(walker->x + x), 5)),
				 x == 0 || x == 1 ? 7 : 0);
}

static void draw_walker(tl_canvas *canvas, void *data)
{
	const struct walker *walker = data;
	float x = (float)walker->x - 10 * (1 - tl_tick_fraction(canvas));
	tl_draw_rect(tl_with_id(canvas, 7), (tl_rect){ x, 0, 2, tl_canvas_size(canvas).y },
		     TL_WHITE);
}

static void a_game_picks_from_its_present_state_in_logical_pixels(void **state)
{
	char words[][20] = { "game", "--backend=headless", "--frames=4", "--mode=250x125" };
	struct walker walker = { 0 };
	assert_int_equal(tl_run(4, (char *[]){ words[0], words[1], words[2], words[3], NULL },
				&(tl_game){ .width = 100,
					    .height = 50,
					    .scaling = TL_SCALING_NATIVE,
					    .update = walk,
					    .draw = draw_walker,
					    .data = &walker }),
			 0);
	assert_int_equal(walker.checks, 16);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_picked_id_is_that_of_the_topmost_ink_of_anything_drawn),
		cmocka_unit_test(only_opaque_paint_without_an_id_hides_what_is_under_it),
		cmocka_unit_test(a_map_with_parallax_is_picked_where_it_is_drawn),
		cmocka_unit_test(a_game_picks_from_its_present_state_in_logical_pixels),
	};
	return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
