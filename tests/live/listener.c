/* A game that prints the live data that it hears, and otherwise sleeps. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <tearless/tearless.h>

#define LONG 100

static bool answer_slowly(tl_job *job, const void *input)
{
	usleep(50000);
	puts("the job ran");
	return tl_job_answer(job, "answer", 6);
}

static void *make_slowly(tl_job *job, const void *input)
{
	usleep(50000);
	return strdup("object");
}

static bool hang(tl_job *job, const void *input)
{
	puts("hanging");
	return pause();
}

static bool start(tl_app *app, void *data)
{
	setvbuf(stdout, NULL, _IOLBF, 0);
	if (tl_flag(app, "jobs")) {
		tl_job_start(app, "bytes", answer_slowly, NULL, 0);
		tl_job_make(app, "object", make_slowly, free, NULL, 0);
	}
	if (tl_flag(app, "hang"))
		tl_job_start(app, "hang", hang, NULL, 0);
	if (tl_flag(app, "file"))
		tl_watch_file(app, "f", tl_flag_path(app, "file"));
	if (tl_flag(app, "folder"))
		tl_watch_folder(app, "d", tl_flag_path(app, "folder"));
	if (tl_flag(app, "port"))
		tl_feed_open_with(app, "s", tl_flag_path(app, "port"),
				  &(tl_feed_options){ .baud = 19200 });
	puts("listening");
	return true;
}

static void print_time(tl_app *app)
{
	tl_time now = tl_now(app);
	printf("%" PRIu64 " now %04d-%02d-%02d %02d:%02d:%02d day %d %+d %s%s\n", tl_app_tick(app),
	       now.year, now.month, now.day, now.hour, now.minute, now.second, now.weekday,
	       now.utc_offset, now.zone, now.is_set ? "" : "unset");
}

static void print(tl_app *app, const tl_live_event *live)
{
	static const char *const types[] = { "",       "file", "folder",  "opened", "data",
					     "closed", "job",  "message", "clock" };
	printf("%" PRIu64 " %s %s%s [", tl_app_tick(app), types[live->type], live->name,
	       live->remembered ? " remembered" : "");
	if (live->size > LONG)
		printf("%zu bytes, to ", live->size);
	for (size_t i = live->size > LONG ? live->size - 2 : 0; i < live->size; i++)
		printf(live->bytes[i] >= ' ' && live->bytes[i] <= '~' ? "%c" : "%%%02x",
		       (uint8_t)live->bytes[i]);
	for (int i = 0; i < live->entry_count; i++)
		printf("%s:%" PRIu64 ";", tl_live_get_entry(live, i)->name,
		       tl_live_get_entry(live, i)->size);
	char *object = tl_live_take(app, live);
	printf("%s%s]\n", object ? object : "", live->error ? live->error : "");
	free(object);
}

/* A key such as "=speed" sets that gauge. */
static void obey(tl_app *app, const tl_live_event *message)
{
	if (*message->name == '=' &&
	    !tl_kiosk_gauge(app, message->name + 1, strtod(message->bytes, NULL)))
		puts(tl_error());
	if (strcmp(message->name, "quit") == 0 && !message->remembered)
		tl_quit(app, 0);
}

static void update(tl_app *app, void *data, float dt)
{
	const char *every = tl_flag(app, "time");
	bool tells_time = every && tl_app_tick(app) % strtoul(every, NULL, 10) == 0;
	for (const tl_live_event *live = NULL; (live = tl_next_live_event(app, live));) {
		print(app, live);
		tells_time |= live->type == TL_LIVE_CLOCK;
		if (live->type == TL_LIVE_MESSAGE)
			obey(app, live);
	}
	if (tells_time)
		print_time(app);
	tl_idle(app, 1000);
}

int main(int argc, char **argv)
{
	static const char *const flags[] = {
		"--file PATH  watch it",
		"--folder PATH  watch it",
		"--port PATH  read its lines",
		"--jobs  start one of each kind",
		"--hang  start a job that never ends",
		"--time N  print the time every N ticks",
		NULL,
	};
	return tl_run(argc, argv,
		      &(tl_game){ .name = "listener",
				  .width = 32,
				  .height = 18,
				  .flags = flags,
				  .start = start,
				  .update = update });
}
