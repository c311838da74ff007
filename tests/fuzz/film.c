/*
 * A film is broken, with its name, or it can be played, sought and looped. FFmpeg reads most of it:
 * ours are the sizes that a header promises, and all that is worked out from its times and shapes.
 */
#include "fuzz/fuzz.h"
#include "video/video.h"

#define SIDE 32

static void check(const tl_video *video)
{
	if (tl_video_error(video)) {
		require(strstr(tl_video_error(video), "a.film"));
		return;
	}
	tl_vec2 size = tl_image_size(tl_video_image(video));
	require(size.x >= 1 && size.x <= SIDE && size.y >= 1 && size.y <= SIDE);
	require(tl_video_duration(video) > 0);
	require(tl_video_time(video) >= 0 && tl_video_time(video) <= tl_video_duration(video));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	require(film_promised_size(data, size) >= 0);
	tl_video_options options = { .max_width = SIDE, .max_height = SIDE, .loop = size % 2 };
	tl_video *video = tl_video_load_with(NULL, fuzz_file("a.film", data, size), &options);
	require(video);
	check(video);
	tl_video_advance(video, 0.1);
	check(video);
	tl_video_seek(video, tl_video_duration(video) * 0.7);
	check(video);
	tl_video_advance(video, tl_video_duration(video) * 0.5);
	check(video);
	tl_video_destroy(video);
	return 0;
}
