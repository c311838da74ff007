/* What the parts of the reader share. A part that fails leaves its message with doc_fail. */
#pragma once

#include <tearless/error.h>

#include "assets/tiled/document.h"
#include "world/map/map.h"

/* What a few bytes of a file can ask for, in all. */
enum budget {
	BUDGET_CELLS,
	BUDGET_TILES,
	BUDGET_PIXELS,
	BUDGET_POINTS,
	BUDGET_BYTES_READ_AGAIN,
	BUDGET_COUNT,
};

/* An object as saved: before any projection, and with only its own and its template's parts. */
struct saved_object {
	const char *name, *class_name;
	const tl_property *properties;
	const tl_map_text *text;
	const struct point *points;
	int point_count;
	struct point size;
	double degrees, opacity;
	tl_map_shape shape;
	uint32_t gid;
	bool visible;
};

struct reader {
	struct map_contents *map;
	int64_t spent[BUDGET_COUNT];
	/* By the key of a file: one more than an index, or a tileset's first gid. */
	struct table picture_of_key, gid_of_key, template_of_key;
	ARRAY(struct saved_object *) templates;
};

bool reader_spend(struct reader *reader, struct document *doc, const json_t *node,
		  enum budget budget, int64_t amount);
/* map_keep, for a node. */
void *reader_keep(struct reader *reader, struct document *doc, const json_t *node, size_t count,
		  size_t item_size);
/* A member's text, kept with the map. `fallback` is kept already. */
const char *reader_text(struct reader *reader, struct document *doc, const json_t *node,
			const char *key, const char *fallback);
/* Tiled has called it "type", then "class", and then "type" again. */
const char *reader_class(struct reader *reader, struct document *doc, const json_t *node,
			 const char *fallback);

/* A file that a member names. */
struct named_file {
	char *path;   /* to be freed */
	uint64_t key; /* the same for every path to that file */
	int64_t size;
};

/* `what` is for the message. */
bool reader_find(struct document *doc, const json_t *node, const char *key, const char *what,
		 struct named_file *file);
/* Adds it to the map's files. */
bool reader_note_file(struct reader *reader, const char *path);

/* Never NULL. `near` and `far` are what they inherit from, and may be NULL. */
const tl_property *read_properties(struct reader *reader, struct document *doc, const json_t *node,
				   const tl_property *near, const tl_property *far);
/* The node's "image". NULL if it has none, or on a fault. */
const struct picture *read_picture(struct reader *reader, struct document *doc, const json_t *node,
				   bool with_color_key);
bool read_tilesets(struct reader *reader, struct document *doc, const json_t *node);
/* The first gid, in the map, of a template's tileset. It is added if the map lacks it. 0 on a
 * fault. */
uint32_t need_tileset(struct reader *reader, struct document *doc, const json_t *node);
bool read_layers(struct reader *reader, struct document *doc, const json_t *node);
bool read_cells(struct reader *reader, struct document *doc, const json_t *node,
		struct layer *layer);

/* Where the objects of a group go. */
struct object_home {
	const struct lattice *lattice;
	struct point offset;
	int layer; /* -1 for a tile's shapes, which cannot be tiles themselves */
};

struct map_object *read_objects(struct reader *reader, struct document *doc, const json_t *group,
				const struct object_home *home, int *count);
