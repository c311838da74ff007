#include "waves.h"

#include "foes.h"

struct squad {
	int wave; /* in the round, from 1 */
	float time;
	int count;
	enum foe_kind kind;
	enum formation formation;
	float x;
};

static const struct squad script[] = {
	{ 1, 1.0f, 8, DART, SNAKE, 280 },
	{ 1, 3.0f, 8, DART, SNAKE, 680 },
	{ 1, 4.0f, 1, UFO, CROSSING, FIELD_WIDTH },
	{ 1, 6.0f, 5, WASP, WEDGE, 480 },
	{ 1, 9.0f, 9, DART, SWOOP, 0 },
	{ 1, 11.0f, 8, SPINNER, WHEEL, 700 },
	{ 1, 13.0f, 1, CRUISER, HOVER, 380 },

	{ 2, 0.5f, 7, ROCK, SHOWER, 240 },
	{ 2, 2.0f, 7, ROCK, SHOWER, 720 },
	{ 2, 3.5f, 9, DART, SWOOP, FIELD_WIDTH },
	{ 2, 5.0f, 8, SPINNER, WHEEL, 220 },
	{ 2, 7.0f, 7, WASP, WEDGE, 660 },
	{ 2, 9.5f, 10, DART, SNAKE, 470 },
	{ 2, 11.0f, 1, CRUISER, HOVER, 220 },
	{ 2, 11.0f, 1, CRUISER, HOVER, 740 },
	{ 2, 13.0f, 7, WASP, SWOOP, 0 },

	{ 3, 0.0f, 10, DART, SWOOP, 0 },
	{ 3, 0.5f, 8, SPINNER, WHEEL, 640 },
	{ 3, 1.0f, 5, ROCK, SHOWER, 200 },
	{ 3, 2.0f, 7, WASP, WEDGE, 500 },
	{ 3, 2.3f, 1, UFO, CROSSING, FIELD_WIDTH },
	{ 3, 2.6f, 10, DART, SWOOP, FIELD_WIDTH },
	{ 3, 3.0f, 1, CRUISER, HOVER, 170 },
	{ 3, 5.0f, 6, DART, SNAKE, 330 },
	{ 3, 6.8f, 8, SPINNER, WHEEL, 890 },
	{ 3, 6.9f, 1, UFO, CROSSING, FIELD_WIDTH },
	{ 3, 7.2f, 10, DART, SWOOP, 0 },
	{ 3, 7.5f, 1, BOSS, SIEGE, 480 },
	{ 3, 12.0f, 9, DART, SWOOP, FIELD_WIDTH },
};

bool wave_has_boss(int wave)
{
	return wave % WAVES_PER_BOSS == 0;
}

static void send(struct world *world, const struct squad *squad)
{
	bool mirrored = (world->wave - 1) / WAVES_PER_BOSS % 2;
	float x = mirrored ? FIELD_WIDTH - squad->x : squad->x;
	for (int rank = 0; rank < squad->count; rank++)
		foes_add(world, squad->kind, squad->formation, x, rank);
}

void waves_update(struct world *world, float dt)
{
	float before = world->wave_time;
	world->wave_time += dt;

	bool more_to_come = false;
	for (int i = 0; i < LENGTH(script); i++) {
		const struct squad *squad = &script[i];
		if (squad->wave != (world->wave - 1) % WAVES_PER_BOSS + 1 || squad->time < before)
			continue;
		if (squad->time < world->wave_time)
			send(world, squad);
		more_to_come = true;
	}
	if (!more_to_come && world->foe_count == 0 && world->ship.lives > 0) {
		world->wave++;
		world->wave_time = 0;
	}
}
