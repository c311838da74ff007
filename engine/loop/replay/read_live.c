/* Reads a replay's lines of live data. */
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include <tearless/error.h>

#include "assets/beside.h"
#include "assets/plain_file.h"
#include "base/util.h"
#include "loop/replay/reader.h"

/* A replay can name one file on many lines. */
#define MOST_BYTES_FROM_FILES (1 << 30)

static bool copy_file(struct reader *reader, const char *path, struct parcel *parcel)
{
	FILE *file = plain_file_open(path);
	if (!file)
		return false;
	struct stat status;
	bool fits = fstat(fileno(file), &status) == 0 && status.st_size <= TL_LIVE_MAX_BYTES &&
		    (reader->bytes_from_files += status.st_size) <= MOST_BYTES_FROM_FILES;
	char *room = fits ? parcel_room(parcel, status.st_size) : NULL;
	if (room)
		parcel_grow(parcel, fread(room, 1, status.st_size, file));
	fclose(file);
	return fits ? room != NULL
		    : tl_fail("%s: is past the limit of %d MiB a file, or %d MiB in all.", path,
			      TL_LIVE_MAX_BYTES >> 20, MOST_BYTES_FROM_FILES >> 20);
}

static bool read_from_file(struct reader *reader, struct parcel *parcel)
{
	char *name;
	if (!words_rest(&reader->words, "a file beside the replay", &name))
		return false;
	char *path = beside_find(reader->lines.path, name);
	bool copied = path && copy_file(reader, path, parcel);
	free(path);
	return copied;
}

static bool read_bytes(struct reader *reader, struct parcel *parcel)
{
	struct words *words = &reader->words;
	char *bytes = NULL;
	size_t size = 0;
	if (words_take(words, "from"))
		return read_from_file(reader, parcel);
	if (words_take(words, "bytes"))
		return words_hex(words, &bytes, &size) && parcel_add_bytes(parcel, bytes, size);
	return words_rest(words, "\"text\", bytes 00ff or from FILE", &bytes) &&
	       parcel_add_bytes(parcel, bytes, strlen(bytes));
}

static bool read_failure(struct words *words, struct parcel *parcel)
{
	char *failure;
	if (!words_rest(words, "the message", &failure))
		return false;
	parcel_fail(parcel, failure);
	return true;
}

static bool read_modified(struct words *words, double *seconds)
{
	char *text;
	tl_time time;
	if (!words_take(words, "modified") || words_double(words, "a time", seconds))
		return true;
	if (!words_string(words, "a time", &text) || !tl_time_parse(text, 0, &time))
		return false;
	*seconds = time.seconds;
	return true;
}

static bool read_lost(struct words *words, struct parcel *parcel)
{
	return !words_take(words, "lost") ||
	       words_int(words, "how many were lost", 0, INT_MAX, &parcel->live.lost);
}

static bool read_file(struct reader *reader, struct parcel *parcel)
{
	return read_modified(&reader->words, &parcel->live.modified) && read_bytes(reader, parcel);
}

static bool read_entry(struct words *words, struct parcel *parcel)
{
	tl_folder_entry entry = { .is_folder = words_take(words, "folder") };
	if (!words_string(words, "a file's name", (char **)&entry.name) ||
	    (words_take(words, "size") &&
	     !words_unsigned(words, "the size", 0, UINT64_MAX, &entry.size)) ||
	    !read_modified(words, &entry.modified))
		return false;
	entry.unfinished = words_take(words, "unfinished");
	if (parcel->entries.count == TL_LIVE_MAX_ENTRIES)
		return tl_fail("a folder has at most %d files.", TL_LIVE_MAX_ENTRIES);
	return parcel_add_entry(parcel, entry);
}

static bool read_folder(struct reader *reader, struct parcel *parcel)
{
	while (!words_are_over(&reader->words))
		if (!read_entry(&reader->words, parcel))
			return false;
	parcel_sort_entries(parcel);
	return true;
}

static bool read_feed(struct reader *reader, struct parcel *parcel)
{
	if (!read_lost(&reader->words, parcel))
		return false;
	int lost = parcel->live.lost;
	bool read = true;
	if (words_take(&reader->words, "opened")) {
		parcel->live.type = TL_LIVE_OPENED;
	} else if (words_take(&reader->words, "closed")) {
		parcel->live.type = TL_LIVE_CLOSED;
	} else if (words_take(&reader->words, "failed")) {
		parcel->live.type = TL_LIVE_CLOSED;
		read = read_failure(&reader->words, parcel);
	} else {
		read = read_bytes(reader, parcel);
	}
	parcel->live.lost = lost;
	return read;
}

static bool read_job(struct reader *reader, struct parcel *parcel)
{
	parcel->made = words_take(&reader->words, "made");
	return parcel->made || read_bytes(reader, parcel);
}

static bool read_message(struct reader *reader, struct parcel *parcel)
{
	if (!read_lost(&reader->words, parcel))
		return false;
	parcel->live.remembered = words_take(&reader->words, "remembered");
	return words_are_over(&reader->words) || read_bytes(reader, parcel);
}

/* The script owns it, whatever follows. */
static struct parcel *add_parcel(struct reader *reader, tl_live_event_type type, const char *name)
{
	struct parcel *parcel = parcel_create(type, name);
	if (!parcel)
		return NULL;
	STAILQ_INSERT_TAIL(&reader->script->parcels, parcel, link);
	return reader_add(reader, 0, (struct cue){ .kind = CUE_LIVE, .parcel = parcel }) ? parcel
											 : NULL;
}

bool reader_read_clock(struct reader *reader, bool has_tick)
{
	if (has_tick && words_take(&reader->words, "changed"))
		return add_parcel(reader, TL_LIVE_CLOCK, "");
	char *text;
	struct cue cue = { .kind = CUE_CLOCK };
	if (!words_rest(&reader->words, "a time such as 2026-05-04T09:30+02:00, or unset", &text) ||
	    !moment_parse(text, &cue.moment))
		return false;
	uint64_t tick = reader->tick;
	reader->tick = has_tick ? tick : 0;
	bool added = reader_add(reader, 0, cue);
	reader->tick = tick;
	return added &&
	       (!has_tick || reader->script->recorded || add_parcel(reader, TL_LIVE_CLOCK, ""));
}

bool reader_read_live(struct reader *reader, bool *found)
{
	static const struct {
		const char *word;
		tl_live_event_type type;
		bool may_just_fail;
		bool (*read)(struct reader *reader, struct parcel *parcel);
	} lines[] = {
		{ "file", TL_LIVE_FILE, true, read_file },
		{ "folder", TL_LIVE_FOLDER, true, read_folder },
		{ "feed", TL_LIVE_DATA, false, read_feed },
		{ "job", TL_LIVE_JOB, true, read_job },
		{ "send", TL_LIVE_MESSAGE, false, read_message },
	};
	struct words *words = &reader->words;
	size_t i = 0;
	while (i < LENGTH(lines) && !words_take(words, lines[i].word))
		i++;
	*found = i < LENGTH(lines);
	char *name;
	if (!*found || !words_string(words, "a name", &name))
		return false;
	if (!*name || strlen(name) > TL_LIVE_MAX_NAME)
		return tl_fail("a name has 1 to %d bytes.", TL_LIVE_MAX_NAME);
	struct parcel *parcel = add_parcel(reader, lines[i].type, name);
	if (parcel && lines[i].may_just_fail && words_take(words, "failed"))
		return read_failure(words, parcel);
	return parcel && lines[i].read(reader, parcel);
}
