#include "ship.h"

#include <math.h>

#define AGILITY 20 /* how fast the velocity follows the stick */
#define BRAKING_DISTANCE 56
#define RELOAD_TIME 0.13f

tl_vec2 ship_confine(tl_vec2 at)
{
	return tl_xy(tl_clamp(at.x, 30, FIELD_WIDTH - 30), tl_clamp(at.y, 40, FIELD_HEIGHT - 36));
}

tl_vec2 ship_steer_to(const struct ship *ship, tl_vec2 goal)
{
	tl_vec2 way = tl_vec2_sub(goal, ship->body.at);
	return tl_vec2_scale(way, 1 / fmaxf(tl_vec2_length(way), BRAKING_DISTANCE));
}

static void fire(const struct ship *ship, struct shots *lasers)
{
	for (int gun = 0; gun < ship->guns; gun++) {
		float side = (float)gun - (float)(ship->guns - 1) / 2;
		tl_vec2 muzzle = tl_xy(side * 18, fabsf(side) * 14 - 34);
		shots_add(lasers, tl_vec2_add(ship->body.at, muzzle),
			  tl_vec2_rotate(tl_xy(0, -LASER_SPEED), side * fabsf(side) * 0.05f));
	}
}

void ship_update(struct ship *ship, struct controls controls, struct shots *lasers, float dt)
{
	struct body *body = &ship->body;
	tl_vec2 wanted = tl_vec2_scale(controls.steer, SHIP_SPEED);
	body->velocity = tl_vec2_lerp(body->velocity, wanted, AGILITY * dt);
	body_move(body, dt);
	body->at = ship_confine(body->at);

	ship->shield = fmaxf(ship->shield - dt, 0);
	ship->reload = fmaxf(ship->reload - dt, 0);
	if (controls.fire && ship->reload == 0) {
		fire(ship, lasers);
		ship->reload = RELOAD_TIME;
	}
}

void ship_take_gift(struct ship *ship, enum gift_kind gift)
{
	if (gift == GIFT_GUN && ship->guns < MAX_GUNS)
		ship->guns++;
	else if (gift == GIFT_LIFE && ship->lives < MAX_LIVES)
		ship->lives++;
	else
		ship->shield = fmaxf(ship->shield, gift == GIFT_SHIELD ? 8 : 3);
}

bool ship_hurt(struct ship *ship)
{
	if (ship->shield > 0)
		return false;
	ship->lives--;
	ship->shield = 3;
	if (ship->guns > 2)
		ship->guns--;
	return true;
}
