/*
 * A tick's events act, in order, on the widgets that the user saw: those of the tick before. Each
 * widget that is named again then takes over its earlier self's state, and reports what was done.
 */
#pragma once

#include <tearless/input.h>
#include <tearless/ui.h>

#include "base/array.h"
#include "ui/begin.h"
#include "ui/edit.h"
#include "ui/style.h"

#define REPEAT_DELAY_SECONDS 0.4f
#define REPEAT_SECONDS 0.08f

enum widget_kind {
	WIDGET_LABEL,
	WIDGET_PANEL,
	WIDGET_ITEM,
	WIDGET_TRAY, /* under the on-screen keys */
	/* The rest can be pressed. */
	WIDGET_BUTTON,
	WIDGET_TOGGLE,
	WIDGET_SLIDER,
	WIDGET_LIST,
	WIDGET_FIELD,
	WIDGET_KEY,
};

struct ui_list {
	int count, selected, columns;
	bool moved;   /* the user changed `selected` */
	tl_rect view; /* the part of the widget that the items scroll through */
	tl_vec2 pitch;
	/* Doubles, since a million rows are more pixels than a float can count. */
	double scroll, target;
	double dragged, speed; /* in this tick; a second */
};

struct widget {
	enum widget_kind kind;
	uint64_t name; /* from its kind and label */
	uint64_t id;   /* from its name, and how many had that name before it. Never 0 */
	tl_rect rect;
	tl_ui_options options;
	size_t text; /* in the page's */
	bool is_new;
	int presses;
	float flash_seconds; /* so that the quickest tap is still seen */
	union {
		struct {
			float knob;
		} toggle;
		struct {
			float share;
			bool dragged;
			int steps;
		} slider;
		struct ui_list list;
		struct {
			size_t list; /* its place in the page */
			int index;
			const tl_image *picture;
		} item;
		struct {
			uint64_t contents; /* a hash, to notice the game's own changes */
			size_t caret,
				shown; /* `shown` is in the page's text: dots for a password */
			float caret_x, scroll;
		} field;
		struct {
			int row, column;
		} key;
	};
};

struct page {
	ARRAY(struct widget) widgets;
	ARRAY(char) text;
};

/* A finger, or the mouse with its left button down. */
struct contact {
	bool down;
	bool on_ui;    /* it landed on a panel or a widget */
	bool ignored;  /* another was at work when it landed */
	bool dragging; /* and so not a tap */
	bool on_bar;   /* a slider's track, or a scroll bar */
	bool repeated;
	uint64_t widget; /* that it holds, or 0 */
	tl_vec2 at, anchor;
	double seconds;	     /* since it landed */
	float still_seconds; /* near `anchor` */
};

enum ui_command {
	COMMAND_NONE,
	COMMAND_LEFT,
	COMMAND_RIGHT,
	COMMAND_UP,
	COMMAND_DOWN,
	COMMAND_NEXT,
	COMMAND_PREVIOUS,
	COMMAND_PAGE_UP,
	COMMAND_PAGE_DOWN,
	COMMAND_ERASE,
	/* The rest do not repeat. */
	COMMAND_FIRST,
	COMMAND_LAST,
	COMMAND_PRESS,
	COMMAND_BACK,
	COMMAND_SPACE,
	COMMAND_FINISH,
};

struct held_command {
	enum ui_command command;
	int source;	/* a key, or past TL_KEY_LIMIT a pad's control */
	double seconds; /* a float would stop counting after days */
};

/* The on-screen keyboard. */
struct keypad {
	uint64_t field; /* 0 while it is closed */
	bool numeric;
	enum {
		KEYS_LETTERS,
		KEYS_SYMBOLS,
		KEYS_ACCENTS
	} keys;
	enum {
		SHIFT_OFF,
		SHIFT_ONCE,
		SHIFT_LOCKED
	} shift;
	tl_rect rect, field_rect;
};

#define MOUSE_CONTACT TL_MAX_FINGERS

struct tl_ui {
	tl_ui_theme theme;
	struct style style;
	tl_vec2 size;
	float dt;
	uint64_t next_tick;

	struct page page, before;
	size_t last_named; /* a place in the page, plus 1 */
	int next_item, end_item;

	uint64_t focus, earlier_focus;
	struct contact contacts[MOUSE_CONTACT + 1];
	tl_vec2 mouse;
	uint64_t hovered;
	struct held_command held;
	uint32_t pad_controls[TL_MAX_PLAYERS]; /* a bit for each that is down */

	struct keypad keypad;
	ARRAY(struct edit) edits; /* waiting for their text fields to be named */

	bool shift_keys[2];
	bool mouse_in_use;
	bool focus_hidden; /* since a pointer was used last */
	bool building;	   /* between begin and end */
	bool took_input, back, busy;
};

/* ui.c */
/* It lasts until the next is added. NULL if it cannot be. */
struct widget *ui_add(tl_ui *ui, enum widget_kind kind, tl_rect rect, const char *label,
		      const tl_ui_options *options, size_t options_size);
struct widget *page_find(const struct page *page, uint64_t id);
/* Returns the copy's place. */
size_t page_add_text(struct page *page, const char *text);
const char *page_text(const struct page *page, size_t at);
/* Whether something that has been held this long repeats in this tick. */
bool ui_repeats(const tl_ui *ui, double seconds);

/* pointer.c */
void pointer_handle(tl_ui *ui, const tl_event *event);
void pointer_tick(tl_ui *ui);
void pointer_settle(tl_ui *ui);
const struct contact *pointer_holding(const tl_ui *ui, const struct widget *widget);

/* commands.c */
void commands_handle(tl_ui *ui, const tl_event *event);
void commands_tick(tl_ui *ui);

/* focus.c */
/* Moves it in a direction, or to the next or the previous. */
void focus_move(tl_ui *ui, enum ui_command command, bool wraps);
void focus_settle(tl_ui *ui);

/* widgets.c */
void widget_press(tl_ui *ui, struct widget *widget);
/* Takes the presses that it has had. */
int widget_take_presses(struct widget *widget);
/* From the knob's middle at one end to its middle at the other. */
tl_rect slider_track(const tl_ui *ui, const struct widget *slider);
void slider_drag(const tl_ui *ui, struct widget *slider, float x);

/* list.c */
/* -1 if there is none. */
int ui_list_item_at(const struct ui_list *list, tl_vec2 at);
void ui_list_select(struct ui_list *list, int index);
/* False if there is no item that way. */
bool ui_list_command(struct ui_list *list, enum ui_command command);
/* True if it was moving. */
bool ui_list_stop(struct ui_list *list);
void ui_list_drag(struct ui_list *list, float pixels);
void ui_list_drag_bar(const tl_ui *ui, struct widget *widget, float y);
void ui_list_wheel(struct ui_list *list, float notches);
/* The scroll bar's handle, which has no height if all the items fit. */
tl_rect ui_list_handle(const tl_ui *ui, const struct widget *widget);

/* field.c */
void field_send(tl_ui *ui, uint64_t field, struct edit edit);
/* Drops the last tick's edits, but for those that were put off. */
void field_keep_deferred(tl_ui *ui);
/* Where its text goes. */
tl_rect field_inside(const tl_ui *ui, tl_rect rect);

/* keypad.c */
/* The keys that type nothing, as they are written in a layout. */
#define KEYCAP_SHIFT "\1"
#define KEYCAP_ERASE "\2"
#define KEYCAP_LEFT "\3"
#define KEYCAP_RIGHT "\4"
#define KEYCAP_DONE "\5"
#define KEYCAP_SYMBOLS "\6"
#define KEYCAP_ACCENTS "\7"

void keypad_open(tl_ui *ui, const struct widget *field);
void keypad_close(tl_ui *ui);
/* A character, or a KEYCAP_. */
struct edit keypad_cap(const tl_ui *ui, const struct widget *key);
void keypad_press(tl_ui *ui, const struct widget *key);
/* Names its widgets, after the game's. */
void keypad_add(tl_ui *ui);
