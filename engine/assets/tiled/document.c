#include "assets/tiled/document.h"

#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <tearless/error.h>

#include "assets/plain_file.h"

#define IF_TOO_LARGE "Compress its layers."

/* The first character that is not blank, or part of a BOM or of UTF-16's padding. */
static char first_character(const char *text, size_t size)
{
	for (size_t i = 0; i < size; i++)
		if (!strchr(BLANKS "\xef\xbb\xbf\xfe\xff", text[i]))
			return text[i];
	return 0;
}

static bool check_kind(struct document *doc, const char *kind)
{
	const char *type = doc_text(doc, doc->file.root, "type", kind);
	return !doc->failed &&
	       (!strcmp(type, kind) ||
		doc_fail(doc, doc->file.root, "type",
			 "holds a \"%.40s\", where a Tiled %s is needed.", type, kind));
}

bool document_parse(struct document *doc, const char *path, const char *text, size_t size,
		    const char *kind)
{
	*doc = (struct document){ 0 };
	if (!plain_file_check_size(path, size, DOCUMENT_MAX_BYTES, IF_TOO_LARGE))
		return false;
	char first = first_character(text, size);
	if (first == '{')
		return json_file_parse(&doc->file, path, text, size) && check_kind(doc, kind);
	if (first != '<')
		return tl_fail("%s:1: is %s. Save the %s from Tiled, as XML or JSON.", path,
			       first ? "neither XML nor a JSON object" : "empty", kind);
	doc->from_xml = true;
	doc->file.path = strdup(path);
	if (!doc->file.path)
		return tl_fail("%s: out of memory.", path);
	doc->file.root = xml_to_tree(path, text, size);
	return doc->file.root && check_kind(doc, kind);
}

bool document_read(struct document *doc, const char *path, const char *kind)
{
	*doc = (struct document){ 0 };
	size_t size;
	char *text = plain_file_read(path, DOCUMENT_MAX_BYTES, IF_TOO_LARGE, &size);
	bool good = text && document_parse(doc, path, text, size, kind);
	free(text);
	return good;
}

bool document_is_at(const char *path)
{
	const char *ending = strrchr(path, '.');
	static const char *const endings[] = { ".tmx", ".tmj", ".xml", ".json", NULL };
	for (int i = 0; ending && endings[i]; i++)
		if (!strcasecmp(ending, endings[i]))
			return true;
	FILE *file = plain_file_open(path);
	if (!file)
		return false;
	char start[256];
	char first = first_character(start, fread(start, 1, sizeof start, file));
	fclose(file);
	return first == '<' || first == '{';
}

void document_finish(struct document *doc)
{
	json_file_finish(&doc->file);
	if (doc->failed)
		tl_fail("%s", doc->fault);
}

bool doc_check_other(struct document *doc, bool good)
{
	if (!good && !doc->failed) {
		doc->failed = true;
		snprintf(doc->fault, sizeof doc->fault, "%s", tl_error());
	}
	return !doc->failed;
}

static bool fail_at(const struct document *doc, const json_t *node, const char *key,
		    const char *cause)
{
	if (!doc->from_xml)
		return json_file_fail(&doc->file, node, key, "%s", cause);
	/* A member that came from an element within this one has a line of its own. */
	char own[32];
	snprintf(own, sizeof own, "@%s", key ? key : "line");
	const json_t *line = json_object_get(node, doc_has(node, own) ? own : "@line");
	return tl_fail("%s:%d: %s", doc->file.path, (int)json_integer_value(line), cause);
}

bool doc_fail(struct document *doc, const json_t *node, const char *key, const char *format, ...)
{
	if (doc->failed)
		return false;
	char cause[sizeof doc->fault];
	va_list values;
	va_start(values, format);
	vsnprintf(cause, sizeof cause, format, values);
	va_end(values);
	return doc_check_other(doc, fail_at(doc, node, key, cause));
}

bool doc_check(struct document *doc, const json_t *node, const char *key, bool good)
{
	return good ? !doc->failed : doc_fail(doc, node, key, "%s", tl_error());
}

static json_t *member(const json_t *node, const char *key)
{
	json_t *value = json_object_get(node, key);
	return json_is_null(value) ? NULL : value;
}

bool doc_has(const json_t *node, const char *key)
{
	return member(node, key) != NULL;
}

bool doc_require(struct document *doc, const json_t *node, const char *key)
{
	return doc_has(node, key) ||
	       doc_fail(doc, node, NULL, "\"%s\" is missing. Save the file from Tiled again.", key);
}

/* Editors write an empty attribute for a value that is not set. */
static json_t *set_member(const json_t *node, const char *key)
{
	json_t *value = member(node, key);
	return json_is_string(value) && !json_string_length(value) ? NULL : value;
}

static void must_be(struct document *doc, const json_t *node, const char *key, const char *what)
{
	const char *text = json_string_value(member(node, key));
	if (text)
		doc_fail(doc, node, key, "\"%s\" must be %s, not \"%.60s\".", key, what, text);
	else
		doc_fail(doc, node, key, "\"%s\" must be %s.", key, what);
}

bool parse_number(const char **text, double *number)
{
	/* Asking for this locale allocates nothing, and cannot fail. */
	locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
	const char *start = *text;
	char *end;
	*number = strtod_l(start, &end, plain);
	freelocale(plain);
	*text = end;
	return end != start && isfinite(*number);
}

static bool as_number(const json_t *value, double *number)
{
	const char *text = json_string_value(value);
	*number = json_number_value(value);
	return text ? parse_number(&text, number) && !text[strspn(text, BLANKS)]
		    : json_is_number(value);
}

double doc_number(struct document *doc, const json_t *node, const char *key, double fallback)
{
	const json_t *value = set_member(node, key);
	double number;
	if (value && as_number(value, &number))
		return number;
	if (value)
		must_be(doc, node, key, "a number");
	return fallback;
}

int64_t doc_whole(struct document *doc, const json_t *node, const char *key, int64_t fallback,
		  int64_t low, int64_t high)
{
	double number = doc_number(doc, node, key, (double)fallback);
	if (number >= (double)low && number <= (double)high && number == floor(number))
		return (int64_t)number;
	char what[80];
	snprintf(what, sizeof what, "a whole number from %" PRId64 " to %" PRId64, low, high);
	if (doc_has(node, key))
		must_be(doc, node, key, what);
	return fallback;
}

double doc_pixels(struct document *doc, const json_t *node, const char *key, double fallback)
{
	double number = doc_number(doc, node, key, fallback);
	if (fabs(number) <= MOST_PIXELS)
		return number;
	must_be(doc, node, key, "a number from -1e12 to 1e12");
	return fallback;
}

bool doc_bool(struct document *doc, const json_t *node, const char *key, bool fallback)
{
	const json_t *value = set_member(node, key);
	const char *text = json_string_value(value);
	double number;
	if (!value || json_is_boolean(value))
		return value ? json_is_true(value) : fallback;
	if (text && (!strcasecmp(text, "true") || !strcasecmp(text, "false")))
		return !strcasecmp(text, "true");
	if (as_number(value, &number))
		return number != 0;
	must_be(doc, node, key, "true or false");
	return fallback;
}

const char *doc_text(struct document *doc, const json_t *node, const char *key,
		     const char *fallback)
{
	const json_t *value = member(node, key);
	if (value && !json_is_string(value))
		must_be(doc, node, key, "text");
	return json_is_string(value) ? json_string_value(value) : fallback;
}

bool parse_color(const char *text, tl_color *color)
{
	text += *text == '#';
	size_t digits = strspn(text, "0123456789abcdefABCDEF");
	if (text[digits] || (digits != 6 && digits != 8))
		return false;
	*color = (tl_color)strtoul(text, NULL, 16) | (digits == 6 ? TL_BLACK : 0);
	return true;
}

tl_color doc_color(struct document *doc, const json_t *node, const char *key, tl_color fallback)
{
	const char *text = doc_text(doc, node, key, "");
	if (*text && !parse_color(text, &fallback))
		must_be(doc, node, key, "a colour, #RRGGBB or #AARRGGBB");
	return fallback;
}

int doc_choice(struct document *doc, const json_t *node, const char *key, const char *const *words)
{
	const char *text = doc_text(doc, node, key, "");
	for (int i = 0; words[i]; i++)
		if (!*text || !strcasecmp(text, words[i]))
			return i;
	char list[256];
	size_t length = 0;
	for (int i = 0; words[i]; i++)
		length += snprintf(list + length, sizeof list - length, "%s%s",
				   !i		  ? ""
				   : words[i + 1] ? ", "
						  : " or ",
				   words[i]);
	must_be(doc, node, key, list);
	return 0;
}

json_t *doc_object(struct document *doc, const json_t *node, const char *key)
{
	json_t *value = member(node, key);
	if (value && !json_is_object(value))
		must_be(doc, node, key, "an object");
	return json_is_object(value) ? value : NULL;
}

json_t *doc_objects(struct document *doc, const json_t *node, const char *key)
{
	json_t *value = member(node, key);
	bool good = json_is_array(value);
	for (size_t i = 0; good && i < json_array_size(value); i++)
		good = json_is_object(json_array_get(value, i));
	if (value && !good)
		must_be(doc, node, key, "a list of objects");
	return good ? value : NULL;
}
