/* Whether this process could have the seat, found out without asking for it. */
#pragma once

#include <stdbool.h>

#include "drm/cards.h"

struct access_facts {
	bool root;
	bool seatd_runs, seatd_admits; /* its socket is there; we may write to it */
	char seatd_group[64];
	bool session_has_seat; /* under logind */
	bool lacks_polkit; /* without which logind lets only root bring a session to the front */
	bool over_ssh, from_systemd;
};

struct access_facts access_gather(void);

/* Which manager would give us the seat: "seatd", "logind" or "built-in". NULL if none. Pure. */
const char *access_manager(const struct access_facts *facts);
/* Sets the message that says what is missing, and returns false. Pure. */
bool access_fail(const struct access_facts *facts);

const char *access_seat_name(void);
/* The virtual terminal that we would run on, or 0 if the seat has none. */
int access_console(void);

/*
 * False, with a message, if taking the seat would take another program's display or terminal. The
 * built-in manager does so without asking.
 */
bool access_check_unheld(const struct kms_card *wanted);
