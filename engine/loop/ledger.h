/* A run's saves: where they come from, and when they are written. */
#pragma once

#include "assets/save_writer.h"

/* Zero is ready. A game that never asks for its saves touches no file. */
struct ledger {
	struct saves saves;
	bool opened;
	bool lasting;	/* else they are thrown away */
	bool abandoned; /* nothing more is written */
	char *path;
	struct save_writer *writer;
};

struct saves *ledger_open(const tl_app *app);
/* Starts writing what has changed. Call it between ticks. */
void ledger_commit(const tl_app *app);
bool ledger_flush(const tl_app *app);
/* Waits for the last changes. */
void ledger_finish(const tl_app *app);
