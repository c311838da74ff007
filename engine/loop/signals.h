/* SIGINT, SIGTERM and SIGHUP end a run cleanly, unless the game handles or ignores them itself. */
#pragma once

#include <stdbool.h>

/* Returns a descriptor that becomes readable on one of them, or -1. */
int signals_catch(void);
bool signals_came(void);
void signals_restore(void);
