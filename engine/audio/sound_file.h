/* Sound files, through libsndfile. */
#pragma once

#include <sndfile.h>

#include "audio/clip.h"

#define DECODE_FRAMES 2048

/* It must not move while it is open. */
struct sound_file {
	SNDFILE *file;
	SF_INFO info;
	int fd; /* not its own: several decoders can read one, each at its own offset */
	int64_t offset, size;
};

/* Fails with a message, which does not name the file. */
bool sound_file_open(struct sound_file *decoder, int fd);
void sound_file_close(struct sound_file *decoder);

/* These fail with a message. */
struct clip *clip_load(const char *path);
/* Leaves the samples in the file. */
struct clip *clip_open(const char *path);
