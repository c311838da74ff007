/*
 * Films, from the library tearless-video. They are decoded on threads of their own, so a game never
 * waits for one, and they are outside the promise of identical pixels.
 */
#ifndef TEARLESS_VIDEO_H
#define TEARLESS_VIDEO_H

#include "draw.h"

typedef struct tl_video tl_video;

typedef struct tl_video_options {
	/* A larger picture is shrunk smoothly to fit, as it is decoded. Default: no limit. */
	int max_width, max_height;
	int bus; /* that its sound is on: see audio.h */
	bool loop;
	bool paused; /* it waits on its first picture */
	bool silent; /* its sound is not read, and no sound device is opened for it */
	bool reserved;
} tl_video_options;

typedef enum tl_video_status {
	TL_VIDEO_BROKEN,  /* see tl_video_error. Any picture that it had stays */
	TL_VIDEO_OPENING, /* it has no picture, size or duration yet */
	TL_VIDEO_PLAYING,
	TL_VIDEO_PAUSED,
	TL_VIDEO_ENDED, /* on its last picture, until a seek */
} tl_video_status;

/*
 * Starts to open a film, which then plays by itself. It fails only if there is no such file: what
 * is wrong inside one shows later, as TL_VIDEO_BROKEN.
 *
 * With an app, a relative path names one of the game's assets, and the film is destroyed when the
 * game ends. With NULL, it is an ordinary path and the film is yours: it has no sound, only
 * tl_video_advance moves it, and this call and tl_video_seek wait for the picture.
 */
TL_API tl_video *tl_video_load_sized(tl_app *app, const char *path, const tl_video_options *options,
				     size_t options_size);
static inline tl_video *tl_video_load_with(tl_app *app, const char *path,
					   const tl_video_options *options)
{
	return tl_video_load_sized(app, path, options, sizeof *options);
}
static inline tl_video *tl_video_load(tl_app *app, const char *path)
{
	return tl_video_load_with(app, path, NULL);
}
/* With an app, it does not wait for the decoder. A draw call already made still shows the film. */
TL_API void tl_video_destroy(tl_video *video);

/* The film changes state and picture between one `update` and the next `draw`. */
TL_API tl_video_status tl_video_get_status(const tl_video *video);
/* Why it is broken, naming the file; else NULL. */
TL_API const char *tl_video_error(const tl_video *video);

/* As large as fits in the middle of `rect`, in its own shape. */
TL_API void tl_draw_video(tl_canvas *canvas, const tl_video *video, tl_rect rect);
/*
 * The picture, upright and with square pixels, for any call that draws an image. It belongs to the
 * film, and follows it. NULL, which draws nothing, until there is one.
 */
TL_API const tl_image *tl_video_image(const tl_video *video);

/* In seconds. The time starts from 0 at each loop. */
TL_API double tl_video_duration(const tl_video *video);
TL_API double tl_video_time(const tl_video *video);
TL_API bool tl_video_has_sound(const tl_video *video);

TL_API void tl_video_pause(tl_video *video, bool paused);
/* To the very picture and sample. The old picture stays until the new one is ready. */
TL_API void tl_video_seek(tl_video *video, double seconds);
/* From 0 to 1, which is the default. It gets there over `fade_seconds` of playing. */
TL_API void tl_video_set_volume(tl_video *video, float volume, float fade_seconds);

/* Plays a film that has no app for this long, and waits for the picture that is then due. */
TL_API void tl_video_advance(tl_video *video, double seconds);

#endif
