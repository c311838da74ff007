/* The calls that start and steer voices. They make sense of any number that a game passes. */
#include "audio/audio.h"
#include "audio/sound.h"
#include "base/util.h"
#include "loop/app.h"

#define LOUDEST 16
#define LONGEST_FADE_SECONDS 86400

static float to_volume(float volume)
{
	return tl_clamp(volume, 0, LOUDEST);
}

static float to_pitch(float pitch)
{
	return isnan(pitch) ? 1 : tl_clamp(pitch, 1.0f / 16, 8);
}

static float to_pan(float pan)
{
	return isnan(pan) ? 0 : tl_clamp(pan, -1, 1);
}

static float to_fade(float seconds)
{
	return tl_clamp(seconds, 0, LONGEST_FADE_SECONDS);
}

static struct order order_from(const tl_voice_options *o)
{
	return (struct order){
		.bus = o->bus >= 0 && o->bus < TL_MAX_BUSES ? o->bus : TL_BUS_EFFECTS,
		.volume = level_at(o->volume == 0 ? 1 : to_volume(o->volume)),
		.pitch = o->pitch == 0 ? 1 : to_pitch(o->pitch),
		.fade_in_seconds = to_fade(o->fade_in),
	};
}

static struct voice *start(struct audio *audio, const struct order *order,
			   const tl_voice_options *o)
{
	struct voice *voice = desk_start(&audio->desk, order, o->priority);
	if (voice)
		voice->bearing = (struct bearing){
			.pan = to_pan(o->pan),
			.reach = o->reach > 0 ? o->reach : 1,
		};
	return voice;
}

static struct voice *start_sound(struct audio *audio, const tl_sound *sound, const tl_vec2 *at,
				 const tl_voice_options *o)
{
	struct order order = order_from(o);
	order.clip = sound->clip;
	order.loop = o->loop ? sound_loop(sound) : (struct span){ 0 };
	double from = tl_clamp(o->from, 0, 1e9f);
	order.first_frame = loop_fold(order.loop, (int64_t)(from * order.clip->rate + 0.5));
	struct voice *voice =
		order.first_frame < order.clip->frames ? start(audio, &order, o) : NULL;
	if (voice && at) {
		voice->bearing.placed = true;
		voice->bearing.at = (tl_vec3){ at->x, at->y, o->z };
	}
	return voice;
}

static tl_voice play_sound(tl_app *app, const tl_sound *sound, const tl_vec2 *at,
			   const tl_voice_options *options, size_t options_size)
{
	tl_voice_options o;
	options_read(&o, sizeof o, options, options_size);
	struct audio *audio = sound ? audio_of(app) : NULL;
	if (!audio)
		return 0;
	tl_voice name = 0;
	if (app->rollback.running && !recall_is_new(&audio->recall, sound->clip->key, &name))
		return name;
	struct voice *voice = start_sound(audio, sound, at, &o);
	if (voice && name)
		desk_rename(&audio->desk, voice, name);
	return voice ? voice->id : name;
}

tl_voice tl_play_sound_sized(tl_app *app, const tl_sound *sound, const tl_voice_options *options,
			     size_t options_size)
{
	return play_sound(app, sound, NULL, options, options_size);
}

tl_voice tl_play_sound_at_sized(tl_app *app, const tl_sound *sound, tl_vec2 at,
				const tl_voice_options *options, size_t options_size)
{
	return play_sound(app, sound, &at, options, options_size);
}

tl_voice tl_play_music(tl_app *app, const tl_sound *music, float fade_seconds)
{
	struct audio *audio = audio_of(app);
	if (!audio)
		return 0;
	struct music_wish wish = { .fade_seconds = to_fade(fade_seconds) };
	if (music) {
		wish.clip = music->clip;
		wish.loop = sound_loop(music);
	}
	return music_play(&audio->music, &audio->desk, wish, &app->rollback);
}

tl_voice tl_play_stream_sized(tl_app *app, tl_audio_stream *stream, const tl_voice_options *options,
			      size_t options_size)
{
	tl_voice_options o;
	options_read(&o, sizeof o, options, options_size);
	struct audio *audio = stream ? audio_of(app) : NULL;
	if (!audio)
		return 0;
	struct order order = order_from(&o);
	order.ring = ring_of(stream);
	for (int i = 0; i < TL_MAX_VOICES; i++) {
		struct voice *voice = &audio->desk.voices[i];
		if (voice->order.ring == order.ring && !voice->order.stopping)
			return voice->id;
		if (voice->order.ring == order.ring)
			desk_stop(&audio->desk, voice, 0);
	}
	struct voice *voice = start(audio, &order, &o);
	return voice ? voice->id : 0;
}

static struct voice *find(tl_app *app, tl_voice id)
{
	struct audio *audio = id ? audio_of(app) : NULL;
	return audio ? desk_find(&audio->desk, id) : NULL;
}

static struct voice *find_to_change(tl_app *app, tl_voice id)
{
	struct voice *voice = find(app, id);
	if (voice)
		audio_of(app)->desk.changed = true;
	return voice;
}

void tl_voice_stop(tl_app *app, tl_voice voice, float fade_seconds)
{
	struct voice *found = find(app, voice);
	if (found)
		desk_stop(&audio_of(app)->desk, found, to_fade(fade_seconds));
}

void tl_voice_pause(tl_app *app, tl_voice voice, bool paused)
{
	struct voice *found = find_to_change(app, voice);
	if (found)
		found->order.paused = paused;
}

void tl_voice_set_volume(tl_app *app, tl_voice voice, float volume, float fade_seconds)
{
	struct voice *found = find_to_change(app, voice);
	if (found)
		level_set(&found->order.volume, to_volume(volume), to_fade(fade_seconds));
}

void tl_voice_set_pitch(tl_app *app, tl_voice voice, float pitch)
{
	struct voice *found = find_to_change(app, voice);
	if (found)
		found->order.pitch = to_pitch(pitch);
}

void tl_voice_set_pan(tl_app *app, tl_voice voice, float pan)
{
	struct voice *found = find_to_change(app, voice);
	if (found) {
		found->bearing.placed = false;
		found->bearing.pan = to_pan(pan);
	}
}

void tl_voice_place(tl_app *app, tl_voice voice, tl_vec3 at)
{
	struct voice *found = find_to_change(app, voice);
	if (found) {
		found->bearing.placed = true;
		found->bearing.at = at;
	}
}

void tl_voice_aim(tl_app *app, tl_voice voice, tl_vec3 direction)
{
	struct voice *found = find_to_change(app, voice);
	if (found)
		found->bearing.aim = direction;
}

bool tl_voice_playing(tl_app *app, tl_voice voice)
{
	return find(app, voice) != NULL;
}

double tl_voice_time(tl_app *app, tl_voice voice)
{
	const struct voice *found = find(app, voice);
	if (!found)
		return 0;
	const struct order *order = &found->order;
	double whole = floor(found->frame);
	double frame = (double)loop_fold(order->loop, (int64_t)whole) + (found->frame - whole);
	return frame / order_rate(order);
}

/* Its place in a score, or -1. */
static int bus_index(int bus)
{
	return bus == TL_BUS_ALL ? MASTER_BUS : bus >= 0 && bus < TL_MAX_BUSES ? bus : -1;
}

static struct bus_order *find_bus(tl_app *app, int bus)
{
	struct audio *audio = bus_index(bus) >= 0 ? audio_of(app) : NULL;
	return audio ? &audio->desk.score.buses[bus_index(bus)] : NULL;
}

void tl_bus_set_volume(tl_app *app, int bus, float volume, float fade_seconds)
{
	struct bus_order *found = find_bus(app, bus);
	if (found)
		audio_of(app)->desk.changed |=
			level_set(&found->volume, to_volume(volume), to_fade(fade_seconds));
}

float tl_bus_volume(tl_app *app, int bus)
{
	const struct bus_order *found = find_bus(app, bus);
	return found ? found->volume.target : 0;
}

void tl_bus_pause(tl_app *app, int bus, bool paused)
{
	struct bus_order *found = find_bus(app, bus);
	if (found && found->paused != paused) {
		found->paused = paused;
		audio_of(app)->desk.changed = true;
	}
}

void tl_bus_stop(tl_app *app, int bus, float fade_seconds)
{
	if (!find_bus(app, bus))
		return;
	/* Done again, it would stop what later ticks have started. */
	struct audio *audio = audio_of(app);
	if (!app->rollback.running ||
	    recall_is_new(&audio->recall, bus_index(bus), &(tl_voice){ 0 }))
		desk_stop_bus(&audio->desk, bus_index(bus), to_fade(fade_seconds));
}

void tl_listen_sized(tl_app *app, const tl_listener *listener, size_t listener_size)
{
	struct audio *audio = audio_of(app);
	if (!audio)
		return;
	options_read(&audio->listener, sizeof audio->listener, listener, listener_size);
	audio->has_listener = listener != NULL;
}
