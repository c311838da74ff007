/* The text field. The text is the game's, so edits wait in a queue until the game lends it. */
#include <math.h>

#include <tearless/error.h>

#include "base/hash.h"
#include "base/util.h"
#include "ui/ui.h"

#define DOT "•"
#define DOT_BYTES (sizeof DOT - 1)

void field_send(tl_ui *ui, uint64_t field, struct edit edit)
{
	struct edit *queued = ARRAY_ADD(&ui->edits);
	edit.field = field;
	if (queued)
		*queued = edit;
	ui->took_input = true;
}

void field_keep_deferred(tl_ui *ui)
{
	size_t count = ui->edits.count;
	ui->edits.count = 0;
	for (size_t i = 0; i < count; i++) {
		struct edit edit = ui->edits.items[i];
		if (edit.deferred) {
			edit.deferred = false;
			ui->edits.items[ui->edits.count++] = edit;
		}
	}
}

tl_rect field_inside(const tl_ui *ui, tl_rect rect)
{
	return rect_inset(rect, ui->style.padding, 0);
}

/* The first `count` characters, as they are shown. */
static void show(char shown[TL_UI_MAX_TEXT + 1], const struct widget *field, const char *text,
		 const struct characters *characters, int count)
{
	size_t length = characters->starts[count];
	if (field->options.password) {
		length = MIN((size_t)count, TL_UI_MAX_TEXT / DOT_BYTES) * DOT_BYTES;
		for (size_t at = 0; at < length; at += DOT_BYTES)
			memcpy(shown + at, DOT, DOT_BYTES);
	} else {
		for (size_t at = 0; at < length; at++)
			shown[at] = (unsigned char)text[at] < ' ' ? ' ' : text[at];
	}
	shown[length] = '\0';
}

static float width_of(const tl_ui *ui, const struct widget *field, const char *text,
		      const struct characters *characters, int count)
{
	char shown[TL_UI_MAX_TEXT + 1];
	show(shown, field, text, characters, count);
	tl_text_options options = style_text(&ui->style, field->options.text_scale);
	return tl_text_measure_with(shown, &options).x;
}

/* Before the first character whose middle is past `x`. */
static size_t caret_at(const tl_ui *ui, const struct widget *field, const char *text, float x)
{
	struct characters all;
	characters_find(&all, text);
	int low = 0, high = all.count;
	while (low < high) {
		int i = (low + high) / 2;
		if (width_of(ui, field, text, &all, i) + width_of(ui, field, text, &all, i + 1) >
		    2 * x)
			high = i;
		else
			low = i + 1;
	}
	return all.starts[low];
}

/* False if the field does not take this text. */
static bool admit(const struct widget *field, char *typed)
{
	/* Many layouts have a comma on the keypad. */
	if (field->options.numeric && strcmp(typed, ",") == 0)
		typed[0] = '.';
	for (; *typed; typed++)
		if ((unsigned char)*typed < ' ' || *typed == '\x7f' ||
		    (field->options.numeric && !strchr("0123456789-.", *typed)))
			return false;
	return true;
}

static bool apply_edits(tl_ui *ui, struct widget *field, char *text, size_t limit)
{
	bool finished = false;
	for (size_t i = 0; i < ui->edits.count; i++) {
		struct edit *edit = &ui->edits.items[i];
		if (edit->field != field->id || field->options.disabled)
			continue;
		/* What follows an Enter is for the next tick, when the game has read the text. */
		if (finished) {
			edit->deferred = ui->busy = true;
			continue;
		}
		finished = edit->verb == EDIT_FINISH;
		if (edit->verb == EDIT_POINT)
			field->field.caret = caret_at(ui, field, text, edit->x);
		else if (admit(field, edit->text))
			field->field.caret = edit_apply(edit, text, limit, field->field.caret);
	}
	return finished;
}

static void lay_out(tl_ui *ui, struct widget *field, const char *text)
{
	struct characters all;
	characters_find(&all, text);
	float x = width_of(ui, field, text, &all, characters_before(&all, field->field.caret));
	float room = fmaxf(field_inside(ui, field->rect).width, 0);
	float spare = width_of(ui, field, text, &all, all.count) - room;
	field->field.caret_x = roundf(x);
	field->field.scroll =
		roundf(tl_clamp(tl_clamp(field->field.scroll, x - room, x), 0, fmaxf(spare, 0)));

	char shown[TL_UI_MAX_TEXT + 1];
	show(shown, field, text, &all, all.count);
	field->field.shown = page_add_text(&ui->page, shown);
}

bool tl_ui_text_field_sized(tl_ui *ui, tl_rect rect, const char *hint, char *text, size_t size,
			    const tl_ui_options *options, size_t options_size)
{
	size_t room = MIN(size, TL_UI_MAX_TEXT + 1);
	if (!text || strnlen(text, room) == room)
		return tl_fail("a text field needs a string that ends within its size, and within "
			       "%d bytes.",
			       TL_UI_MAX_TEXT);
	struct widget *field = ui_add(ui, WIDGET_FIELD, rect, hint, options, options_size);
	if (!field)
		return false;
	if (field->is_new && field->options.open_keyboard && !field->options.disabled)
		keypad_open(ui, field);
	if (field->field.contents != hash_bytes(text, strlen(text)))
		field->field.caret = strlen(text);
	bool finished = apply_edits(ui, field, text, room - 1);
	field->field.contents = hash_bytes(text, strlen(text));
	lay_out(ui, field, text);
	return finished;
}
