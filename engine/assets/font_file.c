/* A font is read whole and never mapped: a mapped file that shrinks would kill the game. */
#include "assets/font_file.h"

#include <stdlib.h>

#include <tearless/error.h>

#include "assets/plain_file.h"
#include "render/text/font.h"

#define IF_TOO_LARGE "Cut it down with hb-subset."

/* Takes over the bytes. NULL ones are a failure, whose message has been left. */
static tl_font *font_of(char *bytes, size_t size, int index, const char *name)
{
	tl_font *font = NULL;
	if (!size) {
		free(bytes);
		tl_fail("is empty. Save or copy it again.");
	} else if (bytes) {
		font = font_from_face(face_create(bytes, size, index));
	}
	if (!font)
		tl_fail("%s: %s", name, tl_error());
	return font;
}

tl_font *font_file_load(const char *path, int index)
{
	size_t size;
	char *bytes = plain_file_read(path, TL_FONT_MAX_BYTES, IF_TOO_LARGE, &size);
	return bytes ? font_of(bytes, size, index, path) : NULL;
}

tl_font *tl_font_decode_sized(const void *bytes, size_t size, const tl_font_options *options,
			      size_t options_size)
{
	static const char name[] = "the font in memory";
	tl_font_options o;
	options_read(&o, sizeof o, options, options_size);
	if (!bytes || !size)
		return font_of(NULL, 0, o.index, name);
	if (!plain_file_check_size(name, size, TL_FONT_MAX_BYTES, IF_TOO_LARGE))
		return NULL;
	char *copy = allocate(size, 1);
	return font_of(copy ? memcpy(copy, bytes, size) : NULL, size, o.index, name);
}
