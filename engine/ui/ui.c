/* The tick: events in, a page of widgets out. */
#include "ui/ui.h"

#include <math.h>
#include <stdlib.h>

#include <tearless/error.h>

#include "base/hash.h"
#include "base/util.h"

tl_ui *tl_ui_create_sized(const tl_ui_theme *theme, size_t theme_size)
{
	tl_ui *ui = allocate(1, sizeof *ui);
	if (!ui)
		return NULL;
	tl_ui_set_theme_sized(ui, theme, theme_size);
	ui->style = style_of(&ui->theme, ui->size);
	return ui;
}

void tl_ui_set_theme_sized(tl_ui *ui, const tl_ui_theme *theme, size_t theme_size)
{
	if (ui)
		options_read(&ui->theme, sizeof ui->theme, theme, theme_size);
}

void tl_ui_destroy(tl_ui *ui)
{
	if (!ui)
		return;
	free(ui->page.widgets.items);
	free(ui->page.text.items);
	free(ui->before.widgets.items);
	free(ui->before.text.items);
	free(ui->edits.items);
	free(ui);
}

struct widget *page_find(const struct page *page, uint64_t id)
{
	for (size_t i = 0; id && i < page->widgets.count; i++)
		if (page->widgets.items[i].id == id)
			return &page->widgets.items[i];
	return NULL;
}

size_t page_add_text(struct page *page, const char *text)
{
	size_t at = page->text.count, length = utf8_length_within(text, TL_UI_MAX_TEXT);
	if (!ARRAY_RESERVE(&page->text, at + length + 1))
		return SIZE_MAX;
	memcpy(page->text.items + at, text, length);
	page->text.items[at + length] = '\0';
	page->text.count += length + 1;
	return at;
}

const char *page_text(const struct page *page, size_t at)
{
	return at < page->text.count ? page->text.items + at : "";
}

/* Numbers are left out, so that "Volume 45%" is still the slider that was "Volume 40%". */
static uint64_t name_of(enum widget_kind kind, const char *label)
{
	uint64_t name = hash_then(0, kind);
	for (; *label; label++)
		if (!strchr("0123456789.- ", *label))
			name = hash_then(name, (unsigned char)*label);
	return name;
}

static uint64_t id_of(const struct page *page, uint64_t name)
{
	uint64_t namesakes = 0;
	for (size_t i = 0; i < page->widgets.count; i++)
		namesakes += page->widgets.items[i].name == name;
	return hash_then(name, namesakes << 1) | 1;
}

static bool is_a_place(tl_rect rect)
{
	return isfinite(rect.x + rect.y + rect.width + rect.height) && rect.width >= 1 &&
	       rect.height >= 1;
}

struct widget *ui_add(tl_ui *ui, enum widget_kind kind, tl_rect rect, const char *label,
		      const tl_ui_options *options, size_t options_size)
{
	if (!ui)
		return NULL;
	if (kind != WIDGET_ITEM)
		ui->last_named = ui->next_item = ui->end_item = 0;
	if (!ui->building || ui->page.widgets.count == TL_UI_MAX_WIDGETS) {
		if (ui->building)
			tl_fail("a tick has at most %d widgets. Use a list.", TL_UI_MAX_WIDGETS);
		else
			tl_fail("a widget must come between tl_ui_begin and tl_ui_end.");
		return NULL;
	}
	struct page *page = &ui->page;
	if (!is_a_place(rect) || !ARRAY_RESERVE(&page->widgets, page->widgets.count + 1))
		return NULL;

	size_t text = page_add_text(page, label ? label : "");
	uint64_t name = name_of(kind, page_text(page, text)), id = id_of(page, name);
	const struct widget *earlier = page_find(&ui->before, id);
	struct widget *widget = &page->widgets.items[page->widgets.count++];
	if (earlier)
		*widget = *earlier;
	else
		memset(widget, 0, sizeof *widget);
	widget->kind = kind;
	widget->name = name;
	widget->id = id;
	widget->rect = rect_snap(rect);
	widget->text = text;
	widget->is_new = !earlier;
	options_read(&widget->options, sizeof widget->options, options, options_size);
	widget->flash_seconds = fmaxf(widget->flash_seconds - ui->dt, 0);
	ui->busy |= widget->flash_seconds > 0;
	if (kind != WIDGET_ITEM)
		ui->last_named = page->widgets.count;
	return widget;
}

bool ui_repeats(const tl_ui *ui, double seconds)
{
	double since = seconds - REPEAT_DELAY_SECONDS + ui->dt / 2;
	return since >= 0 &&
	       floor(since / REPEAT_SECONDS) > floor((since - ui->dt) / REPEAT_SECONDS);
}

static void release_all(tl_ui *ui)
{
	memset(ui->contacts, 0, sizeof ui->contacts);
	memset(ui->shift_keys, 0, sizeof ui->shift_keys);
	memset(ui->pad_controls, 0, sizeof ui->pad_controls);
	ui->held.command = COMMAND_NONE;
}

void ui_number_tick(tl_ui *ui, uint64_t tick)
{
	bool follows = tick == ui->next_tick;
	ui->next_tick = tick + 1;
	if (follows)
		return;
	release_all(ui);
	ui->page.widgets.count = ui->edits.count = 0;
	ui->focus = ui->earlier_focus = ui->keypad.field = 0;
}

void ui_begin(tl_ui *ui, tl_vec2 size, float dt, const tl_event *events, int count)
{
	tl_ui_end(ui);
	ui->dt = dt;
	ui->took_input = ui->back = false;
	field_keep_deferred(ui);
	/* The releases that come with these are not the user's. */
	for (int i = 0; i < count; i++)
		if (events[i].type == TL_EVENT_AWAY || events[i].type == TL_EVENT_RESIZE)
			release_all(ui);

	ui->held.seconds += dt;
	for (int i = 0; i < count; i++) {
		pointer_handle(ui, &events[i]);
		commands_handle(ui, &events[i]);
	}
	pointer_tick(ui);
	commands_tick(ui);
	/* The game may answer with other widgets, which it cannot name until the next tick. */
	ui->busy = count > 0 || ui->held.command != COMMAND_NONE;

	struct page spare = ui->before;
	ui->before = ui->page;
	ui->page = spare;
	ui->page.widgets.count = ui->page.text.count = 0;
	ui->last_named = ui->next_item = ui->end_item = 0;
	ui->size = size;
	ui->style = style_of(&ui->theme, size);
	ui->building = true;
}

void tl_ui_end(tl_ui *ui)
{
	if (!ui || !ui->building)
		return;
	keypad_add(ui);
	ui->building = false;
	focus_settle(ui);
	pointer_settle(ui);
}

bool tl_ui_took_input(const tl_ui *ui)
{
	return ui && ui->took_input;
}

bool tl_ui_back(const tl_ui *ui)
{
	return ui && ui->back;
}

bool tl_ui_busy(const tl_ui *ui)
{
	return ui && ui->busy;
}
