/* What the parts of reading a replay share. */
#pragma once

#include "loop/replay/script.h"

struct reader {
	struct script *script;
	struct lines lines;
	struct words words;
	uint64_t tick;	       /* of this line, or of the last that had one */
	size_t implied_events; /* the steps of drags and the letters of texts, so far */
	int64_t bytes_from_files;
};

/* Fails when memory has run out. */
bool reader_add(struct reader *reader, uint64_t ticks_later, struct cue cue);
/* What follows the tick, for any line of input. */
bool reader_read_input(struct reader *reader);
/* The same for a line of live data, if it is one. */
bool reader_read_live(struct reader *reader, bool *found);
/* What follows the word "clock". */
bool reader_read_clock(struct reader *reader, bool has_tick);
