#pragma once

#include <stdbool.h>

/* Why there is no picture, and the fix, in words for a person. */
struct kms_problem {
	char text[768];
};

/* Adds to the text, as far as it fits, and returns false. */
bool kms_explain(struct kms_problem *problem, const char *format, ...)
	__attribute__((format(printf, 2, 3)));
