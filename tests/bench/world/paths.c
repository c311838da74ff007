/* Times are for one query, on the thread's own clock. Tearless also hands over the path's turns. */
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include <tearless/tearless.h>

#include "base/util.h"
#include "contest.h"
#include "paths_astar.h"
#include "paths_maps.h"

#define ROUNDS 3
#define MAX_TURNS 4096
#define PREPARE_LIMIT_MS 50
#define PREPARE_LIMIT_CELLS (512 * 512)

struct scene {
	const char *name;
	bool edited;
	double target, map_target;

	int map_count;
	double ours_log_sum, peer_log_sum;
	double slowest_prepare_ms; /* scaled to PREPARE_LIMIT_CELLS */
};

struct query {
	struct movingai_scenario ends;
	tl_cell flipped;
	bool opens;
	double ours, peers;
};

struct race {
	const struct course *course;
	bool edited, failed;
	struct query *queries;
	int count;
	double prepare_ms;
};

static double thread_ms(void)
{
	struct timespec now;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static bool is_same_cell(tl_cell a, tl_cell b)
{
	return a.x == b.x && a.y == b.y;
}

static bool is_an_end(const struct race *race, tl_cell cell)
{
	for (int i = 0; i < race->count; i++) {
		struct movingai_scenario ends = race->course->scenarios.items[i];
		if (is_same_cell(cell, ends.from) || is_same_cell(cell, ends.to))
			return true;
	}
	return false;
}

/* Flips add up. None is on a query's end, where the peer would search the whole map for nothing. */
static void plan(struct race *race)
{
	const struct movingai_map *map = &race->course->map;
	tl_random random = { 1 };
	for (int i = 0; i < race->count; i++) {
		struct query *query = &race->queries[i];
		query->ends = race->course->scenarios.items[i];
		int index;
		do {
			index = tl_random_int(&random, 0, map->size.x * map->size.y - 1);
			query->flipped = (tl_cell){ index % map->size.x, index / map->size.x };
		} while (is_an_end(race, query->flipped));
		query->opens = !map->costs[index];
		for (int earlier = 0; earlier < i; earlier++)
			query->opens ^=
				is_same_cell(race->queries[earlier].flipped, query->flipped);
	}
}

/* On a new grid each round, so that nothing is left from the round before. */
static double time_ours(void *data)
{
	struct race *race = data;
	const struct movingai_map *map = &race->course->map;
	double start_ms = thread_ms();
	tl_path_grid *grid = tl_path_grid_create(map->size.x, map->size.y);
	tl_path_grid_set_all(grid, map->costs);
	race->failed |= !tl_path_grid_prepare(grid);
	double ready_ms = thread_ms();

	tl_cell turns[MAX_TURNS];
	for (struct query *query = race->queries; query < race->queries + race->count; query++) {
		if (race->edited)
			tl_path_grid_set(grid, query->flipped, query->opens);
		tl_path path =
			tl_path_find_with(grid, query->ends.from, query->ends.to, turns, MAX_TURNS,
					  &(tl_path_options){ .form = TL_PATH_TURNS });
		query->ours = path.status == TL_PATH_FOUND ? path.cost : -1;
	}
	double took_ms = thread_ms() - ready_ms;
	race->prepare_ms = MIN(race->prepare_ms, ready_ms - start_ms);
	tl_path_grid_destroy(grid);
	return took_ms / race->count;
}

static double time_peer(void *data)
{
	struct race *race = data;
	struct plain *plain = plain_create(race->course->map.size, race->course->map.costs);
	if (!plain) {
		race->failed = !tl_fail("there is not enough memory for the peer.");
		return 0;
	}
	double start_ms = thread_ms();
	for (struct query *query = race->queries; query < race->queries + race->count; query++) {
		if (race->edited)
			plain_set(plain, query->flipped, query->opens);
		query->peers = plain_length(plain, query->ends.from, query->ends.to);
	}
	double took_ms = thread_ms() - start_ms;
	plain_destroy(plain);
	return took_ms / race->count;
}

static bool answers_agree(const struct race *race)
{
	for (int i = 0; i < race->count; i++)
		if (fabs(race->queries[i].ours - race->queries[i].peers) > 1e-6)
			return tl_fail("%s, query %d: Tearless finds %f, and A* %f.",
				       race->course->name, i, race->queries[i].ours,
				       race->queries[i].peers);
	return true;
}

static bool run_course(const struct course *course, void *data)
{
	struct scene *scene = data;
	size_t cells = course->map.size.x * course->map.size.y;
	if (course->scenarios.count == 0 || 2 * course->scenarios.count >= cells)
		return tl_fail("%s has no scenarios, or too few cells to flip.", course->name);
	struct race race = {
		.course = course,
		.edited = scene->edited,
		.queries = allocate(course->scenarios.count, sizeof *race.queries),
		.count = (int)course->scenarios.count,
		.prepare_ms = INFINITY,
	};
	if (!race.queries)
		return false;
	plan(&race);
	double best_ms[2];
	contest_run((struct entrant[]){ { time_ours, &race }, { time_peer, &race } }, 2, ROUNDS,
		    best_ms);
	bool agreed = !race.failed && answers_agree(&race);
	free(race.queries);
	if (!agreed)
		return false;

	contest_report(&(struct standing){ scene->name, course->name, "A*", best_ms[0], best_ms[1],
					   scene->map_target });
	scene->map_count++;
	scene->ours_log_sum += log(best_ms[0]);
	scene->peer_log_sum += log(best_ms[1]);
	double size = (double)course->map.size.x * course->map.size.y / PREPARE_LIMIT_CELLS;
	scene->slowest_prepare_ms = MAX(scene->slowest_prepare_ms, race.prepare_ms / MAX(size, 1));
	return true;
}

static bool run_scene(struct scene *scene)
{
	if (!courses_visit(run_course, scene))
		return false;
	contest_report(&(struct standing){
		scene->name, NULL, "A*", exp(scene->ours_log_sum / scene->map_count),
		exp(scene->peer_log_sum / scene->map_count), scene->target });
	return true;
}

bool scene_paths(void)
{
	struct scene scene = { .name = "paths", .target = 100, .map_target = 3 };
	if (!run_scene(&scene))
		return false;
	contest_report(&(struct standing){ "paths", "slowest-preparation", "limit",
					   scene.slowest_prepare_ms, PREPARE_LIMIT_MS, 1 });
	return true;
}

bool scene_paths_edited(void)
{
	return run_scene(&(struct scene){ .name = "paths-edited", .edited = true, .target = 50 });
}
