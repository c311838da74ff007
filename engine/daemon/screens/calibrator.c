#include "daemon/screens/calibrator.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <tearless/error.h>
#include <tearless/shapes.h>
#include <tearless/text.h>

#include "base/array.h"
#include "base/clock.h"
#include "base/log.h"
#include "daemon/screens/touch_fit.h"
#include "host/state_folder.h"

#define CROSS_COUNT 5
#define CONFIRMATION CROSS_COUNT
#define MOST_ATTEMPTS 3
#define PATIENCE_NS (30 * NS_PER_SECOND)
#define COUNTDOWN_SECONDS 10
#define FAREWELL_NS (2 * NS_PER_SECOND)
#define NO_FINGER (-1)
/* In fractions of the screen. */
#define MOST_CONFIRMATION_MISS 0.04f
#define BOUNCE_DISTANCE 0.01f

/* In fractions of the canvas. The last confirms, and lies on no line through two others. */
static const tl_vec2 targets[CROSS_COUNT + 1] = {
	{ 0.1f, 0.1f }, { 0.9f, 0.1f }, { 0.9f, 0.9f },
	{ 0.1f, 0.9f }, { 0.5f, 0.5f }, { 0.7f, 0.6f },
};

struct calibrator {
	struct host *host;
	char *state_folder;
	int64_t deadline_ns;
	int seconds_left;
	const char *remark;
	bool finished;

	int attempts, target;
	char model[HUB_NAME_SIZE]; /* of the panel that touched the first cross */
	struct touch_sample samples[CROSS_COUNT];
	struct touch_matrix matrix;

	int finger;
	bool crowded; /* another finger came down during the stroke */
	struct stroke stroke;
};

struct calibrator *calibrator_create(struct host *host, const char *state_folder, int64_t now_ns)
{
	if (!host->has_touch_screen || !host->ops->bypass_calibration) {
		tl_fail("there is no touch screen to calibrate. `tearless probe` lists the "
			"devices.");
		return NULL;
	}
	const char *folder = state_folder_or_default(state_folder);
	if (!state_folder_may_replace(folder, CALIBRATION_FILE))
		return NULL;
	struct calibrator *calibrator = allocate(1, sizeof *calibrator + strlen(folder) + 1);
	if (!calibrator)
		return NULL;
	*calibrator = (struct calibrator){
		.host = host,
		.state_folder = memcpy(calibrator + 1, folder, strlen(folder) + 1),
		.deadline_ns = now_ns + PATIENCE_NS,
		.seconds_left = PATIENCE_NS / NS_PER_SECOND,
		.remark = "",
		.finger = NO_FINGER,
	};
	host->ops->bypass_calibration(host, true);
	return calibrator;
}

void calibrator_destroy(struct calibrator *calibrator)
{
	if (calibrator)
		calibrator->host->ops->bypass_calibration(calibrator->host, false);
	free(calibrator);
}

static void finish(struct calibrator *calibrator, const char *remark, int64_t now_ns)
{
	calibrator->finished = true;
	calibrator->remark = remark;
	calibrator->deadline_ns = now_ns + FAREWELL_NS;
}

static bool save(const struct calibrator *calibrator)
{
	struct calibration calibration;
	calibration_read(&calibration, calibrator->state_folder, &state_folder_logger);
	calibration_set(&calibration, calibrator->model, &calibrator->matrix);
	return state_folder_keep(calibrator->state_folder, CALIBRATION_FILE,
				 calibration_format(&calibration));
}

static void accept_result(struct calibrator *calibrator, int64_t now_ns)
{
	if (!save(calibrator)) {
		log_line("the calibration was not kept: %s", tl_error());
		finish(calibrator, "The result could not be saved. Nothing was changed.", now_ns);
		return;
	}
	log_line("calibrated the touch screen %s", calibrator->model);
	calibrator->host->ops->reload(calibrator->host);
	finish(calibrator, "The touch screen is calibrated.", now_ns);
}

static void start_over(struct calibrator *calibrator, int64_t now_ns)
{
	calibrator->target = 0;
	calibrator->remark = "Those touches did not agree. Once more, please.";
	if (++calibrator->attempts < MOST_ATTEMPTS)
		return;
	log_line("the calibration failed: the touches did not agree");
	finish(calibrator, "The touches did not agree. Nothing was changed.", now_ns);
}

static void take_sample(struct calibrator *calibrator, struct touch_sample sample, int64_t now_ns)
{
	calibrator->remark = "";
	calibrator->deadline_ns = now_ns + PATIENCE_NS;
	if (calibrator->target == CONFIRMATION) {
		if (touch_miss(&calibrator->matrix, sample) <= MOST_CONFIRMATION_MISS)
			accept_result(calibrator, now_ns);
		else
			start_over(calibrator, now_ns);
		return;
	}
	calibrator->samples[calibrator->target++] = sample;
	if (calibrator->target == CONFIRMATION &&
	    !touch_fit(&calibrator->matrix, calibrator->samples, CROSS_COUNT))
		start_over(calibrator, now_ns);
}

/* From fractions of the canvas to those of the screen: viewport_locate, backwards. */
static tl_vec2 place_on_screen(const struct viewport *viewport, tl_vec2 at)
{
	for (int turned = 0; turned < viewport->rotation; turned += 90)
		at = tl_xy(1 - at.y, at.x);
	struct box picture = viewport->picture;
	return tl_xy(tl_lerp((float)picture.x0, (float)picture.x1, at.x) /
			     (float)viewport->screen_width,
		     tl_lerp((float)picture.y0, (float)picture.y1, at.y) /
			     (float)viewport->screen_height);
}

static bool is_bounce(const struct calibrator *calibrator, tl_vec2 place)
{
	return calibrator->target > 0 &&
	       tl_vec2_length(
		       tl_vec2_sub(place, calibrator->samples[calibrator->target - 1].reported)) <
		       BOUNCE_DISTANCE;
}

static void end_stroke(struct calibrator *calibrator, const struct viewport *viewport,
		       int64_t now_ns)
{
	struct touch_sample sample = { .wanted = place_on_screen(viewport,
								 targets[calibrator->target]) };
	calibrator->finger = NO_FINGER;
	if (calibrator->crowded)
		calibrator->remark = "Use one finger only.";
	else if (!stroke_settle(&calibrator->stroke, &sample.reported))
		calibrator->remark = "Your finger slid. Try again.";
	else if (!is_bounce(calibrator, sample.reported))
		take_sample(calibrator, sample, now_ns);
}

static void begin_stroke(struct calibrator *calibrator, const tl_event *event)
{
	const char *model = calibrator->host->touched_model;
	calibrator->crowded = calibrator->finger != NO_FINGER;
	if (calibrator->crowded)
		return;
	if (calibrator->target == 0)
		snprintf(calibrator->model, sizeof calibrator->model, "%s", model);
	else if (strcmp(calibrator->model, model) != 0)
		return;
	calibrator->finger = event->finger;
	calibrator->stroke.count = 0;
	stroke_add(&calibrator->stroke, event->position);
}

void calibrator_take(struct calibrator *calibrator, const struct viewport *viewport,
		     const tl_event *event, int64_t now_ns)
{
	if (calibrator->finished)
		return;
	bool ours = event->finger == calibrator->finger;
	if (event->type == TL_EVENT_KEY_DOWN && event->key == TL_KEY_ESCAPE)
		finish(calibrator, "Nothing was changed.", now_ns);
	else if (event->type == TL_EVENT_FINGER_DOWN)
		begin_stroke(calibrator, event);
	else if (event->type == TL_EVENT_FINGER_MOVE && ours)
		stroke_add(&calibrator->stroke, event->position);
	else if (event->cancelled && ours)
		calibrator->finger = NO_FINGER;
	else if (event->type == TL_EVENT_FINGER_UP && ours)
		end_stroke(calibrator, viewport, now_ns);
}

int64_t calibrator_update(struct calibrator *calibrator, int64_t now_ns)
{
	int64_t left_ns = calibrator->deadline_ns - now_ns;
	if (left_ns <= 0)
		return 0;
	calibrator->seconds_left = (int)((left_ns - 1) / NS_PER_SECOND) + 1;
	if (calibrator->finished)
		return calibrator->deadline_ns;
	return calibrator->deadline_ns -
	       MIN(calibrator->seconds_left - 1, COUNTDOWN_SECONDS) * NS_PER_SECOND;
}

static void draw_cross(tl_canvas *canvas, tl_vec2 at, float unit, tl_color color)
{
	float arm = 14 * unit;
	at = tl_xy(roundf(at.x), roundf(at.y));
	tl_draw_circle_with(canvas, at, 9 * unit, color, &(tl_paint_options){ .outline = unit });
	tl_draw_rect(canvas, (tl_rect){ at.x - arm, at.y - unit, 2 * arm, 2 * unit }, color);
	tl_draw_rect(canvas, (tl_rect){ at.x - unit, at.y - arm, 2 * unit, 2 * arm }, color);
}

static void write_line(tl_canvas *canvas, const char *text, float height, float unit,
		       tl_color color)
{
	tl_vec2 size = tl_canvas_size(canvas);
	tl_draw_text_with(canvas, text, tl_xy(floorf(size.x / 2), floorf(size.y * height)), color,
			  &(tl_text_options){ .size = 12 * unit,
					      .align = TL_ALIGN_CENTER,
					      .wrap_width = size.x * 0.9f });
}

void calibrator_draw(const struct calibrator *calibrator, tl_canvas *canvas)
{
	const tl_color amber = TL_RGB(255, 200, 80), green = TL_RGB(110, 230, 140);
	tl_vec2 size = tl_canvas_size(canvas);
	float unit = fmaxf(floorf(fminf(size.x, size.y) / 240), 1);
	tl_clear(canvas, TL_RGB(16, 20, 28));
	if (calibrator->finished) {
		write_line(canvas, calibrator->remark, 0.45f, unit, TL_WHITE);
		return;
	}

	char text[80] = "Touch the green cross to keep the result.";
	bool confirms = calibrator->target == CONFIRMATION;
	if (!confirms)
		snprintf(text, sizeof text, "Touch the middle of the cross (%d of %d).",
			 calibrator->target + 1, CROSS_COUNT);
	write_line(canvas, text, 0.25f, unit, TL_WHITE);
	snprintf(text, sizeof text, "Giving up in %d s.", calibrator->seconds_left);
	write_line(canvas,
		   calibrator->seconds_left <= COUNTDOWN_SECONDS ? text : calibrator->remark, 0.7f,
		   unit, amber);

	tl_vec2 target = targets[calibrator->target];
	tl_color color = confirms ? green : TL_WHITE;
	draw_cross(canvas, tl_xy(target.x * size.x, target.y * size.y), unit,
		   calibrator->finger == NO_FINGER ? color : amber);
}
