/* The player's body: where it stands, which way it looks, and the walls that stop it. */
#pragma once

#include <tearless/level.h>

#define VISITOR_RADIUS 0.35f

struct visitor {
	tl_vec2 at, velocity; /* x and z */
	float heading;	      /* about y, from facing south */
	float pitch;	      /* up */
	float steps;
	tl_vec2 goal;
	bool has_goal;
};

struct visitor visitor_behind(const tl_camera3d *camera);
void visitor_turn(struct visitor *visitor, tl_vec2 right_and_down);
/* `walk` is as tl_action_direction gives it. With none, the visitor makes for any goal. */
void visitor_walk(struct visitor *visitor, const tl_level *level, tl_vec2 walk, float dt);
/* Steps aside from someone who stands at `other`. */
void visitor_give_way(struct visitor *visitor, const tl_level *level, tl_vec2 other);
tl_camera3d visitor_camera(const struct visitor *visitor);
