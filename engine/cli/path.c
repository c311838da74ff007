#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include <tearless/tearless.h>

#include "assets/movingai.h"
#include "assets/plain_file.h"
#include "base/log.h"
#include "base/util.h"
#include "cli/commands.h"

#define PICTURE_SIDE 1024
#define MAX_CELL_PIXELS 32
/* Preparing a grid takes about as long as it saves on this many searches. */
#define SEARCHES_WORTH_PREPARING 500

static const char help[] =
	"usage: tearless path MAP SCEN [FLAGS]\n\n"
	"Prints the length of the shortest path for each scenario of a Moving AI map, or "
	"\"none\".\n"
	"A cell has eight neighbours, a diagonal costs the root of 2, and no corner is cut.\n\n"
	"  --png FILE  also draw the map and the paths\n";

struct job {
	struct movingai_map map;
	movingai_scenarios scenarios;
	tl_path_grid *grid;
	int cell_pixels;

	tl_surface *surface; /* these three only for a picture */
	tl_canvas *canvas;
	tl_cell *turns;
};

static bool load(struct job *job, const char *map_path, const char *scenario_path)
{
	if (!movingai_read_map(map_path, &job->map) ||
	    !movingai_read_scenarios(scenario_path, job->map.size, &job->scenarios))
		return false;
	tl_cell size = job->map.size;
	job->cell_pixels = CLAMP(PICTURE_SIDE / MAX(size.x, size.y), 1, MAX_CELL_PIXELS);
	tl_path_grid_options options = { .cell_size = tl_xy(job->cell_pixels, job->cell_pixels) };
	job->grid = tl_path_grid_create_with(size.x, size.y, &options);
	tl_path_grid_set_all(job->grid, job->map.costs);
	return job->grid &&
	       (job->scenarios.count < SEARCHES_WORTH_PREPARING || tl_path_grid_prepare(job->grid));
}

static bool draw_walls(const struct job *job)
{
	tl_cell size = job->map.size;
	tl_color *pixels = allocate(size.x * size.y, sizeof *pixels);
	if (!pixels)
		return false;
	for (int i = 0; i < size.x * size.y; i++)
		pixels[i] = job->map.costs[i] ? TL_RGB(240, 240, 235) : TL_RGB(40, 40, 48);
	tl_image *image = tl_image_create(size.x, size.y, pixels);
	tl_draw_image_in(job->canvas, image,
			 (tl_rect){ 0, 0, size.x * job->cell_pixels, size.y * job->cell_pixels });
	bool drawn = image != NULL;
	tl_image_destroy(image);
	free(pixels);
	return drawn;
}

static bool begin_picture(struct job *job)
{
	tl_cell size = job->map.size;
	job->turns = allocate(size.x * size.y, sizeof *job->turns);
	job->surface = tl_surface_create(size.x * job->cell_pixels, size.y * job->cell_pixels);
	if (!job->turns || !job->surface)
		return false;
	job->canvas = tl_surface_begin(job->surface);
	return draw_walls(job);
}

static bool solve(const struct job *job)
{
	static const tl_color colors[] = {
		TL_RGB(220, 50, 47), TL_RGB(38, 110, 210), TL_RGB(30, 150, 70),
		TL_RGB(230, 130, 0), TL_RGB(160, 60, 190),
	};
	int capacity = job->turns ? job->map.size.x * job->map.size.y : 0;
	for (size_t i = 0; i < job->scenarios.count; i++) {
		struct movingai_scenario scenario = job->scenarios.items[i];
		tl_path path =
			tl_path_find_with(job->grid, scenario.from, scenario.to, job->turns,
					  capacity, &(tl_path_options){ .form = TL_PATH_TURNS });
		if (path.status == TL_PATH_FOUND)
			printf("%.8f\n", path.cost);
		else
			puts("none");
		tl_draw_path(job->canvas, job->grid, job->turns, path.count,
			     colors[i % LENGTH(colors)]);
	}
	return (fflush(stdout) == 0 && !ferror(stdout)) ||
	       tl_fail("the lengths cannot be written: %s.", strerror(errno));
}

static bool picture_spares(const char *png, const char *input)
{
	return !plain_file_is_same(png, input) ||
	       tl_fail("%s: is being read, and would be lost. Give the picture another name.", png);
}

static int run(const char *map_path, const char *scenario_path, const char *png)
{
	struct job job = { 0 };
	bool done =
		(!png || (picture_spares(png, map_path) && picture_spares(png, scenario_path))) &&
		load(&job, map_path, scenario_path) && (!png || begin_picture(&job)) && solve(&job);
	if (done && png)
		done = tl_surface_end(job.surface) &&
		       tl_image_save_png(tl_surface_image(job.surface), png);
	if (!done)
		log_line("%s", tl_error());
	tl_surface_destroy(job.surface);
	free(job.turns);
	tl_path_grid_destroy(job.grid);
	free(job.scenarios.items);
	free(job.map.costs);
	return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

int path_main(int argc, char **argv)
{
	static const struct option options[] = {
		{ "png", required_argument, NULL, 'p' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 },
	};
	const char *png = NULL;
	for (int option; (option = flag_next(argc, argv, ":h", options, NULL)) != -1;) {
		switch (option) {
		case 'p':
			png = optarg;
			break;
		case 'h':
			fputs(help, stdout);
			return EXIT_SUCCESS;
		default:
			return flag_error("path", option, argv);
		}
	}
	if (argc - optind < 2)
		return usage_error("path", "path needs", "MAP SCEN");
	if (argc - optind > 2)
		return usage_error("path", "path does not take", argv[optind + 2]);
	return run(argv[optind], argv[optind + 1], png);
}
