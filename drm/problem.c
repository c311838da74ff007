#include "drm/problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool kms_explain(struct kms_problem *problem, const char *format, ...)
{
	size_t used = strlen(problem->text);
	va_list values;
	va_start(values, format);
	vsnprintf(problem->text + used, sizeof problem->text - used, format, values);
	va_end(values);
	return false;
}
