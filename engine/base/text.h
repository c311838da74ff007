#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

#include <tearless/api.h>

#include "base/lend.h"

/* As printf writes it, to be freed. NULL, with a message, when memory has run out. */
char *text_format(const char *format, ...) LEND(text_format) TL_PRINTF(1, 2);
char *text_format_list(const char *format, va_list values) TL_PRINTF(1, 0);

/* Either may be NULL. */
static inline bool same_text(const char *a, const char *b)
{
	return a && b ? strcmp(a, b) == 0 : a == b;
}
