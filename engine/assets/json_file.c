#include "assets/json_file.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <tearless/error.h>

#include "assets/plain_file.h"
#include "base/array.h"

#define IF_TOO_LARGE "That is the most for JSON: split it."

/* Steps through the text's tokens, without understanding them. */
struct scanner {
	const char *at, *end;
	int line;
};

static struct scanner scan(const struct json_file *file)
{
	return (struct scanner){ file->text, file->text + file->size, 1 };
}

static bool is_blank(char c)
{
	return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

/* The first character of the next token, or 0 at the end. The text ends in a 0 too. */
static char next_token(struct scanner *s)
{
	for (; is_blank(*s->at); s->at++)
		s->line += *s->at == '\n' || (*s->at == '\r' && s->at[1] != '\n');
	if (s->at == s->end)
		return 0;
	char first = *s->at++;
	if (first == '"') {
		while (s->at < s->end && *s->at != '"')
			s->at += *s->at == '\\' && s->at + 1 < s->end ? 2 : 1;
		s->at += s->at < s->end;
	} else if (!strchr("{}[],:", first)) {
		s->at += strcspn(s->at, "{}[],:\" \t\r\n");
	}
	return first;
}

static bool check_limits(const struct json_file *file)
{
	struct scanner s = scan(file);
	int depth = 0, parts = 0;
	for (char c; (c = next_token(&s));) {
		depth += (c == '{' || c == '[') - (c == '}' || c == ']');
		if (depth > JSON_FILE_MAX_DEPTH)
			return tl_fail("%s:%d: is nested more than %d deep, which is the limit.",
				       file->path, s.line, JSON_FILE_MAX_DEPTH);
		parts += c == '{' || c == '[' || c == '"';
		if (parts > JSON_FILE_MAX_PARTS)
			return tl_fail("%s:%d: has more than %d objects, lists, keys and strings, "
				       "which is the limit. Split it.",
				       file->path, s.line, JSON_FILE_MAX_PARTS);
	}
	return true;
}

static bool parse(struct json_file *file)
{
	if (!strncmp(file->text, "\xff\xfe", 2) || !strncmp(file->text, "\xfe\xff", 2))
		return tl_fail("%s:1: is in UTF-16. Save it as UTF-8.", file->path);
	if (!strncmp(file->text, "\xef\xbb\xbf", 3))
		memset(file->text, ' ', 3);
	if (!check_limits(file))
		return false;
	json_error_t error;
	file->root = json_loadb(file->text, file->size, JSON_REJECT_DUPLICATES, &error);
	if (file->root)
		return true;
	/* jansson's own count of lines knows nothing of those that end in a CR alone. */
	int line = 1;
	for (const char *c = file->text; c + 1 < file->text + error.position; c++)
		line += *c == '\n' || (*c == '\r' && c[1] != '\n');
	bool encoding = json_error_code(&error) == json_error_invalid_utf8;
	return tl_fail("%s:%d: is not valid JSON: %s.%s", file->path, line, error.text,
		       encoding ? " Save it as UTF-8." : "");
}

/* Takes over the text, which ends in a NUL. */
static bool take_text(struct json_file *file, const char *path, char *text, size_t size)
{
	file->path = strdup(path);
	file->text = text;
	file->size = size;
	if (file->path && text ? parse(file) : tl_fail("%s: out of memory.", path))
		return true;
	json_file_finish(file);
	return false;
}

bool json_file_read(struct json_file *file, const char *path)
{
	*file = (struct json_file){ 0 };
	size_t size;
	char *text = plain_file_read(path, JSON_FILE_MAX_BYTES, IF_TOO_LARGE, &size);
	return text && take_text(file, path, text, size);
}

bool json_file_parse(struct json_file *file, const char *path, const char *text, size_t size)
{
	*file = (struct json_file){ 0 };
	if (!plain_file_check_size(path, size, JSON_FILE_MAX_BYTES, IF_TOO_LARGE))
		return false;
	char *copy = allocate(size + 1, 1);
	return take_text(file, path, copy ? memcpy(copy, text, size) : NULL, size);
}

void json_file_finish(struct json_file *file)
{
	json_decref(file->root);
	free(file->path);
	free(file->text);
	*file = (struct json_file){ 0 };
}

struct search {
	const json_t *value;
	const char *key; /* a member of it, or NULL */
	size_t tokens;	 /* the keys and values that come before */
};

/* jansson keeps an object's members in the order of the text. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than JSON_FILE_MAX_DEPTH */
static bool count_until(struct search *search, json_t *value)
{
	if (value == search->value && !search->key)
		return true;
	search->tokens++;
	for (size_t i = 0; i < json_array_size(value); i++)
		if (count_until(search, json_array_get(value, i)))
			return true;
	for (void *i = json_object_iter(value); i; i = json_object_iter_next(value, i)) {
		if (value == search->value && search->key &&
		    !strcmp(json_object_iter_key(i), search->key))
			return true;
		search->tokens++;
		if (count_until(search, json_object_iter_value(i)))
			return true;
	}
	return false;
}

int json_file_line(const struct json_file *file, const json_t *value, const char *key)
{
	struct search search = { value, key && json_object_get(value, key) ? key : NULL, 0 };
	if (!count_until(&search, file->root))
		return 1;
	struct scanner s = scan(file);
	for (char c; (c = next_token(&s));)
		if (!strchr("}],:", c) && search.tokens-- == 0)
			break;
	return s.line;
}

bool json_file_fail(const struct json_file *file, const json_t *value, const char *key,
		    const char *format, ...)
{
	char cause[1024];
	va_list values;
	va_start(values, format);
	vsnprintf(cause, sizeof cause, format, values);
	va_end(values);
	return tl_fail("%s:%d: %s", file->path, json_file_line(file, value, key), cause);
}

static json_t *member(const json_t *object, const char *key)
{
	json_t *value = json_object_get(object, key);
	return json_is_null(value) ? NULL : value;
}

static bool must_be(const struct json_file *file, const json_t *object, const char *key,
		    const char *what)
{
	return json_file_fail(file, object, key, "\"%s\" must be %s.", key, what);
}

bool json_file_bool(const struct json_file *file, const json_t *object, const char *key, bool *out)
{
	const json_t *value = member(object, key);
	if (!json_is_boolean(value))
		return !value || must_be(file, object, key, "true or false");
	*out = json_is_true(value);
	return true;
}

bool json_file_int64(const struct json_file *file, const json_t *object, const char *key,
		     int64_t low, int64_t high, int64_t *out)
{
	const json_t *value = member(object, key);
	if (!value)
		return true;
	double real = json_real_value(value);
	bool whole = json_is_real(value) && fabs(real) < 0x1p53 && real == floor(real);
	int64_t number = whole ? (int64_t)real : json_integer_value(value);
	if ((!whole && !json_is_integer(value)) || number < low || number > high)
		return json_file_fail(file, object, key,
				      "\"%s\" must be a whole number from %" PRId64 " to %" PRId64
				      ".",
				      key, low, high);
	*out = number;
	return true;
}

bool json_file_int(const struct json_file *file, const json_t *object, const char *key, int low,
		   int high, int *out)
{
	int64_t wide = *out;
	bool ok = json_file_int64(file, object, key, low, high, &wide);
	*out = (int)wide;
	return ok;
}

bool json_file_double(const struct json_file *file, const json_t *object, const char *key,
		      double *out)
{
	const json_t *value = member(object, key);
	if (!json_is_number(value))
		return !value || must_be(file, object, key, "a number");
	*out = json_number_value(value);
	return true;
}

bool json_file_string(const struct json_file *file, const json_t *object, const char *key,
		      const char **out)
{
	const json_t *value = member(object, key);
	if (!json_is_string(value))
		return !value || must_be(file, object, key, "a string");
	*out = json_string_value(value);
	return true;
}

bool json_file_array(const struct json_file *file, const json_t *object, const char *key,
		     json_t **out)
{
	json_t *value = member(object, key);
	if (!json_is_array(value))
		return !value || must_be(file, object, key, "an array, in [ ]");
	*out = value;
	return true;
}

bool json_file_object(const struct json_file *file, const json_t *object, const char *key,
		      json_t **out)
{
	json_t *value = member(object, key);
	if (!json_is_object(value))
		return !value || must_be(file, object, key, "an object, in { }");
	*out = value;
	return true;
}

bool json_file_require(const struct json_file *file, const json_t *object, const char *key)
{
	if (!json_is_object(object))
		return json_file_fail(file, object, NULL, "expected an object with \"%s\".", key);
	return member(object, key) || json_file_fail(file, object, key, "\"%s\" is missing.", key);
}
