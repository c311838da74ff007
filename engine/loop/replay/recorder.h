/*
 * Writes a replay as the run goes. The file always ends with a line `N cut`, which the next write
 * replaces: so however the process dies, the file says how far it came.
 */
#pragma once

#include "loop/replay/script.h"
#include "loop/settings.h"

struct recorder;

/* It stops short of `most_bytes`, as on a full disk. NULL, with a message. */
struct recorder *recorder_create(const tl_game *game, const struct settings *settings,
				 const struct script_screen *screen, size_t most_bytes);
/* False if some of the run was lost, which has been logged. NULL is fine. */
bool recorder_finish(struct recorder *recorder, uint64_t ticks_run);

void recorder_add(struct recorder *recorder, const struct cue *cue);
void recorder_add_saves(struct recorder *recorder, const struct saves *saves);
/* Hands what was added to the kernel, where a crash cannot reach it. */
void recorder_write(struct recorder *recorder, uint64_t ticks_begun);
