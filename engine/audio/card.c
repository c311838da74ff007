#include "audio/card.h"

#include <alsa/asoundlib.h>

#include "audio/mixer.h"
#include "base/clock.h"
#include "base/util.h"

#define PERIODS 4
#define MOST_CHANNELS 32

static void say_nothing(const char *file, int line, const char *function, int error,
			const char *format, va_list values)
{
}

void sound_card_hush_alsa(void)
{
	snd_lib_error_set_local(say_nothing);
}

/* The card's own rate is taken, since our resampler is better than ALSA's. */
static int choose_format(struct sound_card *card, snd_pcm_hw_params_t *choices)
{
	snd_pcm_t *pcm = card->pcm;
	unsigned rate = MIX_RATE, channels = 2;
	int error = snd_pcm_hw_params_any(pcm, choices);
	if (error < 0)
		return error;
	card->wide = snd_pcm_hw_params_test_format(pcm, choices, SND_PCM_FORMAT_S16) < 0;
	snd_pcm_format_t format = card->wide ? SND_PCM_FORMAT_S32 : SND_PCM_FORMAT_S16;
	bool chosen =
		snd_pcm_hw_params_set_rate_resample(pcm, choices, false) >= 0 &&
		snd_pcm_hw_params_set_access(pcm, choices, SND_PCM_ACCESS_RW_INTERLEAVED) >= 0 &&
		snd_pcm_hw_params_set_format(pcm, choices, format) >= 0 &&
		snd_pcm_hw_params_set_channels_near(pcm, choices, &channels) >= 0 &&
		snd_pcm_hw_params_set_rate_near(pcm, choices, &rate, NULL) >= 0;
	card->rate = (int)rate;
	card->channels = (int)channels;
	return chosen && channels <= MOST_CHANNELS ? 0 : -EINVAL;
}

/* dmix insists on long periods. Its buffer is then just never filled. */
static int choose_buffer(struct sound_card *card, snd_pcm_hw_params_t *choices, int latency_ms)
{
	int wanted = card->rate * latency_ms / 1000;
	snd_pcm_uframes_t period = wanted / PERIODS;
	snd_pcm_hw_params_set_period_size_near(card->pcm, choices, &period, NULL);
	snd_pcm_uframes_t buffer = MAX(period * PERIODS, (snd_pcm_uframes_t)wanted);
	snd_pcm_hw_params_set_buffer_size_near(card->pcm, choices, &buffer);
	int error = snd_pcm_hw_params(card->pcm, choices);
	if (error >= 0)
		error = snd_pcm_hw_params_get_buffer_size(choices, &buffer);
	/* USB cards, and some others, may tell how far they are only once a period. */
	if (error >= 0 && snd_pcm_hw_params_is_batch(choices) &&
	    snd_pcm_hw_params_get_period_size(choices, &period, NULL) >= 0)
		wanted = MAX(wanted, 2 * (int)period);
	card->buffer_frames = (int)buffer;
	card->wanted_frames = MIN(wanted, card->buffer_frames);
	return error;
}

static int configure(struct sound_card *card, int latency_ms)
{
	snd_pcm_hw_params_t *hardware;
	snd_pcm_sw_params_t *software;
	snd_pcm_hw_params_alloca(&hardware);
	snd_pcm_sw_params_alloca(&software);
	int error = choose_format(card, hardware);
	if (error >= 0)
		error = choose_buffer(card, hardware, latency_ms);
	if (error >= 0)
		error = snd_pcm_sw_params_current(card->pcm, software);
	if (error < 0)
		return error;
	snd_pcm_sw_params_set_start_threshold(card->pcm, software, card->wanted_frames / 2);
	return snd_pcm_sw_params(card->pcm, software);
}

struct sound_card *sound_card_open(const char *name, int latency_ms, int *error)
{
	struct sound_card *card = calloc(1, sizeof *card);
	*error = card ? snd_pcm_open(&card->pcm, name, SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK)
		      : -ENOMEM;
	if (*error >= 0)
		*error = configure(card, latency_ms);
	if (*error >= 0)
		return card;
	sound_card_close(card);
	/* ALSA reads the definitions of just the cards that were there when first asked. */
	if (*error != -EBUSY)
		snd_config_update_free_global();
	return NULL;
}

void sound_card_close(struct sound_card *card)
{
	if (card && card->pcm)
		snd_pcm_close(card->pcm);
	free(card);
}

/* One that was suspended counts as lost: opening it again works with every driver. */
static enum card_health recover(struct sound_card *card, long error)
{
	return error == -EPIPE && snd_pcm_prepare(card->pcm) >= 0 ? CARD_RAN_DRY : CARD_IS_LOST;
}

enum card_health sound_card_measure(struct sound_card *card, struct card_level *level)
{
	snd_pcm_sframes_t free_frames = snd_pcm_avail(card->pcm), delay;
	if (free_frames < 0)
		return recover(card, free_frames);
	int queued = (int)MAX(card->buffer_frames - free_frames, 0);
	/* A sound server cannot tell it until it has started. */
	if (snd_pcm_delay(card->pcm, &delay) < 0 || delay < 0)
		delay = queued;
	*level = (struct card_level){ .room = MAX(card->wanted_frames - queued, 0),
				      .delay_ns = delay * NS_PER_SECOND / card->rate };
	return CARD_PLAYS;
}

enum card_health sound_card_write(struct sound_card *card, const float *samples, int frames)
{
	union {
		int16_t narrow[BLOCK_FRAMES * MOST_CHANNELS];
		int32_t wide[BLOCK_FRAMES * MOST_CHANNELS];
	} out;
	for (int i = 0, at = 0; i < frames; i++, samples += 2)
		for (int channel = 0; channel < card->channels; channel++, at++) {
			float value = card->channels == 1 ? (samples[0] + samples[1]) / 2
				      : channel < 2	  ? samples[channel]
							  : 0;
			if (card->wide)
				out.wide[at] = sample_from_float(value) * 65536;
			else
				out.narrow[at] = sample_from_float(value);
		}
	snd_pcm_sframes_t written = snd_pcm_writei(card->pcm, &out, frames);
	return written >= 0 || written == -EAGAIN ? CARD_PLAYS : recover(card, written);
}
