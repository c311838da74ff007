#include "assets/image_file.h"

#include <errno.h>

#include <tearless/error.h>

#include "assets/plain_file.h"

static struct bitmap *decode(FILE *file)
{
	int first = ungetc(getc(file), file);
	if (first == 0x89)
		return png_decode(file);
	if (first == 0xff)
		return jpeg_decode(file);
	if (ferror(file))
		tl_fail("cannot be read: %s.", strerror(errno));
	else if (first == EOF)
		tl_fail("is empty. Save or copy it again.");
	else
		tl_fail("is not a PNG or JPEG image. Export it as one.");
	return NULL;
}

static tl_image *read_and_close(FILE *file, const char *name)
{
	struct bitmap *bitmap = decode(file);
	fclose(file);
	if (!bitmap) {
		tl_fail("%s: %s", name, tl_error());
		return NULL;
	}
	bitmap_analyse(bitmap);
	return image_from_bitmap(bitmap);
}

tl_image *image_file_load(const char *path)
{
	FILE *file = plain_file_open(path);
	return file ? read_and_close(file, path) : NULL;
}

tl_image *tl_image_decode(const void *bytes, size_t size)
{
	FILE *file = bytes ? fmemopen((void *)bytes, size, "rb") : NULL;
	if (!file)
		tl_fail("tl_image_decode: %s.", bytes ? strerror(errno) : "the bytes are NULL");
	return file ? read_and_close(file, "the image in memory") : NULL;
}
