#include "loop/replay/write_live.h"

#include <inttypes.h>
#include <string.h>

#include "assets/words.h"

static void put_bytes(FILE *to, const tl_live_event *live)
{
	if (memchr(live->bytes, '\0', live->size))
		words_put_hex(to, live->bytes, live->size);
	else
		words_put_quoted(to, live->bytes);
}

static void put_modified(FILE *to, double seconds)
{
	fputs(" modified", to);
	words_put_double(to, seconds);
}

static void put_entry(FILE *to, const tl_folder_entry *entry)
{
	fputs(entry->is_folder ? " folder" : "", to);
	words_put_quoted(to, entry->name);
	fprintf(to, " size %" PRIu64, entry->size);
	put_modified(to, entry->modified);
	fputs(entry->unfinished ? " unfinished" : "", to);
}

static void put_content(FILE *to, const struct parcel *parcel)
{
	const tl_live_event *live = &parcel->live;
	if (live->type == TL_LIVE_FILE)
		put_modified(to, live->modified);
	if (live->remembered)
		fputs(" remembered", to);

	if (live->type == TL_LIVE_FOLDER)
		for (size_t i = 0; i < parcel->entries.count; i++)
			put_entry(to, &parcel->entries.items[i]);
	else if (live->type == TL_LIVE_OPENED || live->type == TL_LIVE_CLOSED)
		fputs(live->type == TL_LIVE_OPENED ? " opened" : " closed", to);
	else if (parcel->made)
		fputs(" made", to);
	else
		put_bytes(to, live);
}

void write_live(FILE *to, const struct parcel *parcel)
{
	static const char *const words[] = {
		[TL_LIVE_FILE] = "file",    [TL_LIVE_FOLDER] = "folder",
		[TL_LIVE_OPENED] = "feed",  [TL_LIVE_DATA] = "feed",
		[TL_LIVE_CLOSED] = "feed",  [TL_LIVE_JOB] = "job",
		[TL_LIVE_MESSAGE] = "send", [TL_LIVE_CLOCK] = "clock changed",
	};
	const tl_live_event *live = &parcel->live;
	fprintf(to, " %s", words[live->type]);
	if (live->type == TL_LIVE_CLOCK)
		return;
	words_put_quoted(to, live->name);
	if (live->lost)
		fprintf(to, " lost %d", live->lost);
	if (live->error) {
		fputs(" failed", to);
		words_put_quoted(to, live->error);
	} else {
		put_content(to, parcel);
	}
}
