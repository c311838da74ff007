#include "drm/modes.h"

#include <stdio.h>
#include <stdlib.h>

#define USUAL_MILLIHERTZ 60000
#define SMOOTH_MILLIHERTZ 49500 /* 50 Hz, give or take a rounded clock */
#define CLOSE_MILLIHERTZ 1000

/* The clock of most SPI panels (DRM_SIMPLE_MODE). At its word, 320x240 refreshes once in 77 s. */
#define PLACEHOLDER_KILOHERTZ 1

/* 1080p, and its 16:10 sibling, which would gain little and blur if it were stepped down. */
#define MODEST_LONG_SIDE 1920
#define MODEST_SHORT_SIDE 1200

int64_t kms_mode_period_ns(const drmModeModeInfo *mode)
{
	if (mode->clock == PLACEHOLDER_KILOHERTZ)
		return INT64_C(1000000000000) / USUAL_MILLIHERTZ;
	if (!mode->clock || !mode->htotal || !mode->vtotal)
		return INT64_C(1000000000) / (mode->vrefresh ? mode->vrefresh : 60);
	int64_t pixels = (int64_t)mode->htotal * mode->vtotal;
	int64_t kilohertz = mode->clock;
	if (mode->flags & DRM_MODE_FLAG_INTERLACE)
		kilohertz *= 2;
	if (mode->flags & DRM_MODE_FLAG_DBLSCAN)
		pixels *= 2;
	if (mode->vscan > 1)
		pixels *= mode->vscan;
	return (pixels * 1000000 + kilohertz / 2) / kilohertz;
}

int kms_mode_millihertz(const drmModeModeInfo *mode)
{
	int64_t period_ns = kms_mode_period_ns(mode);
	return period_ns ? (int)((INT64_C(1000000000000) + period_ns / 2) / period_ns) : 0;
}

static bool is_progressive(const drmModeModeInfo *mode)
{
	return !(mode->flags & DRM_MODE_FLAG_INTERLACE);
}

struct kms_mode_name kms_mode_name(const drmModeModeInfo *mode)
{
	struct kms_mode_name name;
	int centihertz = (kms_mode_millihertz(mode) + 5) / 10;
	snprintf(name.text, sizeof name.text, "%dx%d@%d.%02d%s", mode->hdisplay, mode->vdisplay,
		 centihertz / 100, centihertz % 100, is_progressive(mode) ? "" : "(interlaced)");
	return name;
}

static bool is_preferred(const drmModeModeInfo *mode)
{
	return mode->type & DRM_MODE_TYPE_PREFERRED;
}

/* By video= on the kernel's command line, which is how a panel with no EDID gets its mode. */
static bool is_configured(const drmModeModeInfo *mode)
{
	return mode->type & DRM_MODE_TYPE_USERDEF;
}

static bool is_smooth(const drmModeModeInfo *mode)
{
	return kms_mode_millihertz(mode) >= SMOOTH_MILLIHERTZ;
}

static bool is_modest(const drmModeModeInfo *mode)
{
	int width = mode->hdisplay, height = mode->vdisplay;
	return (width <= MODEST_LONG_SIDE && height <= MODEST_SHORT_SIDE) ||
	       (height <= MODEST_LONG_SIDE && width <= MODEST_SHORT_SIDE);
}

static int64_t area(const drmModeModeInfo *mode)
{
	return (int64_t)mode->hdisplay * mode->vdisplay;
}

static bool has_size(const drmModeModeInfo *mode, int width, int height)
{
	return mode->hdisplay == width && mode->vdisplay == height;
}

/* Within 7%, which takes 1366x768 and a cinema's 4096x2160 for 16:9, but not 16:10. */
static bool same_shape(const drmModeModeInfo *a, const drmModeModeInfo *b)
{
	int64_t one = (int64_t)a->hdisplay * b->vdisplay,
		other = (int64_t)b->hdisplay * a->vdisplay;
	return llabs(one - other) * 14 <= one;
}

static int closeness(const drmModeModeInfo *mode, int millihertz)
{
	return -abs(kms_mode_millihertz(mode) - millihertz);
}

/* Modes compete on their merits, the weightiest first. Of equals, the first listed wins. */
#define MERITS 5

struct contest {
	const drmModeModeInfo *winner;
	int64_t merits[MERITS];
};

static void enter(struct contest *contest, struct contest entry)
{
	int i = 0;
	while (i < MERITS - 1 && entry.merits[i] == contest->merits[i])
		i++;
	if (!contest->winner || entry.merits[i] > contest->merits[i])
		*contest = entry;
}

static const drmModeModeInfo *choose_asked(const drmModeModeInfo *modes, int count,
					   const struct kms_request *request)
{
	int asked = request->millihertz;
	struct contest best = { 0 };
	for (const drmModeModeInfo *m = modes; m < modes + count; m++) {
		if (!has_size(m, request->width, request->height))
			continue;
		if (!asked)
			enter(&best, (struct contest){ m,
						       { is_configured(m), is_progressive(m),
							 is_smooth(m), is_preferred(m),
							 closeness(m, USUAL_MILLIHERTZ) } });
		else if (closeness(m, asked) > -CLOSE_MILLIHERTZ)
			enter(&best,
			      (struct contest){ m, { is_progressive(m), closeness(m, asked) } });
	}
	return best.winner;
}

static const drmModeModeInfo *choose_native(const drmModeModeInfo *modes, int count)
{
	struct contest best = { 0 };
	for (const drmModeModeInfo *m = modes; m < modes + count; m++)
		enter(&best,
		      (struct contest){ m,
					{ is_configured(m), is_progressive(m), is_preferred(m),
					  area(m), closeness(m, USUAL_MILLIHERTZ) } });
	return best.winner;
}

const drmModeModeInfo *kms_choose_mode(const drmModeModeInfo *modes, int count,
				       const struct kms_request *request)
{
	if (request->width)
		return choose_asked(modes, count, request);

	const drmModeModeInfo *native = choose_native(modes, count);
	if (!native || ((is_smooth(native) || is_configured(native)) &&
			(request->real_size || is_modest(native))))
		return native;

	int native_rate = kms_mode_millihertz(native);
	int rate = native_rate > USUAL_MILLIHERTZ ? native_rate : USUAL_MILLIHERTZ;
	struct contest best = { 0 };
	for (const drmModeModeInfo *m = modes; m < modes + count; m++) {
		bool stands_in = has_size(m, native->hdisplay, native->vdisplay) ||
				 (!request->real_size && is_modest(m) && same_shape(m, native));
		if (stands_in && is_progressive(m) && is_smooth(m))
			enter(&best,
			      (struct contest){ m, { is_modest(m), area(m), closeness(m, rate) } });
	}
	return best.winner ? best.winner : native;
}

const drmModeModeInfo *kms_choose_lesser_mode(const drmModeModeInfo *modes, int count,
					      const drmModeModeInfo *refused)
{
	struct contest best = { 0 };
	for (const drmModeModeInfo *m = modes; m < modes + count; m++)
		if (m->clock < refused->clock && area(m) <= area(refused) && is_progressive(m))
			enter(&best,
			      (struct contest){ m,
						{ is_smooth(m), same_shape(m, refused), area(m),
						  closeness(m, USUAL_MILLIHERTZ) } });
	return best.winner;
}
