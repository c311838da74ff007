/* The rules of the fight. They know nothing of screens or controllers. Times are in seconds. */
#pragma once

#include <tearless/tearless.h>

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

#define FIELD_WIDTH 960
#define FIELD_HEIGHT 540

#define SHIP_SPEED 440
#define SHIP_RADIUS 12
#define LASER_SPEED 900
#define FIRST_LIVES 3
#define MAX_LIVES 5
#define MAX_GUNS 5
#define WAVES_PER_BOSS 3

#define MAX_FOES 96
#define MAX_SHOTS 256
#define MAX_GIFTS 16
#define MAX_EVENTS 128

/* `was` is where it stood a tick ago, so that drawing can fall between the two. */
struct body {
	tl_vec2 at, was, velocity;
};

struct ship {
	struct body body;
	int lives, guns;
	float reload, shield;
};

enum foe_kind {
	DART,
	WASP,
	SPINNER,
	CRUISER,
	ROCK,
	UFO,
	BOSS,
	FOE_KINDS
};
enum formation {
	SNAKE,
	SWOOP,
	WEDGE,
	WHEEL,
	HOVER,
	SHOWER,
	CROSSING,
	SIEGE
};

struct foe {
	struct body body;
	enum foe_kind kind;
	enum formation formation;
	int rank;     /* its place in the formation */
	float x;      /* where the formation enters */
	float age;    /* negative until its turn comes */
	float reload; /* until it fires */
	float flash;  /* since a hit, counting down */
	int health, full_health;
};

enum gift_kind {
	GIFT_GUN,
	GIFT_SHIELD,
	GIFT_LIFE,
	GIFT_KINDS
};

struct gift {
	struct body body;
	enum gift_kind kind;
};

/* What happened in a tick, for sparks and rumble to follow. */
struct event {
	enum event_type {
		FOE_HIT,
		FOE_DESTROYED,
		SHIP_HIT,
		GIFT_TAKEN
	} type;
	tl_vec2 at;
	enum foe_kind foe;
};

struct shots {
	struct body all[MAX_SHOTS];
	int count;
};

struct world {
	tl_random random;
	struct ship ship;
	struct foe foes[MAX_FOES];
	struct gift gifts[MAX_GIFTS];
	struct event events[MAX_EVENTS];
	int foe_count, gift_count, event_count;
	struct shots lasers, bullets;
	int score, wave;
	float wave_time;
};

/* What a pilot, human or not, wants of the ship. */
struct controls {
	tl_vec2 steer; /* no longer than 1 */
	bool fire;
};

static inline struct body body_at(tl_vec2 at, tl_vec2 velocity)
{
	return (struct body){ at, at, velocity };
}

static inline void body_move(struct body *body, float dt)
{
	body->was = body->at;
	body->at = tl_vec2_add(body->at, tl_vec2_scale(body->velocity, dt));
}

static inline float distance(tl_vec2 a, tl_vec2 b)
{
	return tl_vec2_length(tl_vec2_sub(a, b));
}

static inline bool in_field(tl_vec2 at, float margin)
{
	tl_rect field = { -margin, -margin, FIELD_WIDTH + 2 * margin, FIELD_HEIGHT + 2 * margin };
	return tl_rect_contains(field, at);
}

static inline void shots_add(struct shots *shots, tl_vec2 at, tl_vec2 velocity)
{
	if (shots->count < MAX_SHOTS)
		shots->all[shots->count++] = body_at(at, velocity);
}

void world_init(struct world *world, uint64_t seed);
void world_update(struct world *world, struct controls controls, float dt);
