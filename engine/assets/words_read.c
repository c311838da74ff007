#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <utf8proc.h>

#include <tearless/error.h>

#include "assets/plain_file.h"
#include "assets/words.h"
#include "base/util.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"
#define DIGITS "0123456789"

static bool starts_with(const char *text, const char *start)
{
	return strncmp(text, start, strlen(start)) == 0;
}

bool lines_load(struct lines *lines, const char *path, size_t most_bytes)
{
	*lines = (struct lines){ .path = path };
	size_t size;
	lines->next = lines->text =
		plain_file_read(path, most_bytes, "Is it the right file?", &size);
	if (!lines->text)
		return false;
	lines->end = lines->text + size;
	if (starts_with(lines->text, "\xff\xfe") || starts_with(lines->text, "\xfe\xff"))
		return tl_fail("%s: is in UTF-16. Save it as UTF-8.", path);
	return true;
}

bool lines_next(struct lines *lines, struct words *words)
{
	while (lines->next < lines->end) {
		char *start = lines->next, *end = start;
		while (end < lines->end && *end != '\n' && *end != '\r')
			end++;
		if (starts_with(start, BYTE_ORDER_MARK))
			start += strlen(BYTE_ORDER_MARK);
		*words = (struct words){ start, end, .unfinished = end == lines->end };
		lines->next = end + (starts_with(end, "\r\n") ? 2 : !words->unfinished);
		lines->number++;
		*end = '\0';
		if (!words_are_over(words))
			return true;
	}
	return false;
}

bool lines_fail(const struct lines *lines)
{
	return tl_fail("%s:%zu: %s", lines->path, lines->number, tl_error());
}

static size_t space_at(const char *at)
{
	return *at == ' ' || *at == '\t' ? 1 : starts_with(at, NO_BREAK_SPACE) ? 2 : 0;
}

bool words_are_over(struct words *words)
{
	while (space_at(words->at))
		words->at += space_at(words->at);
	return words->at == words->end || *words->at == '#';
}

static size_t next_length(struct words *words)
{
	size_t length = 0;
	if (!words_are_over(words))
		while (words->at[length] && !space_at(words->at + length))
			length++;
	return length;
}

static char fold(char c)
{
	return (char)(c == '_' || c == ' ' ? '-' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

bool words_take_start(struct words *words, const char *start)
{
	size_t length = strlen(start);
	if (next_length(words) < length)
		return false;
	for (size_t i = 0; i < length; i++)
		if (fold(words->at[i]) != fold(start[i]))
			return false;
	words->at += length;
	return true;
}

bool words_take(struct words *words, const char *word)
{
	return next_length(words) == strlen(word) && words_take_start(words, word);
}

bool words_start_a_number(struct words *words)
{
	return next_length(words) && strchr(DIGITS "+-.", *words->at);
}

bool words_expected(struct words *words, const char *what)
{
	if (words_are_over(words))
		return tl_fail("expected %s, but the line ends.", what);
	if (memchr(words->at, '\0', words->end - words->at))
		return tl_fail("the line has a zero byte, so this is not text in UTF-8.");
	int length = (int)next_length(words);
	return tl_fail("expected %s, but found \"%.*s\".", what, MIN(length, 40), words->at);
}

bool words_finish(struct words *words)
{
	return words_are_over(words) ||
	       words_expected(words, "the end of the line, or a # comment");
}

/* strtod and its kin also read hexadecimal, "nan" and "inf". */
static bool next_is_made_of(struct words *words, const char *letters)
{
	size_t length = next_length(words);
	errno = 0;
	return length && strspn(words->at, letters) == length;
}

static bool move_past(struct words *words, char *end)
{
	if (end != words->at + next_length(words))
		return false;
	words->at = end;
	return true;
}

bool words_unsigned(struct words *words, const char *what, uint64_t low, uint64_t high,
		    uint64_t *value)
{
	if (next_is_made_of(words, DIGITS)) {
		char *end;
		*value = strtoull(words->at, &end, 10);
		if (!errno && *value >= low && *value <= high)
			return move_past(words, end);
	}
	char wanted[128];
	snprintf(wanted, sizeof wanted, "%s, a whole number from %" PRIu64 " to %" PRIu64, what,
		 low, high);
	return words_expected(words, wanted);
}

bool words_int(struct words *words, const char *what, int low, int high, int *value)
{
	uint64_t wide = 0;
	bool read = words_unsigned(words, what, low, high, &wide);
	*value = (int)wide;
	return read;
}

bool words_signed(struct words *words, const char *what, int64_t *value)
{
	char *end = NULL;
	if (next_is_made_of(words, DIGITS "+-"))
		*value = strtoll(words->at, &end, 10);
	return (end && !errno && move_past(words, end)) || words_expected(words, what);
}

/* Rounding to a double and then to a float could give other bits than rounding once. */
static bool read_real(struct words *words, const char *what, bool single, double *value)
{
	locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
	char *end = NULL;
	if (next_is_made_of(words, DIGITS "+-.eE"))
		*value = single ? strtof_l(words->at, &end, plain)
				: strtod_l(words->at, &end, plain);
	freelocale(plain);
	return (end && isfinite(*value) && move_past(words, end)) || words_expected(words, what);
}

bool words_double(struct words *words, const char *what, double *value)
{
	return read_real(words, what, false, value);
}

bool words_float(struct words *words, const char *what, float *value)
{
	double wide = 0;
	bool read = read_real(words, what, true, &wide);
	*value = (float)wide;
	return read;
}

static bool check_utf8(const char *at, const char *end)
{
	for (utf8proc_int32_t letter; at < end;) {
		utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)at, end - at, &letter);
		if (length < 0 || !letter)
			return tl_fail("the text is not in UTF-8. Save the file as UTF-8.");
		at += length;
	}
	return true;
}

/* Moves past what follows a backslash. 0 if that is no escape. */
static char read_escape(char **from)
{
	static const char letters[] = "nt\"\\", meanings[] = "\n\t\"\\";
	char first = *(*from)++;
	const char *letter = strchr(letters, first);
	if (letter)
		return meanings[letter - letters];
	char digits[3] = { 0 };
	if (first != 'x' || strspn(strncpy(digits, *from, 2), DIGITS "abcdefABCDEF") != 2)
		return 0;
	*from += 2;
	return (char)strtol(digits, NULL, 16);
}

static bool read_quoted(struct words *words, char **value)
{
	char *end = words->at + 1;
	while (end < words->end && *end != '"')
		end += *end == '\\' ? 2 : 1;
	if (end >= words->end)
		return tl_fail("the quoted text has no end. Close it with \".");
	if (!check_utf8(words->at, end))
		return false;
	char *to = *value = words->at;
	for (char *from = words->at + 1; from < end; to++) {
		*to = *from++;
		if (*to == '\\' && !(*to = read_escape(&from)))
			return tl_fail("a backslash must start \\n, \\t, \\\", \\\\ or \\x01 to "
				       "\\xff. Write \\\\ for the backslash itself.");
	}
	*to = '\0';
	words->at = end + 1;
	return true;
}

static bool read_text(struct words *words, const char *what, bool many_words, char **value)
{
	if (!next_length(words))
		return words_expected(words, what);
	if (*words->at == '"')
		return read_quoted(words, value);
	if (starts_with(words->at, "\u201c") || starts_with(words->at, "\u201e"))
		return tl_fail("the text starts with a curly quote. Put it in straight ones: \".");
	char *end;
	*value = words->at;
	do {
		end = words->at + next_length(words);
		words->at = end;
	} while (next_length(words) && many_words);
	if (!check_utf8(*value, end))
		return false;
	*end = '\0';
	return true;
}

bool words_string(struct words *words, const char *what, char **value)
{
	return read_text(words, what, false, value);
}

bool words_rest(struct words *words, const char *what, char **value)
{
	return read_text(words, what, true, value);
}

bool words_hex(struct words *words, char **bytes, size_t *size)
{
	*size = 0;
	if (words_are_over(words))
		return true;
	if (!words_string(words, "bytes", bytes))
		return false;
	char *hex = *bytes;
	size_t digits = strlen(hex);
	if (digits % 2 || strspn(hex, DIGITS "abcdefABCDEF") != digits)
		return tl_fail("bytes are pairs of hexadecimal digits, such as 00ff7a.");
	for (; *size < digits / 2; ++*size) {
		char pair[] = { hex[2 * *size], hex[2 * *size + 1], '\0' };
		hex[*size] = (char)strtol(pair, NULL, 16);
	}
	return true;
}
