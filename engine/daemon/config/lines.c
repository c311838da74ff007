/*
 * From bytes to entries. inih gets one line at a time, without its indentation: on a whole file it
 * tells only of the first fault, is silent on an empty section, and joins an indented key to the
 * value above. And a value is taken from the line itself, as inih cuts one at 200 bytes, and at a
 * semicolon even in quotes.
 */
#include <ctype.h>
#include <ini.h>
#include <stdlib.h>

#include <tearless/error.h>

#include "assets/plain_file.h"
#include "base/util.h"
#include "common/plain_text.h"
#include "common/words.h"
#include "daemon/config/reading.h"

#define LARGEST_FILE (128 * 1024)
#define LONGEST_HEADING 48 /* inih cuts one at 49 */
#define LONGEST_KEY 100

struct parsed {
	char heading[LONGEST_HEADING + 2], key[LONGEST_KEY + 1];
};

static int take_parsed(void *data, const char *heading, const char *key, const char *value)
{
	struct parsed *parsed = data;
	snprintf(parsed->heading, sizeof parsed->heading, "%s", heading);
	snprintf(parsed->key, sizeof parsed->key, "%s", key);
	return 1;
}

static void add_entry(struct reading *reading, struct entry entry)
{
	struct entry *place = entry.heading || entry.key ? ARRAY_ADD(&reading->entries) : NULL;
	if (place)
		*place = entry;
	else
		reading->out_of_memory = true;
}

/* Even a bad heading ends the section above. It is then empty. */
static void read_heading(struct reading *reading, int line, char *text)
{
	char probe[LONGEST_KEY + 16];
	struct parsed parsed = { 0 };
	const char *rest = strchrnul(text, ']');
	rest += *rest != '\0';
	snprintf(probe, sizeof probe, "%.*s\nkey=", (int)MIN(rest - text, LONGEST_KEY), text);
	rest += strspn(rest, BLANKS);

	bool good = false;
	if (ini_parse_string(probe, take_parsed, &parsed) != 0 && !strchr(text, ']'))
		mistake_at(reading, line, "\"%.60s\" lacks its closing ].", text);
	else if (strcspn(text, "]") > LONGEST_HEADING + 1)
		mistake_at(reading, line, "this heading is too long. Keep it to %d characters.",
			   LONGEST_HEADING);
	else if (!*trim(parsed.heading))
		mistake_at(reading, line,
			   "this heading has no name. Write [kiosk], [display] or "
			   "[game NAME].");
	else
		good = true;
	if (good && *rest && !strchr(COMMENT_MARKS, *rest))
		mistake_at(reading, line, "\"%.60s\" follows a heading. Put it on its own line.",
			   rest);
	add_entry(reading,
		  (struct entry){
			  .line = line,
			  .heading = keep_text(reading, "%s", good ? trim(parsed.heading) : "") });
}

/* "State-Folder" and "state folder" become "state_folder". */
static void respell_key(char *key)
{
	char *to = key;
	for (const char *from = key; *from; from++)
		if (!strchr(BLANKS "-_\"'", *from))
			*to++ = (char)tolower((unsigned char)*from);
		else if (to > key && to[-1] != '_')
			*to++ = '_';
	to -= to > key && to[-1] == '_';
	*to = '\0';
}

static void read_setting(struct reading *reading, int line, char *text)
{
	char head[LONGEST_KEY + 1];
	struct parsed parsed = { 0 };
	int length = (int)strcspn(text, "=:") + 1;
	snprintf(head, sizeof head, "%.*s", length, text);
	bool good = ini_parse_string(head, take_parsed, &parsed) == 0;
	respell_key(parsed.key);
	if (!good || !*parsed.key) {
		mistake_at(
			reading, line,
			"\"%.60s\" is not KEY = VALUE, a [section] or a # comment. A value cannot "
			"go on to a second line.",
			text);
		return;
	}
	add_entry(reading, (struct entry){ .line = line,
					   .key = keep_text(reading, "%s", parsed.key),
					   .value = trim(text + length) });
}

static void read_line(struct reading *reading, int line, char *text)
{
	if (!is_utf8(text))
		mistake_at(reading, line, "this line is not UTF-8. Save the file as UTF-8.");
	if (*text == '[')
		read_heading(reading, line, text);
	else
		read_setting(reading, line, text);
}

static char *read_text(struct reading *reading)
{
	size_t size;
	char *bytes = plain_file_read(reading->path, LARGEST_FILE, "Is it the right file?", &size);
	if (!bytes) {
		/* The message begins with the path, as each mistake will. */
		mistake_at(reading, 0, "%s",
			   tl_error() + MIN(strlen(reading->path) + 2, strlen(tl_error())));
		return NULL;
	}
	char *text = plain_text(bytes, size);
	free(bytes);
	if (text)
		return keep(reading, text);
	mistake_at(reading, 0, "%s", tl_error());
	return NULL;
}

bool lines_read(struct reading *reading)
{
	char *rest = read_text(reading);
	if (!rest)
		return false;
	int number = 0;
	for (char *line; (line = ini_next_line(&rest, &number));)
		read_line(reading, number, line);
	return true;
}
