/* The menus of the title, the pause and the end of a run. */
#pragma once

#include "game.h"

enum choice {
	NO_CHOICE,
	PLAY,
	TO_TITLE,
	QUIT
};

struct menu {
	tl_ui *ui;
	tl_input_kind input;
};

enum choice menu_update(struct menu *menu, const tl_app *app, struct game *game);
