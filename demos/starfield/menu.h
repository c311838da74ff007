/* The title's menu, the pause menu, their settings, and a pause button for those who have only a
 * finger. */
#pragma once

#include "game.h"

struct menu {
	tl_ui *ui;
	bool shows_settings;
	bool rumble;
	float music, effects, shake; /* from 0 to 1 */
};

bool menu_init(struct menu *menu, tl_font *font);
bool menu_is_open(const struct game *game);
/* Between tl_ui_begin and tl_ui_end. Returns what is left of the intent, with what was chosen. */
struct intent menu_update(struct menu *menu, const struct game *game, struct intent intent,
			  bool by_pointer);
