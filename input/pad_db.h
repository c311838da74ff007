/* The mappings of gamecontrollerdb.txt files. */
#pragma once

#include "input/pad_sdl.h"

struct pad_db_entry {
	struct pad_db_entry *next; /* in the order read */
	struct sdl_pad_id id;
	int file_number;
	int count;
	struct sdl_binding bindings[];
};

/* Starts zeroed. */
struct pad_db {
	struct pad_db_entry *first, *last;
	int file_count;
};

/* Later files override earlier ones. Bad lines are logged and skipped. */
void pad_db_add_file(struct pad_db *db, const char *path, bool optional,
		     const struct hub_callbacks *owner);
/* The machine's file, then the person's. */
void pad_db_add_usual_files(struct pad_db *db, const struct hub_callbacks *owner);
void pad_db_finish(struct pad_db *db);

/* NULL if no line is for this pad. */
const struct pad_db_entry *pad_db_find(const struct pad_db *db, struct sdl_pad_id pad);
