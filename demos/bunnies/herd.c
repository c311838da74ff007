#include "herd.h"

#define GRAVITY 900
/* One slow frame may be another program's doing. A second of them is ours. */
#define TICKS_TO_BE_SURE 60

static void add_bunny(struct herd *herd, tl_random *random)
{
	struct bunny *bunny = &herd->bunnies[herd->count++];
	bunny->at = bunny->before = tl_xy(WIDTH / 2.0f, HEIGHT);
	bunny->velocity.x = tl_random_float(random, -240, 240);
	bunny->velocity.y = tl_random_float(random, -1000, -650);
	bunny->ground = tl_random_float(random, 500, HEIGHT - BUNNY_HEIGHT);
}

bool herd_is_full(const struct herd *herd)
{
	return herd->full_ticks >= TICKS_TO_BE_SURE || herd->count == MOST_BUNNIES;
}

void herd_grow(struct herd *herd, tl_random *random, float frame_load)
{
	herd->load = tl_lerp(herd->load, tl_clamp(frame_load, 0, 2), 0.1f);
	if (herd_is_full(herd))
		return;
	herd->full_ticks = herd->load > FULL_LOAD ? herd->full_ticks + 1 : 0;
	if (herd->full_ticks)
		return;
	/*
	 * It speeds up as the herd grows, and slows near the limit. With no measure, it is steady.
	 */
	float spare = frame_load > 0 ? FULL_LOAD - herd->load : 0;
	int more = 1 + (int)((float)herd->count * spare * 0.012f);
	for (; more > 0 && herd->count < MOST_BUNNIES; more--)
		add_bunny(herd, random);
}

void herd_hop(struct herd *herd, tl_random *random, float dt)
{
	for (struct bunny *b = herd->bunnies; b < herd->bunnies + herd->count; b++) {
		b->before = b->at;
		b->velocity.y += GRAVITY * dt;
		b->at = tl_vec2_add(b->at, tl_vec2_scale(b->velocity, dt));
		if ((b->at.x < 0 && b->velocity.x < 0) ||
		    (b->at.x > WIDTH - BUNNY_WIDTH && b->velocity.x > 0))
			b->velocity.x = -b->velocity.x;
		if (b->at.y > b->ground && b->velocity.y > 0) {
			/* Mostly small hops, and now and then a leap. */
			float spirit = tl_random_float(random, 0, 1);
			b->velocity.y = -tl_lerp(200, 950, spirit * spirit * spirit);
		}
	}
}
