/* How every part of the hub speaks to its owner. */
#pragma once

#include "input/hub.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

void report_event(const struct hub_callbacks *owner, struct hub_event event);
__attribute__((format(printf, 2, 3))) void report_problem(const struct hub_callbacks *owner,
							  const char *format, ...);
/* The owner's `open`, with a failure logged unless the device has merely gone. */
int open_or_report(const struct hub_callbacks *owner, const char *path);
