/* The reel's thread. It decodes one picture ahead, since only the next says when a picture ends. */
#include <unistd.h>

#include <tearless/error.h>

#include "base/util.h"
#include "video/reel.h"

/* Some files round their times to a millisecond. A picture must not miss its tick by that. */
#define ROUNDING_NS NS_PER_MS
/* A decoder that is this late leaves out the pictures that no other needs; then whole stretches. */
#define HURRY_NS (100 * NS_PER_MS)
#define JUMP_NS (400 * NS_PER_MS)
/* However late it is, it shows something this often. */
#define LONGEST_FREEZE_NS (200 * NS_PER_MS)
/* Errors that cost more of a film's end than this are no blemish. */
#define MISSING_NS NS_PER_SECOND
/* The game's own frames come first. FFmpeg's threads inherit it. */
#define NICENESS 5

struct projector {
	struct reel *reel;
	struct track track;
	struct converter converter;
	AVFrame *frame, *next;
	int64_t frame_ns;  /* of `frame`, in the file's time */
	int64_t loop_ns;   /* when the loop that `frame` is in began */
	int64_t from_ns;   /* when the picture before `frame` ends */
	int64_t phase_ns;  /* a time that a tick falls on */
	int64_t shown_ns;  /* the clock when a picture was last handed over */
	int64_t jumped_ns; /* the clock when it last sought */
	bool just_shown, fresh;
	bool has_ended;
};

static bool fail_damaged(const struct projector *p)
{
	return tl_fail("%s: is damaged, after %.1f seconds. Copy it again.",
		       p->reel->film.file.path,
		       (double)(p->frame_ns - p->reel->film.origin_ns) / NS_PER_SECOND);
}

static bool read_first(struct projector *p, AVFrame *frame)
{
	enum track_result result = track_read(&p->track, frame, &p->frame_ns);
	return result == TRACK_FRAME || (result == TRACK_END && fail_damaged(p));
}

static int64_t loop_start(const struct reel *reel, int64_t clock_ns)
{
	return film_loop_start(&reel->film, reel->settings.loops, clock_ns);
}

static int64_t file_time(const struct projector *p, int64_t clock_ns)
{
	return p->reel->film.origin_ns + clock_ns - p->loop_ns;
}

/* In a file that has only decoding times, a key frame may turn out to be shown later than that. */
static bool go_to(struct projector *p, int64_t clock_ns)
{
	p->loop_ns = loop_start(p->reel, clock_ns);
	p->jumped_ns = clock_ns;
	p->has_ended = false;
	int64_t time_ns = MIN(file_time(p, clock_ns), p->reel->film.last_picture_ns);
	for (int64_t back_ns = 0;; back_ns = 2 * back_ns + NS_PER_SECOND / 4) {
		if (!track_seek(&p->track, time_ns - back_ns))
			return false;
		if (time_ns - back_ns <= p->track.first.time_ns)
			return read_first(p, p->frame);
		enum track_result result = track_read(&p->track, p->frame, &p->frame_ns);
		if (result == TRACK_FAILED || (result == TRACK_FRAME && p->frame_ns <= time_ns))
			return result == TRACK_FRAME;
	}
}

/* Not again and again with nothing shown. A clock that waits stands until something is. */
static bool may_jump(const struct projector *p, int64_t clock_ns)
{
	return p->reel->settings.waited_for ? clock_ns != p->jumped_ns : p->just_shown;
}

static bool catch_up(struct projector *p, int64_t clock_ns)
{
	int64_t late_ns = p->fresh ? 0 : clock_ns - p->from_ns;
	bool hurries = late_ns > HURRY_NS && !p->reel->settings.waited_for;
	p->track.decoder->skip_frame = hurries ? AVDISCARD_NONREF : AVDISCARD_DEFAULT;
	if (late_ns > JUMP_NS && may_jump(p, clock_ns) &&
	    (loop_start(p->reel, clock_ns) > p->loop_ns ||
	     track_seek_pays(&p->track, file_time(p, clock_ns))))
		return go_to(p, clock_ns);
	return true;
}

/* Reads `next`, which says when `frame` ends. */
static bool read_ahead(struct projector *p, int64_t *until_ns)
{
	const struct film *film = &p->reel->film;
	enum track_result result = track_read(&p->track, p->next, &p->frame_ns);
	if (result == TRACK_FAILED)
		return false;
	if (result == TRACK_FRAME) {
		*until_ns = p->loop_ns + MIN(p->frame_ns - film->origin_ns, film->length_ns) -
			    ROUNDING_NS;
		return true;
	}
	if (p->frame_ns < film->last_picture_ns - MISSING_NS && p->track.stumbled)
		return fail_damaged(p);
	if (!p->reel->settings.loops) {
		*until_ns = CLOCK_NEVER;
		p->has_ended = true;
		return true;
	}
	p->loop_ns += film->length_ns;
	*until_ns = p->loop_ns - ROUNDING_NS;
	p->track.decoder->skip_frame = AVDISCARD_DEFAULT;
	return track_rewind(&p->track) && read_first(p, p->next);
}

/* A film may have more pictures a second than the game has ticks. */
static bool falls_between_ticks(const struct projector *p, int64_t until_ns)
{
	int64_t tick_ns = p->reel->settings.tick_ns;
	if (!tick_ns || p->fresh || until_ns - p->from_ns > tick_ns * 3 / 4)
		return false;
	return (until_ns - 1 - p->phase_ns) / tick_ns == (p->from_ns - 1 - p->phase_ns) / tick_ns;
}

static bool is_wanted(const struct projector *p, int64_t until_ns, int64_t clock_ns)
{
	if (until_ns <= p->from_ns)
		return false;
	if (until_ns > clock_ns)
		return !falls_between_ticks(p, until_ns);
	return !p->reel->settings.waited_for && clock_ns - p->shown_ns > LONGEST_FREEZE_NS;
}

static bool show(struct projector *p, int64_t until_ns)
{
	struct reel *reel = p->reel;
	pthread_mutex_lock(&reel->lock);
	bool wanted = !reel->sought && is_wanted(p, until_ns, reel->clock_ns);
	struct bitmap *bitmap =
		wanted && reel->spare_count ? reel->spares[--reel->spare_count] : NULL;
	pthread_mutex_unlock(&reel->lock);
	p->just_shown = wanted;
	if (!wanted)
		return true;

	bitmap = converter_run(&p->converter, p->frame, bitmap);
	if (!bitmap)
		return tl_fail("%s: %s", reel->film.file.path, tl_error());
	pthread_mutex_lock(&reel->lock);
	wanted = !reel->sought;
	if (wanted)
		reel->ready[reel->ready_count++] = (struct picture){ bitmap, until_ns };
	p->shown_ns = reel->clock_ns;
	pthread_cond_broadcast(&reel->changed);
	pthread_mutex_unlock(&reel->lock);
	if (!wanted)
		bitmap_release(bitmap);
	p->fresh = false;
	return true;
}

static bool step(struct projector *p)
{
	struct reel *reel = p->reel;
	pthread_mutex_lock(&reel->lock);
	while (!reel->film.file.unwanted && !reel->sought &&
	       (p->has_ended || reel->ready_count == REEL_PICTURES))
		pthread_cond_wait(&reel->changed, &reel->lock);
	bool sought = reel->sought;
	int64_t clock_ns = reel->clock_ns, until_ns = 0;
	reel->sought = false;
	pthread_mutex_unlock(&reel->lock);
	if (reel->film.file.unwanted)
		return false;

	if (sought) {
		p->from_ns = p->phase_ns = p->shown_ns = clock_ns;
		p->fresh = true;
		p->track.decoder->skip_frame = AVDISCARD_DEFAULT;
	}
	if (!(sought ? go_to(p, clock_ns) : catch_up(p, clock_ns)) || !read_ahead(p, &until_ns) ||
	    !show(p, until_ns))
		return false;
	p->from_ns = MAX(p->from_ns, until_ns);
	av_frame_unref(p->frame);
	av_frame_move_ref(p->frame, p->next);
	return true;
}

static void play(struct projector *p)
{
	struct reel *reel = p->reel;
	if (!p->frame || !p->next) {
		tl_fail("%s: memory ran out.", reel->film.file.path);
	} else if (film_open(&reel->film, &p->track, p->frame, &p->frame_ns)) {
		converter_init(&p->converter, track_stream(&p->track), reel->settings.most);
		while (step(p))
			continue;
	}
}

/* The memory is given back here too, since that takes milliseconds. */
void *projector_run(void *data)
{
	struct reel *reel = data;
	struct projector p = {
		.reel = reel, .frame = av_frame_alloc(), .next = av_frame_alloc(), .fresh = true
	};
	if (!reel->settings.waited_for)
		(void)!nice(NICENESS);
	play(&p);
	reel_break(reel);

	av_frame_free(&p.frame);
	av_frame_free(&p.next);
	converter_finish(&p.converter);
	track_finish(&p.track);

	pthread_mutex_lock(&reel->lock);
	while (!reel->film.file.unwanted)
		pthread_cond_wait(&reel->changed, &reel->lock);
	pthread_mutex_unlock(&reel->lock);
	for (int i = 0; i < reel->ready_count; i++)
		bitmap_release(reel->ready[i].bitmap);
	for (int i = 0; i < reel->spare_count; i++)
		bitmap_release(reel->spares[i]);
	reel->gone = true;
	return NULL;
}
