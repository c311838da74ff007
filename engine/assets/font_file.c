/* A font is read whole and never mapped: a mapped file that shrinks would kill the game. */
#include "assets/font_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tearless/error.h>

#include "render/text/font.h"

static char *allocate_file(uint64_t size)
{
	if (size == 0)
		tl_fail("is empty. Save or copy it again.");
	else if (size > TL_FONT_MAX_BYTES)
		tl_fail("is past the limit of %d MiB for a font. Cut it down with hb-subset.",
			TL_FONT_MAX_BYTES >> 20);
	else
		return allocate(size, 1);
	return NULL;
}

static bool read_all(int fd, char *bytes, size_t size)
{
	for (size_t done = 0; done < size;) {
		ssize_t got = TEMP_FAILURE_RETRY(read(fd, bytes + done, size - done));
		if (got < 0)
			return tl_fail("cannot be read: %s.", strerror(errno));
		if (got == 0)
			return tl_fail("shrank while it was being read. Load it again.");
		done += got;
	}
	return true;
}

static tl_font *read_font(int fd, int index)
{
	struct stat status;
	if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode)) {
		tl_fail("is not an ordinary file. Name a .ttf, .otf or .ttc.");
		return NULL;
	}
	char *bytes = allocate_file(status.st_size);
	if (!bytes || !read_all(fd, bytes, status.st_size)) {
		free(bytes);
		return NULL;
	}
	return font_from_face(face_create(bytes, status.st_size, index));
}

tl_font *font_file_load(const char *path, int index)
{
	/* Opening a pipe would otherwise wait for a writer. */
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	if (fd < 0) {
		tl_fail("%s: cannot be opened: %s.", path, strerror(errno));
		return NULL;
	}
	tl_font *font = read_font(fd, index);
	close(fd);
	if (!font)
		tl_fail("%s: %s", path, tl_error());
	return font;
}

tl_font *tl_font_decode_sized(const void *bytes, size_t size, const tl_font_options *options,
			      size_t options_size)
{
	tl_font_options o;
	options_read(&o, sizeof o, options, options_size);
	char *copy = allocate_file(bytes ? size : 0);
	tl_font *font = NULL;
	if (bytes && copy)
		font = font_from_face(face_create(memcpy(copy, bytes, size), size, o.index));
	if (!font)
		tl_fail("the font in memory: %s", tl_error());
	return font;
}
