/* Who else is using a card. */
#pragma once

#include "drm/problem.h"

/*
 * Opens a card without the seat, to look at it, and returns a descriptor or -errno. The kernel
 * makes the opener of an idle card its master; this gives that up at once.
 */
int kms_open_to_look(const char *path, bool *held);

/* Whether another program is its master. False if we may not open it to find out. */
bool kms_is_held(const char *path);

/* Names the holder, if it can be seen, and the fix. Returns false. */
bool kms_explain_held(struct kms_problem *problem, const char *path);
