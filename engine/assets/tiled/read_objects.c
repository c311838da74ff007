/* Objects and their templates. */
#include <stdlib.h>

#include "assets/tiled/reader.h"

static const struct saved_object plain_object = {
	.name = "", .class_name = "", .opacity = 1, .visible = true
};

static const tl_map_text *read_text(struct reader *reader, struct document *doc, const json_t *node)
{
	tl_map_text *text = reader_keep(reader, doc, node, 1, sizeof *text);
	if (!text)
		return NULL;
	int align = doc_choice(doc, node, "halign",
			       (const char *[]){ "left", "center", "right", "justify", NULL });
	int level = doc_choice(doc, node, "valign",
			       (const char *[]){ "top", "center", "bottom", NULL });
	*text = (tl_map_text){
		.text = reader_text(reader, doc, node, "text", ""),
		.font_family = reader_text(reader, doc, node, "fontfamily", "sans-serif"),
		.size = (float)doc_pixels(doc, node, "pixelsize", 16),
		.color = doc_color(doc, node, "color", TL_BLACK),
		.align = align % 3,
		.vertical_align = (float)level / 2,
		.wrap = doc_bool(doc, node, "wrap", false),
		.justify = align == 3,
		.bold = doc_bool(doc, node, "bold", false),
		.italic = doc_bool(doc, node, "italic", false),
		.underline = doc_bool(doc, node, "underline", false),
		.strikeout = doc_bool(doc, node, "strikeout", false),
		.kerning = doc_bool(doc, node, "kerning", true),
	};
	return text;
}

static bool parse_point(const char **text, struct point *point)
{
	if (!parse_number(text, &point->x) || *(*text += strspn(*text, BLANKS)) != ',')
		return false;
	++*text;
	return parse_number(text, &point->y) && fabs(point->x) + fabs(point->y) <= MOST_PIXELS;
}

/* XML has them as text, "x,y x,y", and JSON as a list. */
static void read_points(struct reader *reader, struct document *doc, const json_t *node,
			const char *key, struct saved_object *object)
{
	const json_t *list =
		doc->from_xml ? doc_object(doc, node, key) : doc_objects(doc, node, key);
	const char *text = doc_text(doc, list, "points", "");
	size_t count = json_array_size(list);
	for (const char *c = text; *c; c++)
		count += *c == ',';
	struct point *points = reader_keep(reader, doc, node, count, sizeof *points);
	bool good = true;
	for (size_t i = 0; points && good && i < count; i++) {
		const json_t *item = json_array_get(list, i);
		points[i] = (struct point){ doc_pixels(doc, item, "x", 0),
					    doc_pixels(doc, item, "y", 0) };
		good = item || parse_point(&text, &points[i]);
	}
	if (!good || text[strspn(text, BLANKS)])
		doc_fail(doc, list, NULL,
			 "\"points\" must be pairs of numbers, such as \"0,0 8,4\".");
	object->points = points;
	object->point_count = (int)count;
}

static void read_shape(struct reader *reader, struct document *doc, const json_t *node,
		       struct saved_object *object)
{
	static const char *const keys[] = {
		[TL_MAP_ELLIPSE] = "ellipse",	[TL_MAP_CAPSULE] = "capsule",
		[TL_MAP_POINT] = "point",	[TL_MAP_POLYGON] = "polygon",
		[TL_MAP_POLYLINE] = "polyline", [TL_MAP_TEXT] = "text",
	};
	for (tl_map_shape shape = TL_MAP_ELLIPSE; shape <= TL_MAP_TEXT; shape++) {
		const char *key = keys[shape];
		if (!doc_has(node, key) || json_is_false(json_object_get(node, key)))
			continue;
		object->shape = shape;
		if (shape == TL_MAP_POLYGON || shape == TL_MAP_POLYLINE)
			read_points(reader, doc, node, key, object);
		else if (shape == TL_MAP_TEXT)
			object->text = read_text(reader, doc, doc_object(doc, node, key));
	}
}

/* What the node gives replaces what the object has. Properties are for the caller. */
static void read_over(struct reader *reader, struct document *doc, const json_t *node,
		      struct saved_object *object)
{
	object->name = reader_text(reader, doc, node, "name", object->name);
	object->class_name = reader_class(reader, doc, node, object->class_name);
	struct point size = { doc_pixels(doc, node, "width", 0),
			      doc_pixels(doc, node, "height", 0) };
	/* To Tiled, a size with no area, like a gid of 0, leaves the template's in force. */
	if (!doc_has(node, "template") || (size.x > 0 && size.y > 0))
		object->size = size;
	object->degrees = doc_number(doc, node, "rotation", object->degrees);
	double opacity = doc_number(doc, node, "opacity", object->opacity);
	object->opacity = CLAMP(opacity, 0, 1);
	object->visible = doc_bool(doc, node, "visible", object->visible);
	/* Some exporters write a flipped tile's gid as a negative number. */
	uint32_t gid = (uint32_t)doc_whole(doc, node, "gid", 0, INT32_MIN, UINT32_MAX);
	object->gid = gid ? gid : object->gid;
	read_shape(reader, doc, node, object);
}

/* A template has gids of its own. This makes the object's one the map's. */
static bool adopt_tile(struct reader *reader, struct document *doc, struct saved_object *object)
{
	const json_t *root = doc->file.root, *node = doc_object(doc, root, "tileset");
	if (!doc_require(doc, root, "tileset"))
		return false;
	int64_t id =
		(object->gid & ~TL_TILE_FLAGS) - doc_whole(doc, node, "firstgid", 1, 1, INT32_MAX);
	uint32_t first_gid = need_tileset(reader, doc, node);
	const struct tile *tile =
		first_gid && id >= 0 ? map_tile(reader->map, first_gid + id) : NULL;
	if (!tile || tile->tileset->public.first_gid != first_gid)
		return doc_fail(doc, doc_object(doc, root, "object"), "gid",
				"its tileset has no such tile. Choose another in Tiled.");
	object->gid = tile->public.gid | (object->gid & TL_TILE_FLAGS);
	return true;
}

static struct saved_object *read_template(struct reader *reader, struct document *doc,
					  bool with_tile)
{
	const json_t *root = doc->file.root, *node = doc_object(doc, root, "object");
	doc_require(doc, root, "object");
	struct saved_object *object = reader_keep(reader, doc, root, 1, sizeof *object);
	if (!object)
		return NULL;
	*object = plain_object;
	read_over(reader, doc, node, object);
	object->properties = read_properties(reader, doc, node, NULL, NULL);
	if (object->gid && with_tile)
		adopt_tile(reader, doc, object);
	return doc->failed ? NULL : object;
}

/* Without its tile, it names no tileset: so files cannot name each other in a circle. */
static const struct saved_object *need_template(struct reader *reader, struct document *from,
						const json_t *node, bool with_tile)
{
	struct named_file file;
	if (!reader_find(from, node, "template", "template", &file))
		return NULL;
	uint32_t known = table_get(&reader->template_of_key, file.key + with_tile);
	struct saved_object *object = known ? reader->templates.items[known - 1] : NULL, **entry;
	struct document doc = { 0 };
	if (!known && document_read(&doc, file.path, "template") &&
	    (object = read_template(reader, &doc, with_tile)) &&
	    (entry = ARRAY_ADD(&reader->templates))) {
		*entry = object;
		known = table_add(&reader->template_of_key, file.key + with_tile,
				  reader->templates.count) &&
			reader_note_file(reader, file.path);
	}
	document_finish(&doc);
	free(file.path);
	doc_check_other(from, known);
	return known ? object : NULL;
}

static void give_tile(struct map_object *object, struct saved_object *saved)
{
	const struct tile *tile = object->tile;
	saved->shape = TL_MAP_TILE;
	saved->size.x = saved->size.x != 0 ? saved->size.x : box_width(tile->source);
	saved->size.y = saved->size.y != 0 ? saved->size.y : box_height(tile->source);
	saved->class_name = *saved->class_name ? saved->class_name : tile->public.class_name;
	object->box.low = (struct point){ -saved->size.x * tile->tileset->alignment.x,
					  -saved->size.y * tile->tileset->alignment.y };
}

/* Shapes lie on the ground, and are projected with it. Tiles and text stand up. */
static void outline(struct map_object *object, const struct saved_object *saved,
		    const struct object_home *home, tl_vec2 *points)
{
	bool listed = saved->shape == TL_MAP_POLYGON || saved->shape == TL_MAP_POLYLINE;
	bool stands = saved->shape == TL_MAP_TILE || saved->shape == TL_MAP_TEXT;
	struct point at = point_add(object->at, home->offset);
	struct point origin = lattice_project(home->lattice, (struct point){ 0, 0 });
	struct area bounds = object->public.point_count ? AREA_EMPTY : (struct area){ at, at };
	for (int i = 0; i < object->public.point_count; i++) {
		struct point point = listed ? saved->points[i] : area_corner(object->box, i);
		if (!stands)
			point = point_sub(lattice_project(home->lattice, point), origin);
		point = point_add(at, point_turn(point, object->axis));
		points[i] = point_to_vec2(point);
		bounds = area_add(bounds, point);
	}
	object->public.points = points;
	object->public.at = point_to_vec2(at);
	object->public.bounds = area_to_rect(bounds);
}

static int count_points(const struct saved_object *saved)
{
	if (saved->shape == TL_MAP_POLYGON || saved->shape == TL_MAP_POLYLINE)
		return saved->point_count;
	return saved->shape == TL_MAP_POINT ? 1 : 4;
}

static tl_map_object describe(const struct saved_object *saved)
{
	return (tl_map_object){
		.name = saved->name,
		.class_name = saved->class_name,
		.text = saved->shape == TL_MAP_TEXT ? saved->text : NULL,
		.point_count = count_points(saved),
		.size = point_to_vec2(saved->size),
		.angle = (float)(fmod(saved->degrees, 360) * (M_PI / 180)),
		.opacity = (float)saved->opacity,
		.shape = saved->shape,
		.tile = saved->shape == TL_MAP_TILE ? saved->gid : 0,
		.visible = saved->visible,
	};
}

static bool read_object(struct reader *reader, struct document *doc, const json_t *node,
			const struct object_home *home, struct map_object *object)
{
	const struct saved_object *base =
		doc_has(node, "template") ? need_template(reader, doc, node, home->layer >= 0)
					  : &plain_object;
	if (!base)
		return false;
	struct saved_object saved = *base;
	read_over(reader, doc, node, &saved);
	if (doc->failed)
		return false;
	if (saved.gid & ~TL_TILE_FLAGS && home->layer >= 0) {
		object->tile = map_tile(reader->map, saved.gid);
		if (!object->tile)
			return doc_check(doc, node, "gid", map_fail_gid(saved.gid));
		give_tile(object, &saved);
	}
	object->public = describe(&saved);
	object->public.id = (int)doc_whole(doc, node, "id", 0, 0, INT32_MAX);
	object->public.layer = home->layer;
	object->public.properties =
		read_properties(reader, doc, node, saved.properties,
				object->tile ? object->tile->public.properties : NULL);
	object->visible_as_loaded = saved.visible;
	object->saved_y = doc_pixels(doc, node, "y", 0);
	object->at = lattice_project(
		home->lattice, (struct point){ doc_pixels(doc, node, "x", 0), object->saved_y });
	object->axis = axis_of_angle(object->public.angle);
	object->box.high = point_add(object->box.low, saved.size);

	reader_spend(reader, doc, node, BUDGET_POINTS, object->public.point_count);
	tl_vec2 *points =
		reader_keep(reader, doc, node, object->public.point_count, sizeof *points);
	if (points)
		outline(object, &saved, home, points);
	return points != NULL;
}

struct map_object *read_objects(struct reader *reader, struct document *doc, const json_t *group,
				const struct object_home *home, int *count)
{
	const json_t *list = doc_objects(doc, group, "objects");
	*count = (int)json_array_size(list);
	struct map_object *objects = reader_keep(reader, doc, group, *count, sizeof *objects);
	for (int i = 0; objects && i < *count; i++)
		if (!read_object(reader, doc, json_array_get(list, i), home, &objects[i]))
			return NULL;
	return objects;
}
