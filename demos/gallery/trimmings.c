#include "trimmings.h"

#include <math.h>
#include <tearless/random.h>

#include "lights.h"

#define CANDLE TL_RGB(255, 190, 110)
#define MOTES 48
#define NOTES 4
#define SPARKS 20

/* How far through its cycle something is, from 0 to 1. */
static float cycle(double time, float seconds, float offset)
{
	double laps = time / seconds + offset;
	return (float)(laps - floor(laps));
}

static void glow(tl_pass *pass, const struct scene *scene, tl_vec3 at, float size, tl_color color,
		 float strength)
{
	tl_draw_billboard_with(pass, scene->billboards[GLOW], at, tl_xy(size, size),
			       &(tl_billboard_options){ .color = tl_color_opacity(color, strength),
							.blend = TL_BLEND_ADD });
}

static void lantern(tl_pass *pass, const struct scene *scene, const struct moment *moment)
{
	const tl_model *keeper = scene->exhibits[KEEPER];
	tl_pose pose = scene_pose(scene, moment, KEEPER);
	tl_mat4 place = scene_place(moment, KEEPER);
	tl_mat4 flame = tl_model_node_transform(keeper, tl_model_find_node(keeper, "flame"), &pose);
	tl_vec3 at = tl_mat4_point(tl_mat4_multiply(place, flame), tl_xyz(0, 0, 0));
	float flicker = 0.05f * tl_sin(cycle(moment->time, 0.37f, 0) * 2 * TL_PI) *
			tl_sin(cycle(moment->time, 1.3f, 0) * 2 * TL_PI);
	float strength = (0.75f + 1.5f * lights_gloom(at)) * (1 + flicker);
	tl_add_light3d(
		pass, &(tl_light3d){ .color = CANDLE, .strength = strength, .at = at, .range = 3 });
	glow(pass, scene, at, 0.8f, CANDLE, 0.9f + flicker);
	tl_draw_mesh(pass, scene->shadow,
		     tl_mat4_multiply(place, tl_mat4_translation(tl_xyz(0, 0.025f, 0))),
		     &(tl_material){ .texture = scene->billboards[SHADOW], .unlit = true });
}

static void trees(tl_pass *pass, const struct scene *scene)
{
	static const tl_vec2 tubs[] = { { -1.95f, -6.7f },
					{ 1.95f, -6.7f },
					{ -1.95f, 6.7f },
					{ 1.95f, 6.7f },
					{ 12.9f, -6.8f } };
	for (size_t i = 0; i < sizeof tubs / sizeof *tubs; i++)
		tl_draw_billboard_with(pass, scene->billboards[TREE],
				       tl_xyz(tubs[i].x, 1.65f, tubs[i].y), tl_xy(1.05f, 1.05f),
				       &(tl_billboard_options){ .alpha_cutoff = 0.5f });
}

static tl_vec3 somewhere(tl_random *random, tl_vec3 low, tl_vec3 high)
{
	float x = tl_random_float(random, low.x, high.x),
	      y = tl_random_float(random, low.y, high.y);
	return tl_xyz(x, y, tl_random_float(random, low.z, high.z));
}

static void dust(tl_pass *pass, const struct scene *scene, double time)
{
	tl_random random = { 1 };
	for (int i = 0; i < MOTES; i++) {
		tl_vec3 at = somewhere(&random, tl_xyz(-2.5f, 1, -6), tl_xyz(0.5f, 4.5f, 5));
		float age = cycle(time, 9, (float)i / MOTES);
		at = tl_vec3_add(at, tl_xyz(0.2f * tl_sin(age * 5 + (float)i), -0.6f * age, 0));
		glow(pass, scene, at, 0.06f, TL_RGB(255, 240, 200), tl_sin(age * TL_PI));
	}
}

static void notes(tl_pass *pass, const struct scene *scene, double time)
{
	for (int i = 0; i < NOTES; i++) {
		float age = cycle(time, 4.8f, (float)i / NOTES),
		      sway = tl_sin(age * 6 + (float)i * 2);
		tl_vec3 at = { 9.42f - 0.4f * age + 0.2f * sway * age, 1.7f + 1.1f * age,
			       -6.3f + 0.5f * age };
		tl_draw_billboard_with(
			pass, scene->billboards[NOTE], at, tl_xy(0.17f, 0.17f),
			&(tl_billboard_options){
				.color = tl_color_opacity(TL_WHITE, tl_sin(age * TL_PI)),
				.angle = 0.3f * sway });
	}
}

static void sparks(tl_pass *pass, const struct scene *scene, tl_vec3 heart, float radius, float age)
{
	tl_random random = { 2 };
	for (int i = 0; i < SPARKS; i++) {
		tl_vec3 way = tl_vec3_unit(somewhere(&random, tl_xyz(-1, -1, -1), tl_xyz(1, 1, 1)));
		tl_vec3 at = tl_vec3_add(heart, tl_vec3_scale(way, radius * (0.6f + sqrtf(age))));
		at.y += 0.3f * age;
		glow(pass, scene, at, 0.16f + 0.06f * tl_sin(age * 30 + (float)i),
		     TL_RGB(255, 226, 140), tl_sin(sqrtf(age) * TL_PI));
	}
}

void trimmings_draw(tl_pass *pass, const struct scene *scene, const struct moment *moment)
{
	lantern(pass, scene, moment);
	trees(pass, scene);
	dust(pass, scene, moment->time);
	notes(pass, scene, moment->time);
	glow(pass, scene, tl_xyz(0, 1.91f, 0), 1.1f, CANDLE, 0.8f);
	glow(pass, scene, catalogue[CRYSTAL].heart, 1.3f, TL_RGB(90, 200, 255),
	     0.55f + 0.45f * tl_sin(moment->stirred[CRYSTAL] * TL_PI));
	for (int i = 0; i < EXHIBITS; i++)
		if (moment->stirred[i] > 0 && moment->stirred[i] < 0.5f)
			sparks(pass, scene, moment_heart(moment, i), catalogue[i].radius,
			       moment->stirred[i] * 2);
}
