#include "base/text.h"

#include <stdio.h>

#include <tearless/error.h>

char *text_format_list(const char *format, va_list values)
{
	char *text;
	if (vasprintf(&text, format, values) >= 0)
		return text;
	tl_fail("out of memory.");
	return NULL;
}

char *text_format(const char *format, ...)
{
	va_list values;
	va_start(values, format);
	char *text = text_format_list(format, values);
	va_end(values);
	return text;
}
