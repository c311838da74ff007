/* Which pixels a triangle takes. */
#include "mesh/pass.h"
#include "rig.h"

#define WIDTH 150
#define HEIGHT 128
#define FAINT TL_RGBA(255, 255, 255, 40)

static const tl_material adding = {
	.color = FAINT, .blend = TL_BLEND_ADD, .unlit = true, .two_sided = true
};

struct fine {
	int64_t x, y; /* in 256ths of a pixel */
};

static bool is_inside_edge(struct fine from, struct fine to, struct fine p)
{
	int64_t side = (to.x - from.x) * (p.y - from.y) - (to.y - from.y) * (p.x - from.x);
	bool top_or_left = to.y < from.y || (to.y == from.y && to.x > from.x);
	return side > 0 || (side == 0 && top_or_left);
}

/* In that order, clockwise on the screen. */
static bool is_inside(struct fine a, struct fine b, struct fine c, struct fine p)
{
	return is_inside_edge(a, b, p) && is_inside_edge(b, c, p) && is_inside_edge(c, a, p);
}

/* Half of them are on a pixel's centre, where the rule for ties counts. */
static struct fine random_corner(tl_random *random, struct fine near, int reach)
{
	struct fine p = { near.x + tl_random_int(random, -reach, reach), 0 };
	p.y = near.y + tl_random_int(random, -reach, reach);
	p = (struct fine){ MAX(p.x, 0), MAX(p.y, 0) };
	return tl_random_bits(random) & 1
		       ? p
		       : (struct fine){ p.x / 256 * 256 + 128, p.y / 256 * 256 + 128 };
}

static void a_triangle_takes_just_the_pixels_whose_centres_it_holds(void **state)
{
	tl_surface *surface = tl_surface_create(WIDTH, HEIGHT);
	tl_camera3d camera = pixel_camera(WIDTH, HEIGHT);
	tl_random random = { 1 };
	int covered = 0;
	for (int round = 0; round < 400; round++) {
		struct fine middle =
			random_corner(&random, (struct fine){ 256 * 70, 256 * 64 }, 256 * 60);
		struct fine c[3];
		tl_vec3 positions[3];
		for (int k = 0; k < 3; k++) {
			c[k] = random_corner(&random, middle,
					     256 << tl_random_int(&random, 0, round % 15));
			positions[k] = tl_xyz((float)c[k].x / 256, (float)-c[k].y / 256, 0);
		}
		tl_mesh *mesh = tl_mesh_create(
			&(tl_mesh_options){ .positions = positions, .vertex_count = 3 });
		tl_material material = { .color = round % 4 ? TL_WHITE : FAINT,
					 .unlit = true,
					 .two_sided = round % 2 };
		tl_draw_mesh(tl_draw_3d(tl_surface_begin(surface), &camera), mesh,
			     tl_mat4_identity(), &material);
		tl_mesh_destroy(mesh);
		finish(surface);
		for (int i = 0; i < WIDTH * HEIGHT; i++) {
			struct fine p = { i % WIDTH * 256 + 128, i / WIDTH * 256 + 128 };
			bool expected = is_inside(c[0], c[2], c[1], p) ||
					(material.two_sided && is_inside(c[0], c[1], c[2], p));
			if (expected != (pixel_at(surface, i % WIDTH, i / WIDTH) != 0))
				fail_msg("round %d, pixel %d, %d", round, i % WIDTH, i / WIDTH);
			covered += expected;
		}
	}
	assert_true(covered > 50000);
	tl_surface_destroy(surface);
}

/* A shell around the origin, of random depth, so that each ray from there meets it once. */
static tl_mesh *random_shell(tl_random *random, int side)
{
	int row = side + 1, count = 0;
	tl_vec3 *lattice = calloc((size_t)row * row * row, sizeof *lattice);
	uint32_t *indices = calloc((size_t)36 * side * side, sizeof *indices);
	for (int i = 0; i < row * row * row; i++) {
		int steps[3] = { i % row, i / row % row, i / row / row };
		float at[3];
		for (int k = 0; k < 3; k++)
			at[k] = (float)steps[k] - (float)side / 2 +
				(steps[k] % side ? tl_random_float(random, -0.2f, 0.2f) : 0);
		lattice[i] = tl_vec3_scale(tl_vec3_unit(tl_xyz(at[0], at[1], at[2])),
					   tl_random_float(random, 1, 5));
	}
	const int strides[] = { 1, row, row * row, 1, row };
	for (int cell = 0; cell < 6 * side * side; cell++) {
		int axis = cell % 3, far = cell / 3 % 2, u = strides[axis + 1],
		    v = strides[axis + 2];
		uint32_t first =
			far * side * strides[axis] + cell / 6 % side * u + cell / 6 / side * v;
		uint32_t quad[4] = { first, first + (far ? v : u), first + u + v,
				     first + (far ? u : v) };
		int start = tl_random_int(random, 0, 3);
		for (int k = 0; k < 6; k++)
			indices[count++] = quad[(start + (int[]){ 0, 1, 2, 0, 2, 3 }[k]) % 4];
	}
	tl_mesh *mesh = tl_mesh_create(&(tl_mesh_options){ .positions = lattice,
							   .indices = indices,
							   .vertex_count = row * row * row,
							   .index_count = count });
	free(lattice);
	free(indices);
	return mesh;
}

static tl_camera3d random_camera(tl_random *random)
{
	tl_camera3d camera = { .near_distance = 0.01f };
	camera.target.x = tl_random_float(random, -1, 1);
	camera.target.y = tl_random_float(random, -1, 1);
	camera.target.z = tl_random_float(random, -1, 1);
	camera.up.x = tl_random_float(random, -1, 1);
	camera.up.y = 1;
	int narrowing = tl_random_int(random, 0, 3);
	camera.field_of_view = 2.8f / (float)(1 << narrowing * narrowing);
	return camera;
}

static void draw_as_facets(tl_pass *pass, const tl_mesh *mesh)
{
	static const uint32_t texels[4] = { 0x28282828 };
	for (int i = 0; i < mesh->triangle_count; i++) {
		const uint32_t *corners = mesh->indices + 3 * i;
		const tl_vec3 *at = mesh->positions;
		pass_draw_facet(pass, &(struct facet){ .corners = (tl_vec3[]){ at[corners[0]],
									       at[corners[1]],
									       at[corners[2]] },
						       .uvs = (tl_vec2[3]){ { 0, 0 } },
						       .corner_count = 3,
						       .texels = { texels, 1, 1, 2 },
						       .translucent = true });
	}
}

/* From triangles smaller than a pixel to ones that reach behind the eye and far off the screen. */
static void a_mesh_of_random_shared_edges_has_no_hole_and_no_pixel_drawn_twice(void **state)
{
	tl_surface *surface = tl_surface_create(WIDTH, HEIGHT);
	tl_random random = { 2 };
	for (int side = 1; side <= 64; side *= 2) {
		tl_mesh *mesh = random_shell(&random, side);
		for (int round = 0; round < (side < 16 ? 60 : 9); round++) {
			tl_camera3d camera = random_camera(&random);
			tl_pass *pass = tl_draw_3d(tl_surface_begin(surface), &camera);
			if (round % 3 == 0)
				tl_draw_mesh(pass, mesh, tl_mat4_identity(), &adding);
			else if (round % 3 == 1)
				tl_draw_mesh(pass, mesh, tl_mat4_identity(),
					     &(tl_material){ .unlit = true });
			else
				draw_as_facets(pass, mesh);
			finish(surface);
			assert_int_equal(
				count_pixels(surface, round % 3 == 1 ? TL_WHITE : 0x28282828),
				WIDTH * HEIGHT);
		}
		tl_mesh_destroy(mesh);
	}
	tl_surface_destroy(surface);
}

/* More of them show in a tile than it has room to remember. */
static void each_of_thousands_of_triangles_in_a_tile_keeps_its_own_colour(void **state)
{
	static tl_vec3 positions[3 * 64 * 64];
	static tl_color colors[3 * 64 * 64];
	for (int i = 0; i < 3 * 64 * 64; i++) {
		div_t pixel = div(i / 3, 64);
		positions[i] = tl_xyz((float)pixel.rem + (i % 3 == 2 ? 1.2f : 0),
				      (float)-pixel.quot - (i % 3 == 1 ? 1.2f : 0), 0);
		colors[i] = TL_RGB(pixel.rem * 4, pixel.quot * 4, 7);
	}
	tl_mesh *mesh = tl_mesh_create(&(tl_mesh_options){
		.positions = positions, .colors = colors, .vertex_count = LENGTH(colors) });
	tl_surface *surface = tl_surface_create(64, 64);
	tl_camera3d camera = pixel_camera(64, 64);
	tl_draw_mesh(tl_draw_3d(tl_surface_begin(surface), &camera), mesh, tl_mat4_identity(),
		     &(tl_material){ .unlit = true });
	finish(surface);
	for (int i = 0; i < 64 * 64; i++)
		assert_int_equal(pixel_at(surface, i % 64, i / 64), colors[3 * i]);
	tl_mesh_destroy(mesh);
	tl_surface_destroy(surface);
}

static void the_largest_surface_is_covered_to_its_last_pixel(void **state)
{
	tl_mesh *box = tl_mesh_create_box(tl_xyz(100, 100, 100));
	for (int tall = 0; tall < 2; tall++) {
		tl_surface *surface = tl_surface_create(tall ? 3 : TL_IMAGE_MAX_SIDE,
							tall ? TL_IMAGE_MAX_SIDE : 3);
		tl_camera3d camera = { .target = { 1, 0.9f, 0.8f },
				       .field_of_view = tall ? 2 : 0.0005f };
		tl_draw_mesh(tl_draw_3d(tl_surface_begin(surface), &camera), box,
			     tl_mat4_identity(), &adding);
		finish(surface);
		assert_int_equal(count_pixels(surface, 0x28282828), 3 * TL_IMAGE_MAX_SIDE);
		tl_surface_destroy(surface);
	}
	tl_mesh_destroy(box);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_triangle_takes_just_the_pixels_whose_centres_it_holds),
		cmocka_unit_test(
			a_mesh_of_random_shared_edges_has_no_hole_and_no_pixel_drawn_twice),
		cmocka_unit_test(each_of_thousands_of_triangles_in_a_tile_keeps_its_own_colour),
		cmocka_unit_test(the_largest_surface_is_covered_to_its_last_pixel),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
