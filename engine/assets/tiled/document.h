/*
 * One of Tiled's files, in either format. XML is rearranged into the tree that Tiled's JSON has,
 * with every value still text, so that one reader serves both.
 */
#pragma once

#include <stdint.h>

#include <tearless/color.h>

#include "assets/json_file.h"
#include "base/lend.h"

#define DOCUMENT_MAX_BYTES (256 << 20)

struct document {
	struct json_file file; /* from XML: only its root and path */
	bool from_xml;
	/* The first fault stands, so a reader can check once after many calls. */
	bool failed;
	char fault[1024];
};

/* `kind` is "map", "tileset" or "template". The format is told from the content, not the name. */
bool document_parse(struct document *doc, const char *path, const char *text, size_t size,
		    const char *kind);
bool document_read(struct document *doc, const char *path, const char *kind);
/* Whether a file looks like one, by its name or by how it starts. */
bool document_is_at(const char *path);
/* Leaves the first fault's message, if there was one, whatever has failed since. */
void document_finish(struct document *doc);

/* The tree, or NULL. Each object has the line of its element as "@line", and its root a "type". */
json_t *xml_to_tree(const char *path, const char *text, size_t size);

/* Leaves a message for the line of a member, or of `node` if `key` is NULL. Returns false. */
bool doc_fail(struct document *doc, const json_t *node, const char *key, const char *format, ...)
	TL_PRINTF(4, 5);
/* The same with the message of the call that just failed, unless `good`. */
bool doc_check(struct document *doc, const json_t *node, const char *key, bool good);
/* The same for a fault in another file, whose message names that file already. */
bool doc_check_other(struct document *doc, bool good);

/* Each gives a member. If it is absent, or is not right, which is a fault, they give `fallback`. */
double doc_number(struct document *doc, const json_t *node, const char *key, double fallback);
int64_t doc_whole(struct document *doc, const json_t *node, const char *key, int64_t fallback,
		  int64_t low, int64_t high);
/* A number that is small enough to be a position. */
double doc_pixels(struct document *doc, const json_t *node, const char *key, double fallback);
bool doc_bool(struct document *doc, const json_t *node, const char *key, bool fallback);
const char *doc_text(struct document *doc, const json_t *node, const char *key,
		     const char *fallback);
tl_color doc_color(struct document *doc, const json_t *node, const char *key, tl_color fallback);
/* Which of some words, after which comes NULL. The first is the default. */
int doc_choice(struct document *doc, const json_t *node, const char *key, const char *const *words);
/* These give NULL instead. */
json_t *doc_object(struct document *doc, const json_t *node, const char *key);
json_t *doc_objects(struct document *doc, const json_t *node, const char *key);

bool doc_has(const json_t *node, const char *key);
bool doc_require(struct document *doc, const json_t *node, const char *key);

/* The same in every locale. It moves `*text` past the number. */
bool parse_number(const char **text, double *number) LEND(parse_number);
/* RRGGBB or AARRGGBB, perhaps after a '#'. */
bool parse_color(const char *text, tl_color *color);

#define BLANKS " \t\r\n"
#define MOST_PIXELS 1e12

/* To be freed. Blanks are skipped. NULL, with a message. */
uint8_t *base64_decode(const char *text, size_t *size) LEND(base64_decode);
