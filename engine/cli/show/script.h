/* What show.ini says. */
#pragma once

#include <tearless/color.h>

#include "base/array.h"

#define SCRIPT_MAX_BYTES (1 << 20)
/* In bytes, of a caption or a slide of text. */
#define SCRIPT_MAX_TEXT 4000
#define SCRIPT_LONGEST_SECONDS 86400

enum order {
	ORDER_NAME,
	ORDER_OLDEST,
	ORDER_NEWEST,
	ORDER_RANDOM
};

/* For the whole show, or for one file. What is not given is -1, or NULL. */
struct manner {
	float seconds, fade, volume;
	int fill, skip;
	const char *caption;
};

struct cue {
	const char *name;
	int line;
	struct manner manner;
};

struct script {
	struct manner usual; /* with everything but a caption given */
	enum order order;
	int only_listed;
	tl_color background, text_color;
	const char *font;
	ARRAY(struct cue) cues; /* in the file's order */
	char *text;		/* which the strings are in */
};

/*
 * A line with a mistake is left out, and told as "PATH:LINE: cause and fix": a show goes on with
 * what it can use. No bytes give the defaults.
 */
struct script script_parse(const char *path, const char *bytes, size_t size,
			   void (*tell)(const char *mistake));
void script_finish(struct script *script);
/* `own`, which may be NULL, over the usual. */
struct manner script_manner(const struct script *script, const struct manner *own);

/* As `seconds` and `fade` are written. Fails with a message. */
bool script_read_seconds(const char *text, float *seconds);
