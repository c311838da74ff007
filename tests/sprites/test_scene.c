#include "sprites/art.h"
#include "support/allocations.h"
#include "world/sprites/scene.h"

#define RED TL_RGB(255, 0, 0)
#define SIDE 64

struct rig {
	tl_scene *scene;
	tl_surface *ours, *expected;
	tl_image *image, *dot;
	tl_sheet *sheet;
};

static int rig_create(void **state)
{
	struct rig *rig = *state = calloc(1, sizeof *rig);
	rig->scene = tl_scene_create();
	rig->ours = surface_of(SIDE, SIDE);
	rig->expected = surface_of(SIDE, SIDE);
	rig->image = speckled_image(&(tl_random){ 1 }, 12, 8, 2);
	rig->dot = tl_image_create(1, 1, &(tl_color){ RED });
	rig->sheet = tl_sheet_create(rig->image, 4, 8);
	return 0;
}

static int rig_destroy(void **state)
{
	struct rig *rig = *state;
	tl_scene_destroy(rig->scene);
	tl_surface_destroy(rig->ours);
	tl_surface_destroy(rig->expected);
	tl_image_destroy(rig->image);
	tl_image_destroy(rig->dot);
	tl_sheet_destroy(rig->sheet);
	free(rig);
	return 0;
}

static void draw_scene(tl_canvas *canvas, void *scene)
{
	tl_draw_scene(canvas, scene);
}

static void render(tl_surface *surface, const tl_scene *scene, float fraction)
{
	tl_draw_scene(surface_begin_scaled(surface, tl_xy(SIDE, SIDE), fraction), scene);
	end_frame(surface);
}

static tl_id add_child(tl_scene *scene, tl_id parent, const tl_sprite *sprite)
{
	tl_id id = tl_scene_add(scene, sprite);
	assert_true(tl_scene_attach(scene, id, parent));
	return id;
}

static void children_stay_on_their_parent_as_if_painted_on_it(void **state)
{
	struct rig *rig = *state;
	tl_id body =
		tl_scene_add(rig->scene, &(tl_sprite){ .image = rig->image, .at = { 32, 32 } });
	tl_id arm = add_child(rig->scene, body, &(tl_sprite){ .angle = TL_PI / 2 });
	add_child(
		rig->scene, arm,
		&(tl_sprite){ .sheet = rig->sheet, .frame = 1, .at = { 1, -10 }, .flip_y = true });
	tl_surface *painted = surface_of(12, 8);
	tl_canvas *canvas = tl_surface_begin(painted);
	tl_draw_image(canvas, rig->image, tl_xy(0, 0));
	tl_draw_frame_with(canvas, rig->sheet, 1, tl_xy(10, 1),
			   &(tl_image_options){ .angle = TL_PI / 2, .flip_y = true });
	end_frame(painted);
	for (int i = 0; i < 64; i++) {
		tl_image_options o = { .flip_x = i & 1,
				       .flip_y = i & 2,
				       .scale = { i & 4 ? -2 : 2, 2 },
				       .origin = { i & 8 ? 0.25f : 0, i & 8 ? 1 : 0 },
				       .angle = (float)(i >> 4) * TL_PI / 2 };
		*tl_scene_get(rig->scene, body) = (tl_sprite){ .image = rig->image,
							       .at = { 32, 32 },
							       .flip_x = o.flip_x,
							       .flip_y = o.flip_y,
							       .scale = o.scale,
							       .origin = o.origin,
							       .angle = o.angle };
		tl_scene_get(rig->scene, arm)->at = tl_xy(-12 * o.origin.x, -8 * o.origin.y);
		render(rig->ours, rig->scene, 1);
		tl_draw_image_with(tl_surface_begin(rig->expected), tl_surface_image(painted),
				   tl_xy(32, 32), &o);
		end_frame(rig->expected);
		assert_same_picture(rig->ours, rig->expected, i);
	}
	tl_surface_destroy(painted);
}

static void fade_and_hiding_pass_to_children(void **state)
{
	struct rig *rig = *state;
	tl_id parent = tl_scene_add(rig->scene, &(tl_sprite){ .fade = 0.5f });
	add_child(rig->scene, parent, &(tl_sprite){ .image = rig->dot, .fade = 0.5f });
	tl_scene_add(rig->scene, &(tl_sprite){ .image = rig->dot, .at = { 1, 0 } });
	render(rig->ours, rig->scene, 1);
	assert_int_equal(alpha_at(rig->ours, 0, 0), 64);
	tl_scene_get(rig->scene, parent)->hidden = true;
	render(rig->ours, rig->scene, 1);
	assert_int_equal(alpha_at(rig->ours, 0, 0), 0);
	assert_int_equal(alpha_at(rig->ours, 1, 0), 255);
}

static void y_sorting_interleaves_with_other_drawing_and_keeps_children_along(void **state)
{
	struct rig *rig = *state;
	tl_id hero =
		tl_scene_add(rig->scene, &(tl_sprite){ .y_sort = true, .foot = 4, .layer = 100 });
	tl_id hat = add_child(rig->scene, hero, &(tl_sprite){ .image = rig->dot });
	for (int y = 0; y < 12; y++) {
		tl_scene_get(rig->scene, hero)->at.y = (float)y;
		tl_scene_get(rig->scene, hat)->at.y = (float)-y;
		tl_canvas *canvas = tl_surface_begin(rig->ours);
		tl_draw_scene(tl_view(canvas, &(tl_view_options){ .layer = 1000 }), rig->scene);
		tl_clear(tl_view(canvas, &(tl_view_options){ .layer = 1110 }), TL_WHITE);
		end_frame(rig->ours);
		assert_int_equal(surface_pixel(rig->ours, 0, 0), y + 4 > 10 ? RED : TL_WHITE);
	}
}

static void sprites_move_and_turn_between_ticks_unless_teleported(void **state)
{
	struct rig *rig = *state;
	tl_id hub =
		tl_scene_add(rig->scene, &(tl_sprite){ .at = { 20, 0 }, .angle = 2 * TL_PI - 1 });
	add_child(rig->scene, hub, &(tl_sprite){ .image = rig->dot, .at = { 10, 0 } });
	tl_scene_update(rig->scene, TICK);
	*tl_scene_get(rig->scene, hub) = (tl_sprite){ .at = { 40, 0 }, .angle = 3 };
	render(rig->ours, rig->scene, 0.75f);
	assert_int_equal(find_in_row(rig->ours, 0, RED), -1);
	tl_scene_get(rig->scene, hub)->angle = 1;
	render(rig->ours, rig->scene, 0.5f);
	assert_int_equal(find_in_row(rig->ours, 0, RED), 40);
	tl_scene_get(rig->scene, hub)->angle = 0;
	tl_scene_teleport(rig->scene, hub, tl_xy(5, 0));
	render(rig->ours, rig->scene, 0.1f);
	assert_int_equal(find_in_row(rig->ours, 0, RED), 15);
}

static void old_ids_stay_dead_and_cycles_and_long_chains_are_refused(void **state)
{
	tl_scene *scene = ((struct rig *)*state)->scene;
	tl_id chain[TL_SCENE_MAX_DEPTH];
	for (int i = 0; i < TL_SCENE_MAX_DEPTH; i++)
		chain[i] = add_child(scene, i ? chain[i - 1] : 0, &(tl_sprite){ .at = { 1, 0 } });
	tl_id other = tl_scene_add(scene, NULL);
	assert_near(tl_scene_figure(scene, chain[63]).at.x, 64, 0);
	assert_int_equal(tl_scene_pick(scene, tl_xy(0, 0), 0), 0);
	assert_false(tl_scene_attach(scene, other, chain[63]) ||
		     tl_scene_attach(scene, chain[0], other));
	assert_contains(tl_error(), "limit is 64");
	assert_false(tl_scene_attach(scene, other, other) ||
		     tl_scene_attach(scene, chain[1], chain[2]));
	assert_contains(tl_error(), "descendant");
	assert_int_equal(tl_scene_parent(scene, chain[1]), chain[0]);

	tl_scene_remove(scene, chain[1]);
	assert_int_equal(tl_scene_count(scene), 2);
	tl_id fresh = tl_scene_add(scene, NULL);
	for (int i = 1; i < TL_SCENE_MAX_DEPTH; i++)
		assert_null(tl_scene_get(scene, chain[i]));
	assert_false(tl_scene_attach(scene, other, chain[1]));
	assert_null(tl_scene_get(scene, TL_UNPICKABLE));
	const tl_id order[] = { 0, chain[0], other, fresh, 0 };
	for (int i = 0; i < 4; i++)
		assert_int_equal(tl_scene_next(scene, order[i]), order[i + 1]);
}

static tl_id any_sprite(tl_scene *scene, tl_random *random)
{
	tl_id id = 0;
	for (int i = tl_random_int(random, 0, tl_scene_count(scene)); i > 0; i--)
		id = tl_scene_next(scene, id);
	return id;
}

/* A tick of a game that does everything. Returns the id that it added. */
static tl_id churn(struct rig *rig, tl_random *random)
{
	tl_scene_update(rig->scene, TICK);
	if (tl_scene_count(rig->scene) > 30)
		tl_scene_remove(rig->scene, any_sprite(rig->scene, random));
	tl_sprite sprite = { .sheet = rig->sheet, .scale = { 2, 2 } };
	sprite.flip_x = one_in(random, 2);
	sprite.y_sort = one_in(random, 2);
	sprite.unpickable = one_in(random, 9);
	sprite.layer = (float)tl_random_int(random, -1, 1);
	sprite.angle = (float)tl_random_int(random, 0, 3) * TL_PI / 2;
	tl_vec2 at = random_point(random, -8, SIDE + 8);
	sprite.at = tl_xy(floorf(at.x), floorf(at.y));
	tl_id parent = one_in(random, 3) ? any_sprite(rig->scene, random) : 0;
	if (parent) {
		sprite.at = tl_xy(3, 2);
		sprite.scale = tl_xy(1, -1);
	}
	tl_id id = add_child(rig->scene, parent, &sprite);
	assert_true(tl_scene_play(rig->scene, id, NULL, TL_PLAY_PING_PONG));
	return id;
}

static void picking_a_scene_agrees_with_picking_its_picture(void **state)
{
	struct rig *rig = *state;
	tl_random random = { 2 };
	int picked = 0, by_box_alone = 0;
	for (int tick = 1; tick <= 120; tick++) {
		churn(rig, &random);
		for (int i = 0; tick % 40 == 0 && i < SIDE * SIDE; i++) {
			tl_vec2 point = centre_of(i % SIDE, i / SIDE);
			tl_id id = tl_scene_pick(rig->scene, point, 1);
			tl_id by_box = tl_scene_pick(rig->scene, point, 0);
			assert_int_equal(tl_surface_pick(rig->ours, point, draw_scene, rig->scene),
					 id);
			assert_int_equal(tl_figure_alpha(tl_scene_figure(rig->scene, id), point),
					 id ? 255 : 0);
			assert_int_equal(
				tl_figure_contains(tl_scene_figure(rig->scene, by_box), point),
				by_box != 0);
			picked += id != 0;
			by_box_alone += by_box && !id;
		}
	}
	assert_true(picked > 1000 && by_box_alone > 1000);
}

static void culling_leaves_the_picture_as_it_was(void **state)
{
	struct rig *rig = *state;
	tl_random random = { 3 };
	tl_canvas *canvas = tl_surface_begin(rig->expected);
	for (int i = 0; i < 600; i++) {
		tl_image_options o = random_options(&random);
		tl_vec2 at = random_point(&random, -100, 100 + SIDE);
		tl_draw_image_with(canvas, rig->image, at, &o);
		tl_scene_add(rig->scene, &(tl_sprite){ .image = rig->image,
						       .at = at,
						       .origin = o.origin,
						       .scale = o.scale,
						       .angle = o.angle,
						       .flip_x = o.flip_x,
						       .flip_y = o.flip_y });
	}
	end_frame(rig->expected);
	render(rig->ours, rig->scene, 1);
	assert_same_picture(rig->ours, rig->expected, 0);
}

static void a_restored_scene_plays_on_the_same_and_allocates_nothing(void **state)
{
	struct rig *rig = *state;
	tl_random random = { 4 };
	for (int tick = 0; tick < 100; tick++)
		churn(rig, &random);
	size_t size = tl_scene_save(rig->scene, NULL, 0);
	char *bytes = malloc(size);
	assert_int_equal(tl_scene_save(rig->scene, bytes, size), size);
	tl_id ids[2][50];
	for (int run = 0; run < 2; run++) {
		tl_random again = random;
		allocation_count = 0;
		for (int tick = 0; tick < 50; tick++) {
			ids[run][tick] = churn(rig, &again);
			tl_surface_pick(rig->ours, tl_xy(30, 30), draw_scene, rig->scene);
		}
		assert_true(tl_scene_count(rig->scene) > 10 && (run == 0 || allocation_count == 0));
		render(run ? rig->ours : rig->expected, rig->scene, 0.5f);
		assert_true(tl_scene_restore(rig->scene, bytes, size));
	}
	assert_memory_equal(ids[0], ids[1], sizeof ids[0]);
	assert_same_picture(rig->ours, rig->expected, 0);
	assert_false(tl_scene_restore(rig->scene, bytes, size - 1));
	bytes[size / 2] ^= 1;
	assert_false(tl_scene_restore(rig->scene, bytes, size));
	free(bytes);
}

static void a_place_whose_generations_have_run_out_is_not_used_again(void **state)
{
	tl_scene *scene = tl_scene_create();
	tl_id first = tl_scene_add(scene, &(tl_sprite){ 0 });
	scene->nodes.items[1].generation = UINT32_MAX;
	tl_scene_remove(scene, tl_scene_next(scene, 0));
	assert_non_null(tl_scene_get(scene, tl_scene_add(scene, &(tl_sprite){ 0 })));
	assert_null(tl_scene_get(scene, first));
	assert_int_equal(tl_scene_count(scene), 1);
	scene->count = TL_SCENE_MAX_SPRITES;
	assert_false(tl_scene_add(scene, &(tl_sprite){ 0 }));
	assert_contains(tl_error(), "has 1000000 already");
	tl_scene_destroy(scene);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup_teardown(children_stay_on_their_parent_as_if_painted_on_it,
						rig_create, rig_destroy),
		cmocka_unit_test_setup_teardown(fade_and_hiding_pass_to_children, rig_create,
						rig_destroy),
		cmocka_unit_test_setup_teardown(
			y_sorting_interleaves_with_other_drawing_and_keeps_children_along,
			rig_create, rig_destroy),
		cmocka_unit_test_setup_teardown(
			sprites_move_and_turn_between_ticks_unless_teleported, rig_create,
			rig_destroy),
		cmocka_unit_test_setup_teardown(
			old_ids_stay_dead_and_cycles_and_long_chains_are_refused, rig_create,
			rig_destroy),
		cmocka_unit_test_setup_teardown(picking_a_scene_agrees_with_picking_its_picture,
						rig_create, rig_destroy),
		cmocka_unit_test_setup_teardown(culling_leaves_the_picture_as_it_was, rig_create,
						rig_destroy),
		cmocka_unit_test_setup_teardown(
			a_restored_scene_plays_on_the_same_and_allocates_nothing, rig_create,
			rig_destroy),
		cmocka_unit_test(a_place_whose_generations_have_run_out_is_not_used_again),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
