/* Where a machine keeps what holds for all its games: the calibration and the controls. */
#pragma once

#include "input/hub.h"

#define STATE_FOLDER_DEFAULT "/var/lib/tearless"
#define STATE_FOLDER_VARIABLE "TEARLESS_STATE_FOLDER"

/* For NULL: the variable's, or else the default. */
const char *state_folder_or_default(const char *folder);

/* False, with a message, for a file that is of another version or cannot be read. */
bool state_folder_may_replace(const char *folder, const char *name);
/* Replaces a file if it may, for every user to read, and frees `text`. Fails with a message. */
bool state_folder_keep(const char *folder, const char *name, char *text);

/* For reading these files without a hub. */
extern const struct hub_callbacks state_folder_logger;
