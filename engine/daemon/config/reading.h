/* What the parts of the reader share: the file's entries, the result, and the mistakes so far. */
#pragma once

#include <tearless/api.h>

#include "daemon/config/config.h"

/* A line that says something. It has a heading, or a key and a value. */
struct entry {
	int line;
	char *heading;
	char *key;		   /* in lower case, with _ between its words */
	char *value;		   /* as typed, with its quotes and any comment */
	struct game_config *game;  /* whose section it is in, or NULL */
	const struct key *meaning; /* NULL if it is unknown, or a repeat */
};

struct mistake {
	int line; /* 0 for the file as a whole */
	size_t order;
	char *text;
};

/* A program, user, file or the like, which --check looks for. */
struct named {
	const struct entry *entry;
	const char *name;
};

struct reading {
	const char *path; /* as the user gave it */
	struct config *config;
	ARRAY(struct entry) entries;
	ARRAY(struct named) named;
	ARRAY(struct mistake) mistakes;
	bool out_of_memory;
};

/* Returns false. */
bool mistake_at(struct reading *reading, int line, const char *format, ...) TL_PRINTF(3, 4);
/* Tells the mistakes in the order of their lines, and returns how many. Leaves only the config. */
int reading_finish(struct reading *reading, void (*tell)(void *data, const char *line), void *data);

/* These give memory that goes with the config, or NULL, which then counts as a mistake. */
void *keep(struct reading *reading, void *memory);
char *keep_text(struct reading *reading, const char *format, ...) TL_PRINTF(2, 3);
/* Adds to a list that ends with NULL. A list that is NULL is empty. Fails with a message. */
bool keep_in_list(struct reading *reading, char ***list, char *item);

/* lines.c: fills `entries`. False if the file cannot be read at all. */
bool lines_read(struct reading *reading);
/* check.c: tells of what is `named`, and this machine lacks. */
void check_machine(struct reading *reading);
