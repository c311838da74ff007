#include "loop/flags.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include <tearless/error.h>
#include <tearless/image.h>

#include "loop/capture.h"
#include "loop/overlay.h"
#include "render/workers.h"

/* Reads digits, and moves past them. */
static bool read_digits(const char **text, uint64_t low, uint64_t high, uint64_t *number)
{
	if (!isdigit((unsigned char)**text))
		return false;
	char *end;
	errno = 0;
	*number = strtoull(*text, &end, 10);
	*text = end;
	return errno == 0 && *number >= low && *number <= high;
}

static bool read_number(const char *text, uint64_t low, uint64_t high, uint64_t *number)
{
	if (read_digits(&text, low, high, number) && !*text)
		return true;
	return tl_fail("a whole number from %" PRIu64 " to %" PRIu64, low, high);
}

static bool read_int(const char *text, int low, int high, int *number)
{
	uint64_t wide = 0;
	bool valid = read_number(text, low, high, &wide);
	*number = (int)wide;
	return valid;
}

int flag_choice(const char *text, size_t length, const char *choices)
{
	const char *choice = choices;
	for (int index = 0; *choice; index++) {
		size_t own = strcspn(choice, "|");
		if (own == length && strncasecmp(text, choice, length) == 0)
			return index;
		choice += own + (choice[own] == '|');
	}
	return -1;
}

static int read_choice(const char *text, const char *choices)
{
	int choice = flag_choice(text, strlen(text), choices);
	if (choice < 0)
		tl_fail("one of %s", choices);
	return choice;
}

static bool read_switch(const char *text, bool *on)
{
	int choice = read_choice(text, "0|1|off|on|no|yes|false|true");
	*on = choice % 2 == 1;
	return choice >= 0 || tl_fail("on or off");
}

static bool read_path(const char *text, const char **path)
{
	*path = text;
	return *text || tl_fail("a name");
}

#define BACKENDS "auto|kms|window|headless"
static bool read_backend(struct settings *settings, const char *value)
{
	int choice = read_choice(value, BACKENDS);
	settings->backend = choice;
	return choice >= 0;
}

static bool read_device(struct settings *settings, const char *value)
{
	return read_path(value, &settings->host.device);
}

static bool read_connector(struct settings *settings, const char *value)
{
	return read_path(value, &settings->host.connector);
}

/* Not strtod, whose decimal point follows the game's locale. */
static bool read_millihertz(const char *text, int *millihertz)
{
	uint64_t whole;
	if (!read_digits(&text, 1, 1000, &whole))
		return false;
	*millihertz = (int)whole * 1000;
	if (*text == '.')
		for (int worth = 100; isdigit((unsigned char)*++text); worth /= 10)
			*millihertz += (*text - '0') * worth;
	return !*text || strcasecmp(text, "hz") == 0;
}

static bool read_mode(struct settings *settings, const char *value)
{
	uint64_t width, height;
	settings->host.mode_millihertz = 0;
	if (!read_digits(&value, 1, TL_IMAGE_MAX_SIDE, &width) || tolower(*value++) != 'x' ||
	    !read_digits(&value, 1, TL_IMAGE_MAX_SIDE, &height) ||
	    width * height > TL_IMAGE_MAX_PIXELS ||
	    (*value &&
	     (*value != '@' || !read_millihertz(value + 1, &settings->host.mode_millihertz))))
		return tl_fail("a size such as 1280x720 or 1920x1080@59.94, of at most %d pixels a "
			       "side and %d in all",
			       TL_IMAGE_MAX_SIDE, TL_IMAGE_MAX_PIXELS);
	settings->host.mode_width = (int)width;
	settings->host.mode_height = (int)height;
	return true;
}

#define ROTATIONS "0|90|180|270"
static bool read_rotate(struct settings *settings, const char *value)
{
	settings->rotation = read_choice(value, ROTATIONS) * 90;
	return settings->rotation >= 0;
}

static bool read_margin(struct settings *settings, const char *value)
{
	return read_int(value, 0, 2048, &settings->margin);
}

#define SCALINGS "fit|integer|native"
static bool read_scaling(struct settings *settings, const char *value)
{
	settings->scaling = read_choice(value, SCALINGS);
	return settings->scaling >= 0;
}

static bool read_fps(struct settings *settings, const char *value)
{
	return read_int(value, 1, 1000, &settings->fps);
}

static bool read_frames(struct settings *settings, const char *value)
{
	return read_number(value, 1, UINT64_MAX, &settings->frames);
}

static bool read_screenshot(struct settings *settings, const char *value)
{
	return read_path(value, &settings->screenshot);
}

static bool read_capture(struct settings *settings, const char *value)
{
	settings->capture = value;
	return capture_is_list(value) || tl_fail("frames from 1 up, such as 30,60");
}

static bool read_capture_to(struct settings *settings, const char *value)
{
	return read_path(value, &settings->capture_to);
}

static bool read_record(struct settings *settings, const char *value)
{
	return read_path(value, &settings->record);
}

static bool read_replay(struct settings *settings, const char *value)
{
	return read_path(value, &settings->replay);
}

static bool read_saves(struct settings *settings, const char *value)
{
	settings->saves_on_command_line = true;
	return read_path(value, &settings->saves);
}

static bool read_audio_device(struct settings *settings, const char *value)
{
	return read_path(value, &settings->audio_device);
}

static bool read_audio_out(struct settings *settings, const char *value)
{
	return read_path(value, &settings->audio_out);
}

static bool read_stats(struct settings *settings, const char *value)
{
	return read_switch(value, &settings->stats);
}

static bool read_watch(struct settings *settings, const char *value)
{
	return read_switch(value, &settings->watch);
}

static bool read_overlay(struct settings *settings, const char *value)
{
	settings->overlays = 0;
	if (strcasecmp(value, "none") == 0)
		return true;
	do {
		value += strspn(value, ", ");
		size_t length = strcspn(value, ", ");
		int place = flag_choice(value, length, "all|" OVERLAY_NAMES);
		if (place < 0)
			return tl_fail("all, none, or any of " OVERLAY_NAMES
				       " with commas between");
		settings->overlays |= place ? 1U << (place - 1) : ~0U;
		value += length;
	} while (*value);
	return true;
}

static bool read_seed(struct settings *settings, const char *value)
{
	settings->has_seed = true;
	return read_number(value, 0, UINT64_MAX, &settings->seed);
}

static bool read_clock(struct settings *settings, const char *value)
{
	settings->calendar = strcasecmp(value, "real") == 0 ? CALENDAR_REAL : CALENDAR_PINNED;
	return settings->calendar == CALENDAR_REAL || moment_parse(value, &settings->pinned) ||
	       tl_fail("a time such as 2026-05-04T09:30+02:00, or unset, or real");
}

static bool read_threads(struct settings *settings, const char *value)
{
	return read_int(value, 1, WORKERS_MAX, &settings->threads);
}

static bool read_simd(struct settings *settings, const char *value)
{
	bool on, valid = read_switch(value, &on);
	settings->no_simd = !on;
	return valid;
}

#define KMS_APIS "auto|atomic|legacy"
static bool read_kms_api(struct settings *settings, const char *value)
{
	int choice = read_choice(value, KMS_APIS);
	settings->host.kms_api = choice;
	return choice >= 0;
}

#define PIXEL_FORMATS "auto|rgb565"
static bool read_pixel_format(struct settings *settings, const char *value)
{
	int choice = read_choice(value, PIXEL_FORMATS);
	settings->host.rgb565 = choice == 1;
	return choice >= 0;
}

static bool read_help(struct settings *settings, const char *value)
{
	return read_switch(value, &settings->wants_help);
}

static bool read_version(struct settings *settings, const char *value)
{
	return read_switch(value, &settings->wants_version);
}

const struct flag engine_flags[] = {
	{ "backend", BACKENDS, "where frames go; headless needs no display", read_backend },
	{ "device", "PATH", "the card, such as /dev/dri/card1", read_device },
	{ "connector", "NAME", "the output, such as HDMI-A-1", read_connector },
	{ "mode", "WxH[@Hz]", "the display's mode; headless, the screen's size", read_mode },
	{ "rotate", ROTATIONS, "turn picture and touch clockwise", read_rotate },
	{ "margin", "N", "leave N black pixels on each side, for overscan", read_margin },
	{ "scaling", SCALINGS, "how the picture meets the screen", read_scaling },
	{ "fps", "N", "draw at most N frames a second", read_fps },
	{ "frames", "N", "quit after N frames", read_frames },
	{ "screenshot", "FILE.png", "write the last frame, as the screen shows it",
	  read_screenshot },
	{ "capture", "N,N...", "write the frame after N ticks, as N.png", read_capture },
	{ "capture-to", "FOLDER", "where those go", read_capture_to },
	{ "record", "FILE", "write down the run, to replay it", read_record },
	{ "replay", "FILE", "take all input from a recorded or typed file", read_replay },
	{ "saves", "FOLDER", "keep the game's saves there", read_saves },
	{ "audio-device", "NAME", "where sound goes: a name from aplay -L, or none",
	  read_audio_device },
	{ "audio-out", "FILE.wav", "write the sound there, in step with the ticks",
	  read_audio_out },
	{ "stats", NULL, "show frame times, and print them at exit", read_stats },
	{ "overlay", "NAME,...", "show any of " OVERLAY_NAMES ", or all, or none", read_overlay },
	{ "watch", NULL, "reload assets when their files change", read_watch },
	{ "seed", "N", "the random seed", read_seed },
	{ "clock", "TIME", "start the calendar there, as in 2026-05-04T09:30", read_clock },
	{ "threads", "N", "how many threads draw", read_threads },
	{ "simd", "on|off", "off draws the same picture in plain C", read_simd },
	{ "kms-api", KMS_APIS, "how to talk to the display driver", read_kms_api },
	{ "pixel-format", PIXEL_FORMATS, "rgb565 halves the bytes sent", read_pixel_format },
	{ "help", NULL, "show this", read_help },
	{ "version", NULL, "show the engine's version", read_version },
	{ NULL, NULL, NULL, NULL },
};
