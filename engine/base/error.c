#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <tearless/error.h>

static _Thread_local char last_error[1024];

const char *tl_error(void)
{
	return last_error;
}

bool tl_fail(const char *format, ...)
{
	/* Not straight into last_error, which may be one of the arguments. */
	char message[sizeof last_error];
	va_list values;
	va_start(values, format);
	vsnprintf(message, sizeof message, format, values);
	va_end(values);
	memcpy(last_error, message, strlen(message) + 1);
	return false;
}
