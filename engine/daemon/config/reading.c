#include "daemon/config/reading.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <tearless/error.h>

#include "base/text.h"
#include "base/util.h"

/* Past this, it is some other kind of file. */
#define MOST_MISTAKES_TOLD 100

bool mistake_at(struct reading *reading, int line, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	char *text = text_format_list(format, values);
	va_end(values);

	size_t order = reading->mistakes.count;
	struct mistake *mistake = keep(reading, text) ? ARRAY_ADD(&reading->mistakes) : NULL;
	if (mistake)
		*mistake = (struct mistake){ line, order, text };
	else
		reading->out_of_memory = true;
	return false;
}

static int compare_mistakes(const void *first, const void *second)
{
	const struct mistake *a = first, *b = second;
	if (a->line != b->line)
		return (unsigned)a->line - 1 < (unsigned)b->line - 1 ? -1 : 1; /* 0 goes last */
	return a->order < b->order ? -1 : 1;
}

static void tell_one(const char *path, int line, const char *text,
		     void (*tell)(void *data, const char *line), void *data)
{
	char place[16] = "", whole[2048];
	if (line)
		snprintf(place, sizeof place, ":%d", line);
	snprintf(whole, sizeof whole, "%s%s: %s", path, place, text);
	for (char *c = whole; *c; c++)
		if (iscntrl((unsigned char)*c))
			*c = ' ';
	tell(data, whole);
}

int reading_finish(struct reading *reading, void (*tell)(void *data, const char *line), void *data)
{
	/* The rest may only follow from a line that was lost. */
	size_t count = reading->out_of_memory ? 0 : reading->mistakes.count;
	struct mistake *mistakes = reading->mistakes.items;
	if (count)
		qsort(mistakes, count, sizeof *mistakes, compare_mistakes);
	for (size_t i = 0; i < MIN(count, MOST_MISTAKES_TOLD); i++)
		tell_one(reading->path, mistakes[i].line, mistakes[i].text, tell, data);
	if (count > MOST_MISTAKES_TOLD)
		tell_one(reading->path, 0, "has more mistakes than these. Is it the right file?",
			 tell, data);
	if (reading->out_of_memory)
		tell_one(reading->path, 0, "cannot be read: out of memory.", tell, data);
	free(reading->entries.items);
	free(reading->named.items);
	free(mistakes);
	return (int)count + reading->out_of_memory;
}

void *keep(struct reading *reading, void *memory)
{
	void **place = memory ? ARRAY_ADD(&reading->config->owned) : NULL;
	if (place)
		return *place = memory;
	free(memory);
	reading->out_of_memory = true;
	return NULL;
}

char *keep_text(struct reading *reading, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	char *text = text_format_list(format, values);
	va_end(values);
	return keep(reading, text);
}

bool keep_in_list(struct reading *reading, char ***list, char *item)
{
	size_t count = 0;
	while (*list && (*list)[count])
		count++;
	if (count == CONFIG_MAX_WORDS)
		return tl_fail("has more than %d words.", CONFIG_MAX_WORDS);
	/* A list is full, or is the shared empty one, when its count is a power of two or 0. */
	if (item && (count & (count - 1)) == 0) {
		char **longer = keep(reading, calloc(2 * count + 2, sizeof *longer));
		if (!longer)
			return false;
		if (count)
			memcpy(longer, *list, count * sizeof *longer);
		*list = longer;
	}
	if (item)
		(*list)[count] = item;
	return item != NULL;
}
