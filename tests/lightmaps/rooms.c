#include "lightmaps/rooms.h"

#include "base/util.h"
#include "mesh/lightmaps/level.h"

tl_vec3 random_point(tl_random *random, float reach)
{
	float x = tl_random_float(random, -reach, reach);
	float y = tl_random_float(random, -reach, reach);
	return tl_xyz(x, y, tl_random_float(random, -reach, reach));
}

static tl_texture *texture_of(int width, int height, const tl_color *pixels,
			      const tl_texture_options *options)
{
	tl_image *image = tl_image_create(width, height, pixels);
	tl_texture *texture = tl_texture_create_with(image, options);
	tl_image_destroy(image);
	assert_non_null(texture);
	return texture;
}

tl_texture *wavy_texture(int width, int height, const tl_texture_options *options)
{
	tl_color *pixels = calloc((size_t)width * height, sizeof *pixels);
	for (int y = 0; y < height; y++)
		for (int x = 0; x < width; x++) {
			float across = tl_sin(2 * TL_PI * (float)x / (float)width);
			float down = tl_sin(2 * TL_PI * (float)y / (float)height);
			pixels[y * width + x] = TL_RGB(128 + 100 * across, 128 + 100 * down, 90);
		}
	tl_texture *texture = texture_of(width, height, pixels, options);
	free(pixels);
	return texture;
}

tl_texture *half_clear_texture(void)
{
	tl_color pixels[32 * 32];
	for (size_t i = 0; i < LENGTH(pixels); i++)
		pixels[i] = i % 32 < 16 ? TL_TRANSPARENT : TL_WHITE;
	return texture_of(32, 32, pixels, NULL);
}

tl_mesh *quad_mesh(tl_vec3 corner, tl_vec3 across, tl_vec3 up)
{
	float width = tl_vec3_length(across), height = tl_vec3_length(up);
	tl_vec3 next = tl_vec3_add(corner, across);
	return tl_mesh_create(&(tl_mesh_options){
		.positions =
			(tl_vec3[]){ corner, next, tl_vec3_add(next, up), tl_vec3_add(corner, up) },
		.uvs = (tl_vec2[]){ { 0, 0 }, { width, 0 }, { width, height }, { 0, height } },
		.indices = (uint32_t[]){ 0, 1, 2, 0, 2, 3 },
		.vertex_count = 4,
		.index_count = 6 });
}

int add_owned(tl_level *level, tl_mesh *mesh, tl_mat4 transform, const tl_material *material)
{
	int part = tl_level_add_mesh(level, mesh, transform, material);
	tl_mesh_destroy(mesh);
	assert_true(part >= 0);
	return part;
}

int add_quad(tl_level *level, tl_vec3 corner, tl_vec3 across, tl_vec3 up,
	     const tl_material *material)
{
	return add_owned(level, quad_mesh(corner, across, up), tl_mat4_identity(), material);
}

int add_box(tl_level *level, tl_vec3 centre, tl_vec3 size, const tl_material *material)
{
	return add_owned(level, tl_mesh_create_box(size), tl_mat4_translation(centre), material);
}

void add_room(tl_level *level, tl_vec3 size, tl_mat4 transform, const tl_material *material)
{
	const tl_vec3 axes[] = { { size.x, 0, 0 }, { 0, size.y, 0 }, { 0, 0, size.z } };
	for (int i = 0; i < 3; i++) {
		tl_vec3 a = axes[(i + 1) % 3], b = axes[(i + 2) % 3];
		add_owned(level, quad_mesh(tl_xyz(0, 0, 0), a, b), transform, material);
		add_owned(level, quad_mesh(axes[i], b, a), transform, material);
	}
}

void bake(tl_level *level, const tl_bake_options *options)
{
	if (!tl_level_bake_with(level, options))
		fail_msg("%s", tl_error());
}

int vertex_lit_triangles(const tl_level *level)
{
	int count = 0;
	for (size_t i = 0; i < level->pieces.count; i++)
		count += tl_mesh_triangle_count(level->pieces.items[i].prop);
	return count;
}

const tl_image *shoot(tl_surface *surface, const tl_level *level, const tl_camera3d *camera,
		      const tl_light3d *lamp)
{
	tl_canvas *canvas = tl_surface_begin(surface);
	tl_clear(canvas, BACKDROP);
	tl_pass *pass = tl_draw_3d(canvas, camera);
	tl_draw_level(pass, level);
	if (lamp)
		tl_add_light3d(pass, lamp);
	assert_true(tl_surface_end(surface));
	return tl_surface_image(surface);
}

tl_camera3d from_above(float x, float z, float height, float size)
{
	return (tl_camera3d){ { x, height, z },
			      { x, height - 1, z },
			      { 0, 0, -1 },
			      .ortho_height = size,
			      .near_distance = 0.001f };
}

int green_at(const tl_image *image, const tl_camera3d *camera, tl_vec3 point)
{
	tl_vec2 at;
	assert_true(tl_camera3d_project(camera, tl_image_size(image), point, &at));
	return (int)(tl_image_pixel(image, (int)at.x, (int)at.y) >> 8 & 255);
}

int difference(const tl_image *a, const tl_image *b)
{
	tl_vec2 size = tl_image_size(a);
	int most = 0;
	for (int y = 0; y < (int)size.y; y++)
		for (int x = 0; x < (int)size.x; x++) {
			tl_color first = tl_image_pixel(a, x, y), second = tl_image_pixel(b, x, y);
			for (int shift = 0; shift < 32; shift += 8)
				most = MAX(most, abs((int)(first >> shift & 255) -
						     (int)(second >> shift & 255)));
		}
	return most;
}
