/*
 * Picking records a frame that is clipped to one pixel, and paints its commands one at a time.
 *
 * A command has no room for an id, and drawing must not pay for one. So while picking, the list is
 * made to look full: each command then takes the slow way in, where its id is noted.
 */
#include "render/pick.h"

#include <tearless/error.h>

#include "render/guest.h"
#include "render/surface.h"

struct picking {
	size_t true_capacity; /* of the list's commands */
};

bool canvas_make_room(const tl_canvas *canvas)
{
	struct list *list = canvas->list;
	if (!list->picking)
		return list_grow(list);

	size_t count = list->commands.count;
	list->commands.capacity = list->picking->true_capacity;
	bool room = list_grow(list);
	list->picking->true_capacity = list->commands.capacity;
	if (room && !ARRAY_RESERVE(&canvas->surface->picked_ids, count + 1)) {
		list->failure = LIST_NO_MEMORY;
		room = false;
	}
	if (room)
		canvas->surface->picked_ids.items[count] = canvas->id;
	list->commands.capacity = count + room;
	return room;
}

enum verdict {
	SEEN_THROUGH,
	PICKED,
	HIDES,
};

static enum verdict judge(struct painter *painter, struct command command, tl_id id, int min_alpha)
{
	bool paints = command.blend == TL_BLEND_OVER || command.blend == TL_BLEND_COPY;
	if (id == TL_UNPICKABLE || command.kind == COMMAND_LIGHTING || (!id && !paints))
		return SEEN_THROUGH;
	/* Light and shade have a shape too, which only painting them on nothing shows. */
	if (!paints)
		command.blend = TL_BLEND_OVER;
	int alpha = painter_probe(painter, &command);
	if (id && alpha >= min_alpha)
		return PICKED;
	return alpha == 255 || command.replaces_box ? HIDES : SEEN_THROUGH;
}

static tl_id topmost(tl_surface *surface, int min_alpha)
{
	const struct command *commands = surface->list.commands.items, *top = NULL;
	tl_id picked = 0;
	surface->painters->outliner = surface->outliner;
	for (size_t i = surface->list.commands.count; i--;) {
		if (top && commands[i].layer <= top->layer)
			continue;
		tl_id id = surface->picked_ids.items[i];
		enum verdict verdict = judge(surface->painters, commands[i], id, min_alpha);
		if (verdict != SEEN_THROUGH) {
			top = &commands[i];
			picked = verdict == PICKED ? id : 0;
		}
	}
	return picked;
}

static tl_canvas *begin(tl_surface *surface, tl_vec2 size, tl_vec2 point)
{
	tl_canvas *canvas = tl_surface_begin(surface);
	int x = (int)point.x, y = (int)point.y;
	canvas->size = size;
	canvas->window = (struct box){ 0, 0, (int)size.x, (int)size.y };
	canvas->clip = (struct box){ x, y, x + 1, y + 1 };
	return canvas;
}

tl_id surface_pick(tl_surface *surface, tl_vec2 size, tl_vec2 point,
		   void (*draw)(tl_canvas *, void *), void *data, const tl_pick_options *options)
{
	if (surface->in_frame) {
		tl_fail("cannot pick while a frame is being drawn. Pick in `update`.");
		return 0;
	}
	if (!draw || !tl_rect_contains((tl_rect){ 0, 0, size.x, size.y }, point))
		return 0;
	tl_canvas *canvas = begin(surface, size, point);
	struct list *list = &surface->list;
	struct picking picking = { list->commands.capacity };
	list->picking = &picking;
	list->commands.capacity = 0;
	draw(canvas, data);
	list->commands.capacity = picking.true_capacity;
	list->picking = NULL;
	guest_prepare(list);

	tl_id picked = 0;
	if (list->failure)
		tl_fail("nothing was picked from a frame: %s. Draw less in it.", list->failure);
	else
		picked = topmost(surface, CLAMP(options->min_alpha, 1, 255));
	list_reset(list);
	surface->in_frame = false;
	return picked;
}

tl_id tl_surface_pick_sized(tl_surface *surface, tl_vec2 point,
			    void (*draw)(tl_canvas *canvas, void *data), void *data,
			    const tl_pick_options *options, size_t options_size)
{
	tl_pick_options o;
	options_read(&o, sizeof o, options, options_size);
	return surface ? surface_pick(surface, tl_image_size(surface->image), point, draw, data, &o)
		       : 0;
}
