#include "world/map/pass.h"

#include "raster/pixel.h"
#include "render/grid.h"
#include "render/image.h"
#include "world/map/export.h"

/* Past this, even looking for something to draw would stall the game. */
#define MOST_CELLS_IN_VIEW 0x1p26

/* Tiled's opacity has 256 steps. */
uint32_t pass_tint(const struct pass *pass, double opacity)
{
	uint32_t alpha = (uint32_t)(pass->opacity * opacity * 256) * 255 >> 8;
	return pixel_scale(pixel_from_color(pass->layer->public.tint), alpha);
}

static const tl_image *image_of(const struct pass *pass, const struct picture *picture)
{
	return picture->for_tinting && pass->layer->public.tint != TL_WHITE ? picture->for_tinting
									    : picture->image;
}

/* In the world, not on the screen, so that tiles keep their distance as the camera moves. */
static struct point snapped(struct point point)
{
	return (struct point){ floor(point.x + 0.5), floor(point.y + 0.5) };
}

static bool is_whole(struct point point)
{
	return point.x == floor(point.x) && point.y == floor(point.y);
}

/* As in Tiled, a tile that is not changed in any way is never blurred. */
static void choose_filter(const struct pass *pass, const struct pose *pose, struct placement *p)
{
	p->bilinear = pass->options->filter == TL_FILTER_BILINEAR;
	if (!pass->canvas.only_shifts || fabs(pose->scale.x) != 1 || fabs(pose->scale.y) != 1 ||
	    (pose->axis.x != 0 && pose->axis.y != 0))
		return;
	bool unchanged = pose->scale.x == pose->axis.x && pose->scale.y == pose->axis.x;
	p->bilinear &= !unchanged && !is_whole(p->at);
	/* An edge on the middle of a pixel goes forwards, as it does when it is snapped. */
	p->at = p->bilinear ? point_add(p->at, (struct point){ 0x1p-16, 0x1p-16 }) : snapped(p->at);
}

static void draw_tile(struct pass *pass, const struct tile *tile, const struct pose *pose,
		      uint32_t tint)
{
	if (!tile->picture)
		return;
	struct placement p = {
		.bitmap = image_of(pass, tile->picture)->bitmap,
		.source = tile->source,
		.at = point_add(pose_apply(pose, tile, (struct point){ 0, 0 }), pass->offset),
		.axis = pose->axis,
		.size = { box_width(tile->source) * pose->scale.x,
			  box_height(tile->source) * pose->scale.y },
		.tint = tint,
		.blend = pass->layer->public.blend,
	};
	choose_filter(pass, pose, &p);
	canvas_place(&pass->canvas, &p);
}

static void sort_by_foot(struct pass *pass, double y)
{
	pass->canvas.layer = pass->base_layer + to_float(y + pass->offset.y);
	pass->canvas.list->layered = true;
}

static void draw_cell(struct pass *pass, const struct look *look, tl_cell cell, struct point slip,
		      uint32_t tint)
{
	const struct lattice *lattice = &pass->contents->lattice;
	const struct tile *shown = tile_shown_at(look->tile, pass->options->time);
	struct pose pose = shown == look->tile ? look->pose
					       : pose_in_box(lattice, shown, look->gid,
							     tile_box_in_cell(lattice, look->tile));
	struct point anchor = lattice_anchor(lattice, cell);
	pose.center = point_add(pose.center, point_add(anchor, slip));
	bool square =
		lattice->orientation == TL_MAP_ORTHOGONAL || lattice->orientation == TL_MAP_OBLIQUE;
	if (pass->options->y_sort)
		sort_by_foot(pass, square ? anchor.y : lattice_center(lattice, cell).y);
	draw_tile(pass, shown, &pose, tint);
}

static void draw_each_cell(struct pass *pass)
{
	const struct map_contents *contents = pass->contents;
	const struct layer *layer = pass->layer;
	struct slip slip = pass->as_export ? export_slip(contents, layer) : (struct slip){ 0 };
	struct area reach = area_move(layer->reach, pass->offset);
	struct area anchors = { point_sub(pass->view.low, reach.high),
				point_sub(pass->view.high, reach.low) };
	struct walk walk = walk_start(&contents->lattice, layer->cells.used, anchors);
	pass->cells_walked += walk_cell_count(&walk);
	if (pass->cells_walked > MOST_CELLS_IN_VIEW)
		pass->canvas.list->failure = "more than 67,108,864 cells of a map are in view";
	uint32_t tint = pass_tint(pass, 1);
	for (struct run run; !pass->canvas.list->failure && walk_next(&walk, &run);) {
		tl_cell cell = run.first;
		for (int i = 0; i < run.count; i++, cell.x += run.step.x, cell.y += run.step.y) {
			const struct look *look = map_look_at(contents, layer, cell);
			if (look->tile)
				draw_cell(pass, look, cell, slip_at(&slip, cell), tint);
		}
	}
}

static void read_atlas_cells(const void *data, int x, int y, int count, uint32_t *cells)
{
	const struct pass *pass = data;
	const struct look *looks = pass->contents->looks.items;
	cells_read_row(&pass->layer->cells, x, y, count, cells);
	for (int i = 0; i < count; i++) {
		const struct look *look = &looks[cells[i]];
		cells[i] =
			look->atlas_cells
				? look->atlas_cells[tile_frame_at(look->tile, pass->options->time)]
				: look->atlas_cell;
	}
}

void pass_draw_cells(struct pass *pass)
{
	const struct map_contents *contents = pass->contents;
	bool blurs = pass->options->filter == TL_FILTER_BILINEAR && !is_whole(pass->offset);
	if (pass->layer->misfits || !contents->atlas.bitmap || !pass->canvas.only_shifts ||
	    pass->options->y_sort || blurs) {
		draw_each_cell(pass);
		return;
	}
	canvas_grid(&pass->canvas, &(struct grid_source){ .sheet = contents->atlas.bitmap,
							  .cell_width = contents->lattice.width,
							  .cell_height = contents->lattice.height,
							  .cells = pass->layer->cells.used,
							  .at = snapped(pass->offset),
							  .tint = pass_tint(pass, 1),
							  .blend = pass->layer->public.blend,
							  .read_row = read_atlas_cells,
							  .data = pass });
}

static void draw_object(void *data, uint32_t index)
{
	struct pass *pass = data;
	const struct map_object *object = &pass->layer->objects[index];
	if (!object->public.visible)
		return;
	const struct tile *shown = tile_shown_at(object->tile, pass->options->time);
	struct pose pose = object_pose(&pass->contents->lattice, object, shown);
	struct point foot = { (object->box.low.x + object->box.high.x) / 2, object->box.high.y };
	if (pass->options->y_sort)
		sort_by_foot(pass, object->at.y + point_turn(foot, object->axis).y);
	draw_tile(pass, shown, &pose, pass_tint(pass, object->public.opacity));
}

void pass_draw_objects(struct pass *pass)
{
	struct area view =
		area_move(pass->view, (struct point){ -pass->offset.x, -pass->offset.y });
	object_index_visit(&pass->layer->index, view, draw_object, pass);
}

/* Draws about the copy that is nearest the view, so that floats can say where the view is. */
void pass_draw_image(struct pass *pass, bool repeat_x, bool repeat_y)
{
	const tl_image *image = image_of(pass, pass->layer->picture);
	tl_vec2 size = tl_image_size(image);
	struct point at = pass->canvas.only_shifts ? snapped(pass->offset) : pass->offset;
	struct point from = point_sub(pass->view.low, at),
		     span = point_sub(pass->view.high, pass->view.low);
	tl_rect rect = { 0, 0, size.x, size.y };
	if (repeat_x) {
		at.x += floor(from.x / size.x) * size.x;
		rect.width += to_float(ceil(span.x));
	}
	if (repeat_y) {
		at.y += floor(from.y / size.y) * size.y;
		rect.height += to_float(ceil(span.y));
	}
	tl_canvas *canvas = &pass->canvas;
	canvas->transform.shift = transform_apply(&canvas->transform, at.x, at.y);
	const tl_map_layer *layer = &pass->layer->public;
	tl_image_options options = {
		.tint = layer->tint | TL_BLACK,
		.fade = 1 - (float)(pass_tint(pass, 1) >> 24) / 255,
		.blend = layer->blend,
		.filter = canvas->only_shifts ? TL_FILTER_NEAREST : pass->options->filter,
	};
	if (repeat_x || repeat_y)
		tl_draw_tiled_with(canvas, image, rect, tl_xy(0, 0), &options);
	else
		tl_draw_image_with(canvas, image, tl_xy(0, 0), &options);
}
