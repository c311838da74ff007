/* Text as editors save it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A copy to be freed, with bare line ends and no BOM. Or NULL, with a cause to follow a name. */
char *plain_text(const char *bytes, size_t size);
bool is_utf8(const char *text);

/*
 * The next line of an INI file that is neither blank nor a comment, trimmed in place; or NULL.
 * `number` starts at 0, and becomes that line's.
 */
char *ini_next_line(char **rest, int *number);
