/*
 * Sound and music. This is a library of its own: pkg-config tearless-audio.
 *
 * Make these calls from `start` and `update`. All that a tick asks for is heard together, when it
 * ends. Every answer follows from the ticks, with or without a sound card, so replays hold. The
 * exceptions are a stream's room and clock.
 */
#ifndef TEARLESS_AUDIO_H
#define TEARLESS_AUDIO_H

#include "geometry.h"
#include "loader.h"

/* Sounds */

typedef struct tl_sound tl_sound;

/*
 * WAV, Ogg Vorbis, Opus, FLAC or MP3, mono or stereo, decoded into memory. `app` means what it
 * does to tl_image_load.
 */
TL_API tl_sound *tl_sound_load(tl_app *app, const char *path);
/* The same for a long file, which is decoded while it plays. */
TL_API tl_sound *tl_music_load(tl_app *app, const char *path);
/* Copies samples from -1 to 1. A frame is one sample for each of 1 or 2 channels, left first. */
TL_API tl_sound *tl_sound_create(const float *samples, size_t frames, int channels, int rate);
/* Safe at any time. Its voices stop. */
TL_API void tl_sound_destroy(tl_sound *sound);
TL_API void tl_loader_add_sound(tl_loader *loader, const char *path, tl_sound **into);

TL_API double tl_sound_duration(const tl_sound *sound);
/*
 * The part that later voices repeat, in seconds: what comes before it is heard once. An `end` of 0
 * is the sound's. The default is a WAV file's own loop, or else everything.
 */
TL_API void tl_sound_set_loop(tl_sound *sound, double start, double end);

/* Playing */

/* One playing of a sound. 0 is none, and calls on one that has ended do nothing. */
typedef uint64_t tl_voice;

#define TL_MAX_VOICES 128

/* Each voice is on one bus. Those from 4 to TL_MAX_BUSES - 1 are yours to name. */
enum {
	TL_BUS_ALL = -1, /* for the tl_bus calls: on top of each bus's own setting */
	TL_BUS_EFFECTS,
	TL_BUS_MUSIC,
	TL_BUS_SPEECH,
	TL_BUS_MENUS,
	TL_MAX_BUSES = 16
};

typedef struct tl_voice_options {
	float volume;  /* a factor up to 16. 0 is taken for 1; below 0 is silence */
	float pitch;   /* a factor of speed, from 1/16 to 8. 0 is taken for 1 */
	float pan;     /* from -1, left, to 1, right */
	float fade_in; /* seconds */
	float from;    /* seconds into the sound */
	float z;       /* for tl_play_sound_at */
	float reach;   /* multiplies the listener's two distances. 0 is taken for 1 */
	int bus;
	/*
	 * With no voice free, the lowest priority gives way. Among equals, one that does not loop
	 * goes first, and then the oldest.
	 */
	int priority;
	bool loop;
	bool reserved[3];
} tl_voice_options;

TL_API tl_voice tl_play_sound_sized(tl_app *app, const tl_sound *sound,
				    const tl_voice_options *options, size_t options_size);
TL_API tl_voice tl_play_sound_at_sized(tl_app *app, const tl_sound *sound, tl_vec2 at,
				       const tl_voice_options *options, size_t options_size);

/* Returns 0 if the sound is NULL, or all voices are busy with more important ones. */
static inline tl_voice tl_play_sound_with(tl_app *app, const tl_sound *sound,
					  const tl_voice_options *options)
{
	return tl_play_sound_sized(app, sound, options, sizeof *options);
}
static inline tl_voice tl_play_sound(tl_app *app, const tl_sound *sound)
{
	return tl_play_sound_with(app, sound, NULL);
}

/* From a place in the world, which gives its side and lowers its volume: see tl_listen. */
static inline tl_voice tl_play_sound_at_with(tl_app *app, const tl_sound *sound, tl_vec2 at,
					     const tl_voice_options *options)
{
	return tl_play_sound_at_sized(app, sound, at, options, sizeof *options);
}
static inline tl_voice tl_play_sound_at(tl_app *app, const tl_sound *sound, tl_vec2 at)
{
	return tl_play_sound_at_with(app, sound, at, NULL);
}

/*
 * Loops it on TL_BUS_MUSIC, fading across from the music before. NULL fades to silence. Music that
 * is on already plays on, so this may be called in every tick.
 */
TL_API tl_voice tl_play_music(tl_app *app, const tl_sound *music, float fade_seconds);

/* Voices. No change clicks: one of 0 seconds takes 10 ms. */

TL_API void tl_voice_stop(tl_app *app, tl_voice voice, float fade_seconds);
TL_API void tl_voice_pause(tl_app *app, tl_voice voice, bool paused);
TL_API void tl_voice_set_volume(tl_app *app, tl_voice voice, float volume, float fade_seconds);
TL_API void tl_voice_set_pitch(tl_app *app, tl_voice voice, float pitch);
/* A voice has either a pan or a place: whichever was set last. */
TL_API void tl_voice_set_pan(tl_app *app, tl_voice voice, float pan);
TL_API void tl_voice_place(tl_app *app, tl_voice voice, tl_vec3 at);
/* Points a placed voice along a direction: from behind, it has a quarter of its volume. */
TL_API void tl_voice_aim(tl_app *app, tl_voice voice, tl_vec3 direction);
/* True until it ends or has faded out, even while it is paused. */
TL_API bool tl_voice_playing(tl_app *app, tl_voice voice);
/* How many seconds into its sound it is, by the ticks. 0 once it has ended. */
TL_API double tl_voice_time(tl_app *app, tl_voice voice);

/* Buses */

TL_API void tl_bus_set_volume(tl_app *app, int bus, float volume, float fade_seconds);
/* What it was last set to. It starts at 1. */
TL_API float tl_bus_volume(tl_app *app, int bus);
TL_API void tl_bus_pause(tl_app *app, int bus, bool paused);
TL_API void tl_bus_stop(tl_app *app, int bus, float fade_seconds);

/* The listener */

/*
 * In 2D, give the x and y of `at` alone, such as the camera's centre. In 3D, also give the
 * direction that it faces, in right-handed axes.
 */
typedef struct tl_listener {
	tl_vec3 at;
	tl_vec3 forward; /* default: into the screen */
	tl_vec3 up;	 /* default: up the screen; +y with a `forward` */
	/* Volume is full when near, halves as the distance doubles, and is gone when far. */
	float near_distance; /* default: half the game's width; 1 with a `forward` */
	float far_distance;  /* default: 4 times as far; 100 times with a `forward` */
} tl_listener;

TL_API void tl_listen_sized(tl_app *app, const tl_listener *listener, size_t listener_size);

/* Until this is called, and after NULL, the listener is in the middle of the screen. */
static inline void tl_listen(tl_app *app, const tl_listener *listener)
{
	tl_listen_sized(app, listener, sizeof *listener);
}

/* Streams: sound that is made as it plays, by a synthesiser, an emulator or a film */

typedef struct tl_audio_stream tl_audio_stream;

typedef struct tl_audio_stream_options {
	/*
	 * Writes the next frames, over silence. It is called on the mixing thread, so it must not
	 * lock, allocate or wait. Without it, you call tl_audio_stream_write.
	 */
	void (*fill)(void *data, float *samples, size_t frames);
	void *data;
	int rate;      /* default 48000 */
	int channels;  /* 1 or 2. Default 2 */
	float seconds; /* how far tl_audio_stream_write may get ahead, up to 60. Default 0.5 */
	int reserved;
} tl_audio_stream_options;

TL_API tl_audio_stream *tl_audio_stream_create_sized(const tl_audio_stream_options *options,
						     size_t options_size);
TL_API tl_voice tl_play_stream_sized(tl_app *app, tl_audio_stream *stream,
				     const tl_voice_options *options, size_t options_size);

static inline tl_audio_stream *tl_audio_stream_create_with(const tl_audio_stream_options *options)
{
	return tl_audio_stream_create_sized(options, sizeof *options);
}
static inline tl_audio_stream *tl_audio_stream_create(void)
{
	return tl_audio_stream_create_with(NULL);
}

/*
 * Its voice stops, and `fill` is not called once this has returned. To drop what was written, as
 * for a seek, destroy the stream and create another.
 */
TL_API void tl_audio_stream_destroy(tl_audio_stream *stream);

/*
 * A stream has one voice, which this returns if it is on already. It plays until it is stopped, and
 * waits in silence whenever it runs dry. `loop` and `from` mean nothing to it.
 */
static inline tl_voice tl_play_stream_with(tl_app *app, tl_audio_stream *stream,
					   const tl_voice_options *options)
{
	return tl_play_stream_sized(app, stream, options, sizeof *options);
}
static inline tl_voice tl_play_stream(tl_app *app, tl_audio_stream *stream)
{
	return tl_play_stream_with(app, stream, NULL);
}

/*
 * The rest may be called from any thread, though only one may write. None of them waits. Their
 * answers follow the sound card, so a replay will not repeat them; headless, they follow the ticks.
 */

/* Takes as many frames as there is room for, and returns how many. */
TL_API size_t tl_audio_stream_write(tl_audio_stream *stream, const float *samples, size_t frames);
TL_API size_t tl_audio_stream_room(const tl_audio_stream *stream);
/* Says that nothing more will be written, so that the very last frames are played too. */
TL_API void tl_audio_stream_end(tl_audio_stream *stream);
/*
 * How many seconds of the stream have left the speaker, with the card's delay allowed for. It never
 * goes back. It stands while the stream is paused or dry, and runs even with no card.
 */
TL_API double tl_audio_stream_heard(tl_audio_stream *stream);

#endif
