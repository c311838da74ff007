#include "loop/live/live.h"

#include <inttypes.h>

#include <tearless/error.h>

#include "base/clock.h"
#include "base/log.h"
#include "loop/app.h"

#define MOST_EVENTS_OF_A_SOURCE 256 /* in one tick */
#define PATIENCE_AT_THE_END_NS (2 * NS_PER_SECOND)

void live_init(struct live *live, tl_app *app)
{
	*live = (struct live){ .app = app, .wake_fd = -1 };
	TAILQ_INIT(&live->sources);
	STAILQ_INIT(&live->events);
}

static void remove_source(struct live *live, struct source *source)
{
	TAILQ_REMOVE(&live->sources, source, link);
	source_stop(source);
}

void live_finish(struct live *live)
{
	live_end_tick(live);
	if (!live->mailroom)
		return;
	for (struct source *source = TAILQ_FIRST(&live->sources), *next; source; source = next) {
		next = TAILQ_NEXT(source, link);
		remove_source(live, source);
	}
	if (!mailroom_drain(live->mailroom, clock_now_ns() + PATIENCE_AT_THE_END_NS))
		log_line("a job is still running as the game ends. Have it ask tl_job_stopped.");
	mailroom_release(live->mailroom);
	live->mailroom = NULL;
}

static struct source *find(const struct live *live, const char *name)
{
	struct source *source = TAILQ_FIRST(&live->sources);
	while (source && (!*source->name || strcmp(source->name, name) != 0))
		source = TAILQ_NEXT(source, link);
	return source;
}

static struct source *add(struct live *live, enum source_kind kind, const char *name)
{
	if (!live->mailroom)
		live->mailroom = mailroom_create(live->wake_fd);
	struct source *source = live->mailroom ? source_create(live->mailroom, kind, name) : NULL;
	if (source)
		TAILQ_INSERT_TAIL(&live->sources, source, link);
	return source;
}

static enum source_kind kind_of(tl_live_event_type type)
{
	static const enum source_kind kinds[] = {
		[TL_LIVE_FILE] = SOURCE_FILE,	     [TL_LIVE_FOLDER] = SOURCE_FOLDER,
		[TL_LIVE_OPENED] = SOURCE_FEED,	     [TL_LIVE_DATA] = SOURCE_FEED,
		[TL_LIVE_CLOSED] = SOURCE_FEED,	     [TL_LIVE_JOB] = SOURCE_JOB,
		[TL_LIVE_MESSAGE] = SOURCE_MESSAGES, [TL_LIVE_CLOCK] = SOURCE_CLOCK,
	};
	return kinds[type];
}

static bool speaks_for(const struct script *script, const struct source *source)
{
	const struct parcel *parcel = script->recorded ? NULL : STAILQ_FIRST(&script->parcels);
	while (parcel && (kind_of(parcel->live.type) != source->kind ||
			  strcmp(parcel->name, source->name) != 0))
		parcel = STAILQ_NEXT(parcel, link);
	return script->recorded || parcel;
}

static int count_named(const struct live *live)
{
	int count = 0;
	for (struct source *each = TAILQ_FIRST(&live->sources); each; each = TAILQ_NEXT(each, link))
		count += *each->name != '\0';
	return count;
}

static bool make_way(tl_app *app, const char *name)
{
	if (!app)
		return tl_fail("live data needs a running game, and the app is NULL.");
	if (!name || !*name || strlen(name) > TL_LIVE_MAX_NAME)
		return tl_fail("a source of live data needs a name of 1 to %d bytes.",
			       TL_LIVE_MAX_NAME);
	tl_live_stop(app, name);
	return count_named(&app->outside->live) < TL_LIVE_MAX_SOURCES ||
	       tl_fail("cannot start \"%s\": a game has at most %d sources of live data at once. "
		       "End one with tl_live_stop.",
		       name, TL_LIVE_MAX_SOURCES);
}

struct source *live_add(tl_app *app, enum source_kind kind, const char *name, bool makes_object,
			bool *runs)
{
	struct source *source = make_way(app, name) ? add(&app->outside->live, kind, name) : NULL;
	if (!source)
		return NULL;
	const struct script *script = app->settings->script;
	if (!script) {
		*runs = true;
		source->awaited = app->settings->backend == BACKEND_HEADLESS;
		return source;
	}
	/* What a typed replay does not mention is read once from the disk, as an asset is. */
	bool on_disk = kind == SOURCE_FILE || kind == SOURCE_FOLDER;
	source->replayed = !(on_disk || makes_object) || speaks_for(script, source);
	source->awaited = !source->replayed;
	*runs = makes_object || !source->replayed;
	return source;
}

void tl_live_stop(tl_app *app, const char *name)
{
	struct source *source = app && name ? find(&app->outside->live, name) : NULL;
	if (source)
		remove_source(&app->outside->live, source);
}

struct source *live_own_source(struct live *live, enum source_kind kind)
{
	struct source *source = TAILQ_FIRST(&live->sources);
	while (source && source->kind != kind)
		source = TAILQ_NEXT(source, link);
	return source ? source : add(live, kind, "");
}

void live_add_message(struct live *live, const char *key, const char *value, bool remembered)
{
	struct source *source = live_own_source(live, SOURCE_MESSAGES);
	struct parcel *parcel = source ? parcel_create(TL_LIVE_MESSAGE, key) : NULL;
	if (parcel && parcel_add_bytes(parcel, value, strlen(value))) {
		parcel->live.remembered = remembered;
		source_post(source, parcel, OVERFLOW_DROP);
	} else {
		parcel_destroy(parcel);
	}
}

bool live_has_news(struct live *live)
{
	/* In a replay, what a job has made waits for its tick. */
	return live->mailroom && mailroom_has_news(live->mailroom) && !live->app->settings->script;
}

void live_collect(struct live *live)
{
	for (struct source *source = TAILQ_FIRST(&live->sources), *next; source; source = next) {
		next = TAILQ_NEXT(source, link);
		if (source->replayed)
			continue;
		if (source->awaited)
			source_await(source);
		source->awaited = false;
		if (source_collect(source, &live->events, MOST_EVENTS_OF_A_SOURCE) &&
		    source->kind == SOURCE_JOB)
			remove_source(live, source);
	}
}

void live_replay(struct live *live, const struct parcel *parcel)
{
	enum source_kind kind = kind_of(parcel->live.type);
	struct source *source = kind < SOURCE_MESSAGES ? find(live, parcel->name) : NULL;
	if (kind < SOURCE_MESSAGES &&
	    (!source || source->kind != kind || (parcel->made && !source->job.make))) {
		log_line("%s: at tick %" PRIu64 " the game has no such source as \"%s\", so that "
			 "line is skipped.",
			 live->app->settings->replay, live->app->tick, parcel->name);
		return;
	}
	if (source && parcel->made) {
		source_await(source);
		source_collect(source, &live->events, 1);
	} else {
		struct parcel *event = parcel_borrow(parcel);
		if (event)
			STAILQ_INSERT_TAIL(&live->events, event, link);
	}
	if (source && kind == SOURCE_JOB)
		remove_source(live, source);
}

void live_end_tick(struct live *live)
{
	parcels_clear(&live->events);
}

const tl_live_event *tl_next_live_event(const tl_app *app, const tl_live_event *previous)
{
	if (!app)
		return NULL;
	const struct parcel *next =
		previous ? STAILQ_NEXT(CONTAINER_OF(previous, const struct parcel, live), link)
			 : STAILQ_FIRST(&app->outside->live.events);
	return next ? &next->live : NULL;
}

void *tl_live_take(tl_app *app, const tl_live_event *live)
{
	struct parcel *parcel = app ? STAILQ_FIRST(&app->outside->live.events) : NULL;
	while (parcel && &parcel->live != live)
		parcel = STAILQ_NEXT(parcel, link);
	if (!parcel)
		return NULL;
	void *object = parcel->object;
	parcel->object = NULL;
	return object;
}
