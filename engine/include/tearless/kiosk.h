/* What a game can say to `tearless daemon`. No game has to. */
#ifndef TEARLESS_KIOSK_H
#define TEARLESS_KIOSK_H

#include "api.h"

#define TL_KIOSK_MAX_GAUGES 32

/*
 * Call it before `start` or `update` does something slow. The daemon then waits this long, up to an
 * hour, before it takes the game for hung. With no daemon it does nothing.
 */
TL_API void tl_kiosk_loading(tl_app *app, float seconds);
/* Asks for another of the kiosk's games, by its name in the configuration. Fails with no daemon. */
TL_API bool tl_kiosk_run(tl_app *app, const char *name);

/*
 * Shows a number in the daemon's status and metrics, until it is set again; NaN removes it. A name
 * is of a-z, 0-9 and _, and starts with a letter. With no daemon, it is only checked.
 */
TL_API bool tl_kiosk_gauge(tl_app *app, const char *name, double value);

#endif
