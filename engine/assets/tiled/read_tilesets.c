#include <stdlib.h>

#include "assets/tiled/reader.h"
#include "render/image.h"

#define LAST_GID ((int64_t)~TL_TILE_FLAGS)
#define MAX_FRAMES 4096

/* One tileset being read. */
struct job {
	struct reader *reader;
	struct document *doc;
	const json_t *node;
	struct tileset *tileset;
	json_t *entries; /* what the file says of single tiles */
};

static int64_t whole_pixels(struct document *doc, const json_t *node, const char *key, int fallback,
			    int low)
{
	return doc_whole(doc, node, key, fallback, low, TL_IMAGE_MAX_SIDE);
}

static bool make_tiles(struct job *job, int64_t count)
{
	if (!reader_spend(job->reader, job->doc, job->node, BUDGET_TILES, count))
		return false;
	job->tileset->tiles =
		reader_keep(job->reader, job->doc, job->node, count, sizeof(struct tile));
	job->tileset->public.tile_count = (int)count;
	return !job->doc->failed;
}

static struct tile new_tile(struct tileset *tileset, int id, const struct picture *picture,
			    struct box source)
{
	tileset->longest_side =
		MAX(tileset->longest_side, MAX(box_width(source), box_height(source)));
	return (struct tile){
		.public = { .class_name = "",
			    .properties = &no_properties.public,
			    .tileset = &tileset->public,
			    .image = picture ? picture->image : NULL,
			    .source = { source.x0, source.y0, box_width(source),
					box_height(source) },
			    .gid = tileset->public.first_gid + id,
			    .id = id },
		.tileset = tileset,
		.picture = picture,
		.source = source,
	};
}

/* As in Tiled, the image decides how many tiles there are, whatever the file says. */
static bool cut_sheet(struct job *job, const struct picture *picture)
{
	struct document *doc = job->doc;
	doc_require(doc, job->node, "tilewidth");
	doc_require(doc, job->node, "tileheight");
	int width = whole_pixels(doc, job->node, "tilewidth", 1, 1);
	int height = whole_pixels(doc, job->node, "tileheight", 1, 1);
	int margin = whole_pixels(doc, job->node, "margin", 0, 0);
	int spacing = whole_pixels(doc, job->node, "spacing", 0, 0);
	const struct bitmap *bitmap = picture->image->bitmap;
	int columns = MAX(bitmap->width - margin + spacing, 0) / (width + spacing);
	int rows = MAX(bitmap->height - margin + spacing, 0) / (height + spacing);
	if (!make_tiles(job, (int64_t)columns * rows))
		return false;
	for (int id = 0; id < columns * rows; id++)
		job->tileset->tiles[id] =
			new_tile(job->tileset, id, picture,
				 box_move((struct box){ 0, 0, width, height },
					  margin + id % columns * (width + spacing),
					  margin + id / columns * (height + spacing)));
	return true;
}

static int id_of(struct job *job, const json_t *entry)
{
	doc_require(job->doc, entry, "id");
	return (int)doc_whole(job->doc, entry, "id", 0, 0, LAST_GID);
}

/* Tiled ignores a colour key on the image of a single tile. */
static struct tile read_lone_tile(struct job *job, const json_t *entry)
{
	struct document *doc = job->doc;
	const struct picture *picture = read_picture(job->reader, doc, entry, false);
	struct box all = picture ? bitmap_box(picture->image->bitmap) : (struct box){ 0 };
	struct box part = { 0, 0, whole_pixels(doc, entry, "width", all.x1, 0),
			    whole_pixels(doc, entry, "height", all.y1, 0) };
	part = box_move(part, whole_pixels(doc, entry, "x", 0, 0),
			whole_pixels(doc, entry, "y", 0, 0));
	part = box_is_empty(part) ? all : box_intersect(part, all);
	if (picture && box_is_empty(part))
		doc_fail(doc, entry, "x",
			 "the tile's rectangle is outside its image. Move it in Tiled.");
	return new_tile(job->tileset, id_of(job, entry), picture, picture ? part : all);
}

static int compare_tiles(const void *a, const void *b)
{
	return ((const struct tile *)a)->public.id - ((const struct tile *)b)->public.id;
}

static bool gather_collection(struct job *job)
{
	size_t count = json_array_size(job->entries);
	if (!make_tiles(job, (int64_t)count))
		return false;
	struct tile *tiles = job->tileset->tiles;
	for (size_t i = 0; i < count && !job->doc->failed; i++)
		tiles[i] = read_lone_tile(job, json_array_get(job->entries, i));
	qsort(tiles, count, sizeof *tiles, compare_tiles);
	for (size_t i = 1; i < count; i++)
		if (tiles[i].public.id == tiles[i - 1].public.id)
			doc_fail(job->doc, job->node, NULL, "two tiles have the id %d. Remove one.",
				 tiles[i].public.id);
	return !job->doc->failed;
}

/* A frame that lasts no time is where the animation stops. */
static void read_animation(struct job *job, const json_t *entry, struct tile *tile)
{
	struct document *doc = job->doc;
	const json_t *frames = doc_objects(doc, entry, "animation");
	size_t count = json_array_size(frames);
	if (count > MAX_FRAMES)
		doc_fail(doc, entry, "animation", "has more than %d frames, which is the limit.",
			 MAX_FRAMES);
	tile->frames =
		count ? reader_keep(job->reader, doc, entry, count, sizeof *tile->frames) : NULL;
	tile->public.frame_count = 0;
	int64_t end_ms = 0;
	for (size_t i = 0; tile->frames && i < count && end_ms < INT64_MAX; i++) {
		const json_t *frame = json_array_get(frames, i);
		int id = (int)doc_whole(doc, frame, "tileid", 0, 0, LAST_GID);
		int64_t ms = doc_whole(doc, frame, "duration", 0, 0, INT32_MAX);
		end_ms = ms ? end_ms + ms : INT64_MAX;
		tile->frames[i] = (struct tile_frame){ tileset_tile(job->tileset, id), end_ms };
		tile->public.frame_count++;
		if (!tile->frames[i].tile)
			doc_fail(doc, frame, "tileid",
				 "the frame is tile %d, which the tileset lacks. Remove it in "
				 "Tiled.",
				 id);
	}
}

/* In an isometric tileset, they are drawn on a diamond at the bottom of the tile. */
static void read_shapes(struct job *job, const json_t *entry, struct tile *tile)
{
	struct document *doc = job->doc;
	const json_t *grid = doc_object(doc, job->node, "grid");
	struct lattice lattice = { .width = 1, .height = 1 };
	struct object_home home = { .lattice = &lattice, .layer = -1 };
	if (!strcmp(doc_text(doc, grid, "orientation", ""), "isometric")) {
		lattice.orientation = TL_MAP_ISOMETRIC;
		lattice.width = whole_pixels(doc, grid, "width", 1, 1);
		lattice.height = whole_pixels(doc, grid, "height", 1, 1);
		lattice.origin_x = floor(lattice.width / 2.0);
		home.offset.y = box_height(tile->source) - lattice.height;
	}
	tile->shapes = read_objects(job->reader, doc, doc_object(doc, entry, "objectgroup"), &home,
				    &tile->public.shape_count);
}

/* An entry for a tile that a shrunken image no longer has is left over, and does no harm. */
static void read_entry(struct job *job, const json_t *entry)
{
	struct tile *tile = tileset_tile(job->tileset, id_of(job, entry));
	if (!tile)
		return;
	tile->public.class_name = reader_class(job->reader, job->doc, entry, "");
	tile->public.properties = read_properties(job->reader, job->doc, entry, NULL, NULL);
	read_animation(job, entry, tile);
	read_shapes(job, entry, tile);
}

static void read_looks(struct job *job)
{
	static const char *const alignments[] = { "unspecified", "topleft",    "top",
						  "topright",	 "left",       "center",
						  "right",	 "bottomleft", "bottom",
						  "bottomright", NULL };
	struct document *doc = job->doc;
	struct tileset *tileset = job->tileset;
	const json_t *node = job->node, *offset = doc_object(doc, node, "tileoffset");
	const int far = MAP_MAX_COORDINATE;
	tileset->public.offset = tl_xy((float)doc_whole(doc, offset, "x", 0, -far, far),
				       (float)doc_whole(doc, offset, "y", 0, -far, far));
	int place = doc_choice(doc, node, "objectalignment", alignments) - 1;
	if (place < 0)
		place = job->reader->map->lattice.orientation == TL_MAP_ISOMETRIC ? 7 : 6;
	tileset->alignment = (struct point){ place % 3 * 0.5, floor(place / 3.0) * 0.5 };
	tileset->fills_cell =
		doc_choice(doc, node, "tilerendersize", (const char *[]){ "tile", "grid", NULL });
	tileset->keeps_aspect = doc_choice(
		doc, node, "fillmode", (const char *[]){ "stretch", "preserve-aspect-fit", NULL });
}

static bool read_body(struct reader *reader, struct document *doc, const json_t *node,
		      struct tileset *tileset)
{
	const char *old = doc_has(node, "tileproperties") ? "tileproperties" : "tiles";
	if (json_is_object(json_object_get(node, old)))
		return doc_fail(
			doc, node, old,
			"is in the JSON of Tiled before 1.2. Open it in Tiled, and save it.");
	struct job job = { reader, doc, node, tileset, .entries = doc_objects(doc, node, "tiles") };
	tileset->public.name = reader_text(reader, doc, node, "name", "");
	tileset->public.class_name = reader_text(reader, doc, node, "class", "");
	tileset->public.properties = read_properties(reader, doc, node, NULL, NULL);
	read_looks(&job);
	const struct picture *sheet = read_picture(reader, doc, node, true);
	if (!(sheet ? cut_sheet(&job, sheet) : gather_collection(&job)))
		return false;
	for (size_t i = 0; i < json_array_size(job.entries) && !doc->failed; i++)
		read_entry(&job, json_array_get(job.entries, i));
	return !doc->failed;
}

static bool read_external(struct reader *reader, struct document *from, const json_t *node,
			  struct tileset *tileset)
{
	struct named_file file;
	if (!reader_find(from, node, "source", "tileset", &file))
		return false;
	bool again = table_get(&reader->gid_of_key, file.key);
	struct document doc = { 0 };
	bool good = reader_spend(reader, from, node, BUDGET_BYTES_READ_AGAIN, again * file.size) &&
		    document_read(&doc, file.path, "tileset") &&
		    read_body(reader, &doc, doc.file.root, tileset) &&
		    reader_note_file(reader, file.path) &&
		    (again || table_add(&reader->gid_of_key, file.key, tileset->public.first_gid));
	document_finish(&doc);
	free(file.path);
	doc_check_other(from, good);
	return good;
}

/* The gid after its last tile's. */
static int64_t end_gid(const struct tileset *tileset)
{
	int count = tileset->public.tile_count;
	return (int64_t)tileset->public.first_gid +
	       (count ? tileset->tiles[count - 1].public.id : 0) + 1;
}

static bool add_tileset(struct reader *reader, struct document *doc, const json_t *node,
			uint32_t first_gid)
{
	struct tileset *tileset = reader_keep(reader, doc, node, 1, sizeof *tileset);
	if (!tileset)
		return false;
	tileset->public.first_gid = first_gid;
	if (!(doc_has(node, "source") ? read_external : read_body)(reader, doc, node, tileset))
		return false;
	if (end_gid(tileset) > LAST_GID + 1)
		return doc_fail(doc, node, "firstgid",
				"the tileset's gids go past %d, which is the limit.",
				(int)LAST_GID);
	struct tileset **entry = ARRAY_ADD(&reader->map->tilesets);
	if (entry)
		*entry = tileset;
	return doc_check(doc, node, NULL, entry);
}

static int compare_tilesets(const void *first, const void *second)
{
	const struct tileset *a = *(struct tileset *const *)first,
			     *b = *(struct tileset *const *)second;
	/* Tiled gives an empty tileset the first gid of the next, which is the one that counts. */
	if (a->public.first_gid == b->public.first_gid)
		return a->public.tile_count - b->public.tile_count;
	return (int)a->public.first_gid - (int)b->public.first_gid;
}

bool read_tilesets(struct reader *reader, struct document *doc, const json_t *node)
{
	const json_t *list = doc_objects(doc, node, "tilesets");
	for (size_t i = 0; i < json_array_size(list); i++) {
		const json_t *entry = json_array_get(list, i);
		if (!doc_require(doc, entry, "firstgid") ||
		    !add_tileset(reader, doc, entry,
				 doc_whole(doc, entry, "firstgid", 1, 1, LAST_GID)))
			return false;
	}
	if (reader->map->tilesets.count)
		qsort(reader->map->tilesets.items, reader->map->tilesets.count,
		      sizeof(struct tileset *), compare_tilesets);
	return !doc->failed;
}

uint32_t need_tileset(struct reader *reader, struct document *doc, const json_t *node)
{
	struct named_file file;
	if (!doc_require(doc, node, "source") ||
	    !reader_find(doc, node, "source", "tileset", &file))
		return 0;
	free(file.path);
	uint32_t first_gid = table_get(&reader->gid_of_key, file.key);
	if (first_gid)
		return first_gid;
	size_t count = reader->map->tilesets.count;
	first_gid = count ? end_gid(reader->map->tilesets.items[count - 1]) : 1;
	return add_tileset(reader, doc, node, first_gid) ? first_gid : 0;
}
