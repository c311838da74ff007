/* A kms_display on the fake card, with a clock that the test moves. */
#pragma once

#include "base/clock.h"
#include "base/util.h"
#include "fake_card.h"
#include "support/test.h"

struct rig {
	struct kms_request request;
	struct kms_display *display;
	struct kms_problem problem, log;
	struct kms_screen screen;
	int changes, flips;
	int64_t now_ns, flip_ns;
};

extern struct rig rig;
/* The damage of each frame. */
extern const struct kms_box boxes[2];

bool start(void);
void stop(void);
/* As a poll would: only if that descriptor is ready, or (with 0) if the deadline has come. */
void dispatch(int ready_fd);
void refresh(int count);
bool can_draw(void);
/* Returns the buffer's age. */
int draw(uint32_t pixel);

int with_atomic(void **state);
int with_legacy(void **state);
int nothing_leaks(void **state);

#define ATOMIC(test) \
	{ \
#test, test, with_atomic, nothing_leaks, NULL \
	}
#define LEGACY(test) \
	{ \
#test " (legacy)", test, with_legacy, nothing_leaks, NULL \
	}
#define BOTH(test) ATOMIC(test), LEGACY(test)
