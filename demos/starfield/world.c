/* What happens when things meet. */
#include "world.h"

#include "foes.h"
#include "ship.h"
#include "waves.h"

#define LASER_RADIUS 5
#define BULLET_RADIUS 4
#define SHIELD_RADIUS 48
#define GIFT_RADIUS 44
#define GIFT_POINTS 250

void world_init(struct world *world, uint64_t seed)
{
	*world = (struct world){ .random = { seed }, .wave = 1 };
	world->ship = (struct ship){
		.body = body_at(tl_xy(FIELD_WIDTH / 2.0f, FIELD_HEIGHT - 100), tl_xy(0, 0)),
		.lives = FIRST_LIVES,
		.guns = 2,
	};
}

static void announce(struct world *world, struct event event)
{
	if (world->event_count < MAX_EVENTS)
		world->events[world->event_count++] = event;
}

static void drop_gift(struct world *world, const struct foe *foe)
{
	if (world->gift_count == MAX_GIFTS)
		return;
	bool gun = tl_random_int(&world->random, 0, 2) > 0;
	enum gift_kind kind = foe->kind == BOSS ? GIFT_LIFE : gun ? GIFT_GUN : GIFT_SHIELD;
	world->gifts[world->gift_count++] =
		(struct gift){ body_at(foe->body.at, tl_xy(0, 100)), kind };
}

static void damage_foe(struct world *world, struct foe *foe, tl_vec2 at)
{
	foe->flash = 0.08f;
	if (--foe->health > 0) {
		announce(world, (struct event){ FOE_HIT, at, foe->kind });
		return;
	}
	announce(world, (struct event){ FOE_DESTROYED, foe->body.at, foe->kind });
	world->score += breeds[foe->kind].points;
	if (tl_random_float(&world->random, 0, 1) < breeds[foe->kind].gift_chance)
		drop_gift(world, foe);
	if (foe->kind == BOSS)
		world->bullets.count = 0;
	*foe = world->foes[--world->foe_count];
}

static bool strike_foe(struct world *world, tl_vec2 at, float radius)
{
	for (int i = 0; i < world->foe_count; i++) {
		if (foe_touches(&world->foes[i], at, radius)) {
			damage_foe(world, &world->foes[i], at);
			return true;
		}
	}
	return false;
}

static void strike_ship(struct world *world)
{
	if (ship_hurt(&world->ship))
		announce(world, (struct event){ .type = SHIP_HIT, .at = world->ship.body.at });
}

static bool ship_touches(const struct ship *ship, tl_vec2 at, float reach)
{
	return ship->lives > 0 && distance(ship->body.at, at) < reach;
}

static void update_lasers(struct world *world, float dt)
{
	struct shots *lasers = &world->lasers;
	for (int i = lasers->count - 1; i >= 0; i--) {
		struct body *laser = &lasers->all[i];
		body_move(laser, dt);
		if (!in_field(laser->at, 50) || strike_foe(world, laser->at, LASER_RADIUS))
			*laser = lasers->all[--lasers->count];
	}
}

static void update_bullets(struct world *world, float dt)
{
	struct shots *bullets = &world->bullets;
	float reach = BULLET_RADIUS + (world->ship.shield > 0 ? SHIELD_RADIUS : SHIP_RADIUS);
	for (int i = bullets->count - 1; i >= 0; i--) {
		struct body *bullet = &bullets->all[i];
		body_move(bullet, dt);
		bool hit = ship_touches(&world->ship, bullet->at, reach);
		if (hit)
			strike_ship(world);
		if (hit || !in_field(bullet->at, 20))
			*bullet = bullets->all[--bullets->count];
	}
}

static void update_gifts(struct world *world, float dt)
{
	for (int i = world->gift_count - 1; i >= 0; i--) {
		struct gift *gift = &world->gifts[i];
		body_move(&gift->body, dt);
		bool taken = ship_touches(&world->ship, gift->body.at, GIFT_RADIUS);
		if (taken) {
			ship_take_gift(&world->ship, gift->kind);
			world->score += GIFT_POINTS;
			announce(world, (struct event){ .type = GIFT_TAKEN, .at = gift->body.at });
		}
		if (taken || !in_field(gift->body.at, 30))
			*gift = world->gifts[--world->gift_count];
	}
}

void world_update(struct world *world, struct controls controls, float dt)
{
	world->event_count = 0;
	waves_update(world, dt);
	foes_update(world, dt);
	update_lasers(world, dt);
	update_bullets(world, dt);
	update_gifts(world, dt);
	if (world->ship.lives == 0)
		return;
	ship_update(&world->ship, controls, &world->lasers, dt);
	if (strike_foe(world, world->ship.body.at, SHIP_RADIUS))
		strike_ship(world);
}
