/* The CPU time of playing 1080p30 H.264, beside ffmpeg's. docs/benchmarks.md has the method. */
#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tearless/tearless.h>
#include <tearless/video.h>

#define WIDTH 1920
#define HEIGHT 1080
#define PICTURES 180
#define ROUNDS 5
#define TARGET 1.3

#define TEXT(number) #number
#define TEXT_OF(name) TEXT(name)
#define FFMPEG(...) \
	run((const char *[]){ "ffmpeg", "-v", "error", "-nostdin", "-y", __VA_ARGS__, NULL })

static char folder[] = "/tmp/bench-video-XXXXXX";

static double cpu_ms(int who)
{
	struct rusage usage;
	getrusage(who, &usage);
	return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3 +
	       (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

/* Returns its CPU time. */
static double run(const char **words)
{
	double before_ms = cpu_ms(RUSAGE_CHILDREN);
	pid_t child = fork();
	if (child == 0) {
		execvp(words[0], (char **)(uintptr_t)words); /* NOLINT(performance-no-int-to-ptr) */
		warn("%s", words[0]);
		_exit(127);
	}
	int status = 1;
	if (child < 0 || waitpid(child, &status, 0) < 0 || status)
		errx(1, "ffmpeg failed. It must be installed, with libx264.");
	return cpu_ms(RUSAGE_CHILDREN) - before_ms;
}

static void clean_up(void)
{
	unlink("film.mp4");
	unlink("last.png");
	rmdir(folder);
}

/* Moving shapes under grain, at the bit rate of a film from the web. */
static void make_film(void)
{
	if (!mkdtemp(folder) || chdir(folder) != 0)
		err(1, "%s", folder);
	atexit(clean_up);
	FFMPEG("-f", "lavfi", "-i", "testsrc2=s=1920x1080:r=30,noise=alls=6:allf=t", "-f", "lavfi",
	       "-i", "sine=r=48000", "-frames:v", TEXT_OF(PICTURES), "-shortest", "-ac", "2",
	       "-c:v", "libx264", "-preset", "superfast", "-b:v", "8M", "-colorspace", "bt709",
	       "film.mp4");
	FFMPEG("-sseof", "-0.5", "-i", "film.mp4", "-update", "1", "last.png");
}

/* Its better thread count, less the time that it takes to start. */
static double time_ffmpeg(void)
{
	double start_ms = FFMPEG("-f", "lavfi", "-i", "nullsrc=s=2x2:d=0.01", "-f", "null", "-");
	double best_ms = INFINITY;
	for (int threads = 0; threads <= 1; threads++)
		best_ms = fmin(best_ms, FFMPEG("-threads", threads ? "1" : "auto", "-i", "film.mp4",
					       "-an", "-pix_fmt", "bgra", "-f", "null", "-"));
	return best_ms - start_ms;
}

static void check_last_picture(const tl_image *ours)
{
	tl_image *theirs = tl_image_load(NULL, "last.png");
	for (int y = 0; y < HEIGHT; y++)
		for (int x = 0; x < WIDTH; x++) {
			tl_color a = tl_image_pixel(ours, x, y), b = tl_image_pixel(theirs, x, y);
			for (int shift = 0; shift < 32; shift += 8)
				if (abs((int)(a >> shift & 255) - (int)(b >> shift & 255)) > 3)
					errx(1, "(%d, %d) is %08x, but ffmpeg has %08x", x, y, a,
					     b);
		}
	tl_image_destroy(theirs);
}

static void draw(tl_canvas *canvas, void *data)
{
	tl_clear(canvas, TL_BLACK);
	tl_draw_video(canvas, *(tl_video **)data, (tl_rect){ 0, 0, WIDTH, HEIGHT });
}

static double time_surface(void)
{
	double before_ms = cpu_ms(RUSAGE_SELF);
	tl_surface *surface = tl_surface_create(WIDTH, HEIGHT);
	tl_video *video = tl_video_load(NULL, "film.mp4");
	int frames = 0;
	for (; surface && tl_video_get_status(video) == TL_VIDEO_PLAYING; frames++) {
		draw(tl_surface_begin(surface), &video);
		tl_surface_end(surface);
		tl_video_advance(video, 1.0 / 60 + 1e-6);
	}
	if (frames != 2 * PICTURES)
		errx(1, "%d frames were drawn. %s", frames, tl_error());
	tl_video_destroy(video);
	double took_ms = cpu_ms(RUSAGE_SELF) - before_ms;
	check_last_picture(tl_surface_image(surface));
	tl_surface_destroy(surface);
	return took_ms;
}

static bool start(tl_app *app, void *data)
{
	char path[sizeof folder + 16];
	snprintf(path, sizeof path, "%s/film.mp4", folder);
	*(tl_video **)data = tl_video_load(app, path);
	return *(tl_video **)data;
}

static void update(tl_app *app, void *data, float dt)
{
	const tl_video *video = *(tl_video **)data;
	if (tl_video_error(video))
		tl_quit_error(app, "%s", tl_video_error(video));
	else if (tl_video_get_status(video) == TL_VIDEO_ENDED)
		tl_quit(app, 0);
}

static double time_game(void)
{
	double before_ms = cpu_ms(RUSAGE_SELF);
	char name[] = "bench-video", host[] = "--backend=headless", mode[] = "--mode=1920x1080";
	tl_video *video = NULL;
	tl_game game = {
		.name = name, .data = &video, .start = start, .update = update, .draw = draw
	};
	if (tl_run(3, (char *[]){ name, host, mode, NULL }, &game) != 0)
		exit(1);
	return cpu_ms(RUSAGE_SELF) - before_ms;
}

static void report(bool as_tsv, const char *scene, double ours_ms, double peer_ms, bool has_target)
{
	printf(as_tsv ? "%s\tall\t%.4f\tffmpeg\t%.4f\t%.2f" : "%-12s %10.2f %10.2f %14.2f", scene,
	       ours_ms / PICTURES, peer_ms / PICTURES,
	       as_tsv ? peer_ms / ours_ms : ours_ms / peer_ms);
	if (!as_tsv && has_target)
		printf(" %8.2f %s", TARGET, ours_ms <= TARGET * peer_ms ? "met" : "MISSED");
	putchar('\n');
}

int main(int argc, char **argv)
{
	bool as_tsv = argc == 2 && !strcmp(argv[1], "--tsv");
	if (argc > 1 && !as_tsv)
		errx(2, "the only flag is --tsv");
	make_film();
	double peer_ms = INFINITY, surface_ms = INFINITY, game_ms = INFINITY;
	for (int round = 0; round < ROUNDS; round++) {
		peer_ms = fmin(peer_ms, time_ffmpeg());
		surface_ms = fmin(surface_ms, time_surface());
		game_ms = fmin(game_ms, time_game());
	}
	puts(as_tsv ? "scene\tthreads\ttearless_ms\tbest_peer\tpeer_ms\tratio"
		    : "CPU ms a picture   ours     ffmpeg  ours / ffmpeg  at most");
	report(as_tsv, "film", surface_ms, peer_ms, true);
	report(as_tsv, "film-game", game_ms, peer_ms, false);
	return 0;
}
