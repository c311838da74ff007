#include "paths_maps.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include <tearless/random.h>

#include "base/util.h"

#define SIDE 512
#define GENERATED_SCENARIOS 150

static bool read_course(struct course *course, const char *path)
{
	char scenario_path[PATH_MAX];
	snprintf(scenario_path, sizeof scenario_path, "%s.scen", path);
	const char *name = strrchr(path, '/') + 1;
	snprintf(course->name, sizeof course->name, "%.*s", (int)(strlen(name) - strlen(".map")),
		 name);
	if (!movingai_read_map(path, &course->map) ||
	    !movingai_read_scenarios(scenario_path, course->map.size, &course->scenarios))
		return false;
	size_t kept = 0;
	for (size_t i = 0; i < course->scenarios.count; i += 10)
		course->scenarios.items[kept++] = course->scenarios.items[i];
	course->scenarios.count = kept;
	return true;
}

static void fill(uint8_t *costs, int x, int y, int width, int height, uint8_t cost)
{
	for (int row = y; row < MIN(y + height, SIDE); row++)
		memset(&costs[row * SIDE + x], cost, MIN(width, SIDE - x));
}

static void scatter(uint8_t *costs, tl_random *random, int count, int largest)
{
	while (count--) {
		int x = tl_random_int(random, 0, SIDE - 1), y = tl_random_int(random, 0, SIDE - 1);
		int width = tl_random_int(random, 1, largest),
		    height = tl_random_int(random, 1, largest);
		fill(costs, x, y, width, height, TL_PATH_WALL);
	}
}

static void make_pebbles(uint8_t *costs, tl_random *random)
{
	scatter(costs, random, SIDE * SIDE / 10, 1);
}

static void make_town(uint8_t *costs, tl_random *random)
{
	scatter(costs, random, 400, 32);
}

static void make_rooms(uint8_t *costs, tl_random *random)
{
	for (int y = 0; y < SIDE; y += 16) {
		for (int x = 0; x < SIDE; x += 16) {
			fill(costs, x, y, 16, 1, TL_PATH_WALL);
			fill(costs, x, y, 1, 16, TL_PATH_WALL);
			/* A door in the corner is no door. */
			fill(costs, x + tl_random_int(random, 0, 15), y, 1, 1, 1);
			fill(costs, x, y + tl_random_int(random, 0, 15), 1, 1, 1);
		}
	}
}

/* Each run of rooms in a row has one way up. */
static void make_maze(uint8_t *costs, tl_random *random)
{
	for (int y = 8; y < SIDE; y += 8) {
		fill(costs, 0, y, SIDE, 1, TL_PATH_WALL);
		for (int x = 0, rooms; x < SIDE; x += 8 * rooms) {
			rooms = tl_random_int(random, 1, MIN(6, (SIDE - x) / 8));
			fill(costs, x, y, 1, 8, TL_PATH_WALL);
			fill(costs, x + 8 * tl_random_int(random, 0, rooms - 1) + 1, y, 7, 1, 1);
		}
	}
}

static const struct {
	const char *name;
	void (*make)(uint8_t *costs, tl_random *random);
} makers[] = {
	{ "generated-maze", make_maze },
	{ "generated-pebbles", make_pebbles },
	{ "generated-rooms", make_rooms },
	{ "generated-town", make_town },
};

static tl_cell any_cell(tl_random *random)
{
	int index = tl_random_int(random, 0, SIDE * SIDE - 1);
	return (tl_cell){ index % SIDE, index / SIDE };
}

static bool make_course(struct course *course, size_t number)
{
	snprintf(course->name, sizeof course->name, "%s", makers[number].name);
	course->map = (struct movingai_map){ { SIDE, SIDE }, allocate(SIDE, SIDE) };
	if (!course->map.costs || !ARRAY_RESERVE(&course->scenarios, GENERATED_SCENARIOS))
		return false;
	tl_random random = { number };
	memset(course->map.costs, 1, SIDE * SIDE);
	makers[number].make(course->map.costs, &random);

	/* As in the public files, every scenario has a path. */
	tl_path_grid *grid = tl_path_grid_create(SIDE, SIDE);
	if (!grid)
		return false;
	tl_path_grid_set_all(grid, course->map.costs);
	while (course->scenarios.count < GENERATED_SCENARIOS) {
		tl_cell from = any_cell(&random), to = any_cell(&random);
		if (tl_path_exists(grid, from, to))
			course->scenarios.items[course->scenarios.count++] =
				(struct movingai_scenario){ from, to };
	}
	tl_path_grid_destroy(grid);
	return true;
}

bool courses_visit(bool (*visit)(const struct course *course, void *data), void *data)
{
	char pattern[PATH_MAX];
	const char *folder = getenv("TEST_PUBLIC_DATA");
	snprintf(pattern, sizeof pattern, "%s/movingai/*.map", folder ? folder : "");
	glob_t files = { 0 };
	bool public = folder && glob(pattern, 0, NULL, &files) == 0, done = true;
	for (size_t i = 0; done && i < (public ? files.gl_pathc : LENGTH(makers)); i++) {
		struct course course = { 0 };
		done = (public ? read_course(&course, files.gl_pathv[i])
			       : make_course(&course, i)) &&
		       visit(&course, data);
		free(course.map.costs);
		free(course.scenarios.items);
	}
	globfree(&files);
	return done;
}
