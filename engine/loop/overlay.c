#include "loop/overlay.h"

#include <stdio.h>

#include <tearless/debug.h>
#include <tearless/shapes.h>

#include "base/clock.h"
#include "loop/flags.h"

#define MOST_BOXES 256
#define SHADE TL_RGBA(0, 0, 0, 200)

static const struct {
	const char *name;
	tl_color color;
} stages[FRAME_STAGES] = {
	[STAGE_UPDATE] = { "update", TL_RGB(90, 200, 255) },
	[STAGE_DRAW] = { "draw", TL_RGB(255, 210, 80) },
	[STAGE_PAINT] = { "paint", TL_RGB(120, 230, 120) },
	[STAGE_COPY] = { "copy", TL_RGB(255, 120, 200) },
};

bool tl_overlay_shown(const tl_canvas *canvas, const char *name)
{
	unsigned shown = canvas ? canvas->surface->overlays : 0;
	int place = shown && name ? flag_choice(name, strlen(name), OVERLAY_NAMES) : -1;
	return place >= 0 && shown >> place & 1;
}

void overlay_finish(struct overlay *overlay)
{
	bins_finish(&overlay->game_bins);
}

void overlay_spent(struct overlay *overlay, enum frame_stage stage, int64_t cost_ns)
{
	overlay->stage_ms[overlay->frames % OVERLAY_FRAMES][stage] += (float)cost_ns / NS_PER_MS;
}

void overlay_next_frame(struct overlay *overlay)
{
	memset(overlay->stage_ms[++overlay->frames % OVERLAY_FRAMES], 0, sizeof *overlay->stage_ms);
}

void overlay_draw_damage(struct overlay *overlay, tl_canvas *canvas)
{
	struct bins *bins = &overlay->game_bins;
	const struct bins *real = &canvas->surface->bins;
	if (bins->width != real->width || bins->height != real->height) {
		bins_finish(bins);
		*bins = (struct bins){ 0 };
		if (!bins_init(bins, real->width, real->height)) {
			bins->width = 0;
			return;
		}
	}
	if (!bins_sort(bins, canvas->list))
		return;
	bins_commit(bins);
	struct box boxes[MOST_BOXES];
	float per_pixel = (float)(1 / canvas->transform.scale);
	for (int i = bins_damage(bins, bins->frame - 1, boxes, MOST_BOXES); i-- > 0;) {
		tl_rect rect = { (float)boxes[i].x0 * per_pixel, (float)boxes[i].y0 * per_pixel,
				 (float)box_width(boxes[i]) * per_pixel,
				 (float)box_height(boxes[i]) * per_pixel };
		tl_draw_rect(canvas, rect, TL_RGBA(255, 0, 80, 50));
		tl_draw_rect_with(canvas, rect, TL_RGB(255, 0, 80),
				  &(tl_paint_options){ .outline = per_pixel });
	}
}

/* Whole, so that the built-in font is crisp. */
static float unit_of(const tl_canvas *canvas)
{
	return MAX(floorf(tl_canvas_size(canvas).y / 400), 1);
}

/* A bar a frame, with the newest on the right. The line is the time that a frame has. */
static void draw_bars(const struct overlay *overlay, tl_canvas *canvas, tl_rect room,
		      float budget_ms)
{
	float per_ms = room.height / 1.25f / budget_ms, width = room.width / OVERLAY_FRAMES;
	for (int i = 1; i < OVERLAY_FRAMES; i++) {
		const float *stage_ms = overlay->stage_ms[(overlay->frames + i) % OVERLAY_FRAMES];
		float bottom = room.y + room.height;
		for (int stage = 0; stage < FRAME_STAGES; stage++) {
			float height = MIN(stage_ms[stage] * per_ms, bottom - room.y);
			bottom -= height;
			tl_draw_rect(canvas,
				     (tl_rect){ room.x + (float)i * width, bottom, width, height },
				     stages[stage].color);
		}
	}
	tl_draw_rect(canvas, (tl_rect){ room.x, room.y + room.height / 5, room.width, 1 },
		     TL_RGBA(255, 255, 255, 140));
}

void overlay_draw_times(const struct overlay *overlay, tl_canvas *canvas, int64_t budget_ns)
{
	float u = unit_of(canvas), top = tl_canvas_size(canvas).y - 54 * u;
	tl_draw_rect(canvas, (tl_rect){ 0, top, 220 * u, 54 * u }, SHADE);
	draw_bars(overlay, canvas, (tl_rect){ 2 * u, top + 2 * u, OVERLAY_FRAMES * u, 50 * u },
		  (float)budget_ns / NS_PER_MS);
	for (int stage = 0; stage < FRAME_STAGES; stage++) {
		float sum_ms = 0;
		for (int i = 1; i < OVERLAY_FRAMES; i++)
			sum_ms += overlay->stage_ms[(overlay->frames + i) % OVERLAY_FRAMES][stage];
		char line[32];
		snprintf(line, sizeof line, "%-6s%6.2f ms", stages[stage].name,
			 sum_ms / (float)CLAMP(overlay->frames - 1, 1, OVERLAY_FRAMES - 1));
		tl_draw_text_with(canvas, line, tl_xy(127 * u, top + (39 - 12 * (float)stage) * u),
				  stages[stage].color, &(tl_text_options){ .size = 12 * u });
	}
}

void overlay_draw_problem(tl_canvas *canvas, const char *text)
{
	float u = unit_of(canvas), width = tl_canvas_size(canvas).x;
	tl_text_options style = { .size = 12 * u, .wrap_width = width - 8 * u };
	tl_draw_rect(canvas, (tl_rect){ 0, 0, width, tl_text_measure_with(text, &style).y + 6 * u },
		     TL_RGB(150, 10, 20));
	tl_draw_text_with(canvas, text, tl_xy(4 * u, 3 * u), TL_WHITE, &style);
}
