#include "cli/golden/trial.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <tearless/error.h>

#include "base/log.h"
#include "base/text.h"
#include "loop/capture.h"

char *text_of(const char *format, ...)
{
	va_list values;
	va_start(values, format);
	char *text = text_format_list(format, values);
	va_end(values);
	if (text)
		return text;
	log_line("out of memory.");
	exit(EXIT_FAILURE);
}

static bool add_check(struct trial *trial, uint64_t frame, const char *label)
{
	if (trial->checks.count == TRIAL_MOST_FRAMES)
		return tl_fail("%s: a replay has at most %d frames to check. Split it.",
			       trial->replay, TRIAL_MOST_FRAMES);
	if (!ARRAY_RESERVE(&trial->checks, trial->checks.count + 1))
		return false;
	char *name = label ? text_of("%s-%s", trial->name, label)
			   : text_of("%s-%" PRIu64, trial->name, frame);
	for (size_t i = 0; i < trial->checks.count; i++) {
		const struct frame_check *other = &trial->checks.items[i];
		if (strcmp(other->name, name) != 0)
			continue;
		free(name);
		return other->frame == frame ||
		       tl_fail("%s: frames %" PRIu64 " and %" PRIu64
			       " would both be %s.png. Rename one.",
			       trial->replay, other->frame, frame, other->name);
	}
	trial->checks.items[trial->checks.count++] = (struct frame_check){ frame, name };
	return true;
}

static bool add_replays_checks(struct trial *trial)
{
	const struct script *script = trial->script;
	for (size_t i = 0; i < script->cues.count; i++) {
		const struct cue *cue = &script->cues.items[i];
		if (cue->kind == CUE_CHECK && !add_check(trial, cue->tick, cue->name))
			return false;
	}
	return true;
}

bool trial_init(struct trial *trial, const char *replay, const char *frames)
{
	const char *file = basename(replay), *dot = strrchr(file, '.');
	*trial = (struct trial){
		.replay = replay,
		.name = text_of("%.*s", (int)(dot && dot != file ? dot - file : (long)strlen(file)),
				file),
		.script = script_load(replay),
	};
	if (!trial->script || (!frames && !add_replays_checks(trial)))
		return false;
	for (uint64_t frame = 0; (frame = capture_next(frames, frame)) != UINT64_MAX;)
		if (!add_check(trial, frame, NULL))
			return false;
	return trial->checks.count || add_check(trial, FRAME_LAST, "last");
}

void trial_finish(struct trial *trial)
{
	for (size_t i = 0; i < trial->checks.count; i++)
		free(trial->checks.items[i].name);
	free(trial->checks.items);
	free(trial->name);
	script_destroy(trial->script);
}
