/* A game whose picture and output depend on all that it learns from outside. */
#include <inttypes.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <tearless/tearless.h>

struct witness {
	uint32_t memory;
	tl_image *sprite;
	tl_vec2 at;
	int64_t runs;
};

static void remember(struct witness *witness, const void *bytes, size_t size)
{
	for (size_t i = 0; i < size; i++)
		witness->memory = witness->memory * 16777619 + ((const uint8_t *)bytes)[i];
}

static bool start(tl_app *app, void *data)
{
	struct witness *witness = data;
	witness->memory = tl_random_bits(tl_app_random(app));
	witness->runs = tl_saved_int(app, "runs", 0);
	printf("runs %" PRId64 "\n", witness->runs);
	tl_save_int(app, "runs", witness->runs + 1);
	printf("half %g\n", 0.5);
	const char *sprite =
		tl_argument(app, 0) ? tl_argument_path(app, 0) : tl_flag_path(app, "sprite");
	return !sprite || (witness->sprite = tl_image_load(app, sprite)) != NULL;
}

static bool is_time_to(const tl_app *app, const char *flag)
{
	const char *tick = tl_flag(app, flag);
	return tick && strtoull(tick, NULL, 10) == tl_app_tick(app);
}

static void save_much(tl_app *app)
{
	static const char much[200000];
	tl_save_bytes(app, "much", much, sizeof much);
	printf("flush %s\n", tl_save_flush(app) ? "worked" : tl_error());
}

static void update(tl_app *app, void *data, float dt)
{
	struct witness *witness = data;
	uint64_t tick = tl_app_tick(app);
	for (const tl_event *e = tl_next_event(app, NULL); e; e = tl_next_event(app, e)) {
		printf("%" PRIu64 " event %d %s\n", tick, e->type, tl_key_name(e->key));
		remember(witness, e, sizeof *e);
	}
	float load = tl_frame_load(app);
	remember(witness, &load, sizeof load);
	witness->at = tl_vec2_add(witness->at, tl_vec2_scale(tl_action_direction(app, 0), 60 * dt));

	if (is_time_to(app, "save-much"))
		save_much(app);
	if (is_time_to(app, "crash"))
		raise(SIGKILL);
	if (is_time_to(app, "hang"))
		for (printf("hanging as %d\n", getpid());;)
			pause();
	if (is_time_to(app, "fail"))
		tl_quit_error(app, "gave up at %" PRIu64, tick);
	if (is_time_to(app, "quit") || tl_key_pressed(app, TL_KEY_ESCAPE))
		tl_quit(app, 0);
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct witness *witness = data;
	tl_vec2 size = tl_canvas_size(canvas);
	tl_clear(canvas, TL_RGB(20, 30, 60));
	tl_draw_circle(canvas, tl_vec2_scale(size, 0.5f), size.y / 3, TL_BLACK | witness->memory);
	tl_draw_rect(canvas, (tl_rect){ witness->at.x, size.y - 4, 4 + (float)witness->runs, 4 },
		     TL_WHITE);
	tl_draw_image(canvas, witness->sprite, tl_xy(20, 10));
}

static void stop(tl_app *app, void *data)
{
	const struct witness *witness = data;
	tl_vec2 size = tl_app_size(app);
	printf("ticks %" PRIu64 " size %gx%g memory %" PRIu32 "\n", tl_app_tick(app), size.x,
	       size.y, witness->memory);
}

int main(int argc, char **argv)
{
	static const char *const flags[] = {
		"--sprite FILE  a picture to show",
		"--save-much TICK  save 200 kB, and flush",
		"--crash TICK  die",
		"--hang TICK  never return",
		"--fail TICK  quit with an error",
		"--quit TICK  quit",
		NULL,
	};
	bool sizeless = getenv("WITNESS_SIZELESS") != NULL;
	setlocale(LC_ALL, "");
	setvbuf(stdout, NULL, _IOLBF, 0);
	return tl_run(argc, argv,
		      &(tl_game){ .name = "witness",
				  .data = &(struct witness){ 0 },
				  .start = start,
				  .update = update,
				  .draw = draw,
				  .stop = stop,
				  .flags = flags,
				  .arguments = "[SPRITE]",
				  .width = sizeless ? 0 : 160,
				  .height = sizeless ? 0 : 90 });
}
