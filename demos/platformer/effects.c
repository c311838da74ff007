#include "effects.h"

#include <math.h>

#define SHAKE 7

bool effects_init(struct effects *effects)
{
	static const tl_particle_stage puff[] = { { 0, TL_RGBA(255, 250, 235, 230), 0.7f },
						  { 1, TL_RGBA(255, 250, 235, 0), 1.5f } };
	static const tl_particle_stage gold[] = { { 0, TL_WHITE, 1 },
						  { 0.4f, TL_RGB(255, 210, 50), 1 },
						  { 1, TL_RGB(255, 140, 30), 0 } };
	static const tl_particle_stage wet[] = { { 0, TL_WHITE, 1 },
						 { 1, TL_RGB(120, 210, 255), 0.4f } };
	effects->sprays[DUST] = tl_emitter_create(&(tl_emitter_options){
		.stages = puff,
		.stage_count = 2,
		.shape = TL_PARTICLE_PUFF,
		.area = { 10, 2 },
		.life = { 0.25f, 0.5f },
		.size = { 14, 24 },
		.speed = { 20, 110 },
		.direction = { -TL_PI, 0 },
		.drag = 5,
	});
	effects->sprays[GLITTER] = tl_emitter_create(&(tl_emitter_options){
		.stages = gold,
		.stage_count = 3,
		.life = { 0.3f, 0.7f },
		.size = { 12, 20 },
		.speed = { 90, 320 },
		.gravity = { 0, 300 },
		.drag = 3,
	});
	effects->sprays[DROPS] = tl_emitter_create(&(tl_emitter_options){
		.stages = wet,
		.stage_count = 2,
		.area = { 16, 2 },
		.life = { 0.4f, 0.7f },
		.size = { 8, 16 },
		.speed = { 200, 560 },
		.direction = { -2.1f, -1.05f },
		.gravity = { 0, 1500 },
	});
	return effects->sprays[DUST] && effects->sprays[GLITTER] && effects->sprays[DROPS];
}

void effects_finish(struct effects *effects)
{
	for (int i = 0; i < SPRAY_COUNT; i++)
		tl_emitter_destroy(effects->sprays[i]);
}

static void reset_camera(struct effects *effects, const struct world *world)
{
	tl_rect level = tl_map_get_info(world->map)->bounds;
	effects->camera = (tl_camera){
		.screen = { 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT },
		.world = { SHAKE, 0, level.width - 2 * SHAKE, level.height - SHAKE },
		.smoothing = 0.16f,
		.dead_zone = { 30, 90 },
		.offset = { 40, -10 },
		.look_ahead = { 0.45f, 0 },
	};
}

static void show_event(struct effects *effects, const struct world *world, struct event event)
{
	static const struct {
		enum spray spray;
		int count;
		float height, shake;
	} shows[] = {
		[COIN_TAKEN] = { GLITTER, 10, 0, 0 }, [FOE_TRODDEN] = { DUST, 14, 14, 4 },
		[BOUNCED] = { GLITTER, 12, 36, 3 },   [LANTERN_LIT] = { GLITTER, 36, 72, 0 },
		[HURT] = { GLITTER, 14, 40, SHAKE },  [SPLASHED] = { DROPS, 40, -10, 5 },
		[RETURNED] = { DUST, 20, 20, 0 },     [ARRIVED] = { GLITTER, 120, 150, 0 },
	};
	tl_emitter_burst(effects->sprays[shows[event.type].spray],
			 tl_xy(event.at.x, event.at.y - shows[event.type].height),
			 shows[event.type].count);
	tl_camera_shake(&effects->camera, shows[event.type].shake, 0.25f);
	if (event.type == RETURNED)
		reset_camera(effects, world);
}

static const char *fox_clip(const struct world *world)
{
	const struct hero *hero = &world->hero;
	if (hero->stunned_ticks || world->sinking_ticks || world->outcome == LOST)
		return "hurt";
	if (!hero->slide.on_floor && hero->coyote_ticks < COYOTE_TICKS)
		return hero->slide.velocity.y < 0 ? "jump" : "fall";
	if (world->outcome == WON)
		return "cheer";
	if (hero->pushing)
		return "push";
	return fabsf(hero->slide.velocity.x) > 20 ? "run" : "idle";
}

static void animate_fox(struct effects *effects, const struct world *world, const tl_sheet *fox)
{
	const struct hero *hero = &world->hero;
	tl_animation_update(&effects->fox, fox, TICK);
	tl_animation_play(&effects->fox, fox, fox_clip(world), 0);
	effects->stretch = hero->jumped	  ? 0.22f
			   : hero->landed ? -0.25f
					  : tl_move_toward(effects->stretch, 0, 0.025f);

	bool running = hero->slide.on_floor && fabsf(hero->slide.velocity.x) > PUSH_SPEED;
	int puffs = hero->jumped || hero->landed ? 6 : running && world->ticks % 6 == 0;
	tl_emitter_burst(effects->sprays[DUST], hero->was_at, puffs);
}

void effects_update(struct effects *effects, const struct world *world, const tl_sheet *fox,
		    float dt)
{
	if (world->ticks <= 1)
		reset_camera(effects, world);
	for (int i = 0; i < SPRAY_COUNT; i++)
		tl_emitter_update(effects->sprays[i], tl_xy(0, 0), dt);
	if (dt > 0) {
		for (int i = 0; i < world->event_count; i++)
			show_event(effects, world, world->events[i]);
		animate_fox(effects, world, fox);
	}
	bool returning =
		world->outcome == RUNNING && world->sinking_ticks > 0 && world->sinking_ticks < 15;
	effects->darkness = tl_move_toward(effects->darkness, returning, 5 * dt);
	tl_camera_update(&effects->camera, world->hero.slide.at, dt);
}
