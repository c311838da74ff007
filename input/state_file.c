#include "input/state_file.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "input/report.h"

#define COMMENT_SIGNS "#;"
#define NO_BREAK_SPACE "\xc2\xa0" /* in text that was copied from a web page */
#define MOST_COMPLAINTS 20

void state_file_open(struct state_file *file, const char *folder, const char *name,
		     const struct hub_callbacks *owner)
{
	*file = (struct state_file){ .owner = owner };
	snprintf(file->path, sizeof file->path, "%s/%s", folder, name);
	if (!text_lines_open(&file->lines, file->path, true, owner))
		file->unusable = access(file->path, F_OK) == 0;
}

void state_file_close(struct state_file *file)
{
	text_lines_close(&file->lines);
}

void state_file_complain(struct state_file *file, const char *format, ...)
{
	char cause[400];
	va_list values;
	va_start(values, format);
	vsnprintf(cause, sizeof cause, format, values);
	va_end(values);
	if (++file->mistakes <= MOST_COMPLAINTS)
		report_problem(file->owner, "%s:%d: %s%s", file->path, file->lines.number, cause,
			       file->mistakes == MOST_COMPLAINTS ? " Later mistakes are not listed."
								 : "");
}

static char *trim(char *text, const char *padding)
{
	text += strspn(text, padding);
	for (size_t end = strlen(text); end && strchr(padding, text[end - 1]);)
		text[--end] = '\0';
	return text;
}

static bool split_line(struct state_file *file, char *line)
{
	for (char *at = line; (at = strstr(at, NO_BREAK_SPACE));)
		at[0] = at[1] = ' ';
	line[strcspn(line, COMMENT_SIGNS)] = '\0';
	line = trim(line, " \t");
	char *equals = strchr(line, '=');
	if (line[0] == '[') {
		file->key = trim(line, "[]");
		file->value = NULL;
	} else if (equals) {
		*equals = '\0';
		file->key = line;
		file->value = trim(equals + 1, " \t\"'");
	} else {
		if (*line)
			state_file_complain(file, "\"%.60s\" has no \"=\". Write NAME = VALUE.",
					    line);
		return false;
	}
	text_squeeze(file->key, true);
	return true;
}

static void check_version(struct state_file *file)
{
	char *rest;
	file->unusable = strtol(file->value, &rest, 10) != STATE_FILE_VERSION || *rest;
	if (file->unusable)
		report_problem(
			file->owner,
			"%s:%d: this Tearless reads version %d, not \"%.20s\", so the file is "
			"not used. Upgrade Tearless, or remove the file.",
			file->path, file->lines.number, STATE_FILE_VERSION, file->value);
}

bool state_file_next(struct state_file *file)
{
	char *line;
	while (file->lines.text && !file->unusable && (line = text_lines_next(&file->lines))) {
		if (!split_line(file, line))
			continue;
		if (!file->value || strcmp(file->key, "version") != 0)
			return true;
		check_version(file);
	}
	return false;
}

char *state_file_format(const char *remark, void (*write)(FILE *to, const void *data),
			const void *data)
{
	char *text = NULL;
	size_t size;
	FILE *to = open_memstream(&text, &size);
	if (!to)
		return NULL;
	fprintf(to, "# %s\nversion = %d\n", remark, STATE_FILE_VERSION);
	write(to, data);
	bool whole = !ferror(to);
	if (fclose(to) == 0 && whole)
		return text;
	free(text);
	return NULL;
}

void state_file_clean(char *to, size_t size, const char *from)
{
	size_t length = 0;
	for (; *from && length + 1 < size; from++) {
		bool no_break = strncmp(from, NO_BREAK_SPACE, 2) == 0;
		from += no_break;
		bool blank = no_break || (unsigned char)*from <= ' ' || *from == 0x7f ||
			     strchr(COMMENT_SIGNS "\"'", *from);
		if (!blank)
			to[length++] = *from;
		else if (length && to[length - 1] != ' ')
			to[length++] = ' ';
	}
	to[length - (length && to[length - 1] == ' ')] = '\0';
}

bool state_file_same(const char *one, const char *other)
{
	char ours[HUB_NAME_SIZE], theirs[HUB_NAME_SIZE];
	snprintf(ours, sizeof ours, "%s", one);
	snprintf(theirs, sizeof theirs, "%s", other);
	text_squeeze(ours, true);
	text_squeeze(theirs, true);
	return strcmp(ours, theirs) == 0;
}
