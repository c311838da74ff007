/* A pass among the 2D of its frame, and from one frame to the next. */
#include "mesh/pass.h"
#include "rig.h"
#include "scenes.h"
#include "support/allocations.h"

#define RED TL_RGB(255, 0, 0)
#define GREEN TL_RGB(0, 255, 0)

struct rig {
	struct props props;
	tl_surface *a, *b;
};

static int set_up(void **state)
{
	struct rig *rig = *state = calloc(1, sizeof *rig);
	*rig = (struct rig){ props_create(), tl_surface_create(SCENE_WIDTH, SCENE_HEIGHT),
			     tl_surface_create(SCENE_WIDTH, SCENE_HEIGHT) };
	return 0;
}

static int tear_down(void **state)
{
	struct rig *rig = *state;
	props_destroy(&rig->props);
	tl_surface_destroy(rig->a);
	tl_surface_destroy(rig->b);
	free(rig);
	return 0;
}

/* Returns how many tiles were painted. */
static int show(tl_surface *surface, const struct stage *stage)
{
	stage_draw(stage, tl_surface_begin(surface));
	finish(surface);
	return surface->bins.changed_count;
}

static void a_still_scene_paints_nothing_and_a_small_change_paints_little(void **state)
{
	struct rig *rig = *state;
	struct stage stage = scene_stage(&scenes[0], &rig->props);
	stage_add(&stage, rig->props.floor, tl_mat4_identity(), (tl_material){ 0 });
	stage_light(&stage, (tl_light3d){ .at = { 0, 0.1f, 2 }, .range = 0.3f });
	int all = show(rig->a, &stage);
	assert_int_equal(show(rig->a, &stage), 0);
	stage.items[2].transform.m[3][0] += 0.1f;
	assert_in_range(show(rig->a, &stage), 1, all / 4);
	stage.lights[2].at.x += 0.1f;
	assert_in_range(show(rig->a, &stage), 1, all / 4);
	assert_int_equal(show(rig->a, &stage), 0);
}

static void change_something(tl_random *random, struct stage *s, const struct props *props)
{
	struct item *item = &s->items[tl_random_int(random, 0, s->item_count - 1)];
	tl_light3d *light = &s->lights[tl_random_int(random, 0, s->light_count - 1)];
	float step = tl_random_float(random, -0.5f, 0.5f);
	float *numbers[] = { &item->transform.m[3][0],
			     &item->material.shininess,
			     &item->material.alpha_cutoff,
			     &light->at.x,
			     &light->direction.x,
			     &light->range,
			     &light->strength,
			     &s->camera.eye.x,
			     &s->camera.far_distance,
			     &s->fog_start };
	tl_color *colors[] = { &item->material.color, &item->material.emissive,
			       &item->material.specular, &s->fog };
	int choice = tl_random_int(random, -4, LENGTH(numbers) + LENGTH(colors) - 1);
	if (choice == -4)
		item->mesh = step < 0 ? props->ring : props->box;
	else if (choice == -3)
		item->material.texture = step < 0 ? props->leaves : props->tiles;
	else if (choice == -2)
		item->material.unlit ^= true;
	else if (choice == -1)
		item->material.two_sided ^= true;
	else if (choice < (int)LENGTH(numbers))
		*numbers[choice] += step;
	else
		*colors[choice - LENGTH(numbers)] = tl_random_bits(random);
}

static void after_any_change_the_frame_is_as_if_drawn_afresh(void **state)
{
	struct rig *rig = *state;
	tl_random random = { 4 };
	struct stage stage = scene_stage(&scenes[5], &rig->props);
	stage.camera.far_distance = 8;
	stage_light(&stage, (tl_light3d){ .at = { 1, 0.5f, 1 }, .range = 1.5f });
	for (int round = 0; round < 70; round++) {
		change_something(&random, &stage, &rig->props);
		show(rig->a, &stage);
		show(rig->b, &(struct stage){ .background = RED });
		show(rig->b, &stage);
		assert_int_equal(count_differences(rig->a, rig->b, 0), 0);
	}
}

static void a_steady_state_allocates_nothing(void **state)
{
	struct rig *rig = *state;
	tl_image *image = tl_image_create(64, 64, NULL);
	size_t before = 0;
	for (int frame = 0; frame < 2 * scene_count; frame++) {
		if (frame == scene_count)
			before = allocation_count;
		struct stage stage = scene_stage(&scenes[frame % scene_count], &rig->props);
		tl_pass *pass = stage_draw(&stage, tl_surface_begin(rig->a));
		tl_draw_billboard(pass, rig->props.tiles, tl_xyz(0, 1, 0), tl_xy(1, 1));
		assert_true(tl_texture_set_image(rig->props.tiles, image));
		finish(rig->a);
	}
	assert_true(before > 0);
	assert_int_equal(allocation_count, before);
	tl_image_destroy(image);
}

static void a_draw_call_shows_things_as_they_were_when_it_was_made(void **state)
{
	struct rig *rig = *state;
	struct props doomed = props_create();
	struct stage stage = scene_stage(&scenes[5], &doomed);
	show(rig->b, &stage);
	stage_draw(&stage, tl_surface_begin(rig->a));
	tl_image *blank = tl_image_create(64, 64, NULL);
	assert_true(tl_texture_set_image(doomed.leaves, blank) &&
		    tl_texture_set_image(doomed.leaves, blank));
	tl_image_destroy(blank);
	props_destroy(&doomed);
	memset(&stage, 0, sizeof stage);
	finish(rig->a);
	assert_int_equal(count_differences(rig->a, rig->b, 0), 0);
}

static void a_pass_obeys_its_clip_and_its_layer_and_2d_lies_over_and_under_it(void **state)
{
	struct rig *rig = *state;
	struct stage stage = scene_stage(&scenes[2], &rig->props);
	show(rig->b, &stage);
	const tl_rect clip = { 13, 71, 199, 96 }, sign = { 61, 90, 85, 31 };
	tl_canvas *canvas = tl_surface_begin(rig->a);
	tl_draw_rect(tl_view(canvas, &(tl_view_options){ .layer = 2 }), sign, GREEN);
	stage_draw(&stage, tl_view(canvas, &(tl_view_options){ .clip = clip, .layer = 1 }));
	tl_clear(canvas, RED);
	finish(rig->a);
	for (int y = 0; y < SCENE_HEIGHT; y++) {
		for (int x = 0; x < SCENE_WIDTH; x++) {
			tl_vec2 at = { (float)x, (float)y };
			uint32_t under = tl_rect_contains(clip, at) ? pixel_at(rig->b, x, y) : RED;
			assert_int_equal(pixel_at(rig->a, x, y),
					 tl_rect_contains(sign, at) ? GREEN : under);
		}
	}
}

static void a_pass_is_moved_turned_and_scaled_with_its_canvas(void **state)
{
	struct rig *rig = *state;
	struct stage stage = scene_stage(&scenes[3], &rig->props);
	show(rig->b, &stage);
	const tl_vec2 half = { SCENE_WIDTH / 2.0f, SCENE_HEIGHT / 2.0f };
	stage_draw(&stage, surface_begin_scaled(rig->a, half, 1));
	finish(rig->a);
	assert_int_equal(count_differences(rig->a, rig->b, 0), 0);

	stage.camera.viewport = (tl_rect){ 1000, 500, half.x, half.y };
	stage_draw(&stage, tl_view(tl_surface_begin(rig->a),
				   &(tl_view_options){ .camera = { 1000, 500 }, .zoom = 2 }));
	finish(rig->a);
	assert_int_equal(count_differences(rig->a, rig->b, 0), 0);

	/* Turning the picture clockwise is rolling the camera the other way. */
	stage.camera = (tl_camera3d){ .eye = { 0, 1, 5 }, .target = { 0, 1, 0 } };
	stage_draw(&stage,
		   tl_view(tl_surface_begin(rig->a),
			   &(tl_view_options){ .camera = half, .anchor = half, .angle = 0.4f }));
	finish(rig->a);
	stage.camera.up = tl_xyz(-tl_sin(0.4f), tl_cos(0.4f), 0);
	show(rig->b, &stage);
	assert_in_range(count_differences(rig->a, rig->b, 1), 0, 5);
}

static void passes_have_a_viewport_and_a_depth_buffer_each(void **state)
{
	struct rig *rig = *state;
	tl_canvas *canvas = tl_surface_begin(rig->a);
	tl_draw_billboard_with(tl_draw_3d(canvas, NULL), NULL, tl_xyz(0, 0, -1), tl_xy(99, 99),
			       &(tl_billboard_options){ .color = RED });
	tl_draw_billboard_with(tl_draw_3d(canvas, &(tl_camera3d){ .viewport = { 5, 7, 101, 33 } }),
			       NULL, tl_xyz(0, 0, -9), tl_xy(99, 99),
			       &(tl_billboard_options){ .color = GREEN });
	finish(rig->a);
	assert_int_equal(count_pixels(rig->a, GREEN), 101 * 33);
	assert_int_equal(count_pixels(rig->a, RED), SCENE_WIDTH * SCENE_HEIGHT - 101 * 33);
}

static void draw_a_ball(tl_canvas *canvas, void *data)
{
	tl_pass *pass = tl_draw_3d(tl_with_id(canvas, 7), &(tl_camera3d){ .eye = { 0, 0, 3 } });
	tl_draw_mesh(pass, data, tl_mat4_identity(), NULL);
}

static void picking_finds_a_pass_only_where_it_has_drawn(void **state)
{
	struct rig *rig = *state;
	draw_a_ball(tl_surface_begin(rig->a), rig->props.ball);
	finish(rig->a);
	for (int x = 100; x < 180; x++)
		assert_int_equal(
			tl_surface_pick(rig->b, tl_xy((float)x, 81), draw_a_ball, rig->props.ball),
			pixel_at(rig->a, x, 81) ? 7 : 0);
	assert_true(pixel_at(rig->a, 179, 81) && !pixel_at(rig->a, 100, 81));
}

static const uint32_t *supply_green(void *calls, int worker)
{
	static const uint32_t texels[4] = { GREEN };
	++*(int *)calls;
	return texels;
}

/* The second hides the first. */
static void add_two_facets(tl_pass *pass, void *calls)
{
	const tl_vec2 uvs[3] = { 0 };
	for (int i = 0; i < 2; i++) {
		float z = (float)i - 2;
		const tl_vec3 corners[] = { { -9, -9, z }, { 9, -9, z }, { 0, 9, z } };
		pass_draw_facet(pass, &(struct facet){ corners,
						       uvs,
						       3,
						       { NULL, 1, 1, 2 },
						       .need = supply_green,
						       .data = (int *)calls + i });
	}
}

static void a_hidden_facet_is_never_asked_for_its_texels(void **state)
{
	struct rig *rig = *state;
	int calls[2] = { 0 };
	pass_defer(tl_draw_3d(tl_surface_begin(rig->a), NULL), add_two_facets, calls);
	finish(rig->a);
	assert_int_equal(count_pixels(rig->a, GREEN), SCENE_WIDTH * SCENE_HEIGHT);
	assert_true(calls[0] == 0 && calls[1] > 0);
}

static void too_many_lights_fail_the_frame_and_keep_the_last(void **state)
{
	struct rig *rig = *state;
	struct stage stage = scene_stage(&scenes[0], &rig->props);
	while (stage.light_count < TL_PASS_MAX_LIGHTS)
		stage_light(&stage, (tl_light3d){ .range = 1 });
	show(rig->a, &stage);
	show(rig->b, &stage);
	stage.camera.eye.x++;
	tl_add_light3d(stage_draw(&stage, tl_surface_begin(rig->a)), NULL);
	assert_false(tl_surface_end(rig->a));
	assert_contains(tl_error(), "more than 64 lights");
	assert_int_equal(count_differences(rig->a, rig->b, 0), 0);
	assert_true(show(rig->a, &stage) > 0);
}

static void calls_on_nothing_do_nothing(void **state)
{
	struct rig *rig = *state;
	assert_null(tl_draw_3d(NULL, NULL));
	tl_canvas *canvas = tl_surface_begin(rig->a);
	tl_pass *none = tl_draw_3d(canvas, &(tl_camera3d){ .eye.x = NAN });
	assert_null(none);
	tl_add_light3d(none, NULL);
	tl_add_fog(none, RED, 1, 2);
	tl_draw_mesh(none, rig->props.box, tl_mat4_identity(), NULL);
	tl_draw_billboard(none, NULL, tl_xyz(0, 0, -1), tl_xy(1, 1));
	tl_draw_mesh(tl_draw_3d(canvas, NULL), NULL, tl_mat4_identity(), NULL);
	finish(rig->a);
	assert_int_equal(count_pixels(rig->a, 0), SCENE_WIDTH * SCENE_HEIGHT);
}

static void one_pass_too_many_fails_the_frame(void **state)
{
	struct rig *rig = *state;
	for (int passes = 4096; passes <= 4097; passes++) {
		tl_canvas *canvas = tl_surface_begin(rig->a);
		for (int i = 0; i < passes; i++)
			tl_draw_3d(canvas, &(tl_camera3d){ .viewport = { 0, 0, 1, 1 } });
		assert_int_equal(tl_surface_end(rig->a), passes == 4096);
	}
	assert_contains(tl_error(), "more than 4,096 passes");
}

struct crowd {
	tl_surface *surface;
	tl_mesh *mesh;
	tl_color color;
	int count;
};

static bool draw_crowd(void *data)
{
	const struct crowd *crowd = data;
	tl_pass *pass = tl_draw_3d(tl_surface_begin(crowd->surface), NULL);
	const tl_mat4 ahead = tl_mat4_translation(tl_xyz(0, 0, -4));
	for (int i = 0; i < crowd->count; i++)
		tl_draw_mesh(pass, crowd->mesh, ahead,
			     &(tl_material){ .color = crowd->color, .two_sided = true });
	return tl_surface_end(crowd->surface);
}

/* One triangle that covers the view, that many times over. */
static tl_mesh *create_veils(int count, bool share_vertices)
{
	const tl_vec3 corners[] = { { -6, -3, 0 }, { 6, -3, 0 }, { 0, 9, 0 } };
	tl_vec3 positions[3 << 10];
	uint32_t indices[LENGTH(positions)];
	for (int i = 0; i < 3 * count; i++) {
		positions[i] = corners[i % 3];
		indices[i] = share_vertices ? i % 3 : i;
	}
	return tl_mesh_create(&(tl_mesh_options){ positions, .indices = indices,
						  .vertex_count = 3 * count,
						  .index_count = 3 * count });
}

static void a_pass_with_too_much_in_view_is_refused_before_it_takes_the_memory(void **state)
{
	tl_surface *surface =
		tl_surface_create_with(16 * TILE, 16 * TILE, &(tl_surface_options){ .threads = 1 });
	/* These vertices would take 1.2 GB, and these tiles' lists 270 MB. */
	struct crowd crowd = { surface, create_veils(1 << 10, false), TL_WHITE,
			       (1 << 25) / (3 << 10) + 1 };
	assert_refused_within(128, "30 million vertices", draw_crowd, &crowd);
	tl_mesh_destroy(crowd.mesh);
	crowd = (struct crowd){ surface, create_veils(1 << 10, true), TL_RGBA(9, 9, 9, 9),
				(1 << 26) / (16 * 16 << 10) + 1 };
	assert_refused_within(64, "60 million tiles", draw_crowd, &crowd);
	crowd.count = (1 << 20) + 1;
	assert_false(draw_crowd(&crowd));
	assert_contains(tl_error(), "more than 1,048,576 things");
	tl_mesh_destroy(crowd.mesh);
	tl_surface_destroy(surface);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(a_still_scene_paints_nothing_and_a_small_change_paints_little),
		TEST(after_any_change_the_frame_is_as_if_drawn_afresh),
		TEST(a_steady_state_allocates_nothing),
		TEST(a_draw_call_shows_things_as_they_were_when_it_was_made),
		TEST(a_pass_obeys_its_clip_and_its_layer_and_2d_lies_over_and_under_it),
		TEST(a_pass_is_moved_turned_and_scaled_with_its_canvas),
		TEST(passes_have_a_viewport_and_a_depth_buffer_each),
		TEST(picking_finds_a_pass_only_where_it_has_drawn),
		TEST(a_hidden_facet_is_never_asked_for_its_texels),
		TEST(too_many_lights_fail_the_frame_and_keep_the_last),
		TEST(calls_on_nothing_do_nothing),
		TEST(one_pass_too_many_fails_the_frame),
		TEST(a_pass_with_too_much_in_view_is_refused_before_it_takes_the_memory),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
