#include "video/dubber.h"

#include <libavutil/opt.h>
#include <libswresample/swresample.h>

#include <tearless/error.h>

#include "base/log.h"
#include "base/util.h"

#define BATCH_FRAMES 2048
/* A decoder needs a little of what came before. */
#define RUN_UP_NS (200 * NS_PER_MS)
/* Once sound is flowing, its times must be out by more than this to be worth a click. */
#define DRIFT_NS (20 * NS_PER_MS)
#define COARSEST_TIME_NS (2 * NS_PER_MS)
/* Its decoder takes this off, and some files have allowed for it a second time. */
#define OPUS_DELAY_NS (8 * NS_PER_MS)
/* After a film's end, so that the clock is sure to get there. */
#define RUN_OUT_NS (100 * NS_PER_MS)

struct take {
	struct dubber *dubber;
	const struct film *film;
	struct track track;
	bool usable, unread;
	AVFrame *decoded, *mixed;
	SwrContext *resampler;
	int64_t start_ns;
	int64_t written; /* frames, since `start_ns` */
};

static bool is_interrupted(const struct dubber *dubber)
{
	return dubber->sought || !dubber->stream || dubber->film->file.unwanted;
}

static int64_t frames_in(const struct take *take, int64_t ns)
{
	return av_rescale(ns, take->film->sound_rate, NS_PER_SECOND);
}

/* NULL is silence. These two wait for room, and are false once the stream is no longer wanted. */
static bool write_batch(struct take *take, const float *samples, int64_t frames)
{
	static const float silence[2 * BATCH_FRAMES];
	struct dubber *dubber = take->dubber;
	pthread_mutex_lock(&dubber->lock);
	while (!is_interrupted(dubber) && tl_audio_stream_room(dubber->stream) < (size_t)frames)
		pthread_cond_wait(&dubber->changed, &dubber->lock);
	bool wanted = !is_interrupted(dubber);
	if (wanted)
		take->written += (int64_t)tl_audio_stream_write(
			dubber->stream, samples ? samples : silence, frames);
	pthread_cond_broadcast(&dubber->changed);
	pthread_mutex_unlock(&dubber->lock);
	return wanted;
}

static bool write_until(struct take *take, const float *samples, int64_t end)
{
	while (take->written < end) {
		int64_t frames = MIN(end - take->written, BATCH_FRAMES);
		if (!write_batch(take, samples, frames))
			return false;
		if (samples)
			samples += frames * take->film->sound_channels;
	}
	return true;
}

static bool try_mix_down(struct take *take)
{
	AVFrame *mixed = take->mixed;
	av_frame_unref(mixed);
	mixed->format = AV_SAMPLE_FMT_FLT;
	mixed->sample_rate = take->film->sound_rate;
	av_channel_layout_default(&mixed->ch_layout, take->film->sound_channels);
	return swr_convert_frame(take->resampler, mixed, take->decoded) >= 0;
}

/* A broadcast can change its rate and speakers at any frame. A closed resampler takes new ones. */
static bool mix_down(struct take *take)
{
	AVChannelLayout *layout = &take->decoded->ch_layout;
	if (layout->order == AV_CHANNEL_ORDER_UNSPEC)
		av_channel_layout_default(layout, layout->nb_channels);
	if (try_mix_down(take))
		return true;
	swr_close(take->resampler);
	return try_mix_down(take);
}

static void give_up(struct take *take)
{
	if (!take->film->file.unwanted)
		log_line("%s The film goes on without sound.", tl_error());
	take->usable = false;
}

/* How far the first sound may move to meet the picture: no further than its time is in doubt. */
static int64_t first_slack_ns(const struct take *take, int64_t loop_ns)
{
	if (take->start_ns <= loop_ns && take->track.decoder->codec_id == AV_CODEC_ID_OPUS)
		return OPUS_DELAY_NS;
	return MIN(stream_ns(track_stream(&take->track), 2), COARSEST_TIME_NS);
}

/* From what has been written to the end of the loop that began at `loop_ns`. */
static bool dub_loop(struct take *take, int64_t loop_ns)
{
	const struct film *film = take->film;
	int64_t end = frames_in(take, loop_ns + film->length_ns - take->start_ns), time_ns;
	int64_t slack = frames_in(take, first_slack_ns(take, loop_ns));
	while (take->written < end &&
	       track_read(&take->track, take->decoded, &time_ns) == TRACK_FRAME) {
		if (!mix_down(take))
			continue;
		int64_t at = frames_in(take, loop_ns + time_ns - film->origin_ns - take->start_ns);
		if (llabs(at - take->written) <= slack)
			at = take->written;
		int64_t until = at + take->mixed->nb_samples;
		if (at < take->written && until <= take->written + slack)
			continue;
		if (!write_until(take, NULL, MIN(at, end)))
			return false;
		const float *samples = (const void *)take->mixed->data[0];
		if (at < end &&
		    !write_until(take, samples + (take->written - at) * film->sound_channels,
				 MIN(until, end)))
			return false;
		slack = frames_in(take, DRIFT_NS);
	}
	return true;
}

static void go_to(struct take *take, int64_t time_ns)
{
	bool is_there = take->unread && time_ns == 0;
	take->unread = false;
	if (!take->usable || is_there)
		return;
	if (!(time_ns ? track_seek(&take->track, take->film->origin_ns + time_ns - RUN_UP_NS)
		      : track_rewind(&take->track)))
		give_up(take);
}

/* Returns whether it got to the film's end. */
static bool dub(struct take *take)
{
	int64_t length_ns = take->film->length_ns;
	int64_t loop_ns = film_loop_start(take->film, take->dubber->loops, take->start_ns);
	take->written = 0;
	if (take->usable)
		swr_close(take->resampler);
	do {
		go_to(take, MAX(take->start_ns - loop_ns, 0));
		if (take->usable && !dub_loop(take, loop_ns))
			return false;
		loop_ns += length_ns;
		if (!write_until(take, NULL, frames_in(take, loop_ns - take->start_ns)))
			return false;
	} while (take->dubber->loops);
	return write_until(take, NULL, take->written + frames_in(take, RUN_OUT_NS));
}

static void open_take(struct take *take)
{
	const struct film *film = take->film;
	take->decoded = av_frame_alloc();
	take->mixed = av_frame_alloc();
	take->resampler = swr_alloc();
	take->usable = take->unread = true;
	/* Many speakers in two must not add up to more than full scale. */
	bool made = take->decoded && take->mixed && take->resampler &&
		    av_opt_set_double(take->resampler, "rematrix_maxval", 1, 0) >= 0;
	if (!made)
		tl_fail("%s: memory ran out.", film->file.path);
	if (!made || !container_open(&take->track.container, &film->file, false) ||
	    !track_start(&take->track, film->sound_index))
		give_up(take);
	take->track.guide_index = film->picture_index;
}

void *dubber_run(void *data)
{
	struct dubber *dubber = data;
	struct take take = { .dubber = dubber, .film = dubber->film };
	open_take(&take);
	pthread_mutex_lock(&dubber->lock);
	while (!dubber->film->file.unwanted) {
		if (!dubber->sought) {
			pthread_cond_wait(&dubber->changed, &dubber->lock);
			continue;
		}
		dubber->sought = false;
		take.start_ns = dubber->start_ns;
		pthread_mutex_unlock(&dubber->lock);
		bool finished = dub(&take);
		pthread_mutex_lock(&dubber->lock);
		if (finished && !is_interrupted(dubber))
			tl_audio_stream_end(dubber->stream);
		pthread_cond_broadcast(&dubber->changed);
	}
	pthread_mutex_unlock(&dubber->lock);
	av_frame_free(&take.decoded);
	av_frame_free(&take.mixed);
	swr_free(&take.resampler);
	track_finish(&take.track);
	dubber->gone = true;
	return NULL;
}
