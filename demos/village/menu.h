/* The widgets: the title's menu, the pause, the ending, and buttons for a finger. */
#pragma once

#include "player.h"

tl_ui *menu_create(tl_font *font);
/* Between tl_ui_begin and tl_ui_end. It adds what was chosen to the intent. */
void menu_update(tl_ui *ui, tl_app *app, struct game *game, struct player *player,
		 struct intent *intent);
