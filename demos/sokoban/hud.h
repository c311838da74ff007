/* The words above the room, the buttons below it, and the menus. */
#pragma once

#include "game.h"

struct hud {
	tl_ui *ui;
	tl_font *font;
	int selected; /* in the list of levels */
	bool was_choosing;
	tl_input_kind input;
};

/* Fails with a message. */
bool hud_load(struct hud *hud, tl_app *app);
/* What is left of the screen for the room. */
tl_rect hud_space(tl_vec2 screen);
/* True if the widgets took this tick's input. */
bool hud_update(struct hud *hud, struct game *game, tl_app *app);
void hud_draw(tl_canvas *canvas, const struct hud *hud, const struct game *game);
