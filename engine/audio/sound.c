#include "audio/sound.h"

#include <tearless/error.h>

#include "assets/loader.h"
#include "audio/audio.h"
#include "audio/sound_file.h"
#include "base/array.h"
#include "base/hash.h"
#include "loop/app.h"
#include "loop/watch.h"

/* Takes over the clip, which may be NULL. */
static tl_sound *sound_from(struct clip *clip)
{
	tl_sound *sound = clip ? allocate(1, sizeof *sound) : NULL;
	if (sound)
		sound->clip = clip;
	else
		clip_release(clip);
	return sound;
}

tl_sound *tl_sound_create(const float *samples, size_t frames, int channels, int rate)
{
	if (!samples || !frames) {
		tl_fail("a sound needs at least one frame of samples.");
		return NULL;
	}
	struct clip *clip = clip_create(channels, rate);
	if (!clip || !clip_reserve(clip, (int64_t)MIN(frames, INT64_MAX))) {
		clip_release(clip);
		return NULL;
	}
	clip->frames = clip->loop.end = (int64_t)frames;
	planes_write(clip->planes, channels, 0, samples, clip->frames);
	clip->key = hash_bytes(clip->planes[0], frames * sizeof(int16_t));
	return sound_from(clip);
}

static void drop(struct clip *clip)
{
	clip->dropped = true;
	clip_release(clip);
}

void tl_sound_destroy(tl_sound *sound)
{
	if (!sound)
		return;
	owned_forget(&sound->owned);
	drop(sound->clip);
	free(sound);
}

static void destroy_owned(struct owned *owned)
{
	tl_sound_destroy(CONTAINER_OF(owned, tl_sound, owned));
}

static bool reload(tl_app *app, const struct origin *origin)
{
	tl_sound *sound = origin->asset;
	struct clip *clip = sound->clip->fd < 0 ? clip_load(origin->path) : clip_open(origin->path);
	if (!clip)
		return false;
	struct audio *audio = audio_of(app);
	struct clip *old = sound->clip;
	sound->clip = clip;
	if (audio)
		desk_replace_clip(&audio->desk, old, clip, sound_loop(sound));
	drop(old);
	return true;
}

static tl_sound *adopt(tl_app *app, tl_sound *sound, const char *path)
{
	static const struct watched_kind kind = { .reload = reload };
	if (sound && app) {
		owner_add(&app->assets, &sound->owned, destroy_owned);
		watch_add(app, &sound->owned, path,
			  &(struct origin){ .kind = &kind, .asset = sound });
		/* So that the card is open by the time that it is played. */
		audio_of(app);
	}
	return sound;
}

static tl_sound *load(tl_app *app, const char *path, struct clip *(*read)(const char *))
{
	char *found = app_locate(app, path);
	tl_sound *sound = found ? adopt(app, sound_from(read(found)), found) : NULL;
	free(found);
	return sound;
}

tl_sound *tl_sound_load(tl_app *app, const char *path)
{
	return load(app, path, clip_load);
}

tl_sound *tl_music_load(tl_app *app, const char *path)
{
	return load(app, path, clip_open);
}

static void *read_sound(const char *path)
{
	return sound_from(clip_load(path));
}

static void deliver_sound(void *asset, void *into, tl_app *app, const char *path)
{
	*(tl_sound **)into = adopt(app, asset, path);
}

static void discard_sound(void *asset)
{
	tl_sound_destroy(asset);
}

void tl_loader_add_sound(tl_loader *loader, const char *path, tl_sound **into)
{
	static const struct asset_kind kind = { read_sound, deliver_sound, discard_sound };
	if (into)
		*into = NULL;
	if (loader)
		loader_add(loader, &kind, app_locate(loader_app(loader), path), into);
}

double tl_sound_duration(const tl_sound *sound)
{
	return sound ? (double)sound->clip->frames / sound->clip->rate : 0;
}

void tl_sound_set_loop(tl_sound *sound, double start, double end)
{
	if (!sound)
		return;
	sound->loop_is_set = true;
	sound->loop_start = start;
	sound->loop_end = end;
}

static int64_t frame_at(const struct clip *clip, double seconds)
{
	return seconds > 0 ? (int64_t)fmin(seconds * clip->rate + 0.5, (double)clip->frames) : 0;
}

struct span sound_loop(const tl_sound *sound)
{
	const struct clip *clip = sound->clip;
	if (!sound->loop_is_set)
		return clip->loop;
	int64_t start = frame_at(clip, sound->loop_start), end = frame_at(clip, sound->loop_end);
	end = end ? end : clip->frames;
	return (struct span){ start < end ? start : 0, end };
}
