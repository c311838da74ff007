#include "scenes.h"

#include <stdlib.h>

#include <tearless/image.h>

#include "base/util.h"

static tl_color tile_at(int x, int y)
{
	return (x / 16 + y / 16) % 2 ? TL_RGB(230, 200 - y % 64, 120)
				     : TL_RGB(40, 90, 100 + x % 64 * 2);
}

static tl_color leaf_at(int x, int y)
{
	int dx = x % 32 - 16, dy = y % 32 - 16;
	return TL_RGBA(60 + x, 200, 60, CLAMP(500 - 2 * (dx * dx + dy * dy), 0, 255));
}

static tl_texture *paint(int width, int height, tl_color (*color_at)(int, int),
			 tl_texture_options options)
{
	tl_color *pixels = calloc((size_t)width * height, sizeof *pixels);
	for (int i = 0; i < width * height; i++)
		pixels[i] = color_at(i % width, i / width);
	tl_image *image = tl_image_create(width, height, pixels);
	tl_texture *texture = tl_texture_create_with(image, &options);
	tl_image_destroy(image);
	free(pixels);
	return texture;
}

static tl_mesh *card(float low_uv, float high_uv, const tl_color *colors)
{
	return tl_mesh_create(&(tl_mesh_options){
		.positions = (tl_vec3[]){ { -1, 1, 0 }, { -1, -1, 0 }, { 1, -1, 0 }, { 1, 1, 0 } },
		.uvs = (tl_vec2[]){ { low_uv, low_uv },
				    { low_uv, high_uv },
				    { high_uv, high_uv },
				    { high_uv, low_uv } },
		.colors = colors,
		.indices = (uint32_t[]){ 0, 1, 2, 0, 2, 3 },
		.vertex_count = 4,
		.index_count = 6,
	});
}

struct props props_create(void)
{
	return (struct props){
		.box = tl_mesh_create_box(tl_xyz(1, 1, 1)),
		.floor = tl_mesh_create_plane(tl_xy(60, 60), tl_xy(20, 20)),
		.ball = tl_mesh_create_sphere(0.7f, 64),
		.cone = tl_mesh_create_cylinder(0.6f, 0.1f, 1.4f, 24),
		.ring = tl_mesh_create_torus(0.7f, 0.25f, 48),
		.card = card(0, 1, NULL),
		.wide_card = card(-1.25f, 2.25f, NULL),
		.rainbow =
			card(0, 1, (tl_color[]){ 0xffff0000, 0xff00ff00, 0xff0000ff, 0xffffffff }),
		.tiles = paint(64, 64, tile_at, (tl_texture_options){ 0 }),
		.blocky = paint(32, 32, tile_at, (tl_texture_options){ .nearest = true }),
		.odd = paint(75, 41, tile_at, (tl_texture_options){ .no_mipmaps = true }),
		.mirrored = paint(
			32, 32, tile_at,
			(tl_texture_options){ .wrap_u = TL_WRAP_MIRROR, .wrap_v = TL_WRAP_MIRROR }),
		.clamped = paint(32, 32, tile_at, (tl_texture_options){ .wrap_u = TL_WRAP_CLAMP }),
		.leaves = paint(64, 64, leaf_at, (tl_texture_options){ 0 }),
	};
}

void props_destroy(struct props *p)
{
	tl_mesh *meshes[] = { p->box,  p->floor, p->ball,    p->cone,
			      p->ring, p->card,	 p->rainbow, p->wide_card };
	tl_texture *textures[] = {
		p->tiles, p->blocky, p->odd, p->mirrored, p->clamped, p->leaves
	};
	for (size_t i = 0; i < LENGTH(meshes); i++)
		tl_mesh_destroy(meshes[i]);
	for (size_t i = 0; i < LENGTH(textures); i++)
		tl_texture_destroy(textures[i]);
}

static tl_mat4 put(float x, float y, float z, float turn)
{
	return tl_mat4_place(tl_xyz(x, y, z), tl_quat_about(tl_xyz(0.3f, 1, 0.2f), turn),
			     tl_xyz(1, 1, 1));
}

static void daylight(struct stage *s)
{
	stage_light(s, (tl_light3d){ TL_LIGHT_AMBIENT, 0xff506070, .strength = 0.8f });
	stage_light(s, (tl_light3d){ TL_LIGHT_DIRECTIONAL, 0xfffff0e0, 0.9f,
				     .direction = { 1, -2, -1.5f } });
}

static void solids(struct stage *s, const struct props *p)
{
	daylight(s);
	stage_add(s, p->box, put(-2.2f, 0.6f, 0, 0.6f), (tl_material){ .color = 0xffe06040 });
	stage_add(s, p->ball, put(-1.4f, 0.8f, 0.3f, 0),
		  (tl_material){ .color = 0xff4080e0, .specular = TL_WHITE, .shininess = 50 });
	stage_add(s, p->cone, put(0.3f, 0.7f, 0, 0), (tl_material){ .emissive = 0xff003010 });
	stage_add(s, p->ring, put(1.8f, 1, 0.5f, 2),
		  (tl_material){ .texture = p->tiles, .specular = 0xff808040, .shininess = 8 });
	stage_add(s, p->rainbow, put(0, 1.4f, -2, 0.7f), (tl_material){ 0 });
}

static void flat_solids(struct stage *s, const struct props *p)
{
	s->camera.ortho_height = 4;
	s->camera.far_distance = 8;
	solids(s, p);
	stage_light(s, (tl_light3d){ TL_LIGHT_POINT, 0xffff4020, 1, { 1, 1, 2 }, .range = 3 });
	stage_add(s, p->floor, tl_mat4_identity(), (tl_material){ .texture = p->tiles });
}

static void floor_to_the_horizon(struct stage *s, const struct props *p)
{
	s->camera.up = tl_xyz(0.2f, 1, 0);
	stage_add(s, p->floor, tl_mat4_identity(),
		  (tl_material){ .texture = p->tiles, .unlit = true });
}

static void lamps(struct stage *s, const struct props *p)
{
	stage_light(s, (tl_light3d){ TL_LIGHT_AMBIENT, TL_WHITE, .strength = 0.1f });
	stage_light(s, (tl_light3d){ TL_LIGHT_SPOT,
				     0xffffe0a0,
				     1.5f,
				     { -2, 3, 1 },
				     9,
				     { 0.3f, -1, -0.3f },
				     0.9f,
				     .softness = 0.25f });
	stage_light(s,
		    (tl_light3d){ TL_LIGHT_POINT, 0xff4080ff, 2, { 2, 0.6f, 0 }, .range = 2.5f });
	tl_material polished = { .color = 0xffc0c0c0, .specular = 0xffa0a0a0, .shininess = 100 };
	stage_add(s, p->floor, tl_mat4_identity(), polished);
	stage_add(s, p->ball, put(0.3f, 0.7f, -0.5f, 0), polished);
}

static void wraps_and_filters(struct stage *s, const struct props *p)
{
	const tl_texture *textures[] = { p->blocky, p->odd, p->mirrored, p->clamped };
	for (int i = 0; i < 4; i++)
		stage_add(s, i < 2 ? p->card : p->wide_card,
			  put(i % 2 ? 1.3f : -1.3f, i < 2 ? 1.7f : -0.5f, 0, 0.3f),
			  (tl_material){ .texture = textures[i],
					 .color = i ? 0 : 0xffffc0c0,
					 .unlit = true });
}

/* From back to front, for OpenGL's sake. */
static void glass_and_leaves_in_fog(struct stage *s, const struct props *p)
{
	daylight(s);
	s->background = s->fog = 0xff8090a0;
	s->fog_start = 3;
	s->fog_end = 12;
	stage_add(s, p->floor, tl_mat4_identity(), (tl_material){ .color = 0xff806040 });
	stage_add(s, p->card, put(-1.5f, 1, 1, 2.8f),
		  (tl_material){ .texture = p->leaves, .alpha_cutoff = 0.5f, .two_sided = true });
	stage_add(s, p->box, put(0.2f, 0.6f, -1, 1),
		  (tl_material){ .color = 0xff202020,
				 .emissive = 0xffffc0c0,
				 .emissive_texture = p->tiles });
	stage_add(s, p->ring, put(2.6f, 2.2f, -2.5f, 1),
		  (tl_material){ .texture = p->leaves, .alpha_cutoff = 0.3f, .two_sided = true });
	stage_add(s, p->card, put(1.5f, 1.2f, -2, 0), (tl_material){ .texture = p->leaves });
	stage_add(s, p->ball, put(-0.7f, 1, -0.2f, 0),
		  (tl_material){ .color = 0x80ff4040, .specular = TL_WHITE, .shininess = 32 });
	stage_add(s, p->card, put(1.2f, 1.1f, 1.5f, 0),
		  (tl_material){ .color = 0xc0402080, .blend = TL_BLEND_ADD, .unlit = true });
}

static void mirrored_and_stretched(struct stage *s, const struct props *p)
{
	daylight(s);
	tl_quat turn = tl_quat_about(tl_xyz(1, 0, 1), 0.7f);
	stage_add(s, p->ring, tl_mat4_place(tl_xyz(-1.5f, 1, 0), turn, tl_xyz(-1.5f, 1, 1)),
		  (tl_material){ .texture = p->tiles });
	stage_add(s, p->ball, tl_mat4_place(tl_xyz(1.5f, 1, 0), turn, tl_xyz(2, 0.4f, 1)),
		  (tl_material){ 0 });
}

static void cut_by_the_near_plane(struct stage *s, const struct props *p)
{
	daylight(s);
	s->camera.near_distance = 1;
	stage_add(s, p->ball, put(-0.5f, 1.7f, 3.6f, 0),
		  (tl_material){ .texture = p->tiles, .two_sided = true });
	stage_add(s, p->rainbow, put(0.9f, 1.5f, 3.6f, -1.1f), (tl_material){ .two_sided = true });
	stage_add(s, p->box, tl_mat4_scaling(tl_xyz(-30, 30, 30)),
		  (tl_material){ .two_sided = true });
}

const struct scene scenes[] = {
	{ "solids", solids },
	{ "orthographic", flat_solids },
	{ "horizon", floor_to_the_horizon },
	{ "lamps", lamps },
	{ "wraps", wraps_and_filters },
	{ "glass", glass_and_leaves_in_fog },
	{ "mirrored", mirrored_and_stretched },
	{ "near", cut_by_the_near_plane },
};
const int scene_count = LENGTH(scenes);

struct stage scene_stage(const struct scene *scene, const struct props *props)
{
	struct stage stage = {
		.background = 0xff101820,
		.camera = { .eye = { 0.1f, 2, 5 },
			    .target = { 0, 0.7f, 0 },
			    .up = { 0, 1, 0 },
			    .field_of_view = 0.9f,
			    .near_distance = 0.1f,
			    .far_distance = 100 },
	};
	scene->set(&stage, props);
	return stage;
}
