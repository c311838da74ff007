/*
 * The one door through which a tick learns anything from outside. It takes that from the replay if
 * there is one, and writes it to the recording if there is one.
 */
#pragma once

#include "base/lend.h"
#include "loop/live/calendar.h"
#include "loop/live/live.h"
#include "loop/replay/playback.h"
#include "loop/replay/recorder.h"

struct outside {
	tl_app *app;
	struct playback playback; /* with no script, the run is live */
	struct recorder *recorder;
	struct script_screen screen; /* the replay's, once it has named one */
	float load;		     /* what the game was last told */
	uint64_t ticks_begun, net_questions;
	struct live live;
	struct calendar calendar;
};

void outside_init(struct outside *outside, tl_app *app);
/* Once the screen is fitted. Fails with a message. */
bool outside_start_recording(struct outside *outside);
/* False if the recording is not whole, which has been logged. */
bool outside_finish(struct outside *outside);

/* Fills the app's input and its live data. `slept_ns` is how long tl_idle kept this tick back. */
bool outside_begin_tick(struct outside *outside, struct inbox *inbox, int64_t slept_ns);
/* How long the replay's next tick was kept back. */
float outside_idle_seconds(struct outside *outside);
/* Fits the screen again, if the replay's has changed by this tick. */
bool outside_follow_screen(struct outside *outside);
/* After the host's screen has changed. */
void outside_note_screen(struct outside *outside);
void outside_note_saves(struct outside *outside, const struct saves *saves);

float outside_frame_load(struct outside *outside);
/* The replay's outcome of this call, if it has one. A failure comes with its message. */
bool outside_recall(struct outside *outside, enum cue_kind call, bool *succeeded);
/* Records the outcome of a call, with tl_error() if it failed. Returns `succeeded`. */
bool outside_note(struct outside *outside, enum cue_kind call, bool succeeded);

/*
 * Netplay calls this before each question to its socket. True if a recording answers instead: with
 * these bytes, or by leaving them alone. A typed replay has the real network.
 */
bool outside_ask_net(struct outside *outside, const uint8_t **bytes, size_t *size)
	LEND(outside_ask_net);
/* Records the answer to the last question. */
void outside_note_net(struct outside *outside, const void *bytes, size_t size)
	LEND(outside_note_net);

/* Replaces the report with the replay's for that film and this tick, if it has one. */
void outside_recall_film(struct outside *outside, struct film_report *report)
	LEND(outside_recall_film);
void outside_note_film(struct outside *outside, struct film_report report) LEND(outside_note_film);

/* A loader's pace: see assets/loader.h. */
int outside_files_due(void *data);
void outside_note_files(void *outside, int count);
