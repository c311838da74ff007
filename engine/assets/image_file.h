#pragma once

#include <stdio.h>

#include "render/image.h"

/* The format is told from the content, not the name. */
tl_image *image_file_load(const char *path);

/* Decoders. Their messages give the cause and the fix, but not the file's name. */
struct bitmap *png_decode(FILE *file);
struct bitmap *jpeg_decode(FILE *file);
