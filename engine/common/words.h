/* Quotes, comments and words, within a value. All of these change the text in place. */
#pragma once

#include <stdbool.h>

#define BLANKS " \t\f\v"
#define COMMENT_MARKS "#;"

/* How far a value can be told from a comment after it. */
enum wording {
	WORDING_PLAIN, /* it never holds # or ;, so either begins a comment */
	WORDING_PATH,  /* "a # b" has a comment; "a #b" is refused as unclear */
	WORDING_PROSE, /* both are refused, but for a number such as "#1" */
};

char *trim(char *text);

/* A value that is one thing, without its quotes or comment. NULL, with a message, if unclear. */
char *value_as_one(char *value, enum wording wording, const char **comment);

/*
 * Takes the next word of a command, and moves `rest` past it. `word` is NULL at the end. Fails with
 * a message, also for what only a shell would understand.
 */
bool value_next_word(char **rest, char **word);
