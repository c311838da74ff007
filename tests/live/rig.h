/*
 * A game on a thread of its own, with a clock that runs. It sleeps in tl_idle for far longer than
 * any test, so whatever it hears has woken it. It is recorded, and each test ends by replaying
 * that.
 */
#pragma once

#include <tearless/tearless.h>

#include "support/scratch.h"
#include "support/test.h"

/* A test's setup and teardown. Each has an empty folder, which is gone before the replay. */
int rig_start(void **state);
int rig_stop(void **state);
#define rig_test(test) cmocka_unit_test_setup_teardown(test, rig_start, rig_stop)

/* Has the game call this in a tick, and waits for that. */
void rig_do(void (*action)(tl_app *app));
/* Until it is released, the game is stuck in a tick. */
void rig_hold(void);
void rig_release(void);
bool rig_is_replaying(void);
/* In the test's folder. The last few stay valid. */
const char *rig_path(const char *name);

/*
 * The next event, as "file NAME TEXT", "file NAME failed ...", "folder NAME a:3 b/ c:1...",
 * "data NAME TEXT", "opened NAME" and so on. Odd bytes are as %00, and long text is cut.
 */
const char *rig_next(void);
#define rig_expect(event) assert_string_equal(rig_next(), event)
void rig_expect_failure(const char *start, const char *cause);
/* Passes over others. */
void rig_await(const char *event);
void rig_expect_silence(int ms);
