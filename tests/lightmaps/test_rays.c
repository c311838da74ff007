#include <math.h>

#include "lightmaps/rooms.h"
#include "mesh/rays/placed.h"

#define SOUP 400

static double volume(tl_vec3 a, tl_vec3 b, tl_vec3 c)
{
	return a.x * ((double)b.y * c.z - (double)b.z * c.y) +
	       a.y * ((double)b.z * c.x - (double)b.x * c.z) +
	       a.z * ((double)b.x * c.y - (double)b.y * c.x);
}

struct answer {
	int triangle;
	double distance, b, c;
	bool from_behind;
};

/* By Cramer's rule, against every triangle. The direction has length 1. */
static struct answer brute_force(const tl_vec3 *points, int triangles, tl_ray3d ray, bool backs)
{
	struct answer best = { -1, INFINITY, 0, 0, false };
	tl_vec3 back = tl_vec3_scale(ray.direction, -1);
	for (int i = 0; i < triangles; i++) {
		const tl_vec3 *p = points + 3 * i;
		tl_vec3 e = tl_vec3_sub(p[1], p[0]), f = tl_vec3_sub(p[2], p[0]),
			s = tl_vec3_sub(ray.from, p[0]);
		double whole = volume(back, e, f), t = volume(s, e, f) / whole;
		double b = volume(back, s, f) / whole, c = volume(back, e, s) / whole;
		if (b >= 0 && c >= 0 && b + c <= 1 && t >= 0 && t < best.distance &&
		    (backs || whole > 0))
			best = (struct answer){ i, t, b, c, whole < 0 };
	}
	return best;
}

static tl_mesh *soup(tl_random *random, tl_vec3 *points, int triangles)
{
	tl_vec2 uvs[3 * SOUP];
	for (int i = 0; i < 3 * triangles; i++) {
		points[i] = i % 3 ? tl_vec3_add(points[i - i % 3], random_point(random, 0.6f))
				  : random_point(random, 1.5f);
		uvs[i] = tl_xy(i % 3 == 1, i % 3 == 2);
	}
	return tl_mesh_create(&(tl_mesh_options){
		.positions = points, .uvs = uvs, .vertex_count = 3 * triangles });
}

static tl_ray3d random_ray(tl_random *random, tl_vec3 toward, float spread)
{
	tl_vec3 from = tl_vec3_add(toward, random_point(random, 3 * spread));
	toward = tl_vec3_add(toward, random_point(random, spread));
	return (tl_ray3d){ from, tl_vec3_unit(tl_vec3_sub(toward, from)), 0 };
}

static void check_hit(bool was_hit, const tl_hit3d *hit, struct answer wanted, tl_ray3d ray)
{
	assert_int_equal(was_hit, wanted.triangle >= 0);
	if (!was_hit)
		return;
	assert_int_equal(hit->triangle, wanted.triangle);
	assert_near(hit->distance, wanted.distance, 1e-3);
	assert_near(tl_vec3_distance(hit->point, vec3_step(ray.from, ray.direction, hit->distance)),
		    0, 1e-4);
	assert_near(hit->uv.x, wanted.b, 1e-2);
	assert_near(hit->uv.y, wanted.c, 1e-2);
	assert_near(tl_vec3_length(hit->normal), 1, 1e-5);
	assert_true(tl_vec3_dot(hit->normal, ray.direction) < 0);
}

static void a_mesh_is_hit_where_brute_force_hits_it_however_it_is_placed(void **state)
{
	tl_random random = { 1 };
	const tl_vec3 scales[] = { { 1, 1, 1 }, { 2, 0.5f, 1 }, { -1, 1.5f, 1 } };
	int hits = 0;
	for (int round = 0; round < 6; round++) {
		int triangles = round < 3 ? SOUP : 20;
		tl_vec3 points[3 * SOUP], at = random_point(&random, 5);
		tl_mesh *mesh = soup(&random, points, triangles);
		tl_mat4 place = tl_mat4_place(at, tl_quat_about(random_point(&random, 1), 1),
					      scales[round % 3]);
		for (int i = 0; i < 3 * triangles; i++)
			points[i] = tl_mat4_point(place, points[i]);
		for (int i = 0; i < 300; i++) {
			tl_ray3d ray = random_ray(&random, at, 1.5f), longer = ray;
			longer.direction = tl_vec3_scale(ray.direction, 4);
			struct answer wanted = brute_force(points, triangles, ray, true);
			tl_hit3d hit;
			check_hit(tl_mesh_raycast(mesh, place, longer, &hit), &hit, wanted, ray);
			if (wanted.triangle < 0)
				continue;
			hits++;
			assert_int_equal(hit.from_behind, wanted.from_behind != (round % 3 == 2));
			ray.reach = hit.distance * 0.99f;
			assert_false(tl_mesh_raycast(mesh, place, ray, NULL));
		}
		tl_mesh_destroy(mesh);
	}
	assert_true(hits > 500);
}

static void a_level_is_hit_on_its_fronts_where_brute_force_hits_them(void **state)
{
	tl_random random = { 2 };
	tl_vec3 points[3 * SOUP];
	tl_level *level = tl_level_create();
	add_box(level, tl_xyz(50, 0, 0), tl_xyz(0.01f, 0.01f, 0.01f), NULL);
	int part = add_owned(level, soup(&random, points, SOUP), tl_mat4_identity(), NULL);
	bake(level, &(tl_bake_options){ .luxel_size = 2, .bounce = -1, .occlusion = -1 });
	for (int i = 0; i < 1000; i++) {
		tl_ray3d ray = random_ray(&random, tl_xyz(0, 0, 0), 1.5f);
		tl_hit3d hit = { .level_part = part };
		check_hit(tl_level_raycast(level, ray, &hit), &hit,
			  brute_force(points, SOUP, ray, false), ray);
		assert_int_equal(hit.level_part, 1);
	}
	tl_level_destroy(level);
}

static void no_ray_gets_out_of_a_sphere_through_its_edges_or_vertices(void **state)
{
	tl_random random = { 3 };
	tl_mesh *sphere = tl_mesh_create_sphere(1, 16);
	for (int i = 0; i < 6 * sphere->triangle_count; i++) {
		int corner = i / 2, next = corner % 3 == 2 ? corner - 2 : corner + 1;
		tl_vec3 aim =
			tl_vec3_lerp(sphere->positions[sphere->indices[corner]],
				     sphere->positions[sphere->indices[next]], i % 2 ? 0.5f : 0);
		tl_vec3 from = random_point(&random, i % 5 ? 0.4f : 0);
		assert_true(tl_mesh_raycast(sphere, tl_mat4_identity(),
					    (tl_ray3d){ from, tl_vec3_sub(aim, from), 0 }, NULL));
	}
	tl_mesh_destroy(sphere);
}

static void a_mesh_that_is_squashed_flat_is_still_hit(void **state)
{
	tl_mesh *sphere = tl_mesh_create_sphere(1, 16);
	tl_hit3d hit;
	assert_true(tl_mesh_raycast(sphere, tl_mat4_scaling(tl_xyz(1, 0, 1)),
				    (tl_ray3d){ { 0.3f, 2, 0.1f }, { 0, -1, 0 }, 0 }, &hit));
	assert_near(hit.distance, 2, 1e-5);
	tl_mesh_destroy(sphere);
}

static void the_ray_through_a_point_of_the_canvas_is_shown_at_that_point(void **state)
{
	tl_vec2 size = { 320, 200 }, point = { 71, 143 }, shown;
	for (int flat = 0; flat < 2; flat++) {
		tl_camera3d camera = {
			{ 1, 2, 3 },	       { -2, 0, 1 },	  .ortho_height = (float)flat * 5,
			.near_distance = 0.5f, .far_distance = 9, .viewport = { 10, 20, 200, 150 }
		};
		tl_ray3d ray = tl_camera3d_ray(&camera, size, point);
		tl_vec3 end = vec3_step(ray.from, ray.direction, ray.reach);
		tl_vec3 ahead = tl_vec3_unit(tl_vec3_sub(camera.target, camera.eye));
		assert_near(tl_vec3_dot(tl_vec3_sub(ray.from, camera.eye), ahead), 0.5, 1e-4);
		assert_near(tl_vec3_dot(tl_vec3_sub(end, camera.eye), ahead), 9, 1e-4);
		assert_true(tl_camera3d_project(&camera, size, end, &shown));
		assert_near(tl_vec2_distance(shown, point), 0, 1e-2);
	}
}

static void rays_pass_through_cut_out_texels_and_glows(void **state)
{
	tl_texture *texture = half_clear_texture();
	tl_level *level = tl_level_create();
	tl_vec3 x = { 1, 0, 0 }, y = { 0, 1, 0 };
	add_quad(level, tl_xyz(0, 0, 2), x, y, &(tl_material){ .blend = TL_BLEND_ADD });
	int fence = add_quad(level, tl_xyz(0, 0, 1), x, y,
			     &(tl_material){ texture, .alpha_cutoff = 0.5f });
	int wall = add_quad(level, tl_xyz(0, 0, 0), x, y, NULL);
	tl_texture_destroy(texture);
	bake(level, NULL);
	for (int right = 0; right < 2; right++) {
		tl_hit3d hit;
		assert_true(tl_level_raycast(
			level, (tl_ray3d){ { right ? 0.7f : 0.3f, 0.5f, 3 }, { 0, 0, -1 }, 0 },
			&hit));
		assert_int_equal(hit.level_part, right ? fence : wall);
	}
	tl_level_destroy(level);
}

/* Two nodes share a triangle. The second is skinned to a joint, which the clip moves 4 along x. */
static tl_model *two_triangles(void)
{
	char gltf[] =
		"{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0, 1, 2]}], 'nodes': "
		"[{'name': 'still', 'mesh': 0, 'translation': [0, 0, -1]}, {'name': 'bent', "
		"'mesh': 1, 'skin': 0}, {'name': 'joint'}], 'skins': [{'joints': [2]}], "
		"'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}, {'primitives': "
		"[{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}}]}], "
		"'animations': [{'name': 'go', 'samplers': [{'input': 3, 'output': 4}], "
		"'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'translation'}}]}], "
		"'accessors': [{'bufferView': 0, 'byteOffset': 0, 'componentType': 5126, "
		"'count': 3, 'type': 'VEC3'}, {'bufferView': 0, 'byteOffset': 36, "
		"'componentType': 5121, 'count': 3, 'type': 'VEC4'}, {'bufferView': 0, "
		"'byteOffset': 48, 'componentType': 5126, 'count': 3, 'type': 'VEC4'}, "
		"{'bufferView': 0, 'byteOffset': 96, 'componentType': 5126, 'count': 2, 'type':"
		" 'SCALAR'}, {'bufferView': 0, 'byteOffset': 104, 'componentType': 5126, "
		"'count': 2, 'type': 'VEC3'}], 'bufferViews': [{'buffer': 0, 'byteLength': "
		"128}], 'buffers': [{'byteLength': 128, 'uri': 'data:application/octet-stream;b"
		"ase64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAAAAAACAPwAA"
		"AAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAA"
		"AAAAAAAIBAAAAAAAAAAAA='}]}";
	for (char *quote = gltf; (quote = strchr(quote, '\''));)
		*quote = '"';
	tl_model *model = tl_model_decode(gltf, sizeof gltf - 1, "two.gltf");
	if (!model)
		fail_msg("%s", tl_error());
	return model;
}

static void a_model_is_hit_where_its_pose_puts_it(void **state)
{
	tl_model *model = two_triangles();
	tl_mat4 place = tl_mat4_translation(tl_xyz(0, 10, 0));
	tl_ray3d ray = { { 0.25f, 10.25f, 5 }, { 0, 0, -1 }, 0 };
	int still = tl_model_find_node(model, "still"), bent = tl_model_find_node(model, "bent");
	tl_hit3d hit;
	assert_true(tl_model_raycast(model, place, NULL, ray, &hit));
	assert_int_equal(hit.node, bent);
	assert_int_equal(tl_model_get_part(model, hit.model_part)->node, bent);
	assert_near(hit.distance, 5, 1e-5);

	tl_pose pose = { 0 };
	assert_true(tl_pose_play(&pose, model, "go", 0, 0));
	tl_pose_seek(&pose, model, 0.5f);
	assert_true(tl_model_raycast(model, place, &pose, ray, &hit));
	assert_int_equal(hit.node, still);
	assert_near(hit.distance, 6, 1e-5);
	ray.from.x += 2;
	assert_true(tl_model_raycast(model, place, &pose, ray, &hit));
	assert_int_equal(hit.node, bent);
	assert_false(tl_model_raycast(model, place, &pose,
				      (tl_ray3d){ { 2.25f, 10.25f, -5 }, { 0, 0, 1 }, 0 }, NULL));

	tl_level *level = tl_level_create();
	assert_int_equal(tl_level_add_model(level, model, place, &pose), 0);
	tl_model_show_node(model, bent, false);
	assert_false(tl_model_raycast(model, place, &pose, ray, NULL));
	tl_model_destroy(model);
	bake(level, NULL);
	assert_true(tl_level_raycast(level, ray, &hit));
	assert_int_equal(hit.node, bent);
	tl_level_destroy(level);
}

static tl_level *unlit_room(void)
{
	tl_level *level = tl_level_create();
	add_room(level, tl_xyz(6, 3, 6), tl_mat4_identity(), NULL);
	return level;
}

static const tl_bake_options quick = { .luxel_size = 1, .bounce = -1, .occlusion = -1 };

static void a_sphere_slides_along_a_wall_and_stops_in_a_corner(void **state)
{
	tl_level *level = unlit_room();
	bake(level, &quick);
	tl_vec3 start = { 1, 1, 1 };
	assert_near(tl_vec3_distance(tl_level_slide(level, start, 0.3f, tl_xyz(2, 0, 1)),
				     tl_xyz(3, 1, 2)),
		    0, 1e-4);
	assert_near(tl_vec3_distance(tl_level_slide(level, start, 0.3f, tl_xyz(-3, 0, 4)),
				     tl_xyz(0.3f, 1, 5)),
		    0, 1e-3);
	tl_vec3 cornered = tl_level_slide(level, start, 0.3f, tl_xyz(-50, -40, -30));
	assert_near(tl_vec3_distance(cornered, tl_xyz(0.3f, 0.3f, 0.3f)), 0, 1e-3);
	tl_vec3 again = tl_level_slide(level, cornered, 0.3f, tl_xyz(0, 0, 0));
	assert_memory_equal(&again, &cornered, sizeof again);
	tl_level_destroy(level);
}

static void a_sphere_passes_only_through_a_gap_that_is_wide_enough(void **state)
{
	tl_level *level = unlit_room();
	add_quad(level, tl_xyz(3, 0, 0), tl_xyz(0, 0, 2.72f), tl_xyz(0, 3, 0), NULL);
	add_quad(level, tl_xyz(3, 0, 3.28f), tl_xyz(0, 0, 2.72f), tl_xyz(0, 3, 0), NULL);
	bake(level, &quick);
	tl_vec3 wide = { 1, 1, 2.9f };
	for (int i = 0; i < 200; i++)
		wide = tl_level_slide(level, wide, 0.3f, tl_xyz(0.07f, 0, 0));
	assert_near(wide.x, 2.85, 0.1);
	assert_true(tl_level_slide(level, tl_xyz(1, 1, 2.9f), 0.26f, tl_xyz(4, 0, 0)).x > 4);
	tl_level_destroy(level);
}

static void a_sphere_that_wanders_never_enters_a_box_or_leaves_the_room(void **state)
{
	tl_random random = { 4 };
	tl_level *level = unlit_room();
	tl_mat4 places[6];
	for (size_t i = 0; i < LENGTH(places); i++) {
		tl_vec3 at = tl_vec3_add(tl_xyz(3.5f, 1.5f, 3.5f), random_point(&random, 1.5f));
		places[i] = tl_mat4_place(at, tl_quat_about(random_point(&random, 1), 1),
					  tl_xyz(1, 1, 1));
		add_owned(level, tl_mesh_create_box(tl_xyz(2, 1, 0.02f)), places[i], NULL);
	}
	bake(level, &quick);
	tl_vec3 at = { 0.5f, 0.5f, 0.5f };
	float travelled = 0;
	for (int step = 0; step < 400; step++) {
		tl_vec3 next = tl_level_slide(level, at, 0.3f, random_point(&random, 2));
		travelled += tl_vec3_distance(at, next);
		at = next;
		tl_bounds3d room = bounds_widen((tl_bounds3d){ .high = { 6, 3, 6 } }, -0.299f);
		assert_true(bounds_touch(&room, &(tl_bounds3d){ at, at }));
		for (size_t i = 0; i < LENGTH(places); i++) {
			tl_vec3 local = tl_mat4_point(tl_mat4_inverse(places[i]), at);
			tl_bounds3d box = { { -1, -0.5f, -0.01f }, { 1, 0.5f, 0.01f } };
			assert_true(tl_vec3_distance(bounds_nearest(box, local), local) > 0.299f);
		}
	}
	assert_true(travelled > 400);
	tl_level_destroy(level);
}

static void nothing_and_nonsense_hit_nothing(void **state)
{
	tl_level *level = unlit_room();
	tl_ray3d good = { { 1, 1, 1 }, { 0, -1, 0 }, 0 };
	assert_false(tl_level_raycast(level, good, NULL));
	bake(level, &quick);
	assert_true(tl_level_raycast(level, good, NULL));
	const tl_ray3d bad[] = { { good.from, { 0, 0, 0 }, 0 },
				 { { NAN, 1, 1 }, good.direction, 0 },
				 { good.from, { INFINITY, 0, 0 }, 0 },
				 { good.from, good.direction, NAN },
				 { good.from, good.direction, -1 } };
	for (size_t i = 0; i < LENGTH(bad); i++)
		assert_false(tl_level_raycast(level, bad[i], NULL));
	assert_false(tl_level_raycast(NULL, good, NULL));
	assert_false(tl_mesh_raycast(NULL, tl_mat4_identity(), good, NULL));
	assert_false(tl_model_raycast(NULL, tl_mat4_identity(), NULL, good, NULL));
	assert_true(tl_level_slide(level, good.from, NAN, good.direction).y == 1);
	assert_true(tl_level_slide(level, good.from, 0.3f, tl_xyz(NAN, 1, 0)).y == 1);
	assert_true(tl_level_slide(NULL, good.from, 0.3f, good.direction).y == 1);
	tl_level_destroy(level);
}

static void a_slide_ends_after_1024_radii(void **state)
{
	tl_level *level = unlit_room();
	bake(level, &quick);
	for (int radii = 1024; radii <= 1025; radii++)
		assert_near(
			tl_level_slide(level, tl_xyz(0, 50, 0), 1, tl_xyz((float)radii, 0, 0)).x,
			1024, 1e-2);
	tl_level_destroy(level);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_mesh_is_hit_where_brute_force_hits_it_however_it_is_placed),
		cmocka_unit_test(a_level_is_hit_on_its_fronts_where_brute_force_hits_them),
		cmocka_unit_test(no_ray_gets_out_of_a_sphere_through_its_edges_or_vertices),
		cmocka_unit_test(a_mesh_that_is_squashed_flat_is_still_hit),
		cmocka_unit_test(the_ray_through_a_point_of_the_canvas_is_shown_at_that_point),
		cmocka_unit_test(rays_pass_through_cut_out_texels_and_glows),
		cmocka_unit_test(a_model_is_hit_where_its_pose_puts_it),
		cmocka_unit_test(a_sphere_slides_along_a_wall_and_stops_in_a_corner),
		cmocka_unit_test(a_sphere_passes_only_through_a_gap_that_is_wide_enough),
		cmocka_unit_test(a_sphere_that_wanders_never_enters_a_box_or_leaves_the_room),
		cmocka_unit_test(nothing_and_nonsense_hit_nothing),
		cmocka_unit_test(a_slide_ends_after_1024_radii),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
