#include "hero.h"

#define GROUND_GRIP 2800
#define AIR_GRIP 2000
#define JUMP_SPEED 830
#define CUT_GRAVITY (3 * GRAVITY)
#define FASTEST_FALL 900

void hero_place(struct hero *hero, tl_space *space, tl_vec2 at)
{
	*hero = (struct hero){ .body = hero->body, .slide.at = at, .was_at = at, .facing = 1 };
	tl_body_set_position(space, hero->body, at);
}

void hero_launch(struct hero *hero, tl_vec2 velocity)
{
	hero->slide.velocity = velocity;
	hero->slide.on_floor = hero->may_cut_jump = false;
	hero->coyote_ticks = 0;
}

static void jump(struct hero *hero, bool held)
{
	hero->coyote_ticks = hero->slide.on_floor ? COYOTE_TICKS + 1 : hero->coyote_ticks - 1;
	hero->buffer_ticks = held && !hero->held_jump ? BUFFER_TICKS : hero->buffer_ticks - 1;
	hero->held_jump = held;
	hero->jumped = hero->coyote_ticks > 0 && hero->buffer_ticks > 0;
	if (hero->jumped) {
		hero_launch(hero, tl_xy(hero->slide.velocity.x, -JUMP_SPEED));
		hero->buffer_ticks = 0;
		hero->may_cut_jump = true;
	}
}

static tl_vec2 next_velocity(const struct hero *hero, float run)
{
	tl_vec2 velocity = hero->slide.velocity;
	float grip = hero->stunned_ticks ? 0 : hero->slide.on_floor ? GROUND_GRIP : AIR_GRIP;
	bool cut = hero->may_cut_jump && !hero->held_jump && velocity.y < 0;
	/* What it leans on may give way, so it keeps up with that. */
	if (hero->pushing && run * hero->facing > 0)
		velocity.x = hero->facing * PUSH_SPEED;
	velocity.x = tl_move_toward(velocity.x, run * RUN_SPEED, grip * TICK);
	velocity.y = tl_move_toward(velocity.y, FASTEST_FALL, (cut ? CUT_GRAVITY : GRAVITY) * TICK);
	return velocity;
}

void hero_update(struct hero *hero, tl_space *space, struct controls controls)
{
	bool was_on_floor = hero->slide.on_floor;
	hero->stunned_ticks -= hero->stunned_ticks > 0;
	jump(hero, controls.jump);
	tl_vec2 velocity = next_velocity(hero, controls.run);
	bool braking_in_air = !was_on_floor && controls.run * velocity.x < RUN_SPEED / 3.0f;
	if (controls.run != 0 && !hero->stunned_ticks && !braking_in_air)
		hero->facing = controls.run > 0 ? 1 : -1;

	hero->was_at = hero->slide.at;
	hero->slide = tl_body_move_with(space, hero->body, velocity, TICK,
					&(tl_move_options){ .step = 6, .drop = controls.down });
	hero->landed = hero->slide.on_floor && !was_on_floor;
	hero->pushing = hero->slide.on_floor && hero->slide.on_wall && controls.run != 0;
}
