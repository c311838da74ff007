#include "world.h"

#include <string.h>

#define SAFE_TICKS 90
#define STUNNED_TICKS 16
#define SINKING_TICKS 45
#define TREAD_BOUNCE 600
#define TOADSTOOL_BOUNCE 1230

static bool add_object(struct world *world, const tl_map_object *object)
{
	if (strcmp(object->class_name, "start") == 0) {
		world->checkpoint = object->at;
		return true;
	}
	if (strcmp(object->class_name, "crate") == 0)
		return crates_add(&world->crates, world->space, object->bounds,
				  &(tl_body_options){ .tag = SOLID, .meets = HERO_LAYER });
	if (world->thing_count == MAX_THINGS)
		return tl_fail("a level has at most %d things.", MAX_THINGS);
	struct thing *thing = &world->things[world->thing_count++];
	if (!thing_init(thing, world->space, object))
		return false;
	world->all_coins += thing->kind == COIN;
	return true;
}

static bool add_terrain(struct world *world, int ground, int river)
{
	const tl_map *map = world->map;
	tl_body_options solid = { .tag = SOLID, .meets = HERO_LAYER };
	tl_body_options water = { .tag = WATER, .meets = HERO_LAYER, .sensor = true };
	tl_vec2 size = { tl_map_get_info(map)->bounds.width, tl_map_get_info(map)->bounds.height };
	tl_shape end = tl_shape_segment(tl_xy(0, -size.y), tl_xy(0, size.y));
	tl_shape abyss = tl_shape_rect((tl_rect){ 0, size.y + 100, size.x, 100 });
	return tl_space_add_with(world->space, abyss, tl_xy(0, 0), &water) &&
	       tl_space_add_tiles_with(world->space, map, ground, false, &solid) &&
	       tl_space_add_tiles_with(world->space, map, river, true, &water) &&
	       tl_space_add_with(world->space, end, tl_xy(0, 0), &solid) &&
	       tl_space_add_with(world->space, end, tl_xy(size.x, 0), &solid);
}

bool world_start(struct world *world, const tl_map *map)
{
	int ground = tl_map_find_layer(map, "ground"), things = tl_map_find_layer(map, "things");
	int river = tl_map_find_layer(map, "water");
	world_finish(world);
	*world = (struct world){ .map = map, .space = tl_space_create(), .hearts = MAX_HEARTS };
	if (ground < 0 || things < 0 || river < 0 || !add_terrain(world, ground, river))
		return false;
	crates_init(&world->crates, map, ground);
	const tl_map_object *object;
	for (int i = 0; (object = tl_map_get_object(map, things, i)); i++)
		if (!add_object(world, object))
			return tl_fail("object %d of the level: %s", object->id, tl_error());

	world->hero.body = tl_space_add_with(
		world->space, tl_shape_rect((tl_rect){ -12, -54, 24, 54 }), world->checkpoint,
		&(tl_body_options){ .tag = HERO, .layers = HERO_LAYER });
	hero_place(&world->hero, world->space, world->checkpoint);
	return world->hero.body;
}

void world_finish(struct world *world)
{
	crates_finish(&world->crates);
	tl_space_destroy(world->space);
	world->space = NULL;
}

static void tell(struct world *world, enum event_type type, tl_vec2 at)
{
	if (world->event_count < MAX_EVENTS)
		world->events[world->event_count++] = (struct event){ type, at };
}

static void lose_heart(struct world *world, enum event_type how)
{
	tell(world, how, world->hero.slide.at);
	if (--world->hearts == 0)
		world->outcome = LOST;
}

static void touch(struct world *world, struct thing *thing, enum event_type what)
{
	thing->touched = world->ticks;
	tell(world, what, thing->at);
	if (thing->kind != TOADSTOOL)
		tl_space_remove(world->space, thing->body);
}

static void meet_foe(struct world *world, struct thing *foe)
{
	struct hero *hero = &world->hero;
	if (hero->slide.velocity.y > 0 && hero->was_at.y < foe->at.y - 14) {
		touch(world, foe, FOE_TRODDEN);
		hero_launch(hero, tl_xy(hero->slide.velocity.x, -TREAD_BOUNCE));
	} else if (world->safe_ticks == 0) {
		lose_heart(world, HURT);
		world->safe_ticks = SAFE_TICKS;
		hero->stunned_ticks = STUNNED_TICKS;
		hero_launch(hero, tl_xy(hero->slide.at.x < foe->at.x ? -220 : 220, -480));
	}
}

static void meet(struct world *world, enum kind kind, struct thing *thing)
{
	struct hero *hero = &world->hero;
	if (kind == WATER) {
		lose_heart(world, SPLASHED);
		world->sinking_ticks = SINKING_TICKS;
	} else if (kind == COIN) {
		touch(world, thing, COIN_TAKEN);
		world->coins++;
	} else if (kind == CHECKPOINT) {
		touch(world, thing, LANTERN_LIT);
		world->checkpoint = thing->at;
		world->hearts += world->hearts < MAX_HEARTS;
	} else if (kind == GOAL) {
		touch(world, thing, ARRIVED);
		world->outcome = WON;
	} else if (kind == TOADSTOOL && hero->slide.velocity.y > 0) {
		touch(world, thing, BOUNCED);
		hero_launch(hero, tl_xy(hero->slide.velocity.x, -TOADSTOOL_BOUNCE));
	} else if (kind_is_foe(kind)) {
		meet_foe(world, thing);
	}
}

static void meet_all(struct world *world)
{
	const tl_contact *contacts;
	int count = tl_space_contacts(world->space, &contacts);
	for (int i = 0; i < count && world->outcome == RUNNING && !world->sinking_ticks; i++)
		if (contacts[i].phase != TL_CONTACT_END)
			meet(world, contacts[i].b_tag, tl_body_data(world->space, contacts[i].b));
}

void world_update(struct world *world, struct controls controls)
{
	world->event_count = 0;
	world->ticks++;
	world->run_ticks += world->outcome == RUNNING;
	world->safe_ticks -= world->safe_ticks > 0;
	if (world->outcome != RUNNING || world->sinking_ticks)
		controls = (struct controls){ 0 };

	for (int i = 0; i < world->thing_count; i++)
		thing_move(&world->things[i], world->space, world->ticks);
	crates_update(&world->crates, world->space, &world->hero);
	hero_update(&world->hero, world->space, controls);
	meet_all(world);

	if (world->sinking_ticks && world->outcome == RUNNING && --world->sinking_ticks == 0) {
		hero_place(&world->hero, world->space, world->checkpoint);
		world->safe_ticks = SAFE_TICKS;
		tell(world, RETURNED, world->checkpoint);
	}
}
