#include "scene.h"

#include <math.h>

#include "props.h"
#include "sky.h"
#include "stones.h"

#define FIRE_WIDTH 112
#define MOONLIGHT TL_RGB(36, 48, 88)

static const tl_vec2 hearth = { 640, 545 };

static float sine(double angle)
{
	return tl_sin((float)fmod(angle, 2 * TL_PI));
}

float waver(double time, double speed)
{
	double angle = time * speed;
	return 0.5f * sine(angle) + 0.3f * sine(angle * 2.17 + 1) + 0.2f * sine(angle * 3.71 + 2);
}

tl_canvas *standing_at(tl_canvas *canvas, tl_vec2 at, float size)
{
	return tl_view(canvas, &(tl_view_options){ .anchor = at, .zoom = size, .layer = at.y });
}

static tl_emitter *create_fireflies(uint64_t seed)
{
	static const tl_particle_stage blink[] = {
		{ 0, TL_RGBA(190, 255, 110, 0), 0.5f },	    { 0.25f, TL_RGB(210, 255, 130), 1 },
		{ 0.5f, TL_RGBA(150, 255, 130, 50), 0.6f }, { 0.75f, TL_RGB(210, 255, 130), 1 },
		{ 1, TL_RGBA(150, 255, 130, 0), 0.5f },
	};
	return tl_emitter_create(&(tl_emitter_options){
		.seed = seed,
		.stages = blink,
		.stage_count = LENGTH(blink),
		.blend = TL_BLEND_ADD,
		.rate = 7,
		.area = { 760, 130 },
		.life = { 4, 7 },
		.size = { 7, 13 },
		.speed = { 5, 25 },
		.swirl = 40,
	});
}

bool scene_start(struct scene *scene, tl_random *random)
{
	scene->flames =
		tl_emitter_create_preset(TL_PRESET_FIRE, FIRE_WIDTH, tl_random_bits(random));
	scene->smoke =
		tl_emitter_create_preset(TL_PRESET_SMOKE, FIRE_WIDTH, tl_random_bits(random));
	scene->sparks =
		tl_emitter_create_preset(TL_PRESET_SPARKS, FIRE_WIDTH, tl_random_bits(random));
	scene->fireflies = create_fireflies(tl_random_bits(random));
	/* The fire has been burning for a while. */
	for (int tick = 0; tick < 300; tick++)
		scene_update(scene, scene->lantern, 1.0f / 60);
	return scene->flames && scene->smoke && scene->sparks && scene->fireflies;
}

void scene_stop(struct scene *scene)
{
	tl_emitter_destroy(scene->flames);
	tl_emitter_destroy(scene->smoke);
	tl_emitter_destroy(scene->sparks);
	tl_emitter_destroy(scene->fireflies);
}

void scene_update(struct scene *scene, tl_vec2 wish, float dt)
{
	scene->time += dt;
	scene->lantern_before = scene->lantern;
	scene->lantern = stones_push_out(tl_vec2_lerp(scene->lantern, wish, 10 * dt));
	float speed = (scene->lantern.x - scene->lantern_before.x) / dt;
	scene->swing = tl_lerp(scene->swing, tl_clamp(speed / 900, -0.6f, 0.6f), 8 * dt);

	tl_emitter_update(scene->flames, tl_xy(hearth.x, hearth.y - 12), dt);
	tl_emitter_update(scene->sparks, tl_xy(hearth.x, hearth.y - 40), dt);
	tl_emitter_update(scene->smoke, tl_xy(hearth.x, hearth.y - 120), dt);
	tl_emitter_update(scene->fireflies, tl_xy(hearth.x, 440), dt);
}

void scene_stoke(struct scene *scene)
{
	tl_emitter_burst(scene->flames, tl_xy(hearth.x, hearth.y - 12), 50);
	tl_emitter_burst(scene->sparks, tl_xy(hearth.x, hearth.y - 30), 90);
}

static struct lamp flickering(struct lamp lamp, float flicker, float depth)
{
	lamp.color = tl_color_opacity(lamp.color, 1 - depth + depth * flicker);
	return lamp;
}

static void place_lamps(struct lamp lamps[LAMPS], const struct scene *scene, float fraction)
{
	double time = scene->time;
	/* Moving the fire's light a little makes every shadow dance. */
	tl_vec2 blaze = { hearth.x + 5 * waver(time, 6.1), hearth.y + 2 * waver(time, 4.7) };
	tl_vec2 lantern = tl_vec2_lerp(scene->lantern_before, scene->lantern, fraction);
	lamps[FIRE] = flickering((struct lamp){ blaze, 840, TL_RGB(255, 146, 44) }, waver(time, 9),
				 0.08f);
	lamps[LANTERN] =
		flickering((struct lamp){ lantern, scene->lantern_reach, TL_RGB(235, 205, 160) },
			   waver(time, 13), 0.04f);
	lamps[BLUE_TOADSTOOLS] = flickering((struct lamp){ { 128, 662 }, 250, TL_RGB(0, 150, 255) },
					    waver(time, 1.3), 0.15f);
	lamps[VIOLET_TOADSTOOLS] = flickering(
		(struct lamp){ { 1168, 478 }, 230, TL_RGB(170, 40, 255) }, waver(time, 1.7), 0.15f);
}

static void draw_ground(tl_canvas *canvas, const struct scene *scene, const struct lamp *lamps)
{
	tl_rect land = { 0, HORIZON, WIDTH, HEIGHT - HORIZON };
	tl_canvas *ground = tl_view(canvas, &(tl_view_options){ .clip = land });
	tl_draw_image(ground, scene->ground, tl_xy(0, HORIZON));

	tl_wall walls[STONE_WALLS];
	stones_walls(walls);
	tl_light_options shadows = { .walls = walls, .wall_count = STONE_WALLS, .softness = 0.1f };
	tl_lighting *lighting = tl_draw_lighting(ground, MOONLIGHT);
	for (int i = 0; i < LAMPS; i++)
		tl_add_light_with(lighting, lamps[i].at, lamps[i].reach, lamps[i].color, &shadows);
}

void scene_draw(tl_canvas *canvas, const struct scene *scene)
{
	struct lamp lamps[LAMPS];
	place_lamps(lamps, scene, tl_tick_fraction(canvas));
	draw_ground(canvas, scene, lamps);
	/* All that follows the lighting keeps its own colours. */
	sky_draw(canvas, scene->time);
	stones_draw(canvas, scene->stones, lamps);
	draw_toadstools(canvas, &lamps[BLUE_TOADSTOOLS]);
	draw_toadstools(canvas, &lamps[VIOLET_TOADSTOOLS]);
	draw_lantern(canvas, &lamps[LANTERN], scene->swing + 0.06f * waver(scene->time, 1.9));
	draw_hearth(canvas, hearth, lamps[FIRE].color);

	tl_canvas *air = tl_view(canvas, &(tl_view_options){ .layer = hearth.y });
	tl_draw_emitter(air, scene->fireflies);
	tl_draw_emitter(air, scene->smoke);
	tl_draw_emitter(air, scene->flames);
	tl_draw_emitter(air, scene->sparks);
}
