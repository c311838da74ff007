#include "autopilot.h"

#include <math.h>

#define PATIENCE_TICKS 16
#define POUNCE_RANGE 170

static tl_hit floor_under(const struct world *world, tl_vec2 at, float depth)
{
	return tl_space_raycast_with(world->space, tl_xy(at.x, at.y - 30),
				     tl_xy(at.x, at.y + depth),
				     &(tl_query_options){ .layers = LEVEL_LAYER });
}

static const tl_map_object *leap_from(const struct world *world, tl_vec2 at)
{
	int layer = tl_map_find_layer(world->map, "leaps");
	const tl_map_object *leap;
	for (int i = 0; (leap = tl_map_get_object(world->map, layer, i)); i++)
		if (leap->point_count == 2 &&
		    tl_rect_contains(
			    (tl_rect){ leap->points[0].x - 8, leap->points[0].y - 14, 68, 28 }, at))
			break;
	return leap;
}

static const struct thing *foe_ahead(const struct world *world, tl_vec2 at)
{
	for (int i = 0; i < world->thing_count; i++) {
		const struct thing *thing = &world->things[i];
		if (kind_is_foe(thing->kind) && !thing->touched &&
		    tl_rect_contains((tl_rect){ at.x, at.y - 50, POUNCE_RANGE, 80 }, thing->at))
			return thing;
	}
	return NULL;
}

static struct controls take_off(struct autopilot *pilot, const struct world *world, tl_vec2 landing,
				const struct thing *target)
{
	/* A jump is a new press. */
	if (world->hero.held_jump)
		return (struct controls){ 0 };
	*pilot = (struct autopilot){ true, landing, target, .furthest = world->hero.slide.at.x };
	return (struct controls){ .run = 1, .jump = true };
}

static struct controls leap_when_ready(struct autopilot *pilot, const struct world *world,
				       tl_vec2 landing)
{
	tl_hit floor = floor_under(world, landing, 30);
	const struct thing *raft = tl_body_data(world->space, floor.body);
	if (!floor.body || (raft && tl_vec2_distance(raft->at, landing) > 12))
		return (struct controls){ 0 };
	return take_off(pilot, world, landing, raft);
}

static struct controls fly(struct autopilot *pilot, const tl_slide *slide)
{
	float aim = pilot->target ? pilot->target->at.x : pilot->landing.x;
	float short_by = aim - slide->at.x - 0.07f * slide->velocity.x;
	return (struct controls){ .run = tl_clamp(short_by / 14, -1, 1),
				  .jump = slide->velocity.y < 0 };
}

/* It pushes a crate for as long as that moves, and then climbs it. */
static bool is_stuck(struct autopilot *pilot, const struct hero *hero)
{
	pilot->stuck_ticks += hero->pushing;
	if (fabsf(hero->slide.at.x - pilot->furthest) > 4) {
		pilot->furthest = hero->slide.at.x;
		pilot->stuck_ticks = 0;
	}
	return pilot->stuck_ticks > PATIENCE_TICKS;
}

struct controls autopilot_play(struct autopilot *pilot, const struct world *world)
{
	const tl_slide *slide = &world->hero.slide;
	for (int i = 0; i < world->event_count; i++)
		pilot->leaping &= world->events[i].type == COIN_TAKEN;
	pilot->leaping &= !slide->on_floor;
	if (pilot->leaping)
		return fly(pilot, slide);

	if (slide->on_floor) {
		const tl_map_object *leap = leap_from(world, slide->at);
		const struct thing *foe = foe_ahead(world, slide->at);
		if (leap)
			return leap_when_ready(pilot, world, leap->points[1]);
		if (foe)
			return take_off(pilot, world, foe->at, foe);
		if (is_stuck(pilot, &world->hero))
			return take_off(pilot, world, tl_vec2_add(slide->at, tl_xy(60, 0)), NULL);
	}
	bool ground_ahead = floor_under(world, tl_vec2_add(slide->at, tl_xy(30, 0)), 500).body;
	return (struct controls){ .run = ground_ahead };
}
