#include "things.h"

#include <math.h>
#include <string.h>

static const struct breed {
	const char *name;
	tl_rect box;
	float speed;
	float rest; /* seconds at each end of its path */
} breeds[KIND_COUNT] = {
	[RAFT] = { "raft", .box = { -60, 0, 120, 16 }, .speed = 150, .rest = 0.6f },
	[CHECKPOINT] = { "checkpoint", .box = { -20, -400, 40, 400 } },
	[GOAL] = { "goal", .box = { -8, -400, 16, 400 } },
	[TOADSTOOL] = { "toadstool", .box = { -26, -36, 52, 36 } },
	[COIN] = { "coin", .box = { -16, -16, 32, 32 } },
	[BEETLE] = { "beetle", .box = { -20, -28, 40, 28 }, .speed = 60 },
	[WASP] = { "wasp", .box = { -18, -26, 36, 22 }, .speed = 90 },
};

const char *kind_name(enum kind kind)
{
	return breeds[kind].name;
}

bool kind_is_foe(enum kind kind)
{
	return kind == BEETLE || kind == WASP;
}

bool thing_init(struct thing *thing, tl_space *space, const tl_map_object *object)
{
	enum kind kind = RAFT;
	while (kind < KIND_COUNT && strcmp(object->class_name, breeds[kind].name) != 0)
		kind++;
	if (kind == KIND_COUNT)
		return tl_fail("the game has no thing of the class \"%s\".", object->class_name);

	bool has_path = object->shape == TL_MAP_POLYLINE && object->point_count > 1;
	tl_vec2 at = has_path ? object->points[0] : object->at;
	tl_vec2 to = has_path ? object->points[object->point_count - 1] : at;
	*thing = (struct thing){ kind, .from = at, .to = to, .at = at, .was_at = at, .facing = 1 };
	thing->body = tl_space_add_with(space, tl_shape_rect(breeds[kind].box), at,
					&(tl_body_options){ .data = thing,
							    .tag = kind,
							    .meets = HERO_LAYER,
							    .sensor = kind != RAFT,
							    .one_way = kind == RAFT });
	return thing->body;
}

void thing_move(struct thing *thing, tl_space *space, int tick)
{
	const struct breed *breed = &breeds[thing->kind];
	float length = tl_vec2_distance(thing->from, thing->to);
	thing->was_at = thing->at;
	if (breed->speed == 0 || length == 0 || thing->touched)
		return;

	float travel = length / breed->speed, leg = travel + breed->rest;
	float time = fmodf(tick * TICK, 2 * leg);
	bool back = time >= leg;
	float share = tl_ease(thing->kind == BEETLE ? TL_EASE_LINEAR : TL_EASE_IN_OUT_SINE,
			      (time - back * leg) / travel);
	thing->at = tl_vec2_lerp(thing->from, thing->to, back ? 1 - share : share);
	thing->facing = (thing->to.x > thing->from.x) != back ? 1 : -1;
	/* A push carries whoever stands on it. */
	tl_body_push(space, thing->body,
		     tl_vec2_sub(thing->at, tl_body_position(space, thing->body)));
}
