#include "input/text_lines.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "input/report.h"

#define QUOTE(number) #number
#define QUOTE_VALUE(macro) QUOTE(macro)

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Returns what is wrong, or NULL. */
static const char *read_text(int fd, char **text)
{
	struct stat file;
	if (fstat(fd, &file) < 0)
		return strerror(errno);
	if (!S_ISREG(file.st_mode))
		return "it is not a plain file";
	if (file.st_size > TEXT_LINES_MAX_MB << 20)
		return "it is over " QUOTE_VALUE(
			TEXT_LINES_MAX_MB) " MB. Keep only the lines in use";

	*text = calloc(file.st_size + 1, 1);
	ssize_t size = *text ? read(fd, *text, file.st_size) : -1;
	if (size < 0)
		return strerror(errno);
	if (memchr(*text, '\0', size))
		return "it is UTF-16, or not text. Save it as UTF-8";
	return NULL;
}

bool text_lines_open(struct text_lines *lines, const char *path, bool optional,
		     const struct hub_callbacks *owner)
{
	*lines = (struct text_lines){ .path = path };
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	if (fd < 0 && optional && (errno == ENOENT || errno == ENOTDIR))
		return false;

	const char *problem = fd < 0 ? strerror(errno) : read_text(fd, &lines->text);
	if (fd >= 0)
		close(fd);
	if (problem) {
		report_problem(owner, "cannot read %s: %s.", path, problem);
		text_lines_close(lines);
		return false;
	}
	lines->next = lines->text;
	return true;
}

void text_lines_close(struct text_lines *lines)
{
	free(lines->text);
	lines->text = lines->next = NULL;
}

char *text_lines_next(struct text_lines *lines)
{
	while (*lines->next) {
		char *line = lines->next;
		char *end = line + strcspn(line, "\r\n");
		lines->next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
		lines->number++;
		*end = '\0';

		/* On any line, because files get joined with cat. */
		if (strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
			line += strlen(BYTE_ORDER_MARK);
		line += strspn(line, " \t");
		if (*line && *line != '#')
			return line;
	}
	return NULL;
}

void text_squeeze(char *text, bool fold_case)
{
	char *to = text;
	for (const char *from = text; *from; from++) {
		/* Not tolower: the game may have set a locale, and Turkish has another small I. */
		if (fold_case && *from >= 'A' && *from <= 'Z')
			*to++ = *from - 'A' + 'a';
		else if (*from != ' ' && *from != '\t')
			*to++ = *from;
	}
	*to = '\0';
}
