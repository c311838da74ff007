/*
 * Widgets for touch, mouse, pad and keys. In each `update`, name those that are there now between
 * tl_ui_begin and tl_ui_end; each call returns what the user did. In `draw`, call tl_draw_ui.
 *
 * A widget is the same from tick to tick if its kind and its label are, numbers in the label aside.
 * Text is copied, and shown as it is: wrapped if there is room, and else cut short with "…".
 */
#ifndef TEARLESS_UI_H
#define TEARLESS_UI_H

#include "text.h"

/* In one tick, the items in view included. Any more are left out, and tl_error() says so. */
#define TL_UI_MAX_WIDGETS 1024
/* In bytes: the most that a label shows, or a text field takes. */
#define TL_UI_MAX_TEXT 4096

typedef struct tl_ui tl_ui;

/* The shades for hovering, pressing and the rest are mixed from these colours. */
typedef struct tl_ui_theme {
	tl_font *font;	 /* must outlive its use. Default: the built-in font */
	float text_size; /* all other sizes follow from it. Default: to suit the canvas */
	float radius;	 /* of corners; negative for square ones. Default: a third of text_size */
	tl_color panel, control, text, accent;
} tl_ui_theme;

TL_API tl_ui *tl_ui_create_sized(const tl_ui_theme *theme, size_t theme_size);
static inline tl_ui *tl_ui_create_with(const tl_ui_theme *theme)
{
	return tl_ui_create_sized(theme, sizeof *theme);
}
static inline tl_ui *tl_ui_create(void)
{
	return tl_ui_create_with(NULL);
}
/* From the next tl_ui_begin on. */
TL_API void tl_ui_set_theme_sized(tl_ui *ui, const tl_ui_theme *theme, size_t theme_size);
static inline void tl_ui_set_theme(tl_ui *ui, const tl_ui_theme *theme)
{
	tl_ui_set_theme_sized(ui, theme, sizeof *theme);
}
TL_API void tl_ui_destroy(tl_ui *ui);

/* Takes this tick's input. Once a tick. */
TL_API void tl_ui_begin(tl_ui *ui, const tl_app *app);
TL_API void tl_ui_end(tl_ui *ui);
/* Paints the widgets of the last tick, in the order in which they were named. */
TL_API void tl_draw_ui(tl_canvas *canvas, const tl_ui *ui);

/* Whether the widgets used some of this tick's input, or are held: the game should leave it be. */
TL_API bool tl_ui_took_input(const tl_ui *ui);
/* Whether Escape or a pad's east button was pressed, and no widget had a use for it. */
TL_API bool tl_ui_back(const tl_ui *ui);
/* After tl_ui_end: whether the widgets need another tick. If not, the game may call tl_idle. */
TL_API bool tl_ui_busy(const tl_ui *ui);

/* These two are about the widget that was named last. The focus is where keys and pads act. */
TL_API void tl_ui_focus(tl_ui *ui);
TL_API bool tl_ui_focused(const tl_ui *ui);

/* Places of one size, in a line. */
typedef struct tl_ui_layout {
	tl_rect next;
	tl_vec2 step;
} tl_ui_layout;

/* `count` equal parts of a rectangle, with gaps. With 0, they have the theme's size instead. */
TL_API tl_ui_layout tl_ui_rows(const tl_ui *ui, tl_rect rect, int count);
TL_API tl_ui_layout tl_ui_columns(const tl_ui *ui, tl_rect rect, int count);
/* Takes the next place, or the next `count` of them as one. */
TL_API tl_rect tl_ui_span(tl_ui_layout *layout, int count);
static inline tl_rect tl_ui_next(tl_ui_layout *layout)
{
	return tl_ui_span(layout, 1);
}
/* How tall the theme makes a button, on this canvas. */
TL_API float tl_ui_row_height(const tl_ui *ui);

typedef struct tl_ui_options {
	float text_scale;  /* times the theme's size. Default 1 */
	tl_align align;	   /* label */
	float step;	   /* slider: what it snaps to. Default: none, and a key moves it 5% */
	int columns;	   /* list: a grid of tiles, each with its picture above its text */
	float item_height; /* list. Default: the theme's row height, or square tiles */

	bool disabled;
	bool no_focus;	    /* for touch and mouse alone, so that keys and pads stay the game's */
	bool primary;	    /* button: in the accent colour */
	bool modal;	    /* panel, menu: dims all that is behind it, which takes no input */
	bool password;	    /* text field: shows dots */
	bool numeric;	    /* text field: takes only digits, "-" and ".", from a keypad */
	bool no_keyboard;   /* text field: never shows the on-screen keyboard */
	bool open_keyboard; /* text field: shows it when the field appears, without a tap */
	bool reserved[4];

	tl_color color; /* a label's text, or a button's face, even a disabled one's */
} tl_ui_options;

/* A backdrop that hides the widgets under it. Returns the room inside, below any title. */
TL_API tl_rect tl_ui_panel_sized(tl_ui *ui, tl_rect rect, const char *title,
				 const tl_ui_options *options, size_t options_size);
/* A panel in the middle of the canvas. Returns its `rows` rows. */
TL_API tl_ui_layout tl_ui_menu_sized(tl_ui *ui, const char *title, int rows,
				     const tl_ui_options *options, size_t options_size);
TL_API void tl_ui_label_sized(tl_ui *ui, tl_rect rect, const char *text,
			      const tl_ui_options *options, size_t options_size);
/* True if it was pressed. */
TL_API bool tl_ui_button_sized(tl_ui *ui, tl_rect rect, const char *label,
			       const tl_ui_options *options, size_t options_size);
/* These two are true if the user changed the value. */
TL_API bool tl_ui_toggle_sized(tl_ui *ui, tl_rect rect, const char *label, bool *on,
			       const tl_ui_options *options, size_t options_size);
TL_API bool tl_ui_slider_sized(tl_ui *ui, tl_rect rect, const char *label, float *value, float low,
			       float high, const tl_ui_options *options, size_t options_size);
/*
 * Edits the UTF-8 string in `text`, which has room for `size` bytes, its end included. `hint` shows
 * while it is empty. True if the user finished with Enter, or the on-screen keyboard's tick.
 */
TL_API bool tl_ui_text_field_sized(tl_ui *ui, tl_rect rect, const char *hint, char *text,
				   size_t size, const tl_ui_options *options, size_t options_size);
/*
 * Scrolls through `count` items, and is true if the user chose `*selected`. Say next what those in
 * view hold:
 *
 *	for (int i; tl_ui_next_item(ui, &i);)
 *		tl_ui_item(ui, names[i], icons[i]);
 */
TL_API bool tl_ui_list_sized(tl_ui *ui, tl_rect rect, int *selected, int count,
			     const tl_ui_options *options, size_t options_size);
TL_API bool tl_ui_next_item(tl_ui *ui, int *index);
/* The picture may be NULL. It is not copied, and must last until the next tl_ui_begin. */
TL_API void tl_ui_item(tl_ui *ui, const char *text, const tl_image *picture);

/* Each widget is called as tl_ui_x(...), or as tl_ui_x_with(..., options). */

static inline tl_rect tl_ui_panel_with(tl_ui *ui, tl_rect rect, const char *title,
				       const tl_ui_options *options)
{
	return tl_ui_panel_sized(ui, rect, title, options, sizeof *options);
}
static inline tl_rect tl_ui_panel(tl_ui *ui, tl_rect rect, const char *title)
{
	return tl_ui_panel_with(ui, rect, title, NULL);
}

static inline tl_ui_layout tl_ui_menu_with(tl_ui *ui, const char *title, int rows,
					   const tl_ui_options *options)
{
	return tl_ui_menu_sized(ui, title, rows, options, sizeof *options);
}
static inline tl_ui_layout tl_ui_menu(tl_ui *ui, const char *title, int rows)
{
	return tl_ui_menu_with(ui, title, rows, NULL);
}

static inline void tl_ui_label_with(tl_ui *ui, tl_rect rect, const char *text,
				    const tl_ui_options *options)
{
	tl_ui_label_sized(ui, rect, text, options, sizeof *options);
}
static inline void tl_ui_label(tl_ui *ui, tl_rect rect, const char *text)
{
	tl_ui_label_with(ui, rect, text, NULL);
}

static inline bool tl_ui_button_with(tl_ui *ui, tl_rect rect, const char *label,
				     const tl_ui_options *options)
{
	return tl_ui_button_sized(ui, rect, label, options, sizeof *options);
}
static inline bool tl_ui_button(tl_ui *ui, tl_rect rect, const char *label)
{
	return tl_ui_button_with(ui, rect, label, NULL);
}

static inline bool tl_ui_toggle_with(tl_ui *ui, tl_rect rect, const char *label, bool *on,
				     const tl_ui_options *options)
{
	return tl_ui_toggle_sized(ui, rect, label, on, options, sizeof *options);
}
static inline bool tl_ui_toggle(tl_ui *ui, tl_rect rect, const char *label, bool *on)
{
	return tl_ui_toggle_with(ui, rect, label, on, NULL);
}

static inline bool tl_ui_slider_with(tl_ui *ui, tl_rect rect, const char *label, float *value,
				     float low, float high, const tl_ui_options *options)
{
	return tl_ui_slider_sized(ui, rect, label, value, low, high, options, sizeof *options);
}
static inline bool tl_ui_slider(tl_ui *ui, tl_rect rect, const char *label, float *value, float low,
				float high)
{
	return tl_ui_slider_with(ui, rect, label, value, low, high, NULL);
}

static inline bool tl_ui_text_field_with(tl_ui *ui, tl_rect rect, const char *hint, char *text,
					 size_t size, const tl_ui_options *options)
{
	return tl_ui_text_field_sized(ui, rect, hint, text, size, options, sizeof *options);
}
static inline bool tl_ui_text_field(tl_ui *ui, tl_rect rect, const char *hint, char *text,
				    size_t size)
{
	return tl_ui_text_field_with(ui, rect, hint, text, size, NULL);
}

static inline bool tl_ui_list_with(tl_ui *ui, tl_rect rect, int *selected, int count,
				   const tl_ui_options *options)
{
	return tl_ui_list_sized(ui, rect, selected, count, options, sizeof *options);
}
static inline bool tl_ui_list(tl_ui *ui, tl_rect rect, int *selected, int count)
{
	return tl_ui_list_with(ui, rect, selected, count, NULL);
}

#endif
