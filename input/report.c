#include "input/report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void report_event(const struct hub_callbacks *owner, struct hub_event event)
{
	owner->event(owner->data, &event);
}

void report_problem(const struct hub_callbacks *owner, const char *format, ...)
{
	char line[1024];
	va_list values;
	va_start(values, format);
	vsnprintf(line, sizeof line, format, values);
	va_end(values);
	owner->log(owner->data, line);
}

int open_or_report(const struct hub_callbacks *owner, const char *path)
{
	int fd = owner->open(owner->data, path);
	if (fd < 0 && fd != -ENOENT && fd != -ENODEV)
		report_problem(owner, "cannot open %s: %s. `tearless probe` shows what is missing.",
			       path, strerror(-fd));
	return fd;
}
