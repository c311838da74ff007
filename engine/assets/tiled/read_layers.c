#include "assets/tiled/reader.h"

#define MAX_LAYERS 65536

/* The renderer lacks Tiled's other modes, so those are painted like any other layer. */
static tl_blend blend_named(const char *name)
{
	static const char *const names[] = {
		[TL_BLEND_OVER] = "normal",
		[TL_BLEND_ADD] = "add",
		[TL_BLEND_MULTIPLY] = "multiply",
		[TL_BLEND_SCREEN] = "screen",
	};
	for (size_t i = 0; i < LENGTH(names); i++)
		if (!strcmp(name, names[i]))
			return (tl_blend)i;
	return TL_BLEND_OVER;
}

/* What a group hands down to its members. The tint is kept exact until the last. */
struct inheritance {
	int group;
	struct point offset, parallax;
	double opacity, tint[4];
};

static struct inheritance inherit(struct document *doc, const json_t *node, tl_map_layer_type kind,
				  struct inheritance from)
{
	/* Image layers had an x and a y in pixels before any layer had an offset. In XML, the
	 * editor tells such a file by its lack of offsetx alone. */
	bool old = kind == TL_MAP_IMAGE && !doc_has(node, "offsetx") &&
		   (doc->from_xml || !doc_has(node, "offsety"));
	from.offset.x += doc_pixels(doc, node, old ? "x" : "offsetx", 0);
	from.offset.y += doc_pixels(doc, node, old ? "y" : "offsety", 0);
	from.parallax.x *= doc_number(doc, node, "parallaxx", 1);
	from.parallax.y *= doc_number(doc, node, "parallaxy", 1);
	if (fabs(from.parallax.x) + fabs(from.parallax.y) > 1e6)
		doc_fail(doc, node, "parallaxx",
			 "the parallax is over a million, which is the limit.");
	double opacity = doc_number(doc, node, "opacity", 1);
	from.opacity *= CLAMP(opacity, 0, 1);
	tl_color tint = doc_color(doc, node, "tintcolor", TL_WHITE);
	/* The editor shows no tint if the '#' is missing. */
	if (doc_text(doc, node, "tintcolor", "")[0] != '#')
		tint = TL_WHITE;
	for (int i = 0; i < 4; i++)
		from.tint[i] *= (tint >> 8 * i & 255) / 255.0;
	return from;
}

static struct layer describe(struct reader *reader, struct document *doc, const json_t *node,
			     tl_map_layer_type kind, const struct inheritance *own)
{
	const tl_property *properties = read_properties(reader, doc, node, NULL, NULL);
	tl_map_layer layer = {
		.name = reader_text(reader, doc, node, "name", ""),
		.class_name = reader_text(reader, doc, node, "class", ""),
		.properties = properties,
		.type = kind,
		.id = (int)doc_whole(doc, node, "id", 0, 0, INT32_MAX),
		.parent = own->group,
		.offset = point_to_vec2(own->offset),
		.parallax = point_to_vec2(own->parallax),
		.opacity = (float)own->opacity,
		.blend = blend_named(doc_text(doc, node, "mode", "")),
		.visible = doc_bool(doc, node, "visible", true),
	};
	const tl_map_layer *group =
		own->group < 0 ? NULL : &reader->map->layers.items[own->group].public;
	layer.repeat_x = doc_bool(doc, node, "repeatx", false) ||
			 tl_property_bool(properties, "repeat_x", group && group->repeat_x);
	layer.repeat_y = doc_bool(doc, node, "repeaty", false) ||
			 tl_property_bool(properties, "repeat_y", group && group->repeat_y);
	for (int i = 0; i < 4; i++)
		layer.tint |= (tl_color)(own->tint[i] * 255 + 0.5) << 8 * i;
	return (struct layer){ .public = layer,
			       .offset = own->offset,
			       .parallax = own->parallax,
			       .visible_as_loaded = layer.visible,
			       .reach = AREA_EMPTY };
}

static bool read_object_layer(struct reader *reader, struct document *doc, const json_t *node,
			      int index)
{
	struct layer *layer = &reader->map->layers.items[index];
	const struct lattice *lattice = &reader->map->lattice;
	bool by_index =
		doc_choice(doc, node, "draworder", (const char *[]){ "topdown", "index", NULL });
	layer->objects = read_objects(reader, doc, node,
				      &(struct object_home){ lattice, layer->offset, index },
				      &layer->public.object_count);
	return layer->objects &&
	       doc_check(doc, node, NULL,
			 object_index_init(&layer->index, lattice, layer->objects,
					   layer->public.object_count, !by_index));
}

/* -1 for a kind from a later Tiled. */
static int kind_of(struct document *doc, const json_t *node)
{
	static const char *const names[] = { "tilelayer", "objectgroup", "imagelayer", "group" };
	doc_require(doc, node, "type");
	for (int kind = 0; kind < (int)LENGTH(names); kind++)
		if (!strcmp(doc_text(doc, node, "type", ""), names[kind]))
			return kind;
	return -1;
}

/* NOLINTNEXTLINE(misc-no-recursion): groups nest no deeper than the document does. */
static bool read_group(struct reader *reader, struct document *doc, const json_t *group,
		       const struct inheritance *from)
{
	struct map_contents *map = reader->map;
	const json_t *list = doc_objects(doc, group, "layers");
	for (size_t i = 0; i < json_array_size(list) && !doc->failed; i++) {
		const json_t *node = json_array_get(list, i);
		int kind = kind_of(doc, node), index = (int)map->layers.count;
		if (kind < 0)
			continue;
		if (index == MAX_LAYERS)
			return doc_fail(doc, node, NULL,
					"has more than %d layers, which is the limit.", MAX_LAYERS);
		if (!doc_check(doc, node, NULL, ARRAY_RESERVE(&map->layers, map->layers.count + 1)))
			return false;
		struct inheritance own = inherit(doc, node, kind, *from);
		struct layer *layer = &map->layers.items[map->layers.count++];
		*layer = describe(reader, doc, node, kind, &own);
		own.group = index;
		if (kind == TL_MAP_TILES)
			read_cells(reader, doc, node, layer);
		else if (kind == TL_MAP_OBJECTS)
			read_object_layer(reader, doc, node, index);
		else if (kind == TL_MAP_GROUP)
			read_group(reader, doc, node, &own);
		else if ((layer->picture = read_picture(reader, doc, node, true)))
			layer->public.image = layer->picture->image;
		map->layers.items[index].end = (int)map->layers.count;
	}
	return !doc->failed;
}

bool read_layers(struct reader *reader, struct document *doc, const json_t *node)
{
	const struct inheritance top = {
		.group = -1, .parallax = { 1, 1 }, .opacity = 1, .tint = { 1, 1, 1, 1 }
	};
	return read_group(reader, doc, node, &top);
}
