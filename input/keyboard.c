#include "input/keyboard.h"

#include <string.h>

#include "input/report.h"

#define END_OF_LATIN 0x250 /* in Unicode */

static xkb_keycode_t xkb_code(int code)
{
	return code + 8;
}

void keyboard_init(struct keyboard *keyboard, const struct keymap_names *names,
		   const struct hub_callbacks *owner)
{
	*keyboard = (struct keyboard){ .owner = owner };
	keymap_init(&keyboard->keymap, names, owner);
}

void keyboard_finish(struct keyboard *keyboard)
{
	keymap_finish(&keyboard->keymap);
}

static bool modifier_is_on(struct xkb_state *state, const char *name)
{
	return xkb_state_mod_name_is_active(state, name, XKB_STATE_MODS_EFFECTIVE) > 0;
}

static bool ctrl_key_is_down(const struct keyboard *keyboard)
{
	return keyboard->down[KEY_LEFTCTRL] || keyboard->down[KEY_RIGHTCTRL];
}

static bool alt_key_is_down(const struct keyboard *keyboard)
{
	return keyboard->down[KEY_LEFTALT] || keyboard->down[KEY_RIGHTALT];
}

/* The keys' places count as well as the layout, so that no layout can lock a person in. */
static int console_asked_for(const struct keyboard *keyboard, int code)
{
	const bool *wired = keyboard->wired_down;
	bool ctrl = ctrl_key_is_down(keyboard) || wired[KEY_LEFTCTRL] || wired[KEY_RIGHTCTRL];
	bool alt = alt_key_is_down(keyboard) || wired[KEY_LEFTALT] || wired[KEY_RIGHTALT];
	if (ctrl && alt) {
		if (code >= KEY_F1 && code <= KEY_F10)
			return code - KEY_F1 + 1;
		if (code == KEY_F11 || code == KEY_F12)
			return code - KEY_F11 + 11;
	}
	if (!keyboard->keymap.state)
		return 0;
	xkb_keysym_t symbol = xkb_state_key_get_one_sym(keyboard->keymap.state, xkb_code(code));
	if (symbol >= XKB_KEY_XF86Switch_VT_1 && symbol <= XKB_KEY_XF86Switch_VT_12)
		return symbol - XKB_KEY_XF86Switch_VT_1 + 1;
	return 0;
}

static uint32_t unshifted_character(struct xkb_keymap *map, int code, xkb_layout_index_t layout)
{
	const xkb_keysym_t *symbols;
	int count = xkb_keymap_key_get_syms_by_level(map, xkb_code(code), layout, 0, &symbols);
	return count == 1 ? xkb_keysym_to_utf32(symbols[0]) : 0;
}

/* A Russian or Greek layout has no C. It borrows that of a Latin one beside it, or the US one. */
static bool is_c_key(struct xkb_state *state, int code)
{
	struct xkb_keymap *map = xkb_state_get_keymap(state);
	xkb_layout_index_t active = xkb_state_key_get_layout(state, xkb_code(code));
	xkb_layout_index_t count = xkb_keymap_num_layouts_for_key(map, xkb_code(code));
	for (xkb_layout_index_t i = 0; i < count; i++) {
		uint32_t character = unshifted_character(map, code, (active + i) % count);
		if (character && character < END_OF_LATIN)
			return character == 'c';
	}
	return code == KEY_C;
}

static bool is_interrupt(const struct keyboard *keyboard, int code)
{
	struct xkb_state *state = keyboard->keymap.state;
	if (!state)
		return code == KEY_C && ctrl_key_is_down(keyboard) && !alt_key_is_down(keyboard);
	return modifier_is_on(state, XKB_MOD_NAME_CTRL) &&
	       !modifier_is_on(state, XKB_MOD_NAME_ALT) && is_c_key(state, code);
}

static bool is_control_character(const unsigned char *text)
{
	return text[0] < ' ' || text[0] == 0x7f || (text[0] == 0xc2 && text[1] < 0xa0);
}

/* An event for each character, since a compose rule can make more than one event holds. */
static void send_text(const struct keyboard *keyboard, const char *text)
{
	while (*text) {
		struct hub_event event = { .type = HUB_TEXT };
		size_t size = 1;
		while (size < 4 && (text[size] & 0xc0) == 0x80)
			size++;
		memcpy(event.text, text, size);
		if (!is_control_character((const unsigned char *)text))
			report_event(keyboard->owner, event);
		text += size;
	}
}

static enum xkb_compose_status feed_compose(struct xkb_compose_state *compose, xkb_keysym_t symbol)
{
	if (!compose || xkb_compose_state_feed(compose, symbol) == XKB_COMPOSE_FEED_IGNORED)
		return XKB_COMPOSE_NOTHING;
	/* The key that breaks a sequence is not lost: it types, or starts the next. */
	if (xkb_compose_state_get_status(compose) == XKB_COMPOSE_CANCELLED)
		xkb_compose_state_feed(compose, symbol);
	return xkb_compose_state_get_status(compose);
}

/* Returns whether the key is part of a sequence that is not over. */
static bool type_key(struct keyboard *keyboard, int code)
{
	struct xkb_state *state = keyboard->keymap.state;
	if (!state || modifier_is_on(state, XKB_MOD_NAME_CTRL) ||
	    modifier_is_on(state, XKB_MOD_NAME_ALT) || modifier_is_on(state, XKB_MOD_NAME_LOGO))
		return false;

	char text[256];
	struct xkb_compose_state *compose = keyboard->keymap.compose;
	switch (feed_compose(compose, xkb_state_key_get_one_sym(state, xkb_code(code)))) {
	case XKB_COMPOSE_COMPOSING:
		return true;
	case XKB_COMPOSE_COMPOSED:
		xkb_compose_state_get_utf8(compose, text, sizeof text);
		break;
	default:
		xkb_state_key_get_utf8(state, xkb_code(code), text, sizeof text);
	}
	send_text(keyboard, text);
	return false;
}

static bool key_repeats(const struct keyboard *keyboard, int code)
{
	if (keyboard->keymap.state)
		return xkb_keymap_key_repeats(xkb_state_get_keymap(keyboard->keymap.state),
					      xkb_code(code));

	static const int modifiers[] = { KEY_LEFTCTRL, KEY_RIGHTCTRL, KEY_LEFTSHIFT, KEY_RIGHTSHIFT,
					 KEY_LEFTALT,  KEY_RIGHTALT,  KEY_LEFTMETA,  KEY_RIGHTMETA,
					 KEY_CAPSLOCK, KEY_NUMLOCK };
	for (size_t i = 0; i < COUNT_OF(modifiers); i++)
		if (code == modifiers[i])
			return false;
	return code < BTN_MISC;
}

void keyboard_press(struct keyboard *keyboard, int code)
{
	int console = console_asked_for(keyboard, code);
	if (console) {
		report_event(keyboard->owner,
			     (struct hub_event){ .type = HUB_SWITCH_CONSOLE, .code = console });
		return;
	}

	keyboard->down[code] = true;
	report_event(keyboard->owner, (struct hub_event){ .type = HUB_KEY_DOWN, .code = code });
	if (is_interrupt(keyboard, code))
		report_event(keyboard->owner, (struct hub_event){ .type = HUB_INTERRUPT });

	if (type_key(keyboard, code)) {
		keyboard->repeating = 0;
	} else if (key_repeats(keyboard, code)) {
		keyboard->repeating = code;
		keyboard->repeat_starts++;
	}
	if (keyboard->keymap.state)
		xkb_state_update_key(keyboard->keymap.state, xkb_code(code), XKB_KEY_DOWN);
}

void keyboard_release(struct keyboard *keyboard, int code)
{
	if (!keyboard->down[code])
		return;
	keyboard->down[code] = false;
	if (keyboard->repeating == code)
		keyboard->repeating = 0;
	if (keyboard->keymap.state)
		xkb_state_update_key(keyboard->keymap.state, xkb_code(code), XKB_KEY_UP);
	report_event(keyboard->owner, (struct hub_event){ .type = HUB_KEY_UP, .code = code });
}

void keyboard_repeat(struct keyboard *keyboard)
{
	int code = keyboard->repeating;
	if (!code)
		return;
	report_event(keyboard->owner, (struct hub_event){ .type = HUB_KEY_REPEAT, .code = code });
	if (type_key(keyboard, code))
		keyboard->repeating = 0;
}

void keyboard_cancel_compose(struct keyboard *keyboard)
{
	if (keyboard->keymap.compose)
		xkb_compose_state_reset(keyboard->keymap.compose);
}

unsigned keyboard_lights(const struct keyboard *keyboard)
{
	struct xkb_state *state = keyboard->keymap.state;
	unsigned lights = 0;
	if (state && xkb_state_led_name_is_active(state, XKB_LED_NAME_NUM) > 0)
		lights |= KEYBOARD_NUM_LOCK;
	if (state && xkb_state_led_name_is_active(state, XKB_LED_NAME_CAPS) > 0)
		lights |= KEYBOARD_CAPS_LOCK;
	if (state && xkb_state_led_name_is_active(state, XKB_LED_NAME_SCROLL) > 0)
		lights |= KEYBOARD_SCROLL_LOCK;
	return lights;
}

/* Not xkb_state_update_mask, which is only for a state that is fed no keys. */
static void tap_key_for(struct xkb_state *state, xkb_keysym_t symbol)
{
	for (int code = KEY_ESC; code < KEY_CNT; code++) {
		if (xkb_state_key_get_one_sym(state, xkb_code(code)) != symbol)
			continue;
		xkb_state_update_key(state, xkb_code(code), XKB_KEY_DOWN);
		xkb_state_update_key(state, xkb_code(code), XKB_KEY_UP);
		return;
	}
}

void keyboard_set_locks(struct keyboard *keyboard, unsigned lights)
{
	struct xkb_state *state = keyboard->keymap.state;
	unsigned wrong = state ? lights ^ keyboard_lights(keyboard) : 0;
	if (wrong & KEYBOARD_NUM_LOCK)
		tap_key_for(state, XKB_KEY_Num_Lock);
	if (wrong & KEYBOARD_CAPS_LOCK)
		tap_key_for(state, XKB_KEY_Caps_Lock);
}
