/* The thread of a watched file or folder: look, tell the game what is new, and wait. */
#include <tearless/error.h>

#include "base/clock.h"
#include "loop/app.h"
#include "loop/live/look.h"

#define FILE_REST_NS (10 * NS_PER_MS)
#define FOLDER_REST_NS (100 * NS_PER_MS)
/* For each unit of time spent looking. */
#define REST_FACTOR 4
#define LONGEST_REST_NS NS_PER_SECOND
#define DOUBT_NS (100 * NS_PER_MS)
#define LONGEST_PERIOD_SECONDS 86400

struct watcher {
	struct trail trail;
	bool has_told;
	uint64_t told_hash, seen_hash;
};

/* NULL if there is nothing whole to tell. */
static struct parcel *look(struct trail *trail)
{
	bool is_file = trail->source->kind == SOURCE_FILE;
	trail_follow(trail);
	struct parcel *parcel =
		parcel_create(is_file ? TL_LIVE_FILE : TL_LIVE_FOLDER, trail->source->name);
	if (!parcel) {
		trail->changed = true; /* so that it looks again */
		return NULL;
	}
	bool whole = is_file ? look_at_file(trail, parcel) : look_at_folder(trail, parcel);
	trail->writers.complete = true;
	if (whole)
		return parcel;
	parcel_destroy(parcel);
	return NULL;
}

/* Many programs save by removing or emptying the file first. */
static bool may_be_passing(const tl_live_event *live)
{
	return live->error || (live->type == TL_LIVE_FILE && !live->size);
}

/* True if it wants a second look. */
static bool tell_if_new(struct watcher *watcher, struct parcel *parcel)
{
	uint64_t hash = parcel ? parcel_hash(parcel) : 0;
	bool is_new = parcel && (!watcher->has_told || hash != watcher->told_hash);
	bool doubted = is_new && watcher->has_told && may_be_passing(&parcel->live) &&
		       hash != watcher->seen_hash;
	watcher->seen_hash = hash;
	if (is_new && !doubted) {
		watcher->has_told = true;
		watcher->told_hash = hash;
	} else {
		parcel_destroy(parcel);
		parcel = NULL;
	}
	source_post(watcher->trail.source, parcel, OVERFLOW_REPLACE);
	return doubted;
}

static void keep_watching(struct watcher *watcher, struct source *source)
{
	int64_t period_ns = (int64_t)((double)source->watch.every * NS_PER_SECOND);
	int64_t least_rest_ns = source->kind == SOURCE_FILE ? FILE_REST_NS : FOLDER_REST_NS;
	while (!source->stopped) {
		int64_t began_ns = clock_now_ns();
		if (tell_if_new(watcher, look(&watcher->trail))) {
			source_sleep(source, DOUBT_NS);
			continue;
		}
		int64_t rest_ns = REST_FACTOR * (clock_now_ns() - began_ns);
		source_sleep(source, CLAMP(rest_ns, least_rest_ns, LONGEST_REST_NS));
		trail_wait(&watcher->trail, -1, period_ns ? began_ns + period_ns : CLOCK_NEVER);
	}
}

static void watch(struct source *source)
{
	struct watcher watcher = { .has_told = false };
	if (trail_init(&watcher.trail, source))
		keep_watching(&watcher, source);
	else
		source_post_failure(source, tl_error());
	trail_finish(&watcher.trail);
}

static void look_once(struct source *source)
{
	struct trail trail;
	if (trail_init(&trail, source))
		source_post(source, look(&trail), OVERFLOW_REPLACE);
	else
		source_post_failure(source, tl_error());
	trail_finish(&trail);
}

static bool start(tl_app *app, enum source_kind kind, const char *name, const char *path,
		  const tl_watch_options *options, size_t options_size)
{
	tl_watch_options o;
	options_read(&o, sizeof o, options, options_size);
	if (!path || !*path)
		return tl_fail("cannot watch a path that is NULL or empty.");
	if (!(o.every >= 0 && o.every <= LONGEST_PERIOD_SECONDS))
		return tl_fail("%s: `every` must be 0 to %d seconds.", path,
			       LONGEST_PERIOD_SECONDS);
	bool runs;
	struct source *source = live_add(app, kind, name, false, &runs);
	if (!source || !runs)
		return source;
	source->watch = o;
	source->path = strdup(path);
	if (!source->path || !source_start(source, app->settings->script ? look_once : watch))
		source_post_failure(source, source->path ? tl_error() : "out of memory.");
	return true;
}

bool tl_watch_file_sized(tl_app *app, const char *name, const char *path,
			 const tl_watch_options *options, size_t options_size)
{
	return start(app, SOURCE_FILE, name, path, options, options_size);
}

bool tl_watch_folder_sized(tl_app *app, const char *name, const char *path,
			   const tl_watch_options *options, size_t options_size)
{
	return start(app, SOURCE_FOLDER, name, path, options, options_size);
}
