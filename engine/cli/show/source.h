/* The show's folder and its script, kept up to date. */
#pragma once

#include "cli/show/page.h"

#define SOURCE_CHECK_SECONDS 5

struct source {
	const char *path;
	float seconds, fade; /* from the flags, or -1 */
	uint64_t seed;

	struct folder folder;
	struct script script;
	struct playlist playlist;
	char script_name[NAME_MAX + 1]; /* empty if there is none */
	bool is_listed, awaits_script, script_is_new;
	bool has_news; /* for the gauges: the slides have changed, or which of them are broken */
	double unchecked_seconds;
};

bool source_start(tl_app *app, struct source *source);
void source_finish(struct source *source);
/* True if the event changed the playlist. */
bool source_hear(tl_app *app, struct source *source, const tl_live_event *live);

void source_mark_broken(struct source *source, struct file *file);
/* Now and then, it gives another chance to files that could not be read and now can. */
void source_pass_time(struct source *source, double seconds);

static inline bool source_is_known(const struct source *source)
{
	return source->is_listed && !source->awaits_script;
}

/* With no slide, for the notice that there is nothing to show. */
void source_order_page(const struct source *source, const struct slide *slide, tl_vec2 size,
		       struct page_order *order);
