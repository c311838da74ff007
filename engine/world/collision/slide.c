/* Move and slide. */
#include "world/collision/probe.h"

#define DEFAULT_MAX_SLOPE (50 * TL_PI / 180)
#define STEEPEST_SLOPE (89 * TL_PI / 180)
#define MAX_HITS 1024
/* After this many hits in a row that get it nowhere, it is wedged. */
#define MAX_STALLS 4

struct walker {
	struct probe probe;
	struct vec up, right;
	double floor_cosine, floor_tangent; /* of the steepest floor */
	double step;

	struct vec wish; /* what is left of the motion that was asked for */
	struct vec velocity;
	bool grounded; /* it was on a floor at the start, or has touched one since */
	double grain;  /* of that floor */
	tl_slide result;
};

static struct vec without(struct vec v, struct vec unit)
{
	return vec_along(v, unit, -vec_dot(v, unit));
}

/* Leaves out what goes into a surface. */
static struct vec deflect(struct vec v, struct vec normal)
{
	return vec_dot(v, normal) < 0 ? without(v, normal) : v;
}

/* Changes a motion along `axis` alone, so that it runs along a surface. */
static struct vec follow(struct vec motion, struct vec normal, struct vec axis)
{
	return vec_along(motion, axis, -vec_dot(motion, normal) / vec_dot(axis, normal));
}

static bool is_rising(const struct walker *walker)
{
	return vec_dot(walker->velocity, walker->up) > 0x1p-20 * vec_length(walker->velocity);
}

static double step_height(const struct walker *walker, double grain)
{
	return MAX(walker->step, grain * MAX(walker->floor_tangent, 1));
}

static bool is_floor(const struct walker *walker, const struct strike *strike)
{
	return vec_dot(strike->impact.normal, walker->up) >= walker->floor_cosine;
}

/* A round or pointed foot can also stand on a corner that it could step up to: one this high. */
static double height_to_stand(const struct walker *walker, const struct strike *strike)
{
	if (is_floor(walker, strike))
		return 0;
	if (!strike->on_corner || vec_dot(strike->impact.normal, walker->up) < 0x1p-6)
		return INFINITY;
	const struct convex *shape = &walker->probe.shape;
	return vec_dot(strike->own_point, walker->up) +
	       convex_reach(shape, vec_scale(walker->up, -1)) +
	       shape->radius * walker->floor_cosine;
}

static bool can_stand(const struct walker *walker, const struct strike *strike)
{
	return height_to_stand(walker, strike) <= step_height(walker, strike->grain) + SKIN;
}

static void stop_along(struct walker *walker, struct vec normal)
{
	walker->wish = deflect(walker->wish, normal);
	walker->velocity = deflect(walker->velocity, normal);
}

static void land(struct walker *walker, const struct strike *strike)
{
	stop_along(walker, walker->up);
	walker->grounded = walker->result.on_floor = true;
	walker->grain = strike->grain;
	walker->result.floor = strike_to_hit(walker->probe.space, strike);
}

/* Up, forward, and down again, which has to end on something that it can stand on. */
static bool try_step(struct walker *walker, double height, double forward)
{
	struct probe *probe = &walker->probe;
	struct vec start = probe->at;
	struct strike strike;
	probe_advance(probe, vec_scale(walker->up, height + SKIN / 2), &strike);
	if (probe_advance(probe, vec_scale(walker->right, forward), &strike))
		forward *= strike.impact.fraction;
	if (fabs(forward) > SKIN &&
	    probe_advance(probe, vec_scale(walker->up, -height - SKIN), &strike)) {
		double climbed = vec_dot(vec_sub(probe->at, start), walker->up);
		if (climbed + height_to_stand(walker, &strike) <= height + SKIN) {
			walker->wish = vec_along(walker->wish, walker->right, -forward);
			land(walker, &strike);
			return true;
		}
	}
	probe->at = start;
	return false;
}

static bool step_up(struct walker *walker, const struct strike *wall)
{
	double height = step_height(walker, wall->grain);
	if (height == 0 || !walker->grounded || is_rising(walker))
		return false;
	/* It has only just got here, so whether this is a ledge or a wall is for the next move. */
	if (vec_length(walker->wish) < 4 * SKIN) {
		walker->wish = (struct vec){ 0, 0 };
		return true;
	}
	/* A full stride may reach past this ledge, to the next one or to a drop. */
	double stride = CLAMP(vec_dot(walker->wish, walker->right), -height, height);
	return try_step(walker, height, stride) || try_step(walker, height, stride / 4);
}

/* A wall takes nothing from a fall or a jump, and adds nothing: so it can never be climbed. */
static struct vec meet_wall(struct walker *walker, const struct strike *strike)
{
	struct vec normal = strike->impact.normal, wish = walker->wish;
	walker->result.on_wall = true;
	walker->result.wall = strike_to_hit(walker->probe.space, strike);
	if (vec_dot(wish, normal) >= 0)
		return wish;

	if (vec_dot(walker->velocity, normal) < 0) {
		double had = vec_dot(walker->velocity, walker->right);
		double left =
			vec_dot(follow(walker->velocity, normal, walker->right), walker->right);
		walker->velocity = vec_along(without(walker->velocity, walker->right),
					     walker->right, CLAMP(left, MIN(had, 0), MAX(had, 0)));
	}
	struct vec path = follow(wish, normal, walker->right);
	double length = vec_length(path), most = vec_length(wish);
	return length > most ? vec_scale(path, most / length) : path;
}

/* These two return the path to take next. Floors and ceilings leave the speed across as it is. */
static struct vec respond_from_the_side(struct walker *walker, const struct strike *strike)
{
	struct vec normal = strike->impact.normal;
	if (is_floor(walker, strike)) {
		land(walker, strike);
		bool leaves = is_rising(walker) && vec_dot(walker->wish, normal) >= 0;
		return leaves ? walker->wish : follow(walker->wish, normal, walker->up);
	}
	if (vec_dot(normal, walker->up) <= -walker->floor_cosine) {
		stop_along(walker, vec_scale(walker->up, -1));
		walker->result.on_ceiling = true;
		walker->result.ceiling = strike_to_hit(walker->probe.space, strike);
		bool leaves = vec_dot(walker->wish, normal) >= 0;
		return leaves ? walker->wish : follow(walker->wish, normal, walker->up);
	}
	if (walker->grounded && can_stand(walker, strike) && !is_rising(walker)) {
		land(walker, strike);
		if (vec_dot(walker->wish, normal) >= 0)
			return walker->wish;
	}
	return step_up(walker, strike) ? walker->wish : meet_wall(walker, strike);
}

static struct vec respond_from_above(struct walker *walker, const struct strike *strike,
				     struct vec first_velocity)
{
	walker->result.on_wall = true;
	walker->result.wall = strike_to_hit(walker->probe.space, strike);
	walker->velocity = deflect(first_velocity, strike->impact.normal);
	return deflect(walker->wish, strike->impact.normal);
}

/* Returns whether it ended wedged, with `strike` as the last thing that it hit. */
static bool slide(struct walker *walker, bool top_down, struct strike *strike)
{
	struct vec path = walker->wish, first_velocity = walker->velocity;
	double done = 0;
	for (int hits = 0, stalls = 0; hits < MAX_HITS && vec_length(path) > POSITION_STEP / 2;
	     hits++) {
		struct vec from = walker->probe.at;
		if (!probe_advance(&walker->probe, path, strike))
			break;
		walker->wish = vec_scale(walker->wish, 1 - strike->impact.fraction);
		strike->impact.fraction = done += (1 - done) * strike->impact.fraction;
		path = top_down ? respond_from_above(walker, strike, first_velocity)
				: respond_from_the_side(walker, strike);
		stalls = vec_length(vec_sub(walker->probe.at, from)) > 2 * SKIN ? 0 : stalls + 1;
		if (stalls == MAX_STALLS)
			return true;
	}
	return false;
}

/* Between two steep walls it must be able to stand, or it could never jump out. */
static void rest_in_wedge(struct walker *walker, struct strike *strike)
{
	double upward = vec_dot(walker->wish, walker->up);
	strike->impact.normal = vec_scale(walker->up, upward < 0 ? 1 : -1);
	if (upward < 0)
		land(walker, strike);
	if (upward > 0) {
		walker->result.on_ceiling = true;
		walker->result.ceiling = strike_to_hit(walker->probe.space, strike);
	}
}

/* Keeps it on the ground over a crest and down a slope, and finds whether it ends on a floor. */
static void settle(struct walker *walker, struct vec start)
{
	struct probe *probe = &walker->probe;
	struct vec at = probe->at, moved = vec_sub(at, start);
	double reach = SKIN;
	if (walker->grounded)
		reach += MAX(vec_dot(moved, walker->up), 0) + step_height(walker, walker->grain) +
			 fabs(vec_dot(moved, walker->right)) * walker->floor_tangent;

	struct strike strike;
	bool hit = probe_advance(probe, vec_scale(walker->up, -reach), &strike);
	strike.impact.fraction = walker->result.floor.body ? walker->result.floor.fraction : 1;
	walker->result.on_floor = false;
	if (hit && (walker->grounded ? can_stand(walker, &strike) : is_floor(walker, &strike)))
		land(walker, &strike);
	else
		probe->at = at;
}

static void walker_init(struct walker *walker, tl_space *space, int slot,
			const tl_move_options *options)
{
	probe_init_mover(&walker->probe, space, slot);
	walker->probe.meets &= ~options->through;
	walker->probe.skips_one_way = options->drop;

	struct vec up = vec_from(options->up);
	walker->up = vec_is_finite(up) && !vec_is_zero(up) ? vec_unit(up) : (struct vec){ 0, -1 };
	walker->right = vec_turn(walker->up);
	/* A slope of exactly the limit is a floor, however the two were rounded. */
	float slope = options->max_slope > 0 ? options->max_slope : DEFAULT_MAX_SLOPE;
	slope = MIN(slope, STEEPEST_SLOPE) + 0x1p-10f;
	walker->floor_cosine = tl_cos(slope);
	walker->floor_tangent = tl_sin(slope) / walker->floor_cosine;
	walker->step = options->step > 0 ? MIN(options->step, TL_SPACE_EXTENT) : 0;

	walker->grounded = space->details.items[slot].floor != 0;
	walker->grain = space->details.items[slot].floor_grain;
	walker->result = (tl_slide){ 0 };
}

static void walk(struct walker *walker, bool top_down)
{
	struct vec start = walker->probe.at;
	struct strike strike;
	if (slide(walker, top_down, &strike)) {
		if (!top_down)
			rest_in_wedge(walker, &strike);
		walker->velocity = (struct vec){ 0, 0 };
	} else if (!top_down && !is_rising(walker)) {
		settle(walker, start);
	}
}

tl_slide tl_body_move_sized(tl_space *space, tl_body id, tl_vec2 velocity, float dt,
			    const tl_move_options *theirs, size_t options_size)
{
	struct body *body = space_body(space, id);
	if (!body || body->flags & BODY_LEVEL || !vec_is_finite(vec_from(velocity)) ||
	    !isfinite(dt) || dt < 0)
		return (tl_slide){ .at = tl_body_position(space, id) };

	tl_move_options options;
	struct walker walker;
	options_read(&options, sizeof options, theirs, options_size);
	walker_init(&walker, space, id_slot(id), &options);
	walker.velocity = vec_from(velocity);
	walker.wish = vec_scale(walker.velocity, dt);

	/* One that is crushed must not get out through the wall that it was crushed against. */
	if (body->flags & BODY_CRUSHED) {
		walker.result.crushed = true;
		if (probe_ease_out(&walker.probe))
			body->flags &= ~BODY_CRUSHED;
	} else {
		walker.result.crushed = !probe_escape(&walker.probe, walker.up);
	}
	walk(&walker, options.top_down);

	struct body_detail *detail = &space->details.items[id_slot(id)];
	detail->floor = walker.result.on_floor ? walker.result.floor.body : 0;
	detail->floor_grain = walker.grain;
	body->flags |= BODY_WALKER;
	space_place(space, id_slot(id), walker.probe.at);
	walker.result.at = vec_narrow(walker.probe.at);
	walker.result.velocity = vec_narrow(walker.velocity);
	return walker.result;
}
