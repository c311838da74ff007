#include "world/sprites/figure.h"

#include "render/image.h"

tl_figure tl_frame_figure_sized(const tl_sheet *sheet, int frame, tl_vec2 at,
				const tl_image_options *options, size_t options_size)
{
	tl_image_options o;
	options_read(&o, sizeof o, options, options_size);
	return (tl_figure){ .sheet = sheet,
			    .frame = frame,
			    .at = at,
			    .source = o.source,
			    .origin = o.origin,
			    .scale = o.scale,
			    .angle = o.angle,
			    .filter = o.filter,
			    .flip_x = o.flip_x,
			    .flip_y = o.flip_y };
}

/* `source` is measured from the corner of `whole`. */
static struct box part_of(struct box whole, tl_rect source)
{
	if (rect_is_default(source))
		return whole;
	return box_move((struct box){ pixel_at_edge(source.x), pixel_at_edge(source.y),
				      pixel_at_edge((double)source.x + source.width),
				      pixel_at_edge((double)source.y + source.height) },
			whole.x0, whole.y0);
}

static void find_picture(struct figure *figure, const tl_figure *from)
{
	figure->frame = sheet_frame(from->sheet, from->frame);
	if (figure->frame) {
		struct box place = figure->frame->place;
		figure->bitmap = figure->frame->bitmap;
		figure->part = box_intersect(part_of(place, from->source), place);
	} else if (!from->sheet && from->image) {
		figure->bitmap = from->image->bitmap;
		figure->part = part_of(bitmap_box(figure->bitmap), from->source);
	}
}

bool figure_init(struct figure *figure, const tl_figure *from)
{
	*figure = (struct figure){
		.pose = { { from->at.x, from->at.y },
			  axis_of_angle(from->angle),
			  scale_or_default(from->scale) },
		.bilinear = from->filter == TL_FILTER_BILINEAR,
	};
	find_picture(figure, from);
	const struct frame *frame = figure->frame;
	struct box part = figure->part;
	if (frame && frame->has_pivot && from->origin.x == 0 && from->origin.y == 0) {
		figure->origin = (struct point){ frame->place.x0 + frame->pivot.x,
						 frame->place.y0 + frame->pivot.y };
	} else {
		figure->flip_shift = (struct point){
			from->flip_x ? (1 - 2.0 * from->origin.x) * box_width(part) : 0,
			from->flip_y ? (1 - 2.0 * from->origin.y) * box_height(part) : 0,
		};
		figure->origin = (struct point){
			part.x0 + (double)from->origin.x * box_width(part) + figure->flip_shift.x,
			part.y0 + (double)from->origin.y * box_height(part) + figure->flip_shift.y,
		};
	}
	figure->pose.scale.x *= from->flip_x ? -1 : 1;
	figure->pose.scale.y *= from->flip_y ? -1 : 1;
	const struct pose *pose = &figure->pose;
	return figure->bitmap && !box_is_empty(part) &&
	       isfinite(pose->at.x + pose->at.y + pose->scale.x + pose->scale.y + from->angle +
			figure->origin.x + figure->origin.y);
}

struct corners figure_corners(const struct figure *figure, double x, double y, double width,
			      double height)
{
	struct corners c = { .low = { INFINITY, INFINITY }, .high = { -INFINITY, -INFINITY } };
	for (int i = 0; i < 4; i++) {
		struct point p =
			figure_apply(figure, i & 1 ? x + width : x, i & 2 ? y + height : y);
		c.at[i] = p;
		c.low = (struct point){ MIN(c.low.x, p.x), MIN(c.low.y, p.y) };
		c.high = (struct point){ MAX(c.high.x, p.x), MAX(c.high.y, p.y) };
	}
	return c;
}

struct corners figure_corners_of(const struct figure *figure, struct box box)
{
	return figure_corners(figure, box.x0, box.y0, box_width(box), box_height(box));
}

tl_rect rect_between(struct point low, struct point high)
{
	return (tl_rect){ to_float(low.x), to_float(low.y), to_float(high.x - low.x),
			  to_float(high.y - low.y) };
}

tl_rect tl_figure_bounds(tl_figure figure)
{
	struct figure f;
	if (!figure_init(&f, &figure))
		return (tl_rect){ figure.at.x, figure.at.y, 0, 0 };
	struct corners corners = figure_corners_of(&f, f.part);
	return rect_between(corners.low, corners.high);
}

void figure_draw(tl_canvas *canvas, const struct figure *figure, const tl_image_options *options)
{
	const tl_image_options look = { .fade = options->fade,
					.tint = options->tint,
					.blend = options->blend };
	struct placement p;
	placement_init(&p, &(tl_image){ .bitmap = figure->bitmap }, &look);
	struct point scale = figure->pose.scale;
	p.source = figure_source(figure);
	p.at = figure->pose.at;
	p.axis = figure->pose.axis;
	p.offset = (struct point){ (p.source.x0 - figure->origin.x) * scale.x,
				   (p.source.y0 - figure->origin.y) * scale.y };
	p.size = (struct point){ box_width(p.source) * scale.x, box_height(p.source) * scale.y };
	p.bilinear = figure->bilinear;
	if (!box_is_empty(p.source))
		canvas_place(canvas, &p);
}

void tl_draw_frame_sized(tl_canvas *canvas, const tl_sheet *sheet, int frame, tl_vec2 at,
			 const tl_image_options *options, size_t options_size)
{
	tl_image_options o;
	options_read(&o, sizeof o, options, options_size);
	tl_figure from = tl_frame_figure_with(sheet, frame, at, &o);
	struct figure figure;
	if (figure_init(&figure, &from))
		figure_draw(canvas, &figure, &o);
}

static const struct slice *find_panel(const tl_sheet *sheet, const char *name)
{
	for (size_t i = 0; sheet && name && i < sheet->contents->slices.count; i++) {
		const struct slice *slice = &sheet->contents->slices.items[i];
		if (!rect_is_default(slice->middle) && !strcmp(slice->name, name))
			return slice;
	}
	return NULL;
}

void tl_draw_slice_sized(tl_canvas *canvas, const tl_sheet *sheet, const char *name, tl_rect rect,
			 const tl_image_options *options, size_t options_size)
{
	const struct slice *slice = find_panel(sheet, name);
	if (!slice)
		return;
	const struct frame *frame = &sheet->contents->frames.items[slice->first];
	struct box asked = part_of(frame->place, slice->box);
	struct box source =
		box_intersect(box_intersect(asked, frame->place), bitmap_box(frame->bitmap));
	tl_image_options o;
	options_read(&o, sizeof o, options, options_size);
	o.source = (tl_rect){ source.x0, source.y0, box_width(source), box_height(source) };
	tl_rect middle = slice->middle;
	middle.x -= (float)(source.x0 - asked.x0);
	middle.y -= (float)(source.y0 - asked.y0);
	if (!box_is_empty(source))
		tl_draw_nine_slice_with(canvas, &(tl_image){ .bitmap = frame->bitmap }, rect,
					middle, &o);
}
