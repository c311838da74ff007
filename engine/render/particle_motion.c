/* How particles are born, move and die. */
#include <math.h>

#include "render/particles.h"

/* A smooth wave with a period of 1. Eddies need no true sine, and this costs far less. */
static float wave(float turns)
{
	float t = 2 * (turns - floorf(turns)) - 1;
	return 4 * t * (1 - fabsf(t));
}

/* What is the same for every particle in a tick. */
struct air {
	tl_vec2 across; /* at right angles to gravity */
	float phases[3];
};

static struct air air_now(const tl_emitter *emitter)
{
	/* Unrelated speeds, so that the pattern does not come round again. */
	static const double turns_a_second[] = { 0.83, 1.37, 0.29 };
	tl_vec2 pull = tl_vec2_unit(emitter->options.gravity);
	struct air air = { .across = pull.x == 0 && pull.y == 0 ? tl_xy(1, 0)
								: tl_xy(-pull.y, pull.x) };
	for (size_t i = 0; i < LENGTH(air.phases); i++) {
		double turns = emitter->time * turns_a_second[i];
		air.phases[i] = (float)(turns - floor(turns));
	}
	return air;
}

/* Neighbours are pushed alike, which is what draws a cloud of dots into tongues and curls. */
static tl_vec2 eddy_at(const struct air *air, tl_vec2 at, float size)
{
	float x = at.x / size, y = at.y / size;
	float bend = 0.3f * wave(0.6f * x - 0.2f * y + air->phases[2]);
	return tl_xy(0.6f * wave(0.5f * y + bend + air->phases[0]) +
			     0.4f * wave(0.9f * y + 0.5f * x + air->phases[1]),
		     wave(0.8f * x + 0.2f * y - bend - air->phases[1]));
}

static void move(struct particle *p, const tl_emitter_options *o, const struct air *air, float dt)
{
	tl_vec2 push = o->gravity;
	if (o->swirl != 0)
		push = tl_vec2_add(push,
				   tl_vec2_scale(eddy_at(air, p->at, o->swirl_size), o->swirl));
	/* Dividing, unlike subtracting, cannot overshoot however strong the drag. */
	tl_vec2 velocity = tl_vec2_scale(tl_vec2_add(p->velocity, tl_vec2_scale(push, dt)),
					 1 / (1 + o->drag * dt));
	p->before = p->at;
	p->at = tl_vec2_add(p->at, tl_vec2_scale(tl_vec2_add(p->velocity, velocity), dt / 2));
	p->velocity = velocity;
	p->age += dt;

	tl_vec2 away = tl_vec2_sub(p->at, p->home);
	float aside = away.x * air->across.x + away.y * air->across.y;
	p->at = tl_vec2_sub(p->at,
			    tl_vec2_scale(air->across, aside - aside / (1 + o->gather * dt)));
}

static float pick(tl_emitter *emitter, tl_range range)
{
	return tl_random_float(&emitter->random, range.from, range.to);
}

static tl_vec2 pick_vector(tl_emitter *emitter, float length, tl_range direction)
{
	return tl_vec2_rotate(tl_xy(length, 0), pick(emitter, direction));
}

static struct particle *give_birth(tl_emitter *emitter, tl_vec2 home)
{
	const tl_emitter_options *o = &emitter->options;
	struct particle *p = &emitter->particles[emitter->count++];
	/* The root spreads them evenly over the ellipse. */
	tl_vec2 spot = pick_vector(emitter, sqrtf(pick(emitter, (tl_range){ 0, 1 })),
				   (tl_range){ 0, 2 * TL_PI });
	p->home = home;
	p->at = p->before = tl_xy(home.x + spot.x * o->area.x, home.y + spot.y * o->area.y);
	p->velocity = pick_vector(emitter, pick(emitter, o->speed), o->direction);
	p->age = 0;
	p->life = pick(emitter, o->life);
	p->size = pick(emitter, o->size);
	p->angle = pick(emitter, o->angle);
	p->spin = pick(emitter, o->spin);
	return p;
}

static bool is_a_place(tl_vec2 at)
{
	return isfinite(at.x) && isfinite(at.y);
}

/* Each is born at its own moment within the tick, so that a stream does not come in clumps. */
static void flow(tl_emitter *emitter, const struct air *air, tl_vec2 at, float dt)
{
	tl_vec2 from = emitter->placed ? emitter->at : at;
	double due = emitter->owed + (double)emitter->options.rate * dt;
	int births = (int)MIN(due, emitter->options.capacity - emitter->count);
	for (int i = 1; i <= births; i++) {
		float when =
			tl_clamp(((float)i - emitter->owed) / (emitter->options.rate * dt), 0, 1);
		struct particle *p = give_birth(emitter, tl_vec2_lerp(from, at, when));
		move(p, &emitter->options, air, dt * (1 - when));
	}
	emitter->owed = (float)(due - floor(due));
	emitter->at = at;
	emitter->placed = true;
}

void tl_emitter_update(tl_emitter *emitter, tl_vec2 at, float dt)
{
	if (!emitter || !isfinite(dt) || dt < 0)
		return;
	emitter->dt = dt;
	emitter->time += dt;
	struct air air = air_now(emitter);
	int alive = 0;
	for (int i = 0; i < emitter->count; i++) {
		struct particle p = emitter->particles[i];
		move(&p, &emitter->options, &air, dt);
		if (p.age < p.life)
			emitter->particles[alive++] = p;
	}
	emitter->count = alive;
	if (is_a_place(at))
		flow(emitter, &air, at, dt);
}

void tl_emitter_burst(tl_emitter *emitter, tl_vec2 at, int count)
{
	if (!emitter || !is_a_place(at))
		return;
	for (; count > 0 && emitter->count < emitter->options.capacity; count--)
		give_birth(emitter, at);
}
