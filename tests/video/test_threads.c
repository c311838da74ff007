/* The decoder's threads against the game's, on a film that is written here and needs no encoder. */
#include <dirent.h>
#include <math.h>
#include <unistd.h>

#include "audio/sound.h"
#include "loop/simulation.h"
#include "support/allocations.h"
#include "support/pictures.h"
#include "video/video.h"

#define SIDE 16
#define PICTURES 200
#define FPS 25
#define SOUND_RATE 8000
#define TICK_NS (NS_PER_SECOND / 60)

static char path[] = "/tmp/tearless-film-XXXXXX";
static atomic_int conversions, conversion_us, bitmaps;

struct bitmap *__real_converter_run(struct converter *, const AVFrame *, struct bitmap *);
struct bitmap *__wrap_converter_run(struct converter *, const AVFrame *, struct bitmap *);

struct bitmap *__wrap_converter_run(struct converter *converter, const AVFrame *frame,
				    struct bitmap *spare)
{
	conversions++;
	bitmaps += !spare;
	if (conversion_us)
		usleep(conversion_us);
	return __real_converter_run(converter, frame, spare);
}

static void add_packet(AVFormatContext *format, int index, int number, void *data, int size)
{
	AVPacket *packet = av_packet_alloc();
	packet->stream_index = index;
	packet->data = data;
	packet->size = size;
	packet->flags = AV_PKT_FLAG_KEY;
	packet->pts = packet->dts = number;
	packet->duration = 1;
	av_packet_rescale_ts(packet, (AVRational){ 1, FPS }, format->streams[index]->time_base);
	assert_int_equal(av_write_frame(format, packet), 0);
	av_packet_free(&packet);
}

/* Each picture's blue is its number. */
static int write_film(void **state)
{
	AVFormatContext *format;
	assert_true(avformat_alloc_output_context2(&format, NULL, "nut", path) >= 0);
	AVCodecParameters *picture = avformat_new_stream(format, NULL)->codecpar;
	picture->codec_type = AVMEDIA_TYPE_VIDEO;
	picture->codec_id = AV_CODEC_ID_RAWVIDEO;
	picture->format = AV_PIX_FMT_RGB24;
	picture->codec_tag = avcodec_pix_fmt_to_codec_tag(AV_PIX_FMT_RGB24);
	picture->width = picture->height = SIDE;
	format->streams[0]->time_base = (AVRational){ 1, FPS };
	format->streams[0]->avg_frame_rate = (AVRational){ FPS, 1 };
	AVCodecParameters *sound = avformat_new_stream(format, NULL)->codecpar;
	sound->codec_type = AVMEDIA_TYPE_AUDIO;
	sound->codec_id = AV_CODEC_ID_PCM_S16LE;
	sound->sample_rate = SOUND_RATE;
	av_channel_layout_default(&sound->ch_layout, 1);

	assert_true(avio_open(&format->pb, path, AVIO_FLAG_WRITE) >= 0);
	assert_true(avformat_write_header(format, NULL) >= 0);
	for (int number = 0; number < PICTURES; number++) {
		uint8_t pixels[SIDE * SIDE * 3];
		int16_t samples[SOUND_RATE / FPS] = { 1000 };
		memset(pixels, number, sizeof pixels);
		add_packet(format, 0, number, pixels, sizeof pixels);
		add_packet(format, 1, number, samples, sizeof samples);
	}
	assert_int_equal(av_write_trailer(format), 0);
	avio_closep(&format->pb);
	avformat_free_context(format);
	conversions = conversion_us = bitmaps = 0;
	return 0;
}

static int number_of(const tl_image *image)
{
	return channel_of(tl_image_pixel(image, SIDE / 2, SIDE / 2), 0);
}

static int shown(const tl_video *video)
{
	return number_of(tl_video_image(video));
}

static void any_walk_of_seeks_and_steps_shows_the_picture_that_is_due(void **state)
{
	tl_video *video = tl_video_load_with(NULL, path, &(tl_video_options){ .loop = true });
	assert_float_equal((float)tl_video_duration(video), (float)PICTURES / FPS, 1e-6f);
	tl_random random = { 1 };
	uint32_t due = 0;
	for (int i = 0; i < 300; i++) {
		uint32_t kind = tl_random_bits(&random) % 4;
		uint32_t count = tl_random_bits(&random) % (kind < 2 ? 3 * PICTURES : 4);
		due = kind ? due + count : count;
		(kind ? tl_video_advance : tl_video_seek)(video, (double)count / FPS);
		assert_int_equal(shown(video), due % PICTURES);
	}
	tl_video_destroy(video);
}

#define YEAR (365 * 86400.0) /* a whole number of loops */

static void a_loop_shows_the_picture_that_is_due_after_a_year(void **state)
{
	tl_video *video = tl_video_load_with(NULL, path, &(tl_video_options){ .loop = true });
	tl_video_advance(video, YEAR);
	for (int i = 0; i < 2 * PICTURES; i++) {
		assert_int_equal(shown(video), i % PICTURES);
		assert_true(fabs(tl_video_time(video) * FPS - i % PICTURES) < 1e-6);
		tl_video_advance(video, 1.0 / FPS);
	}
	tl_video_destroy(video);
}

/* Each picture's sound starts with a click. */
static void a_loops_sound_is_at_its_sample_after_a_year(void **state)
{
	tl_video *video = tl_video_load(NULL, path);
	struct soundtrack *sound = soundtrack_create(NULL, &video->reel.film, true, 0);
	const int early = 1000; /* frames before a loop ends */
	soundtrack_cue(sound, (int64_t)YEAR * NS_PER_SECOND - early * NS_PER_SECOND / SOUND_RATE);
	soundtrack_feed(sound, true);
	const struct ring *ring = ring_of(sound->dubber.stream);
	for (int i = 0; i < SOUND_RATE; i++)
		assert_int_equal(ring->planes[0][i], (i - early) % (SOUND_RATE / FPS) ? 0 : 1000);
	video->sound = sound;
	tl_video_destroy(video);
}

static bool plays(void *file)
{
	tl_video *video = tl_video_load(NULL, file);
	tl_video_advance(video, 1);
	bool played = tl_video_get_status(video) == TL_VIDEO_PLAYING;
	if (video && !played)
		tl_fail("%s", tl_video_error(video));
	tl_video_destroy(video);
	return played;
}

static void any_allocation_may_fail_while_a_film_opens(void **state)
{
	refuse_each_allocation(plays, path);
}

static void a_picture_past_the_limit_is_refused_before_it_is_decoded(void **state)
{
	FILE *file = fopen(path, "we");
	assert_non_null(file);
	/* A GIF of 8193 by 8192, with one pixel drawn. */
	static const char gif[] = "GIF89a\1\x20\0\x20\x80\0\0\0\0\0\xff\xff\xff"
				  ",\0\0\0\0\1\0\1\0\0\2\2\x44\1\0;";
	assert_int_equal(fwrite(gif, sizeof gif - 1, 1, file), 1);
	fclose(file);
	assert_refused_within(128, "67 million pixels", plays, path);
}

static void pictures_that_are_passed_over_are_not_converted(void **state)
{
	tl_video *video = tl_video_load(NULL, path);
	for (int i = 0; i < 4; i++)
		tl_video_advance(video, 40.0 / FPS);
	assert_int_equal(shown(video), 160);
	tl_video_destroy(video);
	assert_in_range(conversions, 5, 5 * (REEL_PICTURES + 2));
}

static void a_few_bitmaps_serve_for_ever(void **state)
{
	tl_video *video = tl_video_load_with(NULL, path, &(tl_video_options){ .loop = true });
	tl_surface *surface = surface_of(SIDE, SIDE);
	for (int i = 0; i < 2 * PICTURES; i++) {
		tl_draw_video(tl_surface_begin(surface), video, (tl_rect){ 0, 0, SIDE, SIDE });
		end_frame(surface);
		assert_int_equal(number_of(tl_surface_image(surface)), i % PICTURES);
		tl_video_advance(video, 1.0 / FPS);
	}
	tl_video_destroy(video);
	tl_surface_destroy(surface);
	assert_in_range(bitmaps, 2, REEL_PICTURES + 3);
}

static void a_draw_call_shows_the_picture_of_its_time_whatever_follows(void **state)
{
	enum {
		CALLS = 20
	};
	tl_video *video = tl_video_load(NULL, path);
	tl_surface *surface = surface_of(CALLS * SIDE, SIDE);
	tl_canvas *canvas = tl_surface_begin(surface);
	for (int i = 0; i < CALLS; i++) {
		tl_draw_image(canvas, tl_video_image(video), tl_xy((float)(i * SIDE), 0));
		tl_video_advance(video, 1.0 / FPS);
	}
	tl_video_destroy(video);
	end_frame(surface);
	for (int i = 0; i < CALLS; i++)
		assert_int_equal(surface_pixel(surface, i * SIDE, 3), 0xff000000 | i * 0x010101);
	tl_surface_destroy(surface);
}

static void a_file_that_is_cut_while_it_plays_breaks_the_film(void **state)
{
	tl_video *video = tl_video_load_with(NULL, path, &(tl_video_options){ .loop = true });
	assert_int_equal(truncate(path, 100000), 0);
	for (int i = 0; i < PICTURES && !tl_video_error(video); i++)
		tl_video_advance(video, 1.0 / FPS);
	assert_int_equal(tl_video_get_status(video), TL_VIDEO_BROKEN);
	assert_contains(tl_video_error(video), path);
	assert_contains(tl_video_error(video), "changed while it was being read");
	tl_video_seek(video, 0);
	assert_in_range(shown(video), 30, 100);
	tl_video_destroy(video);
}

/* The ticks run far faster than the decoder can follow. */
static void a_slow_decoder_drops_pictures_and_never_holds_the_clock(void **state)
{
	conversion_us = 5000;
	tl_video *video =
		video_create(NULL, strdup(path), &(tl_video_options){ 0 }, TICK_NS, false);
	while (!video->image) {
		usleep(1000);
		video_tick(video, TICK_NS, false);
	}
	for (int tick = 1, last = 0; tl_video_get_status(video) != TL_VIDEO_ENDED; tick++) {
		usleep(50);
		video_tick(video, TICK_NS, false);
		assert_int_equal(video->clock_ns, tick * TICK_NS);
		assert_in_range(shown(video), last,
				(tick * TICK_NS + NS_PER_MS) * FPS / NS_PER_SECOND);
		last = shown(video);
	}
	assert_int_equal(shown(video), PICTURES - 1);
	tl_video_destroy(video);
}

static int count_entries(const char *folder)
{
	int count = 0;
	DIR *entries = opendir(folder);
	while (readdir(entries))
		count++;
	closedir(entries);
	return count;
}

static void churn(struct simulation *simulation, tl_app *app)
{
	static tl_video *videos[3];
	tl_random *random = tl_app_random(app);
	tl_video **video = &videos[tl_random_bits(random) % LENGTH(videos)];
	uint32_t choice = tl_random_bits(random) % 16;
	if (choice == 0) {
		tl_video_destroy(*video);
		*video = tl_video_load_with(app, path,
					    &(tl_video_options){ .loop = tl_app_tick(app) % 2 });
	} else if (choice == 1) {
		tl_video_seek(*video, tl_random_float(random, -1, 9));
	} else if (choice == 2) {
		tl_video_pause(*video, tl_app_tick(app) % 3 == 0);
	}
	if (*video && tl_video_error(*video))
		fail_msg("%s", tl_video_error(*video));
	usleep(300);
}

static void films_that_come_and_go_at_any_moment_leave_nothing_behind(void **state)
{
	static struct simulation simulation = { .hertz = 60, .run_ms = 15000, .on_tick = churn };
	simulation.settings.backend = BACKEND_HEADLESS;
	int descriptors = count_entries("/proc/self/fd");
	assert_int_equal(simulate(&simulation), 0);
	assert_int_equal(count_entries("/proc/self/fd"), descriptors);
	assert_true(conversions > 0);
}

static void calls_on_no_film_do_nothing(void **state)
{
	assert_null(tl_video_load(NULL, NULL));
	tl_video_seek(NULL, 1);
	tl_video_advance(NULL, 1);
	tl_video_pause(NULL, true);
	tl_video_set_volume(NULL, 1, 1);
	tl_draw_video(NULL, NULL, (tl_rect){ 0 });
	tl_video_destroy(NULL);
	assert_int_equal(tl_video_get_status(NULL), TL_VIDEO_BROKEN);
	assert_non_null(tl_video_error(NULL));
	assert_true(tl_video_time(NULL) + tl_video_duration(NULL) == 0);
	assert_false(tl_video_has_sound(NULL) || tl_video_image(NULL));
}

#define FILM_TEST(name) cmocka_unit_test_setup(name, write_film)

int main(void)
{
	const struct CMUnitTest tests[] = {
		FILM_TEST(any_walk_of_seeks_and_steps_shows_the_picture_that_is_due),
		FILM_TEST(a_loop_shows_the_picture_that_is_due_after_a_year),
		FILM_TEST(a_loops_sound_is_at_its_sample_after_a_year),
		FILM_TEST(any_allocation_may_fail_while_a_film_opens),
		cmocka_unit_test(a_picture_past_the_limit_is_refused_before_it_is_decoded),
		FILM_TEST(pictures_that_are_passed_over_are_not_converted),
		FILM_TEST(a_few_bitmaps_serve_for_ever),
		FILM_TEST(a_draw_call_shows_the_picture_of_its_time_whatever_follows),
		FILM_TEST(a_file_that_is_cut_while_it_plays_breaks_the_film),
		FILM_TEST(a_slow_decoder_drops_pictures_and_never_holds_the_clock),
		FILM_TEST(films_that_come_and_go_at_any_moment_leave_nothing_behind),
		cmocka_unit_test(calls_on_no_film_do_nothing),
	};
	close(mkstemp(path));
	int failures = cmocka_run_group_tests(tests, NULL, NULL);
	unlink(path);
	return failures;
}
