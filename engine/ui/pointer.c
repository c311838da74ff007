/* Fingers and the mouse. A contact holds the widget that it landed on, until it lifts. */
#include <math.h>

#include "base/util.h"
#include "ui/ui.h"

/* A contact that has been still this long is a palm or a fault, and gives way to a new one. */
#define RESTING_SECONDS 2
#define TAP_SECONDS 0.5f

/* What is in front at a point. */
static struct widget *widget_at(const tl_ui *ui, tl_vec2 at)
{
	for (size_t i = ui->page.widgets.count; i-- > 0;) {
		struct widget *widget = &ui->page.widgets.items[i];
		if (widget->kind == WIDGET_TRAY && tl_rect_contains(ui->keypad.field_rect, at))
			return page_find(&ui->page, ui->keypad.field);
		if (widget->kind != WIDGET_LABEL && widget->kind != WIDGET_ITEM &&
		    (tl_rect_contains(widget->rect, at) ||
		     (widget->kind == WIDGET_PANEL && widget->options.modal)))
			return widget;
	}
	return NULL;
}

static bool responds(const struct widget *widget)
{
	return widget && widget->kind >= WIDGET_BUTTON && !widget->options.disabled;
}

const struct contact *pointer_holding(const tl_ui *ui, const struct widget *widget)
{
	for (size_t i = 0; i < LENGTH(ui->contacts); i++)
		if (ui->contacts[i].widget == widget->id)
			return &ui->contacts[i];
	return NULL;
}

/* One contact works at a time, except that two thumbs may type. */
static bool must_wait(const tl_ui *ui, const struct widget *wanted)
{
	for (size_t i = 0; i < LENGTH(ui->contacts); i++) {
		const struct widget *held = page_find(&ui->page, ui->contacts[i].widget);
		if (held && ui->contacts[i].still_seconds < RESTING_SECONDS &&
		    !(wanted && wanted->kind == WIDGET_KEY && held->kind == WIDGET_KEY))
			return true;
	}
	return false;
}

static void slide(tl_ui *ui, struct contact *contact, tl_vec2 to)
{
	struct widget *widget = page_find(&ui->page, contact->widget);
	float from_y = contact->dragging ? contact->at.y : contact->anchor.y;
	contact->at = to;
	if (tl_vec2_length(tl_vec2_sub(to, contact->anchor)) > ui->style.em / 2) {
		contact->anchor = to;
		contact->still_seconds = 0;
		contact->dragging = true;
	}
	if (widget && widget->kind == WIDGET_SLIDER && contact->on_bar)
		slider_drag(ui, widget, to.x);
	else if (widget && widget->kind == WIDGET_LIST && contact->on_bar)
		ui_list_drag_bar(ui, widget, to.y);
	else if (widget && widget->kind == WIDGET_LIST && contact->dragging)
		ui_list_drag(&widget->list, from_y - to.y);
}

static void grab(tl_ui *ui, struct contact *contact, struct widget *widget)
{
	for (size_t i = 0; i < LENGTH(ui->contacts); i++)
		if (ui->contacts[i].still_seconds >= RESTING_SECONDS)
			ui->contacts[i].widget = 0;
	contact->widget = widget->id;
	if (widget->kind != WIDGET_KEY && widget->id != ui->keypad.field)
		keypad_close(ui);
	if (!widget->options.no_focus && widget->id != ui->keypad.field)
		ui->focus = widget->id;
	ui->focus_hidden = true;

	if (widget->kind == WIDGET_SLIDER) {
		contact->on_bar = contact->at.x >= slider_track(ui, widget).x - ui->style.em;
	} else if (widget->kind == WIDGET_LIST) {
		/* A touch that catches a gliding list chooses nothing. */
		contact->dragging = ui_list_stop(&widget->list);
		tl_rect handle = ui_list_handle(ui, widget);
		contact->on_bar = handle.height > 0 && contact->at.x >= handle.x - ui->style.gap;
	}
	slide(ui, contact, contact->at);
}

static void land(tl_ui *ui, struct contact *contact, tl_vec2 at)
{
	struct widget *widget = widget_at(ui, at);
	*contact = (struct contact){ .down = true, .at = at, .anchor = at };
	contact->ignored = must_wait(ui, widget);
	contact->on_ui = widget || ui->keypad.field;
	if (responds(widget) && !contact->ignored)
		grab(ui, contact, widget);
}

static void tap(tl_ui *ui, const struct contact *contact, struct widget *widget)
{
	if (widget->kind == WIDGET_LIST) {
		int index = ui_list_item_at(&widget->list, contact->at);
		if (contact->dragging || contact->on_bar || index < 0)
			return;
		ui_list_select(&widget->list, index);
	} else if (widget->kind == WIDGET_FIELD) {
		float x = contact->at.x - field_inside(ui, widget->rect).x + widget->field.scroll;
		field_send(ui, widget->id, (struct edit){ .verb = EDIT_POINT, .x = x });
	}
	widget_press(ui, widget);
}

static bool repeats_while_held(const tl_ui *ui, const struct widget *widget)
{
	return widget->kind == WIDGET_KEY &&
	       strpbrk(keypad_cap(ui, widget).text, KEYCAP_ERASE KEYCAP_LEFT KEYCAP_RIGHT);
}

static void lift(tl_ui *ui, struct contact *contact)
{
	struct widget *under = widget_at(ui, contact->at);
	if (responds(under) && under->id == contact->widget) {
		if (!contact->repeated)
			tap(ui, contact, under);
	} else if (!contact->widget && !contact->ignored && contact->seconds < TAP_SECONDS &&
		   !tl_rect_contains(ui->keypad.rect, contact->at)) {
		keypad_close(ui);
	}
	*contact = (struct contact){ 0 };
}

static void handle_contact(tl_ui *ui, struct contact *contact, tl_vec2 at, bool lands, bool lifts)
{
	if (lands)
		land(ui, contact, at);
	else if (contact->down)
		slide(ui, contact, at);
	ui->took_input |= contact->on_ui;
	if (lifts && contact->down)
		lift(ui, contact);
}

static void turn_wheel(tl_ui *ui, float notches)
{
	struct widget *widget = widget_at(ui, ui->mouse);
	if (!responds(widget) || widget->kind != WIDGET_LIST)
		widget = ui->mouse_in_use ? NULL : page_find(&ui->page, ui->focus);
	if (widget && widget->kind == WIDGET_LIST && isfinite(notches)) {
		ui_list_wheel(&widget->list, notches);
		ui->took_input = true;
	}
}

void pointer_handle(tl_ui *ui, const tl_event *event)
{
	tl_event_type type = event->type;
	if (!isfinite(event->position.x + event->position.y))
		return;
	if (type == TL_EVENT_WHEEL) {
		turn_wheel(ui, event->delta.y);
	} else if (type >= TL_EVENT_MOUSE_MOVE && type <= TL_EVENT_MOUSE_UP) {
		bool left = event->button == TL_MOUSE_LEFT;
		ui->mouse = event->position;
		ui->mouse_in_use = true;
		handle_contact(ui, &ui->contacts[MOUSE_CONTACT], event->position,
			       left && type == TL_EVENT_MOUSE_DOWN,
			       left && type == TL_EVENT_MOUSE_UP);
	} else if (type >= TL_EVENT_FINGER_DOWN && type <= TL_EVENT_FINGER_UP &&
		   event->finger >= 0 && event->finger < TL_MAX_FINGERS) {
		struct contact *contact = &ui->contacts[event->finger];
		ui->mouse_in_use = false;
		handle_contact(ui, contact, event->position, type == TL_EVENT_FINGER_DOWN,
			       type == TL_EVENT_FINGER_UP && !event->cancelled);
		if (event->cancelled)
			*contact = (struct contact){ 0 };
	}
}

void pointer_tick(tl_ui *ui)
{
	for (size_t i = 0; i < LENGTH(ui->contacts); i++) {
		struct contact *contact = &ui->contacts[i];
		if (!contact->down)
			continue;
		contact->seconds += ui->dt;
		contact->still_seconds += ui->dt;
		ui->took_input |= contact->on_ui && contact->still_seconds < RESTING_SECONDS;
		struct widget *widget = page_find(&ui->page, contact->widget);
		ui->took_input |= widget != NULL;
		if (widget && repeats_while_held(ui, widget) && ui_repeats(ui, contact->seconds) &&
		    tl_rect_contains(widget->rect, contact->at)) {
			contact->repeated = true;
			widget_press(ui, widget);
		}
	}
}

void pointer_settle(tl_ui *ui)
{
	for (size_t i = 0; i < LENGTH(ui->contacts); i++) {
		struct contact *contact = &ui->contacts[i];
		const struct widget *widget = page_find(&ui->page, contact->widget);
		if (contact->widget && !responds(widget)) {
			contact->widget = 0;
			contact->ignored = true;
		}
		ui->busy |=
			contact->down && contact->on_ui && contact->still_seconds < RESTING_SECONDS;
		ui->busy |= contact->widget && contact->repeated;
	}
	const struct widget *under = ui->mouse_in_use ? widget_at(ui, ui->mouse) : NULL;
	ui->hovered = responds(under) ? under->id : 0;
}
