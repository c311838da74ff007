#pragma once

#include <tearless/tearless.h>

#define SAVE_FILE "kept/game.saves"

/* A headless game whose saves are SAVE_FILE. Returns its status. */
int run_saving(void (*tick)(tl_app *app), uint64_t ticks);
/* The same with saves in `folder`, or for NULL, in the place that a player's are. */
int run_saving_in(const char *folder, void (*tick)(tl_app *app), uint64_t ticks);
/* The names in that file's folder. */
size_t count_kept(void);
