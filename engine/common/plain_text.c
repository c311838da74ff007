#include "common/plain_text.h"

#include <string.h>
#include <utf8proc.h>

#include <tearless/error.h>

#include "base/array.h"
#include "common/words.h"

#define BOM "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"

static char *replace_all(char *text, const char *what, const char *shorter)
{
	char *to = text;
	for (const char *from = text; *from;)
		if (*from == *what && strncmp(from, what, strlen(what)) == 0) {
			to = mempcpy(to, shorter, strlen(shorter));
			from += strlen(what);
		} else {
			*to++ = *from++;
		}
	*to = '\0';
	return text;
}

char *plain_text(const char *bytes, size_t size)
{
	if (size && memchr(bytes, '\0', size)) {
		tl_fail("is UTF-16, or is not text. Save it as UTF-8.");
		return NULL;
	}
	char *text = allocate(size + 1, 1);
	if (!text || !size)
		return text;
	memcpy(text, bytes, size);
	/* Joining files leaves a BOM in the middle. */
	return replace_all(replace_all(replace_all(text, BOM, ""), "\r\n", "\n"), "\r", "\n");
}

bool is_utf8(const char *text)
{
	for (utf8proc_ssize_t step; *text; text += step) {
		utf8proc_int32_t letter;
		if ((step = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &letter)) < 0)
			return false;
	}
	return true;
}

char *ini_next_line(char **rest, int *number)
{
	while (*rest) {
		++*number;
		char *line = *rest, *end = strchrnul(line, '\n');
		*rest = *end ? end + 1 : NULL;
		*end = '\0';
		/* They come with text that was pasted from a page or a mail. */
		line = trim(replace_all(line, NO_BREAK_SPACE, " "));
		if (*line && !strchr(COMMENT_MARKS, *line))
			return line;
	}
	return NULL;
}
