/* The system's keyboard layout and compose rules. */
#pragma once

#include <xkbcommon/xkbcommon-compose.h>
#include <xkbcommon/xkbcommon.h>

#include "input/hub.h"

enum keymap_part {
	KEYMAP_RULES,
	KEYMAP_MODEL,
	KEYMAP_LAYOUT,
	KEYMAP_VARIANT,
	KEYMAP_OPTIONS,
	KEYMAP_PART_COUNT,
};

/* An empty part is xkbcommon's default. */
struct keymap_names {
	char parts[KEYMAP_PART_COUNT][256];
	const char *source; /* where to mend them */
};

/* From the first of `files` (NULL ends them) that names a layout, under $XKB_DEFAULT_*. */
void keymap_names_find(struct keymap_names *names, const char *const *files,
		       const struct hub_callbacks *owner);

/* Either may be NULL, and the reason has then been logged. */
struct keymap {
	struct xkb_state *state;
	struct xkb_compose_state *compose;
};

/* A layout that does not exist is replaced by the US one. */
void keymap_init(struct keymap *keymap, const struct keymap_names *names,
		 const struct hub_callbacks *owner);
void keymap_finish(struct keymap *keymap);
