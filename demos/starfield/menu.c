#include "menu.h"

#define WIDTH 340

bool menu_init(struct menu *menu, tl_font *font)
{
	tl_ui_theme theme = { .font = font,
			      .text_size = 24,
			      .panel = TL_RGBA(14, 10, 40, 225),
			      .accent = TL_RGB(255, 214, 120),
			      .control = TL_RGB(46, 42, 96) };
	*menu = (struct menu){ .ui = tl_ui_create_with(&theme),
			       .rumble = true,
			       .music = 1,
			       .effects = 1,
			       .shake = 1 };
	return menu->ui != NULL;
}

bool menu_is_open(const struct game *game)
{
	return game->state == PAUSED ||
	       (game->state == TITLE && game->state_time < TITLE_MENU_TIME);
}

static void offer_settings(struct menu *menu, bool back)
{
	tl_ui *ui = menu->ui;
	tl_ui_layout rows = tl_ui_menu_with(ui, "Settings", 5, &(tl_ui_options){ .modal = true });
	const tl_ui_options tenths = { .step = 0.1f };
	tl_ui_slider_with(ui, tl_ui_next(&rows), "Music", &menu->music, 0, 1, &tenths);
	tl_ui_slider_with(ui, tl_ui_next(&rows), "Effects", &menu->effects, 0, 1, &tenths);
	tl_ui_slider_with(ui, tl_ui_next(&rows), "Shake", &menu->shake, 0, 1, &tenths);
	tl_ui_toggle(ui, tl_ui_next(&rows), "Rumble", &menu->rumble);
	if (tl_ui_button(ui, tl_ui_next(&rows), "Done") || tl_ui_back(ui) || back)
		menu->shows_settings = false;
}

static void offer(struct menu *menu, bool paused, struct intent *intent)
{
	tl_ui *ui = menu->ui;
	tl_rect under_logo = { (FIELD_WIDTH - WIDTH) / 2.0f, 280, WIDTH, 168 };
	tl_ui_layout rows =
		paused ? tl_ui_menu_with(ui, "Paused", 3, &(tl_ui_options){ .modal = true })
		       : tl_ui_rows(ui, tl_ui_panel(ui, under_logo, NULL), 3);
	/* Only a button gives up a game, so that Escape is always safe to press. */
	if (paused) {
		intent->start |= intent->back || tl_ui_back(ui);
		intent->back = false;
	}
	intent->start |= tl_ui_button_with(ui, tl_ui_next(&rows), paused ? "Resume" : "Play",
					   &(tl_ui_options){ .primary = true });
	menu->shows_settings = tl_ui_button(ui, tl_ui_next(&rows), "Settings");
	intent->back |= tl_ui_button(ui, tl_ui_next(&rows), paused ? "Give up" : "Quit");
}

struct intent menu_update(struct menu *menu, const struct game *game, struct intent intent,
			  bool by_pointer)
{
	bool taken = tl_ui_took_input(menu->ui);
	intent.browsing = taken || tl_vec2_length(intent.controls.steer) > 0;
	menu->shows_settings &= menu_is_open(game);
	if (menu->shows_settings) {
		offer_settings(menu, intent.back);
		return (struct intent){ .browsing = intent.browsing };
	}
	if (menu_is_open(game)) {
		intent.start &= !taken;
		intent.controls = (struct controls){ 0 };
		offer(menu, game->state == PAUSED, &intent);
	} else if (game->state == PLAYING) {
		intent.pause |= intent.back;
		intent.back = false;
		intent.pause |=
			by_pointer &&
			tl_ui_button_with(menu->ui, (tl_rect){ FIELD_WIDTH - 60, 12, 48, 48 }, "||",
					  &(tl_ui_options){ .no_focus = true });
		if (taken)
			intent.controls.steer = tl_xy(0, 0);
	}
	return intent;
}
