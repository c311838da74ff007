#include "effects.h"

#include <math.h>
#include <string.h>

#include "night.h"

#define TICKS_A_PUFF 26
#define LANTERNS 70

bool effects_init(struct effects *effects, const struct town *town)
{
	static const tl_particle_stage smoke[] = { { 0, TL_RGBA(255, 255, 255, 150), 0.4f },
						   { 1, TL_RGBA(235, 235, 245, 0), 1.6f } };
	static const tl_particle_stage glint[] = { { 0, TL_RGBA(255, 255, 200, 0), 1 },
						   { 0.1f, TL_RGB(255, 244, 150), 1 },
						   { 1, TL_RGBA(255, 190, 60, 0), 0.6f } };
	*effects = (struct effects){ 0 };
	effects->smoke = tl_emitter_create(&(tl_emitter_options){ .stages = smoke,
								  .stage_count = 2,
								  .shape = TL_PARTICLE_PUFF,
								  .life = { 2.5f, 3.5f },
								  .size = { 16, 22 },
								  .speed = { 12, 17 },
								  .direction = { -1.7f, -1.4f },
								  .gravity = { 5, 0 } });
	tl_emitter_options sparks = { .stages = glint,
				      .stage_count = 3,
				      .blend = TL_BLEND_ADD,
				      .life = { 0.5f, 1.2f },
				      .size = { 5, 10 },
				      .speed = { 40, 170 },
				      .gravity = { 0, 70 },
				      .drag = 2.5f };
	effects->sparks = tl_emitter_create(&sparks);
	effects->fireflies = tl_emitter_create(
		&(tl_emitter_options){ .stages = glint,
				       .stage_count = 3,
				       .blend = TL_BLEND_ADD,
				       .area = { town->view.width / 2, town->view.height / 2 },
				       .life = { 2, 4 },
				       .size = { 5, 7 },
				       .speed = { 4, 12 },
				       .swirl = 14 });
	return effects->smoke && effects->sparks && effects->fireflies;
}

void effects_free(struct effects *effects)
{
	tl_emitter_destroy(effects->smoke);
	tl_emitter_destroy(effects->fireflies);
	tl_emitter_destroy(effects->sparks);
}

static void puff(tl_emitter *smoke, const struct thing *thing)
{
	const tl_map_object *mark;
	for (int i = 0; (mark = tl_map_tile_shape(thing->tile, i)); i++)
		if (strcmp(mark->class_name, "smoke") == 0)
			tl_emitter_burst(smoke, thing_point(thing, mark->at), 1);
}

void effects_update(struct effects *effects, const struct day *day, tl_camera *camera, float dt)
{
	const struct town *town = day->town;
	effects->ticks = (effects->ticks + 1) % TICKS_A_PUFF;
	for (int i = effects->ticks; i < town->thing_count; i += TICKS_A_PUFF)
		puff(effects->smoke, &town->things[i]);
	if (day->event == FOUND || day->event == GAVE_BACK) {
		tl_vec2 feet = town_to_pixels(town, day_position(day, day->speaker));
		tl_emitter_burst(effects->sparks, tl_xy(feet.x, feet.y - 24),
				 day->event == FOUND ? 30 : 90);
	}
	if (day->event == SWUNG_GATE)
		tl_camera_shake(camera, 3, 0.2f);
	effects->feast_time = day_is_won(day) ? effects->feast_time + dt : 0;

	tl_vec2 middle = tl_rect_center(town->view);
	tl_emitter_set_rate(effects->fireflies, 60 * night_darkness(day->hour));
	tl_emitter_update(effects->fireflies, middle, dt);
	tl_emitter_update(effects->smoke, middle, dt);
	tl_emitter_update(effects->sparks, middle, dt);
}

/* Its whole flight follows from its number and the time. */
static void draw_lantern(tl_canvas *world, tl_vec2 square, int number, float time)
{
	const float flight = 14;
	float age = fmodf(time - (float)number * flight / LANTERNS, flight);
	if (age <= 0)
		return;
	tl_random random = { (uint64_t)number };
	float x = tl_random_float(&random, -1, 1), y = tl_random_float(&random, -1, 1);
	tl_vec2 at = { square.x + x * (300 + 14 * age) + 9 * tl_sin(age + 9 * y),
		       square.y + y * 190 - age * (20 + age) };
	float shown = tl_clamp(fminf(age, flight - age), 0, 1), size = 8 + age / 2;
	draw_glow(world, at, 3 * size, tl_color_opacity(TL_RGB(255, 140, 50), 0.7f * shown));
	tl_draw_rect_with(
		world, (tl_rect){ at.x - size / 2, at.y - 0.7f * size, size, 1.3f * size },
		tl_color_opacity(TL_RGB(240, 110, 60), shown),
		&(tl_paint_options){ .radius = size / 3,
				     .gradient = TL_GRADIENT_LINEAR,
				     .from = { 0, at.y - 0.7f * size },
				     .to = { 0, at.y + size / 2 },
				     .to_color = tl_color_opacity(TL_RGB(255, 246, 180), shown) });
}

void effects_draw_bright(tl_canvas *world, const struct effects *effects, const struct day *day)
{
	tl_draw_emitter(world, effects->fireflies);
	tl_draw_emitter(world, effects->sparks);
	struct area market = day->town->places[MARKET];
	tl_vec2 square = town_to_pixels(
		day->town, tl_vec2_lerp(center_of(market.first), center_of(market.last), 0.5f));
	for (int i = 0; i < LANTERNS; i++)
		draw_lantern(world, square, i, effects->feast_time);
}
