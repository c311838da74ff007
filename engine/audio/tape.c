#include "audio/tape.h"

#include <errno.h>
#include <fcntl.h>
#include <sndfile.h>
#include <stdlib.h>

#include <tearless/error.h>

#include "audio/mixer.h"
#include "base/array.h"
#include "base/util.h"

/* A WAV file counts its bytes in 32 bits. */
#define LONGEST_HOURS 6

struct tape {
	const char *path;
	SNDFILE *file;
	int64_t frames;
	int delay_left; /* of the limiter's, which is left out */
};

struct tape *tape_create(const char *path)
{
	int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
	if (fd < 0) {
		tl_fail("%s: cannot be written: %s.", path, strerror(errno));
		return NULL;
	}
	SF_INFO info = { .samplerate = MIX_RATE,
			 .channels = 2,
			 .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16 };
	SNDFILE *file = sf_open_fd(fd, SFM_WRITE, &info, SF_TRUE);
	if (!file) {
		tl_fail("%s: cannot be written: it takes no WAV header. Give an ordinary file, on "
			"a disk with room.",
			path);
		return NULL;
	}
	struct tape *tape = allocate(1, sizeof *tape);
	if (tape)
		*tape = (struct tape){ .path = path, .file = file, .delay_left = LIMITER_DELAY };
	else
		sf_close(file);
	return tape;
}

bool tape_write(struct tape *tape, const float *samples, int frames)
{
	int16_t whole[BLOCK_FRAMES * 2] = { 0 };
	if (samples) {
		int skipped = MIN(tape->delay_left, frames);
		tape->delay_left -= skipped;
		frames -= skipped;
		for (int i = 0; i < 2 * frames; i++)
			whole[i] = sample_from_float(samples[2 * skipped + i]);
	}
	tape->frames += frames;
	if (tape->frames > (int64_t)LONGEST_HOURS * 3600 * MIX_RATE)
		return tl_fail("%s: a WAV file holds no more than %d hours.", tape->path,
			       LONGEST_HOURS);
	return sf_writef_short(tape->file, whole, frames) == frames ||
	       tl_fail("%s: cannot be written: %s", tape->path, sf_strerror(tape->file));
}

bool tape_close(struct tape *tape)
{
	int error = sf_close(tape->file);
	if (error)
		tl_fail("%s: cannot be written: %s", tape->path, sf_error_number(error));
	free(tape);
	return !error;
}
