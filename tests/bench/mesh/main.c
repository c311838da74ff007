/* 3D beside Mesa's llvmpipe. docs/benchmarks.md describes the scenes. */
#include <err.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include <tearless/error.h>

#include "contest.h"
#include "tests/mesh/likeness.h"

static const struct {
	const char *name;
	void (*run)(const struct contest *contest);
} scenes[] = { { "model", bench_knot }, { "gallery", bench_gallery } };

double contest_now_ms(const struct contest *contest)
{
	struct timespec now;
	clock_gettime(contest->cpu ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void contest_report(const struct contest *contest, struct standing s)
{
	double ratio = s.peer_ms / s.ours_ms;
	printf(contest->tsv ? "%s\t%d\t%.3f\t%s\t%.3f\t%.2f" : "%-16s %7d %9.2f  %-10s %8.2f %7.2f",
	       s.scene, contest->threads, s.ours_ms, s.peer, s.peer_ms, ratio);
	if (!contest->tsv && s.target > 0)
		printf(" %7.2f %s", s.target, ratio >= s.target ? "met" : "MISSED");
	putchar('\n');
	fflush(stdout);
}

tl_surface *contest_surface(const struct contest *contest, int width, int height)
{
	tl_surface *surface = tl_surface_create_with(
		width, height, &(tl_surface_options){ .threads = contest->threads });
	if (!surface)
		errx(EXIT_FAILURE, "%s", tl_error());
	return surface;
}

struct opengl *contest_opengl(int width, int height)
{
	struct opengl *gl = opengl_create(width, height);
	if (!gl || !strstr(opengl_renderer(gl), "llvmpipe"))
		errx(EXIT_FAILURE, "OSMesa does not draw with llvmpipe here.");
	return gl;
}

void contest_end_frame(tl_surface *surface)
{
	if (!tl_surface_end(surface))
		errx(EXIT_FAILURE, "%s", tl_error());
}

void contest_check(const struct contest *contest, const char *name, tl_surface *ours,
		   struct opengl *theirs)
{
	const uint32_t *pixels = opengl_read(theirs);
	if (contest->pictures)
		likeness_save(contest->pictures, name, tl_surface_image(ours), pixels);
	struct likeness likeness = likeness_of(tl_surface_image(ours), pixels);
	if (likeness.mean > 1.5 || likeness.share_past_48 > 0.005)
		errx(EXIT_FAILURE,
		     "%s: the pictures differ by %.2f on average, and %.2f%% of pixels by over 48.",
		     name, likeness.mean, 100 * likeness.share_past_48);
}

/* The first drawing compiles, and warms the caches. */
double contest_time_opengl(const struct contest *contest, struct opengl *gl,
			   const struct stage *stage)
{
	opengl_prepare(gl, stage);
	opengl_draw(gl);
	double start_ms = contest_now_ms(contest);
	opengl_draw(gl);
	return contest_now_ms(contest) - start_ms;
}

/* llvmpipe settles its number of threads once in a process. */
static bool run_apart(const struct contest *contest, unsigned chosen)
{
	fflush(stdout);
	pid_t child = fork();
	if (child == 0) {
		/* With none of its own, it draws in the caller's. */
		char count[16];
		snprintf(count, sizeof count, "%d", contest->threads > 1 ? contest->threads : 0);
		setenv("LP_NUM_THREADS", count, 1);
		for (size_t i = 0; i < LENGTH(scenes); i++)
			if (!chosen || chosen >> i & 1)
				scenes[i].run(contest);
		exit(EXIT_SUCCESS);
	}
	int status;
	return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static size_t find_scene(const char *name)
{
	for (size_t i = 0; i < LENGTH(scenes); i++)
		if (strcmp(name, scenes[i].name) == 0)
			return i;
	errx(2,
	     "\"%s\" is unknown. Try: [model] [gallery] [--tsv] [--threads N] [--pictures FOLDER] "
	     "[--cpu] [--alone]",
	     name);
}

int main(int argc, char **argv)
{
	struct contest contest = { 0 };
	unsigned chosen = 0;
	int fewest = 1, most = 2;
	for (int i = 1; i < argc; i++) {
		if (strcmp(argv[i], "--tsv") == 0)
			contest.tsv = true;
		else if (strcmp(argv[i], "--cpu") == 0)
			contest.cpu = true;
		else if (strcmp(argv[i], "--alone") == 0)
			contest.alone = true;
		else if (strcmp(argv[i], "--threads") == 0 && i + 1 < argc)
			fewest = most = (int)strtol(argv[++i], NULL, 10);
		else if (strcmp(argv[i], "--pictures") == 0 && i + 1 < argc)
			contest.pictures = argv[++i];
		else
			chosen |= 1U << find_scene(argv[i]);
	}
	if (contest.tsv)
		puts("scene\tthreads\ttearless_ms\tbest_peer\tpeer_ms\tratio");
	else
		printf("Milliseconds a frame. The ratio is the peer's time over ours.\n\n"
		       "%-16s %7s %9s  %-10s %8s %7s %7s\n",
		       "scene", "threads", "Tearless", "peer", "", "ratio", "target");
	for (contest.threads = fewest; contest.threads <= most; contest.threads++)
		if (!run_apart(&contest, chosen))
			return EXIT_FAILURE;
	return EXIT_SUCCESS;
}
