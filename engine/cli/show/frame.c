#include "cli/show/frame.h"

#include <math.h>
#include <string.h>

#include <tearless/tearless.h>

#include "base/util.h"
#include "render/image.h"

void frame_clear(tl_app *app, struct frame *frame)
{
	tl_live_stop(app, frame->job);
	tl_surface_destroy(frame->page);
	tl_video_destroy(frame->film);
	struct frame empty = { 0 };
	memcpy(empty.job, frame->job, sizeof empty.job);
	*frame = empty;
}

bool frame_load(tl_app *app, struct frame *frame, const struct page_order *order, bool loops)
{
	frame->background = order->background;
	frame->loops = loops && order->kind == KIND_FILM;
	if (order->kind == KIND_FILM) {
		float longest = MAX(order->size.x, order->size.y);
		tl_vec2 most = order->fill ? tl_xy(2 * longest, 2 * longest) : order->size;
		frame->film = tl_video_load_with(
			app, order->path,
			&(tl_video_options){ (int)most.x, (int)most.y, .loop = loops,
					     .paused = true, .silent = frame->manner.volume == 0 });
		if (!frame->film)
			return false;
	}
	return tl_job_make(app, frame->job, page_make, page_destroy, order, sizeof *order);
}

bool frame_is_ready(const struct frame *frame)
{
	return frame->page && (!frame->film || tl_video_get_status(frame->film) > TL_VIDEO_OPENING);
}

void frame_enter(struct frame *frame, float seconds)
{
	tl_video_set_volume(frame->film, 0, 0);
	tl_video_set_volume(frame->film, frame->manner.volume, MIN(seconds, 0.3f));
	tl_video_pause(frame->film, false);
}

void frame_leave(struct frame *frame, float seconds)
{
	tl_video_set_volume(frame->film, 0, seconds);
}

void frame_rewind(struct frame *frame)
{
	tl_video_pause(frame->film, true);
	tl_video_seek(frame->film, 0);
	frame->shown_seconds = frame->film_time = 0;
	frame->has_looped = false;
}

void frame_pass_time(struct frame *frame, double seconds)
{
	frame->shown_seconds += seconds;
	double film_time = tl_video_time(frame->film);
	frame->has_looped = frame->loops && !frame->repeats && film_time < frame->film_time;
	frame->film_time = film_time;
}

double frame_seconds_left(const struct frame *frame)
{
	if (frame->film &&
	    (frame->has_looped || tl_video_get_status(frame->film) != TL_VIDEO_PLAYING))
		return 0;
	if (frame->manner.seconds == 0 || (frame->film && !frame->is_timed && !frame->repeats))
		return INFINITY;
	double least = frame->is_timed ? 0 : tl_video_duration(frame->film);
	return MAX(frame->manner.seconds, least) - frame->shown_seconds;
}

bool frame_is_opaque(const struct frame *frame)
{
	const tl_image *picture = tl_video_image(frame->film);
	return !picture || box_equals(picture->bitmap->core, bitmap_box(picture->bitmap));
}

/* Beside a film. Under it, they would darken a cross-fade. */
static void draw_bars(tl_canvas *canvas, tl_rect film, float x, tl_color color)
{
	tl_vec2 screen = tl_canvas_size(canvas);
	float right = film.x + film.width, bottom = film.y + film.height;
	tl_draw_rect(canvas, (tl_rect){ x, 0, screen.x, film.y }, color);
	tl_draw_rect(canvas, (tl_rect){ x, bottom, screen.x, screen.y - bottom }, color);
	tl_draw_rect(canvas, (tl_rect){ x, film.y, film.x, film.height }, color);
	tl_draw_rect(canvas, (tl_rect){ x + right, film.y, screen.x - right, film.height }, color);
}

void frame_draw(tl_canvas *canvas, const struct frame *frame, float x, float opacity)
{
	const tl_image *picture = tl_video_image(frame->film);
	if (!frame->page)
		return;
	if (picture) {
		draw_bars(canvas,
			  page_picture_rect(tl_image_size(picture), tl_canvas_size(canvas),
					    frame->manner.fill),
			  x, tl_color_opacity(frame->background, opacity));
		page_draw_picture(canvas, picture, x, frame->manner.fill, 1 - opacity);
	}
	page_draw_picture(canvas, tl_surface_image(frame->page), x, false, 1 - opacity);
}
