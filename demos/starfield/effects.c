#include "effects.h"

#include <math.h>

#include "foes.h"

#define FIREBALL_FRAMES 16
#define FIRE TL_RGB(255, 150, 60)
#define EMBER TL_RGB(190, 120, 70)
#define ICE TL_RGB(110, 200, 255)

static const tl_color foe_colors[FOE_KINDS] = {
	[DART] = TL_RGB(255, 110, 100),	   [WASP] = TL_RGB(255, 200, 80),
	[SPINNER] = TL_RGB(220, 130, 255), [CRUISER] = TL_RGB(140, 255, 170),
	[ROCK] = TL_RGB(220, 180, 140),	   [UFO] = TL_RGB(120, 255, 230),
	[BOSS] = TL_RGB(255, 120, 190),
};

/* Throws out `count` particles like `model`, in all directions, at up to `speed`. */
static void scatter(struct effects *effects, struct particle model, tl_vec2 at, int count,
		    float speed)
{
	for (int i = 0; i < count && effects->count < MAX_PARTICLES; i++) {
		struct particle *particle = &effects->particles[effects->count++];
		*particle = model;
		particle->angle = tl_random_float(&effects->random, 0, 2 * TL_PI);
		particle->lifetime *= tl_random_float(&effects->random, 0.7f, 1.2f);
		float pace = tl_random_float(&effects->random, 0.25f, 1) * speed;
		particle->body = body_at(at, tl_vec2_rotate(tl_xy(pace, 0), particle->angle));
	}
}

static struct particle model(enum particle_kind kind, float lifetime, float size, tl_color color)
{
	return (struct particle){
		.kind = kind, .lifetime = lifetime, .size = size, .color = color
	};
}

/* A small foe has a power of about 1. */
static void explode(struct effects *effects, tl_vec2 at, float power, tl_color color)
{
	float root = sqrtf(power);
	scatter(effects, model(SHARD, 1.1f, 1, color), at, (int)(7 * power), 220 * root);
	scatter(effects, model(FLASH, 0.35f, 3 * root, EMBER), at, 1, 0);
	scatter(effects, model(SHOCK_WAVE, 0.55f * root, 0.9f * power, color), at, 1, 0);
	for (int i = 0; i < (int)(2 * power); i++) {
		struct particle fireball =
			model(FIREBALL, 0.85f, 0.9f * root, i == 0 ? TL_RGB(255, 235, 200) : EMBER);
		fireball.age = -0.06f * (float)i;
		scatter(effects, fireball, at, 1, 70 * power);
	}
	scatter(effects, model(SPARK, 0.85f, 1, TL_RGB(255, 210, 130)), at, (int)(22 * power),
		480 * root);
	effects->tremor = fmaxf(effects->tremor, 3 * power - 2);
}

static void react(struct effects *effects, const struct event *event)
{
	switch (event->type) {
	case FOE_HIT:
		scatter(effects, model(FLASH, 0.14f, 0.9f, ICE), event->at, 1, 0);
		scatter(effects, model(SPARK, 0.3f, 0.8f, ICE), event->at, 3, 380);
		break;
	case FOE_DESTROYED:
		explode(effects, event->at, breeds[event->foe].reach.x / 25 + 0.25f,
			foe_colors[event->foe]);
		break;
	case SHIP_HIT:
		explode(effects, event->at, 3.5f, ICE);
		break;
	case GIFT_TAKEN:
		scatter(effects, model(SHOCK_WAVE, 0.45f, 1.1f, TL_WHITE), event->at, 1, 0);
		scatter(effects, model(SPARK, 0.5f, 1, TL_RGB(170, 255, 190)), event->at, 20, 320);
		break;
	}
}

/* A large foe that is badly hurt catches fire. */
static void burn(struct effects *effects, const struct foe *foe)
{
	tl_vec2 reach = breeds[foe->kind].reach;
	float damage = 1 - (float)foe->health / (float)foe->full_health;
	bool large = foe->kind == CRUISER || foe->kind == BOSS;
	if (!large || tl_random_float(&effects->random, 0, 400) >= damage * reach.x)
		return;
	float x = tl_random_float(&effects->random, -0.9f, 0.9f) * reach.x;
	float y = tl_random_float(&effects->random, -0.7f, 0.5f) * reach.y;
	tl_vec2 at = tl_vec2_add(foe->body.at, tl_xy(x, y));
	scatter(effects, model(FIREBALL, 0.5f, 0.55f, TL_WHITE), at, 1, 40);
	scatter(effects, model(SPARK, 0.5f, 0.8f, FIRE), at, 4, 260);
}

void effects_update(struct effects *effects, const struct world *world, float dt)
{
	for (int i = 0; i < world->event_count; i++)
		react(effects, &world->events[i]);
	for (int i = 0; i < world->foe_count; i++)
		burn(effects, &world->foes[i]);

	/* The living keep their order, or overlapping ones would flicker. */
	int living = 0;
	for (int i = 0; i < effects->count; i++) {
		struct particle particle = effects->particles[i];
		particle.age += dt;
		particle.body.velocity = tl_vec2_scale(particle.body.velocity, 1 - 2.5f * dt);
		body_move(&particle.body, dt);
		if (particle.age < particle.lifetime)
			effects->particles[living++] = particle;
	}
	effects->count = living;

	effects->tremor = fmaxf(effects->tremor - 20 * dt, 0);
	effects->shake.x = tl_random_float(&effects->random, -1, 1) * effects->tremor;
	effects->shake.y = tl_random_float(&effects->random, -1, 1) * effects->tremor;
}

static void draw_particle(tl_canvas *canvas, const struct art *art, const struct particle *particle,
			  tl_vec2 at)
{
	float spent = particle->age / particle->lifetime, left = 1 - spent, size = particle->size;
	tl_image_options look = { .scale = { size, size }, .tint = particle->color, .fade = spent };
	switch (particle->kind) {
	case SPARK: {
		tl_vec2 tail = tl_vec2_sub(at, tl_vec2_scale(particle->body.velocity, 0.045f));
		tl_draw_line_with(canvas, tail, at, size * (0.6f + 1.2f * left),
				  tl_color_opacity(particle->color, 1 - spent * spent),
				  &(tl_paint_options){ .blend = TL_BLEND_ADD });
		break;
	}
	case SHARD:
		look.angle = particle->angle + particle->age * 9;
		look.fade = spent * spent * spent;
		draw_sprite(canvas, art->shard, at, look);
		break;
	case FIREBALL:
		look.source = sheet_cell(art->fireball, (int)(spent * FIREBALL_FRAMES));
		look.angle = particle->angle;
		look.fade = 0;
		draw_light(canvas, art->fireball, at, look);
		break;
	case FLASH:
		draw_glow(canvas, art, at, size, tl_color_mix(particle->color, TL_BLACK, spent));
		break;
	case SHOCK_WAVE:
		look.scale = tl_vec2_scale(look.scale, 1 - 0.9f * left * left);
		draw_light(canvas, art->shock_wave, at, look);
		break;
	}
}

void effects_draw(tl_canvas *canvas, const struct art *art, const struct effects *effects,
		  float tick_fraction)
{
	for (int i = 0; i < effects->count; i++) {
		const struct particle *particle = &effects->particles[i];
		tl_vec2 at = tl_vec2_lerp(particle->body.was, particle->body.at, tick_fraction);
		if (particle->age >= 0)
			draw_particle(canvas, art, particle, tl_vec2_add(at, effects->shake));
	}
}
