#pragma once

#include <stdio.h>

#include "render/image.h"

/* The format is told from the content, not the name. */
tl_image *image_file_load(const char *path);

/* Decoders. Their messages give the cause and the fix, but not the file's name. */
struct bitmap *png_decode(FILE *file);
struct bitmap *jpeg_decode(FILE *file);

/* A picture that is only to be seen on a screen can be decoded smaller, which is much quicker. */
struct jpeg_photo {
	int screen_width, screen_height;
	bool covers;	  /* the screen; else it fits in it */
	uint8_t *profile; /* its ICC profile, if any. Free it, even after a failure */
	unsigned profile_size;
};

struct bitmap *jpeg_decode_photo(FILE *file, struct jpeg_photo *photo) LEND(jpeg_decode_photo);
