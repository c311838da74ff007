#include "menu.h"

#include "effects.h"

/* The bottom of the screen, where it hides nothing of the fight. */
static tl_ui_layout strip(tl_ui *ui, int buttons)
{
	float width = 200 * buttons;
	return tl_ui_columns(ui,
			     (tl_rect){ (SCREEN_WIDTH - width) / 2, SCREEN_HEIGHT - 48, width, 42 },
			     buttons);
}

bool menu_shows_title(const struct match *match)
{
	bool is_early = match->fight.round == 1 &&
			match->fight.ticks_left > ROUND_TICKS - MENU_SECONDS * TICK_RATE;
	return match->people == 0 && (is_early || match->alone < MENU_SECONDS);
}

static void offer_title(tl_ui *ui, tl_app *app, struct match *match, const struct roster *roster)
{
	static const char *const skills[SKILL_COUNT] = { "Easy foe", "Normal foe", "Hard foe" };
	tl_ui_layout places = strip(ui, 4);
	if (tl_ui_button_with(ui, tl_ui_next(&places), "One player",
			      &(tl_ui_options){ .primary = true }))
		match_begin(match, roster, 1);
	if (tl_ui_button(ui, tl_ui_next(&places), "Two players"))
		match_begin(match, roster, 2);
	if (tl_ui_button(ui, tl_ui_next(&places), skills[match->skill]))
		match->skill = (match->skill + 1) % SKILL_COUNT;
	if (tl_ui_button(ui, tl_ui_next(&places), "Quit"))
		tl_quit(app, 0);
}

/* True to leave the fight. */
static bool offer_pause(struct menu *menu, struct match *match, const char *title)
{
	tl_ui *ui = menu->ui;
	tl_ui_layout rows = tl_ui_menu_with(ui, title, 3, &(tl_ui_options){ .modal = true });
	match->paused = !tl_ui_button_with(ui, tl_ui_next(&rows), "Resume",
					   &(tl_ui_options){ .primary = true }) &&
			!tl_ui_back(ui);
	tl_ui_toggle(ui, tl_ui_next(&rows), "Show boxes", &menu->boxes);
	return tl_ui_button(ui, tl_ui_next(&rows), "Leave the fight");
}

/* The pause menu, or the way to it. True to leave the fight. */
static bool offer_in_fight(struct menu *menu, struct match *match, bool pause, const char *title)
{
	if (match->paused && !pause)
		return offer_pause(menu, match, title);
	tl_rect under_clock = { SCREEN_WIDTH / 2.0f - 24, 68, 48, 44 };
	match->paused ^= pause || (menu->input == TL_INPUT_TOUCH &&
				   tl_ui_button_with(menu->ui, under_clock, "||",
						     &(tl_ui_options){ .no_focus = true }));
	return false;
}

static void offer_rematch(tl_ui *ui, struct match *match, const struct roster *roster)
{
	tl_ui_layout places = strip(ui, 2);
	if (tl_ui_button_with(ui, tl_ui_next(&places), "Rematch",
			      &(tl_ui_options){ .primary = true }))
		match_begin(match, roster, match->people);
	if (tl_ui_button(ui, tl_ui_next(&places), "Title"))
		match_begin(match, roster, 0);
}

/* True to go back to the title. */
static bool offer_online(struct menu *menu, struct match *match, struct online *online, bool pause)
{
	tl_ui *ui = menu->ui;
	struct versus *versus = &online->versus;
	if (online->phase == PLAYING && match->fight.phase != FINISHED)
		return offer_in_fight(menu, match, pause, "The fight goes on");
	match->paused = false;
	tl_ui_layout places = strip(ui, online->phase == WAITING ? 1 : 2);
	if (online->phase == PLAYING) {
		bool asked = versus->bout.wants_rematch[versus->side];
		if (tl_ui_button_with(ui, tl_ui_next(&places), asked ? "Asked..." : "Rematch",
				      &(tl_ui_options){ .primary = !asked }))
			versus->input |= INPUT_REMATCH;
		return tl_ui_button(ui, tl_ui_next(&places), "Leave");
	}
	/* A button that was being hammered in the fight must not answer for the player. */
	if (online->phase_ticks < TICK_RATE / 2)
		return false;
	if (online->phase == CUT_OFF &&
	    tl_ui_button_with(ui, tl_ui_next(&places),
			      online->hosting ? "Host again" : "Join again",
			      &(tl_ui_options){ .primary = true }))
		online_open(online);
	return tl_ui_button(ui, tl_ui_next(&places), "Play alone");
}

void menu_update(struct menu *menu, tl_app *app, struct match *match, struct online *online,
		 const struct roster *roster)
{
	bool boxes = tl_action_pressed(app, 0, "boxes");
	bool pause = tl_action_pressed(app, 0, "pause") || tl_action_pressed(app, 1, "pause");
	menu->boxes ^= boxes;
	menu->input = tl_last_input(app);
	tl_ui_begin(menu->ui, app);
	if (online->phase != OFFLINE) {
		if (offer_online(menu, match, online, pause)) {
			online_close(online);
			match_begin(match, roster, 0);
		}
	} else if (menu_shows_title(match)) {
		offer_title(menu->ui, app, match, roster);
	} else if (match->people == 0) {
		if (tl_any_pressed(app) && !pause && !boxes)
			match_begin(match, roster, 1);
	} else if (match->fight.phase == FINISHED) {
		offer_rematch(menu->ui, match, roster);
	} else if (offer_in_fight(menu, match, pause, "Paused")) {
		match_begin(match, roster, 0);
	}
	tl_ui_end(menu->ui);
}
