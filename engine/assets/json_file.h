/* A JSON file in memory, whose faults are reported as "FILE:LINE: cause". */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include <jansson.h>

#include <tearless/api.h>

#include "base/lend.h"

enum {
	JSON_FILE_MAX_BYTES = 64 << 20,
	JSON_FILE_MAX_DEPTH = 256,
	/* Objects, lists, keys and strings. Each can take 80 times its text in memory. */
	JSON_FILE_MAX_PARTS = 1 << 22,
};

struct json_file {
	json_t *root; /* an object or an array */
	char *path;
	char *text; /* kept, to count lines in if something is wrong */
	size_t size;
};

/* UTF-8, with or without a BOM. A key that an object has twice is a fault. */
bool json_file_read(struct json_file *file, const char *path);
/* The same for text that is in memory already, which is copied. The path is for messages. */
bool json_file_parse(struct json_file *file, const char *path, const char *text, size_t size)
	LEND(json_file_parse);
/* Fine after a failure, and on a file that is all zero. */
void json_file_finish(struct json_file *file);

/*
 * The line of the member `key` of `value`; or of `value` itself, if the key is NULL or absent. It
 * takes a pass over the file. jansson shares true, false and null, so name those by object and key.
 */
int json_file_line(const struct json_file *file, const json_t *value, const char *key);
/* Leaves a message for that line, and returns false. It may quote tl_error(). */
bool json_file_fail(const struct json_file *file, const json_t *value, const char *key,
		    const char *format, ...) TL_PRINTF(4, 5);

/*
 * Each of these reads a member, and fails if it is of another type. One that is absent or null
 * leaves `*out` as it was, so put the default there. A NULL object has no members.
 */
bool json_file_bool(const struct json_file *file, const json_t *object, const char *key, bool *out);
/* 3.0 counts as whole. */
bool json_file_int(const struct json_file *file, const json_t *object, const char *key, int low,
		   int high, int *out);
bool json_file_int64(const struct json_file *file, const json_t *object, const char *key,
		     int64_t low, int64_t high, int64_t *out);
bool json_file_double(const struct json_file *file, const json_t *object, const char *key,
		      double *out);
bool json_file_string(const struct json_file *file, const json_t *object, const char *key,
		      const char **out);
bool json_file_array(const struct json_file *file, const json_t *object, const char *key,
		     json_t **out);
bool json_file_object(const struct json_file *file, const json_t *object, const char *key,
		      json_t **out);

/* Fails unless `object` is an object with that member, and the member is not null. */
bool json_file_require(const struct json_file *file, const json_t *object, const char *key);
