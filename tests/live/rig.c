#include "live/rig.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <semaphore.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/wait.h"
#include "loop/app.h"
#include "loop/replay/prepare.h"

#define PATIENCE_NS (30 * NS_PER_SECOND)
#define MOST_SHOWN 200

static struct {
	pthread_t thread;
	int orders[2], status, number;
	void (*_Atomic actions[64])(tl_app *app);
	int action_count;
	sem_t done, released;
	bool replaying, visited;
	char folder[PATH_MAX];
	FILE *told, *heard; /* the two ends of one file */
	sem_t lines;
	FILE *transcript;
	char *text;
	size_t size;
} rig;

static void put_bytes(FILE *to, const char *bytes, size_t size)
{
	fputs(size ? " " : "", to);
	for (size_t i = 0; i < MIN(size, MOST_SHOWN); i++)
		fprintf(to, bytes[i] >= ' ' && bytes[i] <= '~' ? "%c" : "%%%02x",
			(uint8_t)bytes[i]);
	if (size > MOST_SHOWN)
		fprintf(to, "...%zu", size);
}

static void describe(FILE *to, const tl_live_event *live, const char *object)
{
	static const char *const types[] = { "",       "file", "folder",  "opened", "data",
					     "closed", "job",  "message", "clock" };
	fprintf(to, "%s %s", types[live->type], live->name);
	if (live->lost)
		fprintf(to, " lost %d", live->lost);
	if (live->error)
		fprintf(to, " failed %s", live->error);
	if (object)
		fprintf(to, " made %s", object);
	put_bytes(to, live->bytes, live->size);
	const tl_folder_entry *entry;
	for (int i = 0; (entry = tl_live_get_entry(live, i)); i++) {
		put_bytes(to, entry->name, strlen(entry->name));
		if (entry->is_folder || entry->unfinished)
			fputs(entry->is_folder ? "/" : "...", to);
		else
			fprintf(to, ":%" PRIu64, entry->size);
	}
	putc('\n', to);
}

static void transcribe(tl_app *app, const tl_live_event *live, const char *object)
{
	fprintf(rig.transcript, "%" PRIu64 " %a %a %a ", tl_app_tick(app), tl_now(app).seconds,
		tl_seconds_alone(app), live->modified);
	for (int i = 0; i < live->entry_count; i++)
		fprintf(rig.transcript, "%a ", tl_live_get_entry(live, i)->modified);
	describe(rig.transcript, live, object);
	fwrite(live->bytes, 1, live->size + 1, rig.transcript);
}

static void stay(tl_app *app)
{
	if (rig.replaying)
		return;
	sem_post(&rig.done);
	sem_wait(&rig.released);
}

static void obey(tl_app *app, const tl_live_event *order)
{
	if (order->type == TL_LIVE_CLOSED)
		tl_quit(app, 0);
	if (order->type != TL_LIVE_DATA)
		return;
	void (*action)(tl_app * app) = rig.actions[strtol(order->bytes, NULL, 10)];
	action(app);
	if (action != stay)
		sem_post(&rig.done);
}

static void update(tl_app *app, void *data, float dt)
{
	rig.visited |= tl_seconds_alone(app) == 0;
	for (const tl_live_event *live = NULL; (live = tl_next_live_event(app, live));) {
		char *object = strcmp(live->name, "unwanted") == 0 ? NULL : tl_live_take(app, live);
		transcribe(app, live, object);
		if (strcmp(live->name, "rig") == 0) {
			obey(app, live);
		} else if (!rig.replaying) {
			describe(rig.told, live, object);
			fflush(rig.told);
			sem_post(&rig.lines);
		}
		free(object);
	}
	tl_idle(app, 1000);
}

static bool start(tl_app *app, void *data)
{
	return tl_feed_open_fd(app, "rig", rig.orders[0]);
}

static void *play(void *data)
{
	tl_game game = { .name = "rig", .start = start, .update = update, .tick_rate = 60 };
	struct settings settings = {
		.backend = rig.replaying ? BACKEND_HEADLESS : BACKEND_AUTO,
		.record = rig.replaying ? NULL : "run.replay",
		.replay = rig.replaying ? "run.replay" : NULL,
		.arguments = (const char *[]){ NULL },
		.saves = "saves",
		.scaling = UNSET,
		.threads = 1,
	};
	struct host *host = headless_host_create(&(struct host_settings){
		.mode_width = 8, .mode_height = 8, .unattended = !rig.replaying });
	rig.transcript = open_memstream(&rig.text, &rig.size);
	rig.status = replay_prepare(&settings, &game) ? app_run(&game, &settings, host) : -1;
	if (rig.status < 0)
		puts(tl_error());
	fclose(rig.transcript);
	script_destroy(settings.script);
	host->ops->destroy(host);
	return NULL;
}

int rig_start(void **state)
{
	char top[PATH_MAX / 2];
	snprintf(rig.folder, sizeof rig.folder, "%s/%d", getcwd(top, sizeof top), ++rig.number);
	unlink("events");
	unlink("run.replay");
	rig.told = fopen("events", "w");
	rig.heard = fopen("events", "r");
	rig.replaying = rig.visited = false;
	rig.action_count = 0;
	sem_init(&rig.done, 0, 0);
	sem_init(&rig.released, 0, 0);
	sem_init(&rig.lines, 0, 0);
	return mkdir(rig.folder, 0700) || pipe(rig.orders) ||
	       pthread_create(&rig.thread, NULL, play, NULL);
}

int rig_stop(void **state)
{
	rig_release();
	close(rig.orders[1]);
	pthread_join(rig.thread, NULL);
	close(rig.orders[0]);
	fclose(rig.told);
	fclose(rig.heard);
	assert_int_equal(rig.status, 0);
	assert_false(rig.visited);

	char gone[PATH_MAX + 8], *recorded = rig.text;
	size_t size = rig.size;
	snprintf(gone, sizeof gone, "%s-gone", rig.folder);
	assert_int_equal(rename(rig.folder, gone), 0);
	rig.replaying = true;
	play(NULL);
	assert_int_equal(rig.status, 0);
	assert_int_equal(rig.size, size);
	assert_memory_equal(rig.text, recorded, size);
	free(recorded);
	free(rig.text);
	return 0;
}

static bool take_within(sem_t *semaphore, int64_t duration_ns)
{
	struct timespec now;
	clock_gettime(CLOCK_REALTIME, &now);
	int64_t end_ns = now.tv_sec * NS_PER_SECOND + now.tv_nsec + duration_ns;
	struct timespec end = { end_ns / NS_PER_SECOND, end_ns % NS_PER_SECOND };
	return TEMP_FAILURE_RETRY(sem_timedwait(semaphore, &end)) == 0;
}

void rig_do(void (*action)(tl_app *app))
{
	rig.actions[rig.action_count] = action;
	dprintf(rig.orders[1], "%d\n", rig.action_count++);
	assert_true(take_within(&rig.done, PATIENCE_NS));
}

void rig_hold(void)
{
	rig_do(stay);
}

void rig_release(void)
{
	sem_post(&rig.released);
}

bool rig_is_replaying(void)
{
	return rig.replaying;
}

const char *rig_path(const char *name)
{
	static _Thread_local char paths[4][2 * PATH_MAX];
	static _Thread_local int next;
	char *path = paths[next++ % 4];
	snprintf(path, sizeof *paths, "%s/%s", rig.folder, name);
	return path;
}

static const char *read_event(void)
{
	static char line[8192];
	clearerr(rig.heard);
	assert_non_null(fgets(line, sizeof line, rig.heard));
	line[strcspn(line, "\n")] = '\0';
	return line;
}

const char *rig_next(void)
{
	if (!take_within(&rig.lines, PATIENCE_NS))
		fail_msg("no event came");
	return read_event();
}

void rig_expect_failure(const char *start, const char *cause)
{
	const char *event = rig_next();
	assert_contains(event, start);
	assert_contains(event, " failed ");
	assert_contains(event, cause);
}

void rig_await(const char *event)
{
	while (strcmp(rig_next(), event) != 0)
		continue;
}

void rig_expect_silence(int ms)
{
	if (take_within(&rig.lines, ms * NS_PER_MS))
		fail_msg("\"%s\" came", read_event());
}
