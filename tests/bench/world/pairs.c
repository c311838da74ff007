/* Each frame moves the boxes and lists every two that overlap, the still ones included. */
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include <tearless/tearless.h>

#include "contest.h"
#include "engine/base/util.h"
#include "pairs_crowd.h"

#define FRAMES 50
#define ROUNDS 8

struct runner {
	struct chipmunk *chipmunk; /* or else Tearless */
	tl_space *space;
	struct crowd crowd;
	tl_body bodies[CROWD_SIZE];
	uint64_t digest; /* of every pair of every frame, in any order within one */
};

static float sixteenths(tl_random *random, float low, float high)
{
	return floorf(tl_random_float(random, low, high) * 16) / 16;
}

/* Mixed sides fall off as an inverse square: half are under 8, and one in 18 is over 64. */
static void crowd_init(struct crowd *crowd, bool mixed)
{
	tl_random random = { 1 };
	crowd->moving = mixed ? CROWD_SIZE / 2 : CROWD_SIZE;
	for (int i = 0; i < CROWD_SIZE; i++) {
		struct crate *crate = &crowd->crates[i];
		*crate = (struct crate){ .side = 16 };
		if (mixed)
			crate->side = roundf(1 / tl_random_float(&random, 1.0f / 512, 1.0f / 4));
		crate->at.x = sixteenths(&random, 0, FIELD_SIDE - crate->side);
		crate->at.y = sixteenths(&random, 0, FIELD_SIDE - crate->side);
		if (i < crowd->moving) {
			crate->velocity.x = sixteenths(&random, -2, 2);
			crate->velocity.y = sixteenths(&random, -2, 2);
		}
	}
}

static double thread_ms(void)
{
	struct timespec now;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static uint64_t scramble(uint32_t code)
{
	return tl_random_bits(&(tl_random){ code });
}

static double frame_with_tearless(struct runner *runner)
{
	const tl_pair *pairs;
	double start_ms = thread_ms();
	for (int i = 0; i < runner->crowd.moving; i++) {
		crate_move(&runner->crowd.crates[i]);
		tl_body_set_position(runner->space, runner->bodies[i], runner->crowd.crates[i].at);
	}
	int count = tl_space_pairs(runner->space, &pairs);
	double took_ms = thread_ms() - start_ms;

	for (int i = 0; i < count; i++)
		runner->digest += scramble(pair_code(tl_body_tag(runner->space, pairs[i].a),
						     tl_body_tag(runner->space, pairs[i].b)));
	return took_ms;
}

static double frame_with_chipmunk(struct runner *runner)
{
	uint32_t *codes;
	double start_ms = thread_ms();
	int count = chipmunk_frame(runner->chipmunk, &codes);
	double took_ms = thread_ms() - start_ms;

	for (int i = 0; i < count; i++)
		runner->digest += scramble(codes[i]);
	return took_ms;
}

/* A mean, not a median: a tree does most of its work in the few frames when boxes outgrow it. */
static double mean_frame_ms(struct runner *runner, int frames)
{
	double total_ms = 0;
	for (int i = 0; i < frames; i++) {
		runner->digest *= 3;
		total_ms += runner->chipmunk ? frame_with_chipmunk(runner)
					     : frame_with_tearless(runner);
	}
	return total_ms / frames;
}

static double time_round(void *runner)
{
	return mean_frame_ms(runner, FRAMES);
}

static int list_choices(struct index_choice *choices, enum index_kind kind, bool still_apart)
{
	static const int sides[] = { 16, 24, 32, 48, 64, 96, 128 },
			 cells[] = { 5000, 20000, 100000 };
	static const int leads[] = { 6, 12, 24, 49 };
	size_t count = kind == INDEX_HASH   ? LENGTH(sides) * LENGTH(cells)
		       : kind == INDEX_TREE ? LENGTH(leads)
					    : 1;
	for (size_t i = 0; i < count; i++)
		choices[i] = (struct index_choice){ kind, sides[i % LENGTH(sides)],
						    cells[i / LENGTH(sides)],
						    leads[i % LENGTH(leads)], still_apart };
	return (int)count;
}

/* The settings with which one kind of index does best on this crowd. */
static struct index_choice tune(struct runner *runner, const struct crowd *crowd,
				enum index_kind kind)
{
	struct index_choice choices[64], best = { 0 };
	int count = list_choices(choices, kind, false);
	if (crowd->moving < CROWD_SIZE)
		count += list_choices(choices + count, kind, true);
	double best_ms = INFINITY;
	for (int i = 0; i < count; i++) {
		runner->chipmunk = chipmunk_create(crowd, choices[i]);
		for (int round = 0; round < 3; round++) {
			double took_ms = mean_frame_ms(runner, kind == INDEX_TREE ? FRAMES : 3);
			/* A new tree is better than it stays. */
			if (round > 0 && took_ms < best_ms) {
				best_ms = took_ms;
				best = choices[i];
			}
		}
		chipmunk_destroy(runner->chipmunk);
	}
	runner->digest = 0;
	return best;
}

static void add_bodies(struct runner *runner)
{
	runner->space = tl_space_create();
	for (int i = 0; i < CROWD_SIZE; i++) {
		const struct crate *crate = &runner->crowd.crates[i];
		runner->bodies[i] = tl_space_add_with(
			runner->space, tl_shape_rect((tl_rect){ 0, 0, crate->side, crate->side }),
			crate->at, &(tl_body_options){ .tag = i });
	}
}

static bool run_scene(const char *scene, bool mixed, double target)
{
	static const char *const names[] = { "Tearless", "cpSpaceHash", "cpBBTree", "cpSweep1D" };
	enum {
		COUNT = LENGTH(names)
	};
	struct runner *runners = calloc(COUNT, sizeof *runners);
	if (!runners)
		return tl_fail("out of memory.");
	crowd_init(&runners[0].crowd, mixed);
	add_bodies(&runners[0]);
	struct entrant entrants[COUNT] = { { time_round, &runners[0] } };
	for (int i = 1; i < COUNT; i++) {
		struct index_choice choice =
			tune(&runners[i], &runners[0].crowd, INDEX_HASH + i - 1);
		runners[i].chipmunk = chipmunk_create(&runners[0].crowd, choice);
		entrants[i] = (struct entrant){ time_round, &runners[i] };
	}

	double best_ms[COUNT];
	contest_run(entrants, COUNT, ROUNDS, best_ms);
	int fastest = 1;
	bool agree = true;
	for (int i = 1; i < COUNT; i++) {
		if (best_ms[i] < best_ms[fastest])
			fastest = i;
		if (runners[i].digest != runners[0].digest)
			agree = tl_fail("Tearless and %s found different pairs.", names[i]);
		chipmunk_destroy(runners[i].chipmunk);
	}
	if (agree)
		contest_report(&(struct standing){ scene, NULL, names[fastest], best_ms[0],
						   best_ms[fastest], target });
	tl_space_destroy(runners[0].space);
	free(runners);
	return agree;
}

bool scene_pairs(void)
{
	return run_scene("pairs", false, 5);
}

bool scene_pairs_mixed(void)
{
	return run_scene("pairs-mixed", true, 3);
}
