/* The buttons, the menu and the words. Nothing here blinks or counts time. */
#pragma once

#include "game.h"
#include "layout.h"

struct hud {
	tl_ui *ui;
	tl_font *font;
	bool shows_menu;
	tl_input_kind input;
};

/* True if the cards should be left alone in this tick. */
bool hud_update(struct hud *hud, struct game *game, const struct layout *layout, tl_app *app);
void hud_draw(tl_canvas *canvas, const struct hud *hud, const struct game *game,
	      const struct layout *layout);
