/* One line of gamecontrollerdb.txt: "GUID,name,a:b0,leftx:a0,...,platform:Linux,". */
#pragma once

#include "input/pad_sdl.h"

#define PAD_DB_MAX_FIELDS 48

struct pad_db_line {
	struct sdl_pad_id id;
	struct sdl_binding bindings[PAD_DB_MAX_FIELDS];
	int count;
	char problem[200]; /* the cause and the fix */
};

enum pad_db_verdict {
	PAD_DB_USABLE,
	PAD_DB_NOT_FOR_US, /* for another system, or another of SDL's drivers */
	PAD_DB_BAD,
};

/* Changes `text`. */
enum pad_db_verdict pad_db_line_parse(struct pad_db_line *line, char *text);
