#include "cli/show/projector.h"

#include <math.h>
#include <stdio.h>

#include <tearless/tearless.h>

#include "base/hash.h"
#include "base/log.h"
#include "base/util.h"

#define SLIDING_SECONDS 0.3f

bool projector_start(tl_app *app, struct projector *projector)
{
	for (int side = 0; side < SIDES; side++)
		snprintf(projector->frames[side].job, sizeof projector->frames[side].job, "page-%d",
			 side);
	projector->place = -1;
	projector->from = PRESENT;
	return source_start(app, &projector->source);
}

void projector_finish(tl_app *app, struct projector *projector)
{
	for (int side = 0; side < SIDES; side++)
		frame_clear(app, &projector->frames[side]);
	source_finish(&projector->source);
}

static const struct slide *slide_at(const struct projector *projector, int place)
{
	const struct playlist *playlist = &projector->source.playlist;
	return place >= 0 && place < (int)playlist->slides.count ? &playlist->slides.items[place]
								 : NULL;
}

static uint64_t stamp_of(const tl_app *app, const struct slide *slide)
{
	tl_vec2 size = tl_app_size(app);
	return hash_then(slide ? slide->stamp : 0, hash_bytes(&size, sizeof size)) | 1;
}

static bool is_at(const struct projector *projector, int place)
{
	const struct slide *slide = slide_at(projector, place);
	return slide && strcmp(slide->file->name, projector->frames[PRESENT].name) == 0;
}

/* The playlist changed. If the present slide has left it, the one that took its place is next. */
static void find_place(struct projector *projector)
{
	int count = (int)projector->source.playlist.slides.count;
	for (int place = 0; place < count && !is_at(projector, projector->place); place++)
		if (is_at(projector, place))
			projector->place = place;
}

/* Whether the present frame is still as its slide should be. */
static bool is_up_to_date(const tl_app *app, const struct projector *projector)
{
	const struct slide *slide = slide_at(projector, projector->place);
	return is_at(projector, projector->place) && !slide->file->broken &&
	       projector->frames[PRESENT].stamp == stamp_of(app, slide);
}

/* One that has changed comes again, for the rest of its time. */
static bool is_to_be_renewed(const tl_app *app, const struct projector *projector)
{
	return is_at(projector, projector->place) && !is_up_to_date(app, projector) &&
	       !projector->wish && frame_seconds_left(&projector->frames[PRESENT]) > 0;
}

static int place_beside(const tl_app *app, const struct projector *projector, enum side side)
{
	int place = projector->place;
	if (side == AFTER && (!is_at(projector, place) || is_to_be_renewed(app, projector)))
		place = slide_at(projector, place) ? place - 1 : -1;
	return playlist_next(&projector->source.playlist, place, (int)side - PRESENT);
}

/* NULL if it has gone or changed since the frame was loaded. */
static struct file *file_of(const struct projector *projector, const struct frame *frame)
{
	struct file *file = folder_find(&projector->source.folder, frame->name);
	return file && file->stamp == frame->file_stamp ? file : NULL;
}

static void give_up(tl_app *app, struct projector *projector, enum side side, const char *why)
{
	struct frame *frame = &projector->frames[side];
	struct file *file = file_of(projector, frame);
	if (!*frame->name || (file && !file->broken))
		log_line("skipping %s", why);
	if (file && !file->broken)
		source_mark_broken(&projector->source, file);
	if (*frame->name && side != PRESENT && side != projector->from)
		frame_clear(app, frame);
}

static void take_page(struct projector *projector, struct frame *frame, tl_surface *page)
{
	struct file *file = file_of(projector, frame);
	frame->page = page;
	if (file)
		file->drawn = frame->stamp;
}

static void hear(tl_app *app, struct projector *projector)
{
	for (const tl_live_event *live = NULL; (live = tl_next_live_event(app, live));) {
		if (source_hear(app, &projector->source, live))
			find_place(projector);
		for (enum side side = 0; live->type == TL_LIVE_JOB && side < SIDES; side++) {
			if (strcmp(live->name, projector->frames[side].job) != 0)
				continue;
			if (live->error)
				give_up(app, projector, side, live->error);
			else
				take_page(projector, &projector->frames[side],
					  tl_live_take(app, live));
		}
	}
	for (enum side side = 0; side < SIDES; side++) {
		const struct frame *frame = &projector->frames[side];
		if (frame->film && tl_video_error(frame->film))
			give_up(app, projector, side, tl_video_error(frame->film));
	}
}

static void take_manner(struct frame *frame, const struct slide *slide)
{
	frame->manner = slide ? slide->manner : (struct manner){ .fade = 1 };
	frame->manner.caption = NULL;
	frame->is_timed = slide && slide->is_timed;
	frame->repeats = slide && slide->repeats;
}

/* A slide is never its own neighbour: alone, it stays. */
static void prepare(tl_app *app, struct projector *projector, enum side side)
{
	struct frame *frame = &projector->frames[side];
	int place = place_beside(app, projector, side);
	const struct slide *slide = slide_at(projector, place);
	uint64_t stamp = stamp_of(app, slide);
	bool stays = stamp == projector->frames[PRESENT].stamp &&
		     (!slide || (place == projector->place && (!projector->frames[PRESENT].film ||
							       projector->frames[PRESENT].loops)));
	if (stays || (side == BEFORE && (!slide || place == projector->place)))
		stamp = 0;
	if (stamp != frame->stamp)
		frame_clear(app, frame);
	take_manner(frame, slide);
	if (stamp == frame->stamp)
		return;
	static struct page_order order;
	source_order_page(&projector->source, slide, tl_app_size(app), &order);
	order.quiet = slide && slide->file->drawn == stamp;
	frame->stamp = stamp;
	frame->file_stamp = slide ? slide->file->stamp : 0;
	snprintf(frame->name, sizeof frame->name, "%s", slide ? slide->file->name : "");
	if (!frame_load(app, frame, &order,
			frame->repeats ||
				playlist_next(&projector->source.playlist, place, 1) == place))
		give_up(app, projector, side, tl_error());
}

static void end_change(struct projector *projector)
{
	if (projector->from != PRESENT)
		frame_rewind(&projector->frames[projector->from]);
	projector->from = PRESENT;
}

static void change(tl_app *app, struct projector *projector, enum side to, bool slides)
{
	struct frame *frames = projector->frames;
	enum side other = to == AFTER ? BEFORE : AFTER;
	int place = place_beside(app, projector, to);
	if (place == projector->place && is_to_be_renewed(app, projector))
		frames[to].shown_seconds = frames[PRESENT].shown_seconds;
	projector->place = place;
	struct frame spare = frames[other];
	frames[other] = frames[PRESENT];
	frames[PRESENT] = frames[to];
	frames[to] = spare;

	projector->from = other;
	projector->slides = slides;
	projector->progress = 0;
	projector->change_seconds = slides ? SLIDING_SECONDS : frames[PRESENT].manner.fade;
	projector->offset += slides ? tl_app_size(app).x * (float)((int)to - PRESENT) : 0;
	projector->wish = 0;
	projector->changes++;
	frame_enter(&frames[PRESENT], projector->change_seconds);
	frame_leave(&frames[other], projector->change_seconds);
}

static void move(struct projector *projector, float dt)
{
	if (!projector->is_held)
		projector->offset =
			fabsf(projector->offset) < 1 ? 0 : projector->offset * (1 - 14 * dt);
	projector->progress += dt / MAX(projector->change_seconds, dt);
	/* Somebody who is at the screen does not wait for a fade. */
	if (projector->progress >= 1 || projector->is_held || projector->wish)
		end_change(projector);
}

static void prepare_neighbours(tl_app *app, struct projector *projector)
{
	const struct frame *after = &projector->frames[AFTER];
	if (is_up_to_date(app, projector))
		take_manner(&projector->frames[PRESENT], slide_at(projector, projector->place));
	if (projector->from != AFTER)
		prepare(app, projector, AFTER);
	if (projector->from != BEFORE &&
	    (frame_is_ready(after) || !after->stamp || projector->wish < 0))
		prepare(app, projector, BEFORE);
}

static double seconds_left(const tl_app *app, const struct projector *projector)
{
	return is_up_to_date(app, projector) ? frame_seconds_left(&projector->frames[PRESENT]) : 0;
}

static void change_if_due(tl_app *app, struct projector *projector)
{
	enum side asked = projector->wish < 0 ? BEFORE : AFTER;
	if (!projector->frames[asked].stamp)
		projector->wish = 0;
	if (projector->from != PRESENT || !frame_is_ready(&projector->frames[asked]))
		return;
	if (projector->wish ||
	    (!projector->is_held && projector->offset == 0 && seconds_left(app, projector) <= 0))
		change(app, projector, asked, projector->wish);
}

static float rest_seconds(const tl_app *app, const struct projector *projector)
{
	bool moves = projector->from != PRESENT || projector->offset != 0 ||
		     projector->frames[PRESENT].film;
	for (enum side side = 0; side < SIDES; side++) {
		const struct frame *frame = &projector->frames[side];
		moves |= frame->film && !frame_is_ready(frame);
	}
	double left = seconds_left(app, projector);
	/* When it is overdue, the page that it waits for will wake it. */
	return moves ? 0 : left > 0 ? (float)MIN(left, SOURCE_CHECK_SECONDS) : SOURCE_CHECK_SECONDS;
}

float projector_update(tl_app *app, struct projector *projector, float dt)
{
	hear(app, projector);
	source_pass_time(&projector->source, dt + tl_seconds_slept(app));
	if (!projector->is_held)
		frame_pass_time(&projector->frames[PRESENT], dt + tl_seconds_slept(app));
	move(projector, dt);
	if (source_is_known(&projector->source)) {
		prepare_neighbours(app, projector);
		change_if_due(app, projector);
	}
	return rest_seconds(app, projector);
}

/* The one that is opaque goes on top: through the other's holes, all of it would be seen. */
static void draw_fade(tl_canvas *canvas, const struct frame *from, const struct frame *to, float t)
{
	bool new_on_top = frame_is_opaque(to);
	frame_draw(canvas, new_on_top ? from : to, 0, 1);
	frame_draw(canvas, new_on_top ? to : from, 0, new_on_top ? t : 1 - t);
}

void projector_draw(tl_canvas *canvas, const struct projector *projector)
{
	const struct frame *frames = projector->frames;
	float width = tl_canvas_size(canvas).x, x = roundf(projector->offset),
	      t = projector->progress;
	tl_clear(canvas, projector->source.script.background);
	if (projector->from != PRESENT && !projector->slides) {
		draw_fade(canvas, &frames[projector->from], &frames[PRESENT], t * t * (3 - 2 * t));
		return;
	}
	frame_draw(canvas, &frames[PRESENT], x, 1);
	if (x != 0)
		frame_draw(canvas, &frames[x > 0 ? BEFORE : AFTER], x - copysignf(width, x), 1);
}
