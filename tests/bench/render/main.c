/* Tearless beside its peers. docs/benchmarks.md describes the scenes and the method. */
#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

#include "compare.h"
#include "report.h"
#include "round.h"

#define ROUNDS 7
#define ROUNDS_ALONE 25

struct options {
	enum report_style style;
	const char *pictures;
};

static const struct entrant {
	void (*play)(struct round *round);
	int threads;
	bool rle;
} entrants[ENTRANTS] = {
	[ONE_THREAD] = { .play = play_tearless, .threads = 1 },
	[TWO_THREADS] = { .play = play_tearless, .threads = 2 },
	[SDL2] = { .play = play_sdl },
	[SDL2_RLE] = { .play = play_sdl, .rle = true },
	[SDL3] = { .play = play_sdl3 },
	[SDL3_RLE] = { .play = play_sdl3, .rle = true },
	[PIXMAN] = { .play = play_pixman },
};

static bool takes_part(enum entrant_id id, enum job job, const struct options *options)
{
	if (id >= FIRST_PEER && options->style == REPORT_ALONE)
		return false;
	if (entrants[id].play == play_sdl3 && !*SDL3_PROGRAM)
		return false;
	/* SDL uses its runs only where it neither scales nor turns. */
	return !entrants[id].rle || job == JOB_BLIT || job == JOB_LAYERS || job == JOB_TEXT;
}

static void save_picture(uint32_t *picture, const char *folder, const char *scene, const char *who)
{
	for (size_t i = 0; i < SCREEN_PIXELS; i++)
		picture[i] |= TL_BLACK;
	char path[PATH_MAX];
	snprintf(path, sizeof path, "%s/%s-%s.png", folder, scene, who);
	tl_image *image = must(tl_image_create(SCREEN_WIDTH, SCREEN_HEIGHT, picture), "an image");
	if (!tl_image_save_png(image, path))
		errx(EXIT_FAILURE, "%s", tl_error());
	tl_image_destroy(image);
}

static const struct tolerance *tolerance_of(const struct recipe *recipe, enum entrant_id id)
{
	static const struct tolerance none = { .shift = 1 };
	static const struct tolerance usual = { .block = 5, .whole = 1, .shift = 1 };
	if (id < FIRST_PEER)
		return &none;
	return id != PIXMAN && recipe->sdl_tolerance ? recipe->sdl_tolerance : &usual;
}

static bool agrees(const struct recipe *recipe, enum entrant_id id, const uint32_t *ours,
		   const uint32_t *theirs)
{
	const struct tolerance *allowed = tolerance_of(recipe, id);
	struct difference found = compare(ours, theirs, 0);
	if (is_tolerable(found, allowed))
		return true;
	warnx("%s: the picture of %s differs from ours by %.1f at (%d, %d) and %.2f overall, where "
	      "%g and %g are allowed. --pictures DIR saves both.",
	      recipe->name, entrant_name(id), found.block, found.x, found.y, found.whole,
	      allowed->block, allowed->whole);
	return false;
}

/* Agreement means something only if a wrong picture would not pass. */
static bool tolerance_finds_faults(struct scene *scene, const uint32_t *ours, uint32_t *scratch)
{
	const struct recipe *recipe = scene->recipe;
	play_pixman(&(struct round){ .scene = scene, .drops_item = true, .picture = scratch });
	struct difference missing = compare(ours, scratch, 0);
	for (int id = FIRST_PEER; id < ENTRANTS; id++) {
		const struct tolerance *allowed = tolerance_of(recipe, id);
		bool misses_shift = is_tolerable(compare(ours, ours, allowed->shift), allowed);
		if (misses_shift || is_tolerable(missing, allowed)) {
			warnx("%s: the tolerance for %s lets a %s pass. Tighten it.", recipe->name,
			      entrant_name(id),
			      misses_shift ? "shifted picture" : "missing sprite");
			return false;
		}
	}
	return true;
}

/* Everyone plays once. With somewhere to put pictures, returns whether they agree. */
static bool play_round(struct scene *scene, const struct options *options, double best_ms[ENTRANTS],
		       uint32_t *ours, uint32_t *theirs)
{
	bool agreed = true;
	for (int id = 0; id < ENTRANTS; id++) {
		if (!takes_part(id, scene->recipe->job, options))
			continue;
		struct round round = { .scene = scene,
				       .threads = entrants[id].threads,
				       .rle = entrants[id].rle,
				       .picture = id == ONE_THREAD ? ours : theirs };
		entrants[id].play(&round);
		if (best_ms[id] == 0 || round.median_ms < best_ms[id])
			best_ms[id] = round.median_ms;
		if (round.picture && options->pictures)
			save_picture(round.picture, options->pictures, scene->recipe->name,
				     entrant_name(id));
		if (round.picture && id != ONE_THREAD)
			agreed &= agrees(scene->recipe, id, ours, theirs);
	}
	return agreed;
}

static bool measure(const struct recipe *recipe, const struct options *options)
{
	struct scene *scene = scene_create(recipe);
	bool alone = options->style == REPORT_ALONE, agreed = true;
	double best_ms[ENTRANTS] = { 0 };
	int rounds = alone ? ROUNDS_ALONE : ROUNDS;
	/* A profile should show no comparing. */
	if (!alone || options->pictures) {
		uint32_t *ours = screen_create(), *theirs = screen_create();
		agreed = play_round(scene, options, best_ms, ours, theirs);
		agreed &= alone || tolerance_finds_faults(scene, ours, theirs);
		free(ours);
		free(theirs);
		rounds--;
	}
	for (; rounds > 0; rounds--)
		play_round(scene, options, best_ms, NULL, NULL);
	report_scene(options->style, recipe, best_ms);
	scene_destroy(scene);
	return agreed;
}

static void print_help(void)
{
	puts("Usage: bench-render [--tsv | --alone] [--pictures DIR] [SCENE...]\n\n"
	     "  --tsv           print tab-separated values\n"
	     "  --alone         Tearless only, with more rounds, for a profiler\n"
	     "  --pictures DIR  save each renderer's last frame of each scene\n\n"
	     "Scenes:");
	for (const struct recipe *recipe = recipes; recipe->name; recipe++)
		printf("  %s%s\n", recipe->name,
		       recipe->targets[0] > 0 ? "" : " (only when named)");
}

static struct options read_options(int argc, char **argv)
{
	static const struct option known[] = {
		{ "tsv", no_argument, NULL, REPORT_TSV },
		{ "alone", no_argument, NULL, REPORT_ALONE },
		{ "pictures", required_argument, NULL, 'p' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 },
	};
	struct options options = { .style = REPORT_TABLE };
	for (int flag; (flag = getopt_long(argc, argv, "h", known, NULL)) != -1;)
		switch (flag) {
		case REPORT_TSV:
		case REPORT_ALONE:
			if (options.style != REPORT_TABLE && (int)options.style != flag)
				errx(2, "--tsv needs the peers that --alone leaves out. Give one.");
			options.style = flag;
			break;
		case 'p':
			options.pictures = optarg;
			break;
		case 'h':
			print_help();
			exit(EXIT_SUCCESS);
		default:
			errx(2, "--help lists the flags.");
		}
	return options;
}

int main(int argc, char **argv)
{
	struct options options = read_options(argc, argv);
	/* A mistyped name is refused before any time is spent. */
	for (int i = optind; i < argc; i++)
		recipe_find(argv[i]);
	if (options.pictures && mkdir(options.pictures, 0777) < 0 && errno != EEXIST)
		err(EXIT_FAILURE, "cannot make the folder %s", options.pictures);

	report_heading(options.style);
	bool agreed = true;
	for (int i = optind; i < argc; i++)
		agreed &= measure(recipe_find(argv[i]), &options);
	for (const struct recipe *recipe = recipes; optind == argc && recipe->name; recipe++)
		if (recipe->targets[0] > 0)
			agreed &= measure(recipe, &options);
	return agreed ? EXIT_SUCCESS : EXIT_FAILURE;
}
