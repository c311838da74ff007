/* The bunnies, and the rule for how many there are. */
#pragma once

#include <tearless/tearless.h>

#define WIDTH 1280
#define HEIGHT 720
#define BUNNY_WIDTH 32
#define BUNNY_HEIGHT 48
#define COATS 8

#define MOST_BUNNIES 2000000
/* Just short of a whole frame, so that the herd stops at the last size that runs smoothly. */
#define FULL_LOAD 0.9f

struct bunny {
	tl_vec2 at, before;
	tl_vec2 velocity;
	float ground; /* the y that it lands on */
};

struct herd {
	struct bunny *bunnies; /* room for MOST_BUNNIES */
	int count;
	float load;	/* tl_frame_load, smoothed */
	int full_ticks; /* for how long that has been past FULL_LOAD */
};

/* Adds bunnies for as long as frames have time to spare. */
void herd_grow(struct herd *herd, tl_random *random, float frame_load);
bool herd_is_full(const struct herd *herd);
void herd_hop(struct herd *herd, tl_random *random, float dt);
