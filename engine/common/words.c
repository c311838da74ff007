#include "common/words.h"

#include <ctype.h>

#include <tearless/error.h>

#include "base/util.h"

/* Word processors and web pages bend them. */
static const struct quotes {
	const char *open, *close;
} all_quotes[] = { { "\"", "\"" }, { "'", "'" }, { "“", "”" }, { "‘", "’" } };

static bool starts_with(const char *text, const char *start)
{
	return strncmp(text, start, strlen(start)) == 0;
}

static bool is_among(char letter, const char *set)
{
	return letter && strchr(set, letter);
}

char *trim(char *text)
{
	text += strspn(text, BLANKS);
	for (size_t end = strlen(text); end && is_among(text[end - 1], BLANKS);)
		text[--end] = '\0';
	return text;
}

static const struct quotes *quotes_at(const char *text)
{
	for (size_t i = 0; i < LENGTH(all_quotes); i++)
		if (starts_with(text, all_quotes[i].open))
			return &all_quotes[i];
	return NULL;
}

/* Returns what follows the closing quote, or NULL. Copies the inside to `*to`, if not NULL. */
static char *pass_quoted(char *from, char **to)
{
	const struct quotes *quotes = quotes_at(from);
	for (from += strlen(quotes->open); !starts_with(from, quotes->close); from++) {
		char letter = *from;
		if (!letter)
			return NULL;
		if (*quotes->open == '"' && letter == '\\' && is_among(from[1], "\"\\n"))
			letter = *++from == 'n' ? '\n' : *from;
		if (to)
			*(*to)++ = letter;
	}
	return from + strlen(quotes->close);
}

static bool fail_as_unclear(const char *mark)
{
	return tl_fail("has \"%.40s\", which may or may not be a comment. Put the value in quotes, "
		       "or the comment on a line of its own.",
		       mark);
}

static bool is_surely_comment(const char *mark)
{
	return !mark[1] || is_among(mark[1], BLANKS COMMENT_MARKS);
}

static char *find_comment_mark(char *value, enum wording wording)
{
	char *mark = value;
	for (; *(mark += strcspn(mark, COMMENT_MARKS)); mark++) {
		bool is_number =
			wording == WORDING_PROSE && *mark == '#' && isdigit((unsigned char)mark[1]);
		if ((mark == value || is_among(mark[-1], BLANKS)) && !is_number)
			break;
	}
	return mark;
}

char *value_as_one(char *value, enum wording wording, const char **comment)
{
	*comment = "";
	if (quotes_at(value)) {
		char *after = pass_quoted(value, NULL), *to = value;
		if (!after) {
			tl_fail("lacks its closing quote.");
			return NULL;
		}
		after += strspn(after, BLANKS);
		if (!*after || is_among(*after, COMMENT_MARKS)) {
			pass_quoted(value, &to);
			*to = '\0';
			return value;
		}
	}
	char *mark = find_comment_mark(value, wording);
	if (*mark &&
	    (wording == WORDING_PROSE || (wording == WORDING_PATH && !is_surely_comment(mark)))) {
		fail_as_unclear(mark);
		return NULL;
	}
	*comment = mark + (*mark != '\0');
	*mark = '\0';
	return trim(value);
}

static bool needs_a_shell(const char *at, bool starts_word)
{
	bool ends_word = !at[1] || is_among(at[1], BLANKS);
	return is_among(*at, "$`") || (starts_word && is_among(*at, "~|&<>")) ||
	       (starts_word && starts_with(at, "2>")) || (*at == '\\' && ends_word);
}

bool value_next_word(char **rest, char **word)
{
	char *start = *rest + strspn(*rest, BLANKS), *from = start, *to = start;
	*word = NULL;
	if (!*from || is_among(*from, COMMENT_MARKS))
		return !*from || is_surely_comment(from) || fail_as_unclear(from);

	while (*from && !is_among(*from, BLANKS)) {
		if (needs_a_shell(from, from == start))
			return tl_fail(
				"has \"%.40s\", but no shell reads it. Write it out in full, "
				"or put it in quotes to pass it as it is.",
				from);
		if (!quotes_at(from))
			*to++ = *from++;
		else if (!(from = pass_quoted(from, &to)))
			return tl_fail("lacks a closing quote.");
	}
	*rest = from + (*from != '\0');
	*to = '\0';
	*word = start;
	return true;
}
