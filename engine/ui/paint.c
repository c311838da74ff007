/* How the widgets look. */
#include "ui/paint.h"

#include <math.h>

#include <tearless/draw.h>
#include <tearless/image.h>
#include <tearless/shapes.h>
#include <tearless/view.h>

#include "base/util.h"

/* A picture that must grow this much is taken for pixel art, and kept crisp. */
#define PIXEL_ART_SCALE 3

struct look look_of(const tl_ui *ui, const struct widget *widget, tl_color face, tl_color ink)
{
	const struct style *style = &ui->style;
	const struct contact *contact = pointer_holding(ui, widget);
	struct look look = {
		face,
		ink,
		style->accent,
		.focused = widget->id == ui->focus && !ui->focus_hidden,
		.pressed = widget->flash_seconds > 0 ||
			   (contact && tl_rect_contains(widget->rect, contact->at)),
	};
	if (widget->options.disabled) {
		look.face = tl_color_mix(style->control, style->panel, 0.55f);
		look.ink = look.accent = tl_color_mix(style->panel, style->text, 0.33f);
	} else if (look.pressed && widget->kind != WIDGET_SLIDER) {
		look.face = tl_color_mix(face, face == style->accent ? style->panel : style->accent,
					 0.4f);
	} else if (look.focused || widget->id == ui->hovered) {
		look.face =
			tl_color_mix(face, face == style->accent ? TL_WHITE : style->accent, 0.16f);
	}
	return look;
}

void paint_box(tl_canvas *canvas, tl_rect rect, float radius, tl_color color)
{
	tl_draw_rect_with(canvas, rect, color, &(tl_paint_options){ .radius = radius });
}

static void paint_ring(tl_canvas *canvas, tl_rect rect, float radius, float width, tl_color color)
{
	tl_draw_rect_with(canvas, rect, color,
			  &(tl_paint_options){ .radius = radius, .outline = width });
}

void paint_face(tl_canvas *canvas, const struct style *style, tl_rect rect, struct look look)
{
	paint_box(canvas, rect, style->radius, look.face);
	if (!look.focused)
		return;
	/* A dark line sets the ring off from a bright face. */
	paint_ring(canvas, rect, style->radius, ceilf(style->line * 1.5f), style->well);
	paint_ring(canvas, rect_inset(rect, -style->line, -style->line),
		   style->radius > 0 ? style->radius + style->line : 0, floorf(style->line * 1.5f),
		   style->text);
}

static void paint_text(tl_canvas *canvas, const tl_ui *ui, const struct widget *widget,
		       tl_rect rect, tl_color color, tl_align align)
{
	tl_text_options options = style_text(&ui->style, widget->options.text_scale);
	options.align = align;
	style_draw_text(canvas, page_text(&ui->page, widget->text), rect, color, options);
}

static tl_rect inside(const struct style *style, tl_rect rect)
{
	return rect_inset(rect, fminf(style->padding, floorf(rect.width / 12)), style->line);
}

static void paint_panel(tl_canvas *canvas, const tl_ui *ui, const struct widget *panel)
{
	const struct style *style = &ui->style;
	float radius = 2 * style->radius;
	if (panel->options.modal)
		tl_draw_fade(canvas, TL_BLACK, 0.55f);
	paint_box(canvas, panel->rect, radius, style->panel);
	paint_ring(canvas, panel->rect, radius, ceilf(style->line / 2),
		   tl_color_opacity(style->text, 0.14f));
	tl_rect title = rect_inset(panel->rect, style->padding, floorf(style->padding / 2));
	title.height = style->row;
	paint_text(canvas, ui, panel, inside(style, title), style->accent, TL_ALIGN_CENTER);
}

static struct look button_look(const tl_ui *ui, const struct widget *button)
{
	const struct style *style = &ui->style;
	tl_color own = button->options.color;
	/* A quiz marks its answers when they can no longer be pressed. */
	if (own && button->options.disabled)
		return (struct look){ .face = own, .ink = style_ink_on(own) };
	if (own)
		return look_of(ui, button, own, style_ink_on(own));
	return button->options.primary ? look_of(ui, button, style->accent, style->on_accent)
				       : look_of(ui, button, style->control, style->text);
}

static void paint_button(tl_canvas *canvas, const tl_ui *ui, const struct widget *button)
{
	const struct style *style = &ui->style;
	struct look look = button_look(ui, button);
	paint_face(canvas, style, button->rect, look);
	paint_text(canvas, ui, button, inside(style, button->rect), look.ink, TL_ALIGN_CENTER);
}

/* The face and the label of a control whose working part starts at `x`. */
static struct look paint_labelled(tl_canvas *canvas, const tl_ui *ui, const struct widget *widget,
				  float x)
{
	const struct style *style = &ui->style;
	struct look look = look_of(ui, widget, style->control, style->text);
	tl_rect label = rect_inset(widget->rect, style->padding, style->line);
	label.width = x - style->gap - label.x;
	paint_face(canvas, style, widget->rect, look);
	paint_text(canvas, ui, widget, label, look.ink, TL_ALIGN_LEFT);
	return look;
}

static tl_color knob_color(const struct widget *widget, struct look look)
{
	return widget->options.disabled ? tl_color_mix(look.ink, TL_WHITE, 0.15f) : TL_WHITE;
}

static void paint_toggle(tl_canvas *canvas, const tl_ui *ui, const struct widget *toggle)
{
	const struct style *style = &ui->style;
	tl_rect rect = toggle->rect;
	float radius = roundf(fminf(style->em * 0.55f, rect.height * 0.35f));
	float width = roundf(radius * 3.6f), on = toggle->toggle.knob;
	tl_rect track = { rect.x + rect.width - style->padding - width,
			  roundf(rect_middle(rect).y) - radius, width, 2 * radius };
	struct look look = paint_labelled(canvas, ui, toggle, track.x);
	tl_color off = tl_color_mix(look.face, look.ink, 0.25f);
	paint_box(canvas, track, radius, tl_color_mix(off, look.accent, on));
	tl_draw_circle(canvas,
		       tl_xy(track.x + tl_lerp(radius, width - radius, on), track.y + radius),
		       radius * 0.74f, knob_color(toggle, look));
}

static void paint_slider(tl_canvas *canvas, const tl_ui *ui, const struct widget *slider)
{
	tl_rect track = slider_track(ui, slider);
	float radius = fminf(ui->style.em * 0.42f, track.height * 0.3f),
	      width = 2 * ceilf(radius / 3);
	struct look look = paint_labelled(canvas, ui, slider, track.x - radius);
	tl_vec2 from = { track.x, roundf(rect_middle(track).y) },
		to = { from.x + track.width, from.y };
	tl_vec2 knob = tl_vec2_lerp(from, to, slider->slider.share);
	tl_paint_options round = { .radius = width / 2 };
	tl_draw_line_with(canvas, from, to, width, tl_color_mix(look.face, look.ink, 0.25f),
			  &round);
	tl_draw_line_with(canvas, from, knob, width, look.accent, &round);
	if (pointer_holding(ui, slider))
		tl_draw_circle(canvas, knob, radius * 1.6f, tl_color_opacity(look.accent, 0.4f));
	tl_draw_circle(canvas, knob, radius, knob_color(slider, look));
}

static void paint_field(tl_canvas *canvas, const tl_ui *ui, const struct widget *field,
			tl_rect rect)
{
	const struct style *style = &ui->style;
	bool active = field->id == ui->focus || field->id == ui->keypad.field;
	struct look look = look_of(ui, field, style->well, style->text);
	paint_box(canvas, rect, style->radius, field->options.disabled ? look.face : style->well);
	paint_ring(canvas, rect, style->radius, style->line,
		   active ? style->accent : tl_color_mix(look.face, look.ink, 0.2f));

	tl_rect room = field_inside(ui, rect);
	if (room.width < 1)
		return;
	const char *shown = page_text(&ui->page, field->field.shown);
	if (!*shown)
		paint_text(canvas, ui, field, rect_inset(room, style->line, style->line),
			   field->options.disabled ? look.ink : style->faint, TL_ALIGN_LEFT);
	tl_text_options options = style_text(style, field->options.text_scale);
	float height = tl_text_measure_with("x", &options).y;
	tl_vec2 at = { room.x - field->field.scroll, roundf(room.y + (room.height - height) / 2) };
	tl_draw_text_with(tl_view(canvas, &(tl_view_options){ .clip = room }), shown, at, look.ink,
			  &options);
	/* It does not blink, so that a form that waits is a still screen. */
	if (active)
		tl_draw_rect(canvas,
			     (tl_rect){ at.x + field->field.caret_x - style->line, at.y,
					style->line, height },
			     style->accent);
}

static void paint_picture(tl_canvas *canvas, const tl_image *picture, tl_rect room, bool faded)
{
	tl_vec2 size = tl_image_size(picture), middle = rect_middle(room);
	float scale = fminf(room.width / size.x, room.height / size.y);
	if (!(scale > 0))
		return;
	bool crisp = scale >= PIXEL_ART_SCALE;
	size = tl_vec2_scale(size, crisp ? floorf(scale) : scale);
	tl_rect rect = { middle.x - size.x / 2, middle.y - size.y / 2, size.x, size.y };
	tl_draw_image_in_with(
		canvas, picture, rect_snap(rect),
		&(tl_image_options){ .filter = crisp ? TL_FILTER_NEAREST : TL_FILTER_BILINEAR,
				     .fade = faded ? 0.6f : 0 });
}

static struct look item_look(const tl_ui *ui, const struct widget *owner, int index)
{
	const struct style *style = &ui->style;
	const struct ui_list *list = &owner->list;
	const struct contact *contact = pointer_holding(ui, owner);
	bool selected = index == list->selected, tiles = owner->options.columns > 0;
	struct look look = look_of(ui, owner, style->control, style->text);
	float glow = selected ? 0.3f : 0;
	if ((contact && !contact->dragging && !contact->on_bar &&
	     ui_list_item_at(list, contact->at) == index) ||
	    (selected && owner->flash_seconds > 0))
		glow = 0.55f;
	else if (owner->id == ui->hovered && !contact && ui_list_item_at(list, ui->mouse) == index)
		glow += 0.14f;
	look.face = tl_color_mix(tiles ? style->control : style->well, look.accent, glow);
	look.focused &= selected;
	return look;
}

static void paint_item(tl_canvas *canvas, const tl_ui *ui, const struct widget *item)
{
	const struct style *style = &ui->style;
	const struct widget *owner = &ui->page.widgets.items[item->item.list];
	bool tile = owner->options.columns > 0;
	float margin = tile ? style->gap : style->line;
	tl_rect face = rect_inset(item->rect, margin, margin), words = inside(style, face);
	struct look look = item_look(ui, owner, item->item.index);
	canvas = tl_view(canvas, &(tl_view_options){ .clip = owner->list.view });
	paint_face(canvas, style, face, look);

	tl_text_options options = style_text(style, owner->options.text_scale);
	options.align = tile ? TL_ALIGN_CENTER : TL_ALIGN_LEFT;
	tl_rect room = rect_inset(face, ceilf(style->gap / 2), ceilf(style->gap / 2));
	if (item->item.picture && tile) {
		/* A tall tile has two lines for its text. */
		float line = tl_text_measure_with("x", &options).y;
		words = rect_inset(face, style->gap, style->gap);
		room = rect_inset(face, style->padding, style->padding);
		float height = face.height >= 6 * line ? 2 * line : line;
		words.y += words.height - height;
		words.height = height;
		room.height = words.y - style->gap - room.y;
	} else if (item->item.picture) {
		room.x += style->gap;
		room.width = room.height;
		words.width -= room.x + room.width + style->padding - words.x;
		words.x = room.x + room.width + style->padding;
	}
	if (item->item.picture)
		paint_picture(canvas, item->item.picture, room, owner->options.disabled);
	style_draw_text(canvas, page_text(&ui->page, item->text), words, look.ink, options);
}

static void paint_list(tl_canvas *canvas, const tl_ui *ui, const struct widget *list)
{
	const struct style *style = &ui->style;
	struct look look = { .face = list->options.columns > 0 ? TL_TRANSPARENT : style->well,
			     .focused = list->id == ui->focus && !ui->focus_hidden &&
					list->list.selected < 0 };
	paint_face(canvas, style, list->rect, look);
	tl_rect handle = ui_list_handle(ui, list);
	paint_box(canvas, handle, handle.width / 2, style->faint);
}

static void paint_tray(tl_canvas *canvas, const tl_ui *ui, const struct widget *tray)
{
	const struct widget *field = page_find(&ui->page, ui->keypad.field);
	tl_rect edge = tray->rect;
	edge.height = ceilf(ui->style.line / 2);
	tl_draw_rect(canvas, tray->rect, ui->style.panel | TL_BLACK);
	tl_draw_rect(canvas, edge, tl_color_opacity(ui->style.text, 0.14f));
	if (field && ui->keypad.field_rect.y >= tray->rect.y)
		paint_field(canvas, ui, field, ui->keypad.field_rect);
}

static void paint_own_field(tl_canvas *canvas, const tl_ui *ui, const struct widget *field)
{
	paint_field(canvas, ui, field, field->rect);
}

static void paint_label(tl_canvas *canvas, const tl_ui *ui, const struct widget *label)
{
	tl_color plain = label->options.disabled ? ui->style.faint : ui->style.text;
	paint_text(canvas, ui, label, label->rect,
		   label->options.color ? label->options.color : plain, label->options.align);
}

void tl_draw_ui(tl_canvas *canvas, const tl_ui *ui)
{
	static void (*const painters[])(tl_canvas *, const tl_ui *, const struct widget *) = {
		[WIDGET_LABEL] = paint_label,	  [WIDGET_PANEL] = paint_panel,
		[WIDGET_ITEM] = paint_item,	  [WIDGET_TRAY] = paint_tray,
		[WIDGET_BUTTON] = paint_button,	  [WIDGET_TOGGLE] = paint_toggle,
		[WIDGET_SLIDER] = paint_slider,	  [WIDGET_LIST] = paint_list,
		[WIDGET_FIELD] = paint_own_field, [WIDGET_KEY] = paint_key,
	};
	for (size_t i = 0; canvas && ui && i < ui->page.widgets.count; i++)
		painters[ui->page.widgets.items[i].kind](canvas, ui, &ui->page.widgets.items[i]);
}
