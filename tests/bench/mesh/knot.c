/* A ribbed knot of 100,000 triangles that turns, textured and shiny, under a sun and a lamp. */
#include <math.h>
#include <stdlib.h>

#include <tearless/image.h>

#include "base/util.h"
#include "contest.h"

#define ALONG 625
#define AROUND 80
#define VERTICES ((ALONG + 1) * (AROUND + 1))
#define TEXTURE_SIDE 1024
#define FRAMES 11

static tl_vec3 spine_at(float t)
{
	float reach = 2 + tl_cos(3 * t);
	return tl_xyz(1.4f * reach * tl_cos(2 * t), reach * tl_sin(2 * t), tl_sin(3 * t));
}

static tl_vec3 skin_at(float along, float around)
{
	float t = 2 * TL_PI * along / ALONG, angle = 2 * TL_PI * around / AROUND;
	tl_vec3 ahead = tl_vec3_unit(tl_vec3_sub(spine_at(t + 0.01f), spine_at(t - 0.01f)));
	tl_vec3 side = tl_vec3_unit(tl_vec3_cross(ahead, tl_xyz(0, 0, 1)));
	float radius = 0.55f + 0.04f * tl_sin(5 * angle + 30 * t);
	return tl_vec3_add(spine_at(t), tl_vec3_add(tl_vec3_scale(side, radius * tl_cos(angle)),
						    tl_vec3_scale(tl_vec3_cross(side, ahead),
								  radius * tl_sin(angle))));
}

static tl_mesh *knot_create(void)
{
	static tl_vec3 positions[VERTICES], normals[VERTICES];
	static tl_vec2 uvs[VERTICES];
	static uint32_t indices[ALONG * AROUND * 6];
	for (int i = 0; i < VERTICES; i++) {
		div_t place = div(i, AROUND + 1);
		float u = (float)(place.quot % ALONG), v = (float)(place.rem % AROUND);
		positions[i] = skin_at(u, v);
		normals[i] = tl_vec3_cross(tl_vec3_sub(skin_at(u + 0.5f, v), skin_at(u - 0.5f, v)),
					   tl_vec3_sub(skin_at(u, v + 0.5f), skin_at(u, v - 0.5f)));
		uvs[i] = tl_xy(10.0f * (float)place.quot / ALONG, (float)place.rem / AROUND);
	}
	const uint32_t corners[] = { 0, AROUND + 1, 1, 1, AROUND + 1, AROUND + 2 };
	for (size_t i = 0; i < LENGTH(indices); i++)
		indices[i] = i / 6 / AROUND * (AROUND + 1) + i / 6 % AROUND + corners[i % 6];
	return tl_mesh_create(&(tl_mesh_options){ positions, normals, uvs, NULL, indices, VERTICES,
						  LENGTH(indices) });
}

static tl_texture *scales_create(void)
{
	static tl_color pixels[TEXTURE_SIDE * TEXTURE_SIDE];
	for (int i = 0; i < TEXTURE_SIDE * TEXTURE_SIDE; i++) {
		int x = i % TEXTURE_SIDE, y = i / TEXTURE_SIDE;
		float u = 2 * TL_PI * (float)x / TEXTURE_SIDE,
		      v = 2 * TL_PI * (float)y / TEXTURE_SIDE;
		float ripple = 0.5f + 0.5f * tl_sin(12 * u + 2 * tl_sin(8 * v)) * tl_cos(10 * v);
		pixels[i] = tl_color_mix(TL_RGB(30, 110, 120), TL_RGB(250, 200, 110), ripple);
	}
	tl_image *image = tl_image_create(TEXTURE_SIDE, TEXTURE_SIDE, pixels);
	tl_texture *texture = tl_texture_create(image);
	tl_image_destroy(image);
	return texture;
}

static void turn(struct stage *stage, int frame)
{
	stage->items[0].transform =
		tl_mat4_rotation(tl_xyz(0.3f, 1, 0.1f), 0.1f * (float)frame - 0.5f);
}

static double time_ours(const struct contest *contest, tl_surface *surface, struct stage *stage)
{
	double times_ms[FRAMES];
	for (int frame = 0; frame < FRAMES; frame++) {
		turn(stage, frame);
		double start_ms = contest_now_ms(contest);
		stage_draw(stage, tl_surface_begin(surface));
		contest_end_frame(surface);
		times_ms[frame] = contest_now_ms(contest) - start_ms;
	}
	return median(times_ms, FRAMES);
}

static double time_theirs(const struct contest *contest, struct opengl *gl, struct stage *stage,
			  bool lit_at_vertices)
{
	double times_ms[FRAMES];
	stage->lit_at_vertices = lit_at_vertices;
	for (int frame = 0; frame < FRAMES; frame++) {
		turn(stage, frame);
		times_ms[frame] = contest_time_opengl(contest, gl, stage);
	}
	return median(times_ms, FRAMES);
}

/* At this many triangles, light at the vertices looks much the same: llvmpipe has the faster. */
static void race(const struct contest *contest, struct stage *stage, int width, int height)
{
	tl_surface *surface = contest_surface(contest, width, height);
	struct opengl *gl = contest_opengl(width, height);
	struct standing standing = { "model", "llvmpipe", INFINITY, INFINITY, 1.5 };
	for (int round = 0; round < (contest->alone ? 10 : 1) * ROUNDS; round++) {
		standing.ours_ms = fmin(standing.ours_ms, time_ours(contest, surface, stage));
		if (contest->alone)
			continue;
		standing.peer_ms = fmin(standing.peer_ms, time_theirs(contest, gl, stage, true));
		standing.peer_ms = fmin(standing.peer_ms, time_theirs(contest, gl, stage, false));
	}
	if (!contest->alone)
		contest_check(contest, standing.scene, surface, gl);
	contest_report(contest, standing);
	opengl_destroy(gl);
	tl_surface_destroy(surface);
}

void bench_knot(const struct contest *contest)
{
	tl_mesh *mesh = knot_create();
	tl_texture *texture = scales_create();
	struct stage stage = {
		.background = TL_RGB(20, 24, 32),
		.camera = { .eye = { 0, 0, 9 },
			    .up = { 0, 1, 0 },
			    .field_of_view = 0.8f,
			    .near_distance = 1,
			    .far_distance = 30 },
	};
	stage_light(&stage, (tl_light3d){ TL_LIGHT_AMBIENT, TL_WHITE, .strength = 0.2f });
	stage_light(&stage, (tl_light3d){ TL_LIGHT_DIRECTIONAL, TL_WHITE, 0.8f,
					  .direction = { 1, -1, -1 } });
	stage_light(
		&stage,
		(tl_light3d){ TL_LIGHT_POINT, TL_RGB(255, 160, 90), 1, { 4, -2, 4 }, .range = 14 });
	stage_add(&stage, mesh, tl_mat4_identity(),
		  (tl_material){
			  .texture = texture, .specular = TL_RGB(140, 140, 140), .shininess = 32 });
	race(contest, &stage, 1920, 1080);
	tl_texture_destroy(texture);
	tl_mesh_destroy(mesh);
}
