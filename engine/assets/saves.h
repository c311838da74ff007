/* A game's saved values, in memory and as words. */
#pragma once

#include <tearless/save.h>

#include "assets/words.h"
#include "base/array.h"

enum save_kind {
	SAVE_INT,
	SAVE_NUMBER,
	SAVE_TEXT,
	SAVE_BYTES
};

struct save_value {
	enum save_kind kind;
	int64_t whole;
	double number;
	const void *bytes; /* of text too. In a table they are its own, and a NUL follows */
	size_t size;
};

struct save {
	char name[TL_SAVE_MAX_NAME + 1];
	struct save_value value;
};

/* Zero is an empty one. */
struct saves {
	ARRAY(struct save) all; /* in the order of their names */
	size_t bytes;
	bool unread;  /* their file could not be read, so these do not carry on from it */
	bool changed; /* set here, and cleared by whoever stores them */
};

const struct save_value *saves_find(const struct saves *saves, const char *name);
/* Copies the value. Fails with a message, and changes nothing. */
bool saves_set(struct saves *saves, const char *name, const struct save_value *value);
void saves_erase(struct saves *saves, const char *name);
/* Leaves it empty. */
void saves_finish(struct saves *saves);

/* A line `save NAME VALUE` for each. */
void saves_write_lines(const struct saves *saves, FILE *to);
/* What follows the word `save`. */
bool saves_read_line(struct saves *saves, struct words *words);
