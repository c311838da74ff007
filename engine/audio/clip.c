#include "audio/clip.h"

#include <stdlib.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/array.h"
#include "base/util.h"

bool format_check(int channels, int rate)
{
	if (channels != 1 && channels != 2)
		return tl_fail("a sound cannot have %d channels. Make it mono or stereo.",
			       channels);
	if (rate < LOWEST_RATE || rate > HIGHEST_RATE)
		return tl_fail("a sound's rate must be %d to %d Hz, not %d.", LOWEST_RATE,
			       HIGHEST_RATE, rate);
	return true;
}

struct clip *clip_create(int channels, int rate)
{
	struct clip *clip = format_check(channels, rate) ? allocate(1, sizeof *clip) : NULL;
	if (clip)
		*clip = (struct clip){
			.references = 1, .rate = rate, .channels = channels, .fd = -1
		};
	return clip;
}

bool clip_reserve(struct clip *clip, int64_t frames)
{
	if (frames > CLIP_MAX_SAMPLES / clip->channels)
		return tl_fail("a sound of over %d seconds is too long to keep in memory. Play it "
			       "from a file, with tl_music_load.",
			       (int)(CLIP_MAX_SAMPLES / clip->channels / clip->rate));
	for (int channel = 0; channel < clip->channels; channel++) {
		int16_t *plane = reallocarray(clip->planes[channel], frames, sizeof *plane);
		if (!plane)
			return tl_fail("out of memory.");
		clip->planes[channel] = plane;
	}
	return true;
}

struct clip *clip_hold(struct clip *clip)
{
	if (clip)
		clip->references++;
	return clip;
}

void clip_release(struct clip *clip)
{
	if (!clip || --clip->references)
		return;
	if (clip->fd >= 0)
		close(clip->fd);
	free(clip->planes[0]);
	free(clip->planes[1]);
	free(clip->path);
	free(clip);
}

int64_t loop_fold(struct span loop, int64_t played)
{
	if (!loop.end || played < loop.end)
		return played;
	return loop.start + (played - loop.start) % (loop.end - loop.start);
}

const int16_t *clip_read(const struct clip *clip, struct span loop, int channel, int64_t first,
			 int count, int16_t *spare)
{
	int64_t end = loop.end ? loop.end : clip->frames, start = loop_fold(loop, first);
	if (start >= 0 && start + count <= end) {
		const int16_t *row = clip->planes[channel] + start;
		/* Among 64 voices, the processor does not see that the next block wants these. */
		for (int64_t i = count; i < MIN(2 * (int64_t)count, end - start);
		     i += CACHE_LINE / sizeof *row)
			__builtin_prefetch(row + i, 0, 2);
		return row;
	}
	int16_t *to = spare;
	while (count > 0) {
		int64_t at = loop_fold(loop, first);
		int64_t run = at < 0 ? -at : at < end ? end - at : count;
		run = MIN(run, count);
		if (at < 0 || at >= end)
			memset(to, 0, run * sizeof *to);
		else
			memcpy(to, clip->planes[channel] + at, run * sizeof *to);
		to += run;
		first += run;
		count -= (int)run;
	}
	return spare;
}

void planes_write(int16_t *const planes[2], int channels, int64_t at, const float *samples,
		  int64_t frames)
{
	for (int channel = 0; channel < channels; channel++)
		for (int64_t i = 0; i < frames; i++)
			planes[channel][at + i] =
				sample_from_float(samples[i * channels + channel]);
}
