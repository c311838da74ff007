/* A tile layer's data, in every encoding. It is unpacked a piece at a time, never all at once. */
#include <endian.h>
#include <inttypes.h>
#include <stdlib.h>

#include <zlib.h>
#include <zstd.h>

#include "assets/tiled/reader.h"

#define PIECE 4096

/* A rectangle of cells that is being filled, row by row. Its faults name no file yet. */
struct filling {
	struct map_contents *map;
	struct layer *layer;
	tl_cell corner;
	int width, height;
	int64_t filled;
};

static int64_t cell_count(const struct filling *f)
{
	return (int64_t)f->width * f->height;
}

static bool fill(struct filling *f, const uint32_t *gids, int count)
{
	if (count > cell_count(f) - f->filled)
		return tl_fail("the data has more than the %d by %d cells that it should. Mend the "
			       "size, or the data.",
			       f->width, f->height);
	for (int part; count > 0; count -= part, gids += part, f->filled += part) {
		int x = (int)(f->filled % f->width), y = (int)(f->filled / f->width);
		part = MIN(count, f->width - x);
		tl_cell first = { f->corner.x + x, f->corner.y + y };
		if (!map_load_cells(f->map, f->layer, first, gids, part))
			return false;
	}
	return true;
}

static bool fill_from_bytes(struct filling *f, uint32_t *words, size_t size)
{
	if (size % 4)
		return tl_fail("the data ends within a cell. Save the map again.");
	for (size_t i = 0; i < size / 4; i++)
		words[i] = le32toh(words[i]);
	return fill(f, words, (int)(size / 4));
}

static bool fail_unpacking(const char *format, const char *cause)
{
	return tl_fail("the %s data is damaged (%s). Save the map again.", format,
		       cause ? cause : "it is cut short");
}

static bool unpack_zlib(struct filling *f, uint8_t *bytes, size_t size)
{
	z_stream stream = { .next_in = bytes, .avail_in = size };
	/* The 32 lets it take a gzip header too. */
	int status = inflateInit2(&stream, MAX_WBITS + 32);
	bool good = true;
	while (good && status == Z_OK) {
		uint32_t piece[PIECE];
		stream.next_out = (Bytef *)piece;
		stream.avail_out = sizeof piece;
		status = inflate(&stream, Z_NO_FLUSH);
		if (status == Z_STREAM_END || (status == Z_OK && !stream.avail_out))
			good = fill_from_bytes(f, piece, sizeof piece - stream.avail_out);
	}
	if (status == Z_MEM_ERROR)
		good = tl_fail("out of memory.");
	good = good && (status == Z_STREAM_END || fail_unpacking("zlib or gzip", stream.msg));
	inflateEnd(&stream);
	return good;
}

static bool unpack_zstd(struct filling *f, const uint8_t *bytes, size_t size)
{
	ZSTD_DStream *stream = ZSTD_createDStream();
	ZSTD_inBuffer in = { bytes, size, 0 };
	bool good = stream || tl_fail("out of memory.");
	for (size_t left = 1; good && left;) {
		uint32_t piece[PIECE];
		ZSTD_outBuffer out = { piece, sizeof piece, 0 };
		left = ZSTD_decompressStream(stream, &out, &in);
		if (ZSTD_isError(left) || (left && out.pos < out.size))
			good = fail_unpacking("zstd",
					      ZSTD_isError(left) ? ZSTD_getErrorName(left) : NULL);
		else
			good = fill_from_bytes(f, piece, out.pos);
	}
	ZSTD_freeDStream(stream);
	return good;
}

enum packing {
	UNPACKED,
	ZLIB,
	GZIP,
	ZSTD
};

static bool fill_from_base64(struct filling *f, const char *text, enum packing packing)
{
	size_t size;
	uint8_t *bytes = base64_decode(text, &size);
	bool good = bytes && (packing == UNPACKED ? fill_from_bytes(f, (uint32_t *)bytes, size)
			      : packing == ZSTD	  ? unpack_zstd(f, bytes, size)
						  : unpack_zlib(f, bytes, size));
	free(bytes);
	return good;
}

/* Some exporters write a flipped tile's gid as a negative number. */
static bool fill_one(struct filling *f, int64_t gid)
{
	return fill(f, &(uint32_t){ (uint32_t)gid }, 1);
}

static bool is_gid(int64_t number)
{
	return number >= INT32_MIN && number <= UINT32_MAX;
}

/* On a fault, `*text` is at it. A comma may be missing at the end of a line. */
static bool fill_from_csv(struct filling *f, const char **text)
{
	while (*(*text += strspn(*text, BLANKS))) {
		char *end;
		int64_t gid = strtoll(*text, &end, 10);
		if (end == *text || !strchr(BLANKS ",", *end) || !is_gid(gid))
			return tl_fail("the data has \"%.*s\" where a tile's number should be.",
				       (int)MIN(strcspn(*text, BLANKS ","), 20), *text);
		if (!fill_one(f, gid))
			return false;
		end += strspn(end, BLANKS);
		*text = end + (*end == ',');
	}
	return true;
}

static bool read_csv(struct filling *f, struct document *doc, const json_t *node)
{
	const char *start = doc_text(doc, node, "data", ""), *at = start;
	if (fill_from_csv(f, &at))
		return !doc->failed;
	json_t *line = json_object_get(node, doc_has(node, "@data") ? "@data" : "@line");
	for (; start < at; start++)
		json_integer_set(line, json_integer_value(line) + (*start == '\n'));
	return doc_check(doc, node, "data", false);
}

static bool read_list(struct filling *f, struct document *doc, const json_t *list)
{
	for (size_t i = 0; i < json_array_size(list); i++) {
		const json_t *item = json_array_get(list, i);
		double gid = json_is_number(item) ? json_number_value(item) : 0.5;
		if (gid != floor(gid) || !is_gid((int64_t)CLAMP(gid, -1e12, 1e12)))
			return doc_fail(
				doc, json_is_number(item) || json_is_string(item) ? item : list,
				NULL, "item %zu of the data is not a tile's number.", i + 1);
		if (!fill_one(f, (int64_t)gid))
			return doc_check(doc, item, NULL, false);
	}
	return true;
}

/* `node` is the layer's own, or that of one of its chunks. */
static bool read_rectangle(struct reader *reader, struct document *doc, const json_t *layer_node,
			   const json_t *node, struct filling f)
{
	const int far = MAP_MAX_COORDINATE;
	bool base64 =
		doc_choice(doc, layer_node, "encoding", (const char *[]){ "csv", "base64", NULL });
	enum packing packing = doc_choice(doc, layer_node, "compression",
					  (const char *[]){ "none", "zlib", "gzip", "zstd", NULL });
	f.corner.x += (int)doc_whole(doc, node, "x", 0, -far, far);
	f.corner.y += (int)doc_whole(doc, node, "y", 0, -far, far);
	f.width = (int)doc_whole(doc, node, "width", f.width, 0, far);
	f.height = (int)doc_whole(doc, node, "height", f.height, 0, far);
	if (MIN(f.corner.x, f.corner.y) < -far ||
	    MAX(f.corner.x + f.width, f.corner.y + f.height) > far)
		doc_fail(doc, node, "x",
			 "reaches more than %d cells from the origin, which is the limit.", far);
	if (!reader_spend(reader, doc, node, BUDGET_CELLS, cell_count(&f)))
		return false;

	const json_t *data = json_object_get(node, "data");
	if (json_is_array(data))
		read_list(&f, doc, data);
	else if (!base64)
		read_csv(&f, doc, node);
	else
		doc_check(doc, node, "data",
			  fill_from_base64(&f, doc_text(doc, node, "data", ""), packing));
	if (f.filled < cell_count(&f))
		doc_fail(doc, node, "data",
			 "the data has %" PRId64
			 " cells, not %d by %d. Mend the size, or the data.",
			 f.filled, f.width, f.height);
	return !doc->failed;
}

bool read_cells(struct reader *reader, struct document *doc, const json_t *node,
		struct layer *layer)
{
	const int far = MAP_MAX_COORDINATE;
	struct filling f = { .map = reader->map, .layer = layer };
	const json_t *chunks = doc_objects(doc, node, "chunks");
	const char *text = json_string_value(json_object_get(node, "data"));
	bool blank = text ? !text[strspn(text, BLANKS)]
			  : !json_array_size(json_object_get(node, "data"));
	if (!chunks && !blank) {
		f.width = box_width(reader->map->cells);
		f.height = box_height(reader->map->cells);
		/* Infinite layers were once saved in one piece. */
		f.corner.x = (int)doc_whole(doc, node, "startx", 0, -far, far);
		f.corner.y = (int)doc_whole(doc, node, "starty", 0, -far, far);
		return read_rectangle(reader, doc, node, node, f);
	}
	f.corner.x = (int)doc_whole(doc, node, "x", 0, -far, far);
	f.corner.y = (int)doc_whole(doc, node, "y", 0, -far, far);
	for (size_t i = 0; i < json_array_size(chunks); i++)
		if (!read_rectangle(reader, doc, node, json_array_get(chunks, i), f))
			return false;
	return !doc->failed;
}
