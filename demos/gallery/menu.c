#include "menu.h"

bool menu_init(struct menu *menu, tl_font *font, float volume)
{
	tl_ui_theme theme = { .font = font,
			      .text_size = 26,
			      .radius = 4,
			      .panel = TL_RGBA(20, 24, 28, 235),
			      .control = TL_RGB(46, 56, 62),
			      .text = TL_RGB(244, 236, 220),
			      .accent = TL_RGB(232, 196, 120) };
	*menu = (struct menu){ .ui = tl_ui_create_with(&theme), .volume = volume };
	return menu->ui != NULL;
}

static void offer(struct menu *menu, tl_app *app, struct intent *intent)
{
	tl_ui *ui = menu->ui;
	tl_ui_layout rows =
		tl_ui_menu_with(ui, "The Lantern Gallery", 5, &(tl_ui_options){ .modal = true });
	intent->take_over = tl_ui_button_with(ui, tl_ui_next(&rows), "Walk about",
					      &(tl_ui_options){ .primary = true });
	intent->tour = tl_ui_button(ui, tl_ui_next(&rows), "Take the tour");
	tl_ui_slider_with(ui, tl_ui_next(&rows), "Volume", &menu->volume, 0, 1,
			  &(tl_ui_options){ .step = 0.1f });
	intent->start_again = tl_ui_button(ui, tl_ui_next(&rows), "Forget my finds");
	if (tl_ui_button(ui, tl_ui_next(&rows), "Quit"))
		tl_quit(app, 0);
	menu->open =
		!(intent->take_over || intent->tour || intent->start_again || tl_ui_back(ui) ||
		  tl_action_pressed(app, 0, "menu") || tl_seconds_alone(app) > PATIENCE_SECONDS);
}

bool menu_update(struct menu *menu, tl_app *app, bool pointing, struct intent *intent)
{
	bool was_open = menu->open;
	tl_ui_begin(menu->ui, app);
	if (was_open) {
		offer(menu, app, intent);
	} else {
		tl_rect corner = { SCREEN_WIDTH - 124, 20, 104, 48 };
		menu->open = tl_action_pressed(app, 0, "menu") ||
			     (pointing && tl_ui_button_with(menu->ui, corner, "Menu",
							    &(tl_ui_options){ .no_focus = true }));
	}
	tl_ui_end(menu->ui);
	return was_open || tl_ui_took_input(menu->ui);
}
