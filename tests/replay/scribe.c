#include "replay/scribe.h"

#include <inttypes.h>
#include <stdarg.h>

#include "base/hash.h"
#include "loop/app.h"

TL_PRINTF(3, 4)
static void begin_line(const tl_app *app, FILE *to, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	fprintf(to, "\n%" PRIu64 " ", tl_app_tick(app));
	vfprintf(to, format, values);
	va_end(values);
}

static void put_bytes(FILE *to, const char *bytes, size_t size)
{
	fputs(" <", to);
	for (size_t i = 0; i < size; i++)
		fprintf(to, bytes[i] >= ' ' && bytes[i] <= '~' ? "%c" : "%%%02x",
			(uint8_t)bytes[i]);
	putc('>', to);
}

static void put_number(FILE *to, const char *name, double value)
{
	if (value != 0)
		fprintf(to, " %s=%.15g", name, value);
}

static void put_time(tl_app *app, FILE *to)
{
	tl_time now = tl_now(app);
	begin_line(app, to, "now=%.3f offset=%d zone=%s set=%d", now.seconds, now.utc_offset,
		   now.zone, now.is_set);
}

static void put_event(const tl_app *app, FILE *to, const tl_event *event)
{
	static const char *const types[] = {
		"",	     "key-down",    "key-repeat",  "key-up",
		"text",	     "mouse-move",  "mouse-down",  "mouse-up",
		"wheel",     "finger-down", "finger-move", "finger-up",
		"pad-added", "pad-control", "pad-removed", "resize",
		"away",	     "back",
	};
	begin_line(app, to, "%s", types[event->type]);
	put_number(to, "key", event->key);
	put_number(to, "button", event->button);
	put_number(to, "finger", event->finger);
	put_number(to, "cancelled", event->cancelled);
	put_number(to, "player", event->player);
	put_number(to, "control", event->control);
	put_number(to, "value", event->value);
	put_number(to, "x", event->position.x);
	put_number(to, "y", event->position.y);
	put_number(to, "dx", event->delta.x);
	put_number(to, "dy", event->delta.y);
	if (*event->text)
		put_bytes(to, event->text, strlen(event->text));
}

static void put_live(tl_app *app, FILE *to, const tl_live_event *live)
{
	static const char *const types[] = { "",       "file", "folder",  "opened", "data",
					     "closed", "job",  "message", "clock" };
	begin_line(app, to, "%s name=%s", types[live->type], live->name);
	put_number(to, "modified", live->modified);
	put_number(to, "lost", live->lost);
	put_number(to, "remembered", live->remembered);
	put_number(to, "object", tl_live_take(app, live) != NULL);
	if (live->size)
		put_bytes(to, live->bytes, live->size);
	if (live->error)
		fprintf(to, " error=%s", live->error);
	const tl_folder_entry *entry;
	for (int i = 0; (entry = tl_live_get_entry(live, i)); i++) {
		begin_line(app, to, "entry name=%s size=%" PRIu64, entry->name, entry->size);
		put_number(to, "modified", entry->modified);
		put_number(to, "folder", entry->is_folder);
		put_number(to, "unfinished", entry->unfinished);
	}
	if (live->type == TL_LIVE_CLOCK)
		put_time(app, to);
}

static bool is_due(tl_app *app, enum cue_kind kind)
{
	return playback_peek(&app->outside->playback, kind, tl_app_tick(app));
}

/* It makes each call for which the replay has an answer. */
static void put_answers(tl_app *app, FILE *to)
{
	while (is_due(app, CUE_KIOSK))
		begin_line(app, to, "kiosk %s", tl_kiosk_run(app, "other") ? "ok" : tl_error());
	while (is_due(app, CUE_FLUSH))
		begin_line(app, to, "flush %s", tl_save_flush(app) ? "ok" : tl_error());
	while (is_due(app, CUE_LOADED)) {
		int count = outside_files_due(app->outside);
		outside_note_files(app->outside, count);
		begin_line(app, to, "loaded %d", count);
	}
	const uint8_t *bytes = NULL;
	size_t size = 0;
	if (outside_ask_net(app->outside, &bytes, &size) && size) {
		outside_note_net(app->outside, bytes, size);
		begin_line(app, to, "net");
		put_bytes(to, (const char *)bytes, size);
	}
}

static void run_widgets(tl_app *app, struct scribe *scribe)
{
	tl_ui *ui = scribe->ui;
	tl_ui_begin(ui, app);
	tl_ui_layout rows = tl_ui_rows(ui, (tl_rect){ 0, 0, scribe->size.x, scribe->size.y }, 6);
	bool acted =
		tl_ui_text_field(ui, tl_ui_next(&rows), "?", scribe->name, sizeof scribe->name);
	acted |= tl_ui_toggle(ui, tl_ui_next(&rows), "M", &scribe->music);
	acted |= tl_ui_slider(ui, tl_ui_next(&rows), "", &scribe->volume, 0, 1);
	acted |= tl_ui_list_with(ui, tl_ui_span(&rows, 3), &scribe->selected, 50,
				 &(tl_ui_options){ .columns = scribe->music ? 3 : 0 });
	for (int i; tl_ui_next_item(ui, &i);)
		tl_ui_item(ui, scribe->name, NULL);
	if (scribe->volume > 0.5f) {
		rows = tl_ui_menu_with(ui, "Loud", 1, &(tl_ui_options){ .modal = true });
		if (tl_ui_button(ui, tl_ui_next(&rows), "OK") || tl_ui_back(ui))
			scribe->volume = 0;
	}
	tl_ui_end(ui);
	if (acted)
		begin_line(app, scribe->to, "widgets %d %g %s", scribe->selected, scribe->volume,
			   scribe->name);
}

static void put_screen(const tl_app *app, struct scribe *scribe)
{
	const struct viewport *viewport = &app->screen.viewport;
	scribe->size = tl_app_size(app);
	begin_line(app, scribe->to, "canvas=%gx%g screen=%dx%d rotation=%d", scribe->size.x,
		   scribe->size.y, app->screen.mode.width, app->screen.mode.height,
		   viewport->rotation);
}

static void update(tl_app *app, void *data, float dt)
{
	struct scribe *scribe = data;
	FILE *to = scribe->to;
	if (tl_app_tick(app) == 0)
		begin_line(app, to, "dt=%g", dt);
	if (tl_app_size(app).x != scribe->size.x || tl_app_size(app).y != scribe->size.y)
		put_screen(app, scribe);
	if (tl_seconds_slept(app) != 0)
		begin_line(app, to, "slept=%g", tl_seconds_slept(app));
	if (tl_frame_load(app) != scribe->load)
		begin_line(app, to, "load=%g", scribe->load = tl_frame_load(app));
	for (const tl_event *event = NULL; (event = tl_next_event(app, event));)
		put_event(app, to, event);
	for (const tl_live_event *live = NULL; (live = tl_next_live_event(app, live));)
		put_live(app, to, live);
	put_answers(app, to);
	if (scribe->ui)
		run_widgets(app, scribe);
}

static void draw(tl_canvas *canvas, void *data)
{
	tl_clear(canvas, TL_BLACK);
	tl_draw_ui(canvas, ((struct scribe *)data)->ui);
}

static bool answer_nothing(tl_job *job, const void *input)
{
	return true;
}

static void *make_something(tl_job *job, const void *input)
{
	static char something;
	return &something;
}

/* Only those that the replay speaks for, so that none of these paths is opened. */
static void start_source(tl_app *app, const struct parcel *parcel)
{
	tl_live_event_type type = parcel->live.type;
	if (type == TL_LIVE_FILE)
		tl_watch_file(app, parcel->name, "unread");
	else if (type == TL_LIVE_FOLDER)
		tl_watch_folder(app, parcel->name, "unread");
	else if (type == TL_LIVE_JOB && parcel->made)
		tl_job_make(app, parcel->name, make_something, NULL, NULL, 0);
	else if (type == TL_LIVE_JOB)
		tl_job_start(app, parcel->name, answer_nothing, NULL, 0);
	else if (type < TL_LIVE_JOB)
		tl_feed_open(app, parcel->name, "unread");
}

static const char *or_none(const char *text)
{
	return text ? text : "(none)";
}

static bool start(tl_app *app, void *data)
{
	struct scribe *scribe = data;
	fprintf(scribe->to, "seed=%" PRIu64 " level=%s easy=%s", tl_app_random(app)->state,
		or_none(tl_flag(app, "level")), or_none(tl_flag(app, "easy")));
	for (int i = 0; tl_argument(app, i); i++)
		begin_line(app, scribe->to, "argument=%s", tl_argument(app, i));
	size_t size;
	const char *bytes = tl_saved_bytes(app, "map", &size);
	begin_line(app, scribe->to, "coins=%" PRId64 " volume=%.17g name=%s map",
		   tl_saved_int(app, "coins", 0), tl_saved_number(app, "volume", 0),
		   or_none(tl_saved_text(app, "name", NULL)));
	put_bytes(scribe->to, bytes, size);
	put_screen(app, scribe);
	put_time(app, scribe->to);
	for (const struct parcel *parcel = STAILQ_FIRST(&app->settings->script->parcels); parcel;
	     parcel = STAILQ_NEXT(parcel, link))
		start_source(app, parcel);
	return !scribe->has_widgets || (scribe->ui = tl_ui_create());
}

static uint64_t hash_frame(const tl_app *app)
{
	const struct bitmap *frame = tl_surface_image(app->screen.surface)->bitmap;
	uint64_t hash = 0;
	for (size_t y = 0; y < (size_t)frame->height; y++)
		hash = hash_then(hash, hash_bytes(frame->pixels + y * frame->stride,
						  frame->width * sizeof *frame->pixels));
	return hash;
}

static void stop(tl_app *app, void *data)
{
	struct scribe *scribe = data;
	if (scribe->ui && app->screen.output)
		begin_line(app, scribe->to, "alone=%g frame=%" PRIx64, tl_seconds_alone(app),
			   hash_frame(app));
	begin_line(app, scribe->to, "end\n");
	tl_ui_destroy(scribe->ui);
}

int scribe_run(struct scribe *scribe, const char *const *flags)
{
	const char *words[16] = { "scribe", "--backend=headless", "--threads=1" };
	int count = 3;
	while (*flags)
		words[count++] = *flags++;
	return tl_run(count, (char **)words,
		      &(tl_game){ .name = "scribe",
				  .data = scribe,
				  .start = start,
				  .update = update,
				  .draw = draw,
				  .stop = stop,
				  .flags = (const char *[]){ "--level N", "--easy", NULL },
				  .arguments = "[WORD...]" });
}
