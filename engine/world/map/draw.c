/* Which layers are drawn, and where the camera and wrapping put them. */
#include "world/map/export.h"
#include "world/map/pass.h"

#define MOST_COPIES_IN_VIEW 0x1p20

/* The copies of a layer that meet the view along one axis. */
struct copies {
	double first, count;
};

static struct copies copies_in_view(double low, double high, double view_low, double view_high,
				    double period)
{
	if (!(period > 0))
		return (struct copies){ 0, low <= view_high && view_low <= high };
	double first = ceil((view_low - high) / period);
	return (struct copies){ first, floor((view_high - low) / period) + 1 - first };
}

/* `extent` is around all that `draw` draws, before the offset. */
static void draw_copies(struct pass *pass, struct area extent, struct point period,
			void (*draw)(struct pass *pass))
{
	const struct point offset = pass->offset;
	const struct area view = pass->view, at = area_move(extent, offset);
	struct copies x = copies_in_view(at.low.x, at.high.x, view.low.x, view.high.x, period.x);
	struct copies y = copies_in_view(at.low.y, at.high.y, view.low.y, view.high.y, period.y);
	if (area_is_empty(extent) || !(x.count > 0 && y.count > 0))
		return;
	if (x.count * y.count > MOST_COPIES_IN_VIEW)
		pass->canvas.list->failure = "more than 1,048,576 copies of a layer are in view";
	for (int row = 0; row < y.count && !pass->canvas.list->failure; row++) {
		for (int column = 0; column < x.count; column++) {
			pass->offset = (struct point){ offset.x + (x.first + column) * period.x,
						       offset.y + (y.first + row) * period.y };
			draw(pass);
		}
	}
}

static struct area cells_extent(const struct pass *pass)
{
	if (box_is_empty(pass->layer->cells.used))
		return AREA_EMPTY;
	/* An anchor is on the edge of the area of its cell, or within it. */
	struct area cells = lattice_area(&pass->contents->lattice, pass->layer->cells.used);
	cells.high.y++;
	return (struct area){ point_add(cells.low, pass->layer->reach.low),
			      point_add(cells.high, pass->layer->reach.high) };
}

/* A layer is in its place when the middle of the view is on the map's parallax origin. */
static void follow_camera(struct pass *pass)
{
	struct transform *transform = &pass->canvas.transform;
	const struct box clip = canvas_window(&pass->canvas);
	struct point middle =
		transform_undo(transform, (clip.x0 + clip.x1) / 2.0, (clip.y0 + clip.y1) / 2.0);
	tl_vec2 origin = pass->contents->info.parallax_origin;
	struct point factor = pass->layer->parallax;
	transform->shift = transform_apply(transform, (1 - factor.x) * (middle.x - origin.x),
					   (1 - factor.y) * (middle.y - origin.y));
}

static void draw_layer(struct pass pass, const struct layer *layer)
{
	const tl_map_options *options = pass.options;
	pass.layer = layer;
	pass.offset = layer->offset;
	pass.base_layer = pass.canvas.layer;
	pass.opacity = layer->public.opacity * (1 - CLAMP(options->fade, 0, 1));
	if (!pass_tint(&pass, 1))
		return;
	if (!options->no_parallax)
		follow_camera(&pass);
	/* A tile may be rounded, or blurred, into the view from just outside. */
	canvas_bounds(&pass.canvas, &pass.view.low, &pass.view.high);
	pass.view.low = point_sub(pass.view.low, (struct point){ 1, 1 });
	pass.view.high = point_add(pass.view.high, (struct point){ 1, 1 });

	bool repeat_x = options->repeat_x || layer->public.repeat_x;
	bool repeat_y = options->repeat_y || layer->public.repeat_y;
	struct point period = { repeat_x * pass.contents->period.x,
				repeat_y * pass.contents->period.y };
	if (layer->public.type == TL_MAP_TILES)
		draw_copies(&pass, cells_extent(&pass), period, pass_draw_cells);
	else if (layer->public.type == TL_MAP_OBJECTS)
		draw_copies(&pass, object_index_area(&layer->index), period, pass_draw_objects);
	else if (layer->picture)
		pass_draw_image(&pass, repeat_x, repeat_y);
}

/* The visible ones among those from `first` up to `end`. */
static void draw_layers(const struct pass *pass, int first, int end)
{
	if (box_is_empty(pass->canvas.clip) || !isfinite(pass->options->fade))
		return;
	for (int i = first; i < end;) {
		const struct layer *layer = &pass->contents->layers.items[i];
		bool visible = layer->public.visible || layer == pass->layer;
		if (visible)
			draw_layer(*pass, layer);
		i = visible ? i + 1 : layer->end;
	}
}

void tl_draw_map_sized(tl_canvas *canvas, const tl_map *map, const tl_map_options *options,
		       size_t options_size)
{
	tl_map_options o;
	options_read(&o, sizeof o, options, options_size);
	if (map)
		draw_layers(&(struct pass){ map->contents, .options = &o, .canvas = *canvas }, 0,
			    map->contents->info.layer_count);
}

void tl_draw_map_layer_sized(tl_canvas *canvas, const tl_map *map, int layer,
			     const tl_map_options *options, size_t options_size)
{
	tl_map_options o;
	options_read(&o, sizeof o, options, options_size);
	const struct layer *found = map_layer(map, layer);
	if (found)
		draw_layers(&(struct pass){ map->contents, .layer = found, .options = &o,
					    .canvas = *canvas },
			    layer, found->end);
}

void export_draw(tl_canvas *canvas, const tl_map *map)
{
	const tl_map_options options = { .filter = TL_FILTER_BILINEAR, .no_parallax = true };
	struct pass pass = { map->contents, .options = &options, .as_export = true,
			     .canvas = *canvas };
	struct point corner = export_area(map->contents).low;
	pass.canvas.transform.shift = transform_apply(&canvas->transform, -corner.x, -corner.y);
	draw_layers(&pass, 0, map->contents->info.layer_count);
}
