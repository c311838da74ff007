/* Each kind of level answers as its pieces would if each were a body of its own. */
#include "stage.h"

/* Returns how many of the queries found something. */
static int compare_spaces(tl_space *level, tl_space *pieces, float reach)
{
	tl_random random = { 1 };
	int hits = 0;
	for (int i = 0; i < 600; i++) {
		tl_shape shape = random_shape(&random, 5);
		tl_vec2 from = random_point(&random, reach), to = random_point(&random, reach);
		bool inside = tl_space_find(pieces, shape, from, NULL, 0);
		assert_int_equal(tl_space_find(level, shape, from, NULL, 0), inside);
		assert_near(tl_space_raycast(level, from, to).fraction,
			    tl_space_raycast(pieces, from, to).fraction, 1e-6);
		tl_body body = tl_space_add(level, shape, from);
		assert_int_equal(tl_space_pairs(level, NULL), inside);
		tl_space_remove(level, body);
		if (inside)
			continue;
		tl_hit ours = tl_space_sweep(level, shape, from, tl_vec2_sub(to, from));
		tl_hit theirs = tl_space_sweep(pieces, shape, from, tl_vec2_sub(to, from));
		assert_near(ours.fraction, theirs.fraction, 1e-6);
		assert_near(ours.normal.x, theirs.normal.x, 1e-4);
		hits += ours.body != 0;
	}
	return hits;
}

static void a_grid_is_its_cells(void **state)
{
	struct stage *stage = stage_create("", tl_xy(-320, -320));
	tl_space *pieces = tl_space_create();
	tl_random random = { 2 };
	for (int i = 0; i < STAGE_SIDE * STAGE_SIDE; i++) {
		if (tl_random_int(&random, 0, 15))
			continue;
		int column = i % STAGE_SIDE, row = i / STAGE_SIDE;
		stage->cells[i] = tl_random_int(&random, 1, 5);
		tl_space_add(pieces, stage_tile(stage->cells[i]),
			     tl_xy(column * 16 - 320, row * 16 - 320));
	}
	assert_true(compare_spaces(stage->space, pieces, 400) > 200);
	tl_space_destroy(pieces);
	stage_destroy(stage);
}

static void a_mask_is_its_pixels(void **state)
{
	tl_space *level = tl_space_create(), *pieces = tl_space_create();
	tl_mask *mask = tl_mask_create_clear(150, 150);
	tl_space_add_mask(level, mask, 2, tl_xy(-150, -150));
	tl_random random = { 3 };
	for (int i = 0; i < 40; i++) {
		tl_shape blot = random_shape(&random, 8);
		tl_mask_fill(mask, blot, tl_vec2_add(tl_xy(75, 75), random_point(&random, 75)),
			     true);
	}
	for (int y = 0; y < 150; y++)
		for (int x = 0; x < 150; x++)
			if (tl_mask_get(mask, x, y))
				tl_space_add(pieces, box(2, 2), tl_xy(2 * x - 150, 2 * y - 150));
	assert_true(compare_spaces(level, pieces, 170) > 200);

	for (int i = 0; i < 200; i++) {
		tl_hit hit = tl_space_raycast(level, tl_xy(i - 99.5f, -200), tl_xy(i - 99.5f, 200));
		assert_true(!hit.body ||
			    (hit.cell.x == (i + 50) / 2 && hit.cell.y * 2 - 150 == hit.point.y));
	}
	tl_space_destroy(level);
	tl_space_destroy(pieces);
	tl_mask_destroy(mask);
}

static tl_vec2 *ragged_ring(int count, float radius)
{
	tl_vec2 *points = calloc(count, sizeof *points);
	for (int i = 0; i < count; i++)
		points[i] = tl_vec2_rotate(
			tl_xy(radius * (1 + 0.3f * tl_sin(i * 44 * TL_PI / count)), 0),
			i * 2 * TL_PI / count);
	return points;
}

static void an_outline_of_thousands_of_segments_is_those_segments(void **state)
{
	enum {
		COUNT = 5000
	};
	tl_vec2 *points = ragged_ring(COUNT, 3000);
	for (tl_outline kind = TL_OUTLINE_OPEN; kind <= TL_OUTLINE_LOOP; kind++) {
		tl_space *level = tl_space_create(), *pieces = tl_space_create();
		tl_space_add_outline(level, points, COUNT, kind, ORIGIN);
		for (int i = 0; i < COUNT - (kind == TL_OUTLINE_OPEN); i++)
			tl_space_add(pieces, tl_shape_segment(points[i], points[(i + 1) % COUNT]),
				     ORIGIN);
		assert_true(compare_spaces(level, pieces, 4000) > 200);
		tl_hit last =
			tl_space_raycast(level, ORIGIN, tl_vec2_add(points[0], points[COUNT - 1]));
		assert_int_equal(last.cell.x, kind == TL_OUTLINE_LOOP ? COUNT - 1 : 0);
		tl_space_destroy(level);
		tl_space_destroy(pieces);
	}
	free(points);
}

static void a_filled_outline_is_a_fan_of_triangles(void **state)
{
	tl_vec2 *points = ragged_ring(200, 100);
	tl_space *level = tl_space_create(), *pieces = tl_space_create();
	tl_space_add_outline(level, points, 200, TL_OUTLINE_FILLED, ORIGIN);
	for (int i = 0; i < 200; i++)
		tl_space_add(pieces,
			     tl_shape_polygon(
				     (tl_vec2[]){ ORIGIN, points[i], points[(i + 1) % 200] }, 3),
			     ORIGIN);
	assert_true(compare_spaces(level, pieces, 200) > 100);
	tl_space_destroy(level);
	tl_space_destroy(pieces);
	free(points);
}

static void rays_and_points_never_slip_through_a_seam(void **state)
{
	struct stage *stage = stage_create("#.....\n.#....\n######\n######\n", ORIGIN);
	for (int slant = -1; slant <= 1; slant++) {
		tl_hit hit = tl_space_raycast(stage->space, tl_xy(64 - 16 * slant, 16),
					      tl_xy(64 + 16 * slant, 48));
		assert_at(hit.point, 64, 32);
		assert_near(hit.normal.y, -1, 1e-6);
		assert_int_equal(hit.cell.y, 2);
	}
	assert_true(tl_space_raycast(stage->space, tl_xy(24, 8), tl_xy(8, 24)).body);
	assert_true(tl_space_body_at(stage->space, tl_xy(32, 48)));
	assert_true(tl_space_body_at(stage->space, tl_xy(48, 32)));
	assert_false(tl_space_body_at(stage->space, tl_xy(48, 64)));
	stage_destroy(stage);
}

static void a_tile_must_fit_its_cell_and_may_be_nothing(void **state)
{
	struct stage *stage = stage_create("#\n", ORIGIN);
	assert_false(tl_body_set_tile(stage->space, stage->level, 1, box(17, 16), false));
	assert_contains(tl_error(), "(16, 16)");
	assert_false(tl_body_set_tile(stage->space, stage->level, 0, box(16, 16), false));
	assert_true(tl_space_body_at(stage->space, tl_xy(8, 8)));
	assert_true(tl_body_set_tile(stage->space, stage->level, 1, (tl_shape){ 0 }, false));
	assert_false(tl_space_body_at(stage->space, tl_xy(8, 8)));
	stage->cells[0] = 60000;
	assert_int_equal(tl_space_raycast(stage->space, tl_xy(-9, 8), tl_xy(9, 8)).tile, 60000);
	stage_destroy(stage);
}

static void drawing_shows_the_edges_of_what_is_in_view(void **state)
{
	struct stage *stage = stage_create("..\n.#\n", tl_xy(1e6f, 0));
	tl_shape capsule = tl_shape_capsule(ORIGIN, tl_xy(10, 10), 8), tile = box(16, 16);
	tl_space_add(stage->space, capsule, tl_xy(1e6f + 50, 20));
	tl_surface *surface = tl_surface_create(80, 48);
	tl_draw_space(
		tl_view(tl_surface_begin(surface), &(tl_view_options){ .camera = { 1e6f, 0 } }),
		stage->space, TL_WHITE);
	assert_true(tl_surface_end(surface));
	tl_shape dot = tl_shape_point(tl_xy(0.5f, 0.5f));
	for (int y = 0; y < 48; y++) {
		for (int x = 0; x < 80; x++) {
			double off = fmin(fabs(model_gap(&dot, &capsule, 50 - x, 20 - y)),
					  fabs(model_gap(&dot, &tile, 16 - x, 16 - y)));
			tl_color color = tl_image_pixel(tl_surface_image(surface), x, y);
			if (off <= 0.5 || off > 1.5)
				assert_int_equal(color >> 24 > 0, off <= 0.5);
		}
	}
	tl_surface_destroy(surface);
	stage_destroy(stage);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_grid_is_its_cells),
		cmocka_unit_test(a_mask_is_its_pixels),
		cmocka_unit_test(an_outline_of_thousands_of_segments_is_those_segments),
		cmocka_unit_test(a_filled_outline_is_a_fan_of_triangles),
		cmocka_unit_test(rays_and_points_never_slip_through_a_seam),
		cmocka_unit_test(a_tile_must_fit_its_cell_and_may_be_nothing),
		cmocka_unit_test(drawing_shows_the_edges_of_what_is_in_view),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
