#include "assets/image_file.h"

#include <errno.h>

#include <tearless/error.h>

static struct bitmap *decode(FILE *file)
{
	int first = ungetc(getc(file), file);
	if (first == 0x89)
		return png_decode(file);
	if (ferror(file))
		tl_fail("cannot be read: %s.", strerror(errno));
	else if (first == EOF)
		tl_fail("is empty. Save or copy it again.");
	else
		tl_fail("is not a PNG image. Export it as one.");
	return NULL;
}

tl_image *image_file_load(const char *path)
{
	FILE *file = fopen(path, "rbe");
	if (!file) {
		tl_fail("%s: cannot be opened: %s.", path, strerror(errno));
		return NULL;
	}
	struct bitmap *bitmap = decode(file);
	fclose(file);
	if (!bitmap) {
		tl_fail("%s: %s", path, tl_error());
		return NULL;
	}
	bitmap_analyse(bitmap);
	return image_from_bitmap(bitmap);
}
