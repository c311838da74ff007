#pragma once

#include <tearless/api.h>

/* Writes "tearless: ...\n" to standard error. Control characters, newlines aside, become '?'. */
void log_line(const char *format, ...) TL_PRINTF(1, 2);
