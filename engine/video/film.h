/* What a file holds: which streams are the film, how long it is, and whether it is all there. */
#pragma once

#include "video/track.h"

struct film {
	struct film_file file;
	int picture_index;
	int sound_index;		/* or negative */
	int sound_rate, sound_channels; /* as it is to be played */
	int64_t origin_ns;		/* the time in the file that is 0 in the film */
	int64_t length_ns;		/* and so of each loop */
	int64_t last_picture_ns;	/* when it starts, in the file's time */
};

/*
 * Opens `film->file.path`, and reads the first picture, with its time in the file. Fails with a
 * message.
 */
bool film_open(struct film *film, struct track *pictures, AVFrame *first, int64_t *first_ns);

/* When the loop that this time is in began, on the film's clock. */
static inline int64_t film_loop_start(const struct film *film, bool loops, int64_t clock_ns)
{
	return loops ? clock_ns - clock_ns % film->length_ns : 0;
}

/* The size of file that a Matroska or AVI header promises, or 0. */
int64_t film_promised_size(const uint8_t *header, size_t size);
