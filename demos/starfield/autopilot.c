/* Picks a goal, then tries each way of steering and keeps the safest that leads towards it. */
#include "autopilot.h"

#include <math.h>

#include "foes.h"
#include "ship.h"

#define HOME_Y (FIELD_HEIGHT - 100)
#define DIRECTIONS 12
#define GLANCES 6
#define GLANCE_TIME 0.07f

static tl_vec2 foresee(const struct body *body, float time)
{
	return tl_vec2_add(body->at, tl_vec2_scale(body->velocity, time));
}

/* A gift that is within reach, or else the spot under the foe that is nearest to the guns. */
static tl_vec2 choose_goal(const struct world *world)
{
	for (int i = 0; i < world->gift_count; i++)
		if (world->gifts[i].body.at.y > HOME_Y - 110)
			return world->gifts[i].body.at;

	tl_vec2 ship = world->ship.body.at, goal = tl_xy(FIELD_WIDTH / 2.0f, HOME_Y);
	float nearest = INFINITY;
	for (int i = 0; i < world->foe_count; i++) {
		const struct foe *foe = &world->foes[i];
		float range = ship.y - foe->body.at.y;
		float x = foresee(&foe->body, range / LASER_SPEED).x;
		float detour = fabsf(x - ship.x) + fabsf(x - FIELD_WIDTH / 2.0f) / 2 + range / 3;
		detour -= breeds[foe->kind].reach.x; /* the large ones first */
		if (foe_is_solid(foe) && range > 60 && detour < nearest) {
			nearest = detour;
			goal.x = x;
		}
	}
	return goal;
}

static float threat(const struct body *body, float radius, tl_vec2 ship, float time)
{
	float gap = distance(foresee(body, time), ship) - radius - SHIP_RADIUS;
	float closeness = gap < 34 ? 1 - gap / 34 : 0;
	return closeness * closeness;
}

static float danger(const struct world *world, tl_vec2 steer)
{
	struct body course = body_at(world->ship.body.at, tl_vec2_scale(steer, SHIP_SPEED));
	float total = 0;
	for (int glance = 1; glance <= GLANCES; glance++) {
		float time = (float)glance * GLANCE_TIME, sum = 0;
		tl_vec2 ship = ship_confine(foresee(&course, time));
		for (int i = 0; i < world->bullets.count; i++)
			sum += threat(&world->bullets.all[i], 0, ship, time);
		for (int i = 0; i < world->foe_count; i++) {
			const struct foe *foe = &world->foes[i];
			sum += threat(&foe->body, breeds[foe->kind].reach.x, ship, time);
		}
		total += sum / time;
	}
	return total;
}

struct controls autopilot(const struct world *world)
{
	tl_vec2 wish = tl_vec2_scale(ship_steer_to(&world->ship, choose_goal(world)), 0.8f);
	tl_vec2 best = wish;
	float lowest = danger(world, wish);
	for (int i = 0; i < DIRECTIONS; i++) {
		float pace = i % 2 ? 0.45f : 1;
		tl_vec2 steer = tl_vec2_rotate(tl_xy(pace, 0), (float)i * 2 * TL_PI / DIRECTIONS);
		float cost = danger(world, steer) + distance(steer, wish);
		if (cost < lowest) {
			lowest = cost;
			best = steer;
		}
	}
	return (struct controls){ .steer = best, .fire = true };
}
