#include "foes.h"

#include <math.h>

const struct breed breeds[FOE_KINDS] = {
	[DART] = { { 20, 20 }, 2, 100, 1, 0, 7, 0.02f },
	[WASP] = { { 28, 20 }, 5, 200, 1, 0, 2.6f, 0.06f },
	[SPINNER] = { { 20, 20 }, 4, 150, 0, 0, 0, 0.03f },
	[CRUISER] = { { 46, 36 }, 36, 800, 5, 0.22f, 2, 1 },
	[ROCK] = { { 23, 22 }, 6, 50, 0, 0, 0, 0.03f },
	[UFO] = { { 62, 28 }, 24, 2000, 0, 0, 0, 1 },
	[BOSS] = { { 130, 54 }, 300, 10000, 11, 0.24f, 1.1f, 1 },
};

/* Falls from 1 towards 0, ever more slowly. */
static float settle(float time)
{
	return tl_pow(0.2f, time);
}

/* A formation is a path through time. It is mirrored when it enters on the right. */
static tl_vec2 place(const struct foe *foe)
{
	float t = foe->age, x = foe->x, rank = (float)foe->rank;
	float inward = x < FIELD_WIDTH / 2.0f ? 1 : -1;
	switch (foe->formation) {
	case SNAKE:
		return tl_xy(x + inward * 110 * tl_sin(t * 2), t * 125 - 40);
	case SWOOP:
		return tl_xy(x + inward * (t * 220 - 40), 10 + 240 * tl_sin(t * 0.68f));
	case WEDGE: {
		float row = ceilf(rank / 2), side = foe->rank % 2 ? -1 : 1;
		return tl_xy(x + side * row * 60 + 30 * tl_sin(t), t * 85 - row * 36 - 40);
	}
	case WHEEL: {
		tl_vec2 spoke = tl_vec2_rotate(tl_xy(78, 0), inward * t * 1.4f + rank * TL_PI / 4);
		return tl_vec2_add(tl_xy(x + inward * t * 14, t * 90 - 110), spoke);
	}
	case HOVER: {
		float retreat = fmaxf(t - 9, 0);
		return tl_xy(x + inward * 60 * tl_sin(t * 0.8f),
			     140 - 200 * settle(t) - 60 * retreat * retreat);
	}
	case SHOWER:
		return tl_xy(x + 150 * tl_sin(rank * 2.4f) + inward * t * 40,
			     t * (140 + 30 * tl_sin(rank * 5)) - 40);
	case CROSSING:
		return tl_xy(x + inward * (t * 80 - 85), 320 + 26 * tl_sin(t * 1.5f));
	case SIEGE:
		return tl_xy(x + 170 * tl_sin(t * 0.5f) * (1 - settle(t * 0.3f)),
			     132 - 220 * settle(t) + 10 * tl_sin(t * 1.3f));
	}
	return foe->body.at;
}

/* Grows from 1 to 2 over the first twenty waves. */
static float difficulty(const struct world *world)
{
	return fminf(1 + (float)(world->wave - 1) / 20, 2);
}

void foes_add(struct world *world, enum foe_kind kind, enum formation formation, float x, int rank)
{
	if (world->foe_count == MAX_FOES)
		return;
	bool in_file = formation == SNAKE || formation == SWOOP || formation == SHOWER;
	float first_reload = tl_random_float(&world->random, 0.2f, 1) * breeds[kind].reload;
	int health = (int)((float)breeds[kind].health * difficulty(world));
	struct foe *foe = &world->foes[world->foe_count++];
	*foe = (struct foe){
		.kind = kind,
		.formation = formation,
		.x = x,
		.rank = rank,
		.age = in_file ? -0.32f * (float)rank : 0,
		.reload = first_reload,
		.health = health,
		.full_health = health,
	};
	foe->body = body_at(place(foe), tl_xy(0, 0));
}

float foe_presence(const struct foe *foe)
{
	return foe->kind == UFO ? tl_clamp(0.5f + 2 * tl_sin(foe->age * 1.25f - 0.3f), 0, 1) : 1;
}

bool foe_is_solid(const struct foe *foe)
{
	return in_field(foe->body.at, 0) && foe_presence(foe) >= 0.5f;
}

bool foe_touches(const struct foe *foe, tl_vec2 at, float radius)
{
	tl_vec2 reach = breeds[foe->kind].reach, way = tl_vec2_sub(at, foe->body.at);
	float across = way.x / (reach.x + radius), along = way.y / (reach.y + radius);
	return across * across + along * along < 1 && foe_is_solid(foe);
}

static void fire(struct world *world, struct foe *foe)
{
	const struct breed *breed = &breeds[foe->kind];
	tl_vec2 aim = tl_vec2_unit(tl_vec2_sub(world->ship.body.at, foe->body.at));
	tl_vec2 velocity = tl_vec2_scale(aim, 170 * difficulty(world));
	for (int i = 0; i < breed->bullets; i++) {
		float turn = ((float)i - (float)(breed->bullets - 1) / 2) * breed->spread;
		shots_add(&world->bullets, foe->body.at, tl_vec2_rotate(velocity, turn));
	}
	foe->reload = breed->reload / difficulty(world);
}

/* A shot from off the screen, from behind or from too close to dodge would be unfair. */
static bool may_fire(const struct world *world, const struct foe *foe)
{
	tl_vec2 at = foe->body.at, target = world->ship.body.at;
	bool ahead = at.y < target.y || foe->kind == BOSS;
	return world->ship.lives > 0 && in_field(at, 0) && ahead && distance(at, target) > 110;
}

void foes_update(struct world *world, float dt)
{
	/* Backwards, so that the last one can fill the place of one that leaves. */
	for (int i = world->foe_count - 1; i >= 0; i--) {
		struct foe *foe = &world->foes[i];
		foe->age += dt;
		foe->flash = fmaxf(foe->flash - dt, 0);
		foe->body.velocity = tl_vec2_scale(tl_vec2_sub(place(foe), foe->body.at), 1 / dt);
		body_move(&foe->body, dt);

		if (may_fire(world, foe)) {
			foe->reload -= dt;
			if (foe->reload <= 0)
				fire(world, foe);
		}
		if (foe->age > 4 && !in_field(foe->body.at, 90))
			*foe = world->foes[--world->foe_count];
	}
}
