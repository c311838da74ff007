/* The title's menu, the pause, the rematch, and netplay's buttons. */
#pragma once

#include "match.h"
#include "online.h"

struct menu {
	tl_ui *ui;
	bool boxes;
	tl_input_kind input;
};

bool menu_shows_title(const struct match *match);
void menu_update(struct menu *menu, tl_app *app, struct match *match, struct online *online,
		 const struct roster *roster);
