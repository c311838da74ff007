/* Puts batches in the order in which they are painted, and lists them for each tile. */
#include "mesh/pipeline/geometry.h"

static const struct draw *draw_of(const struct record *record, const struct batch *batch)
{
	return &record->draws.items[batch->draw];
}

static bool is_translucent(const struct record *record, const struct batch *batch)
{
	return draw_of(record, batch)->look.kind == LOOK_TRANSLUCENT;
}

/* Translucent meshes are sorted triangle by triangle. A polygon is flat, so it stays whole. */
static bool split_translucent(struct geometry *g, const struct record *record)
{
	for (size_t i = 0; i < g->jobs.count; i++) {
		struct batch whole = g->batches.items[i];
		if (!is_translucent(record, &whole))
			continue;
		if (!ARRAY_RESERVE(&g->batches, g->batches.count + whole.triangle_count))
			return false;
		g->batches.items[i].triangle_count = 0;
		for (uint32_t k = 0; k < whole.triangle_count; k++) {
			struct batch *one = &g->batches.items[g->batches.count++];
			*one = whole;
			one->first_triangle += k;
			one->triangle_count = 1;
			one->box =
				triangle_box(g->vertices.items + one->first_vertex,
					     g->triangles.items[one->first_triangle], record->box);
		}
	}
	return true;
}

static float mean_distance(const struct geometry *g, const struct record *record,
			   const struct batch *batch)
{
	const struct draw *draw = draw_of(record, batch);
	if (!draw->mesh)
		return draw->bounds.centre.z;
	float sum = 0;
	for (uint32_t i = 0; i < 3 * batch->triangle_count; i++) {
		int corner =
			triangle_corner(g->triangles.items[batch->first_triangle + i / 3], i % 3);
		float depth = g->vertices.items[batch->first_vertex + corner].depth;
		sum += record->projection.orthographic ? -depth : 1 / depth;
	}
	return sum / (float)(3 * batch->triangle_count);
}

/* A draw's solid batches stay together, since they are shaded together. */
static uint32_t main_key(const struct geometry *g, const struct record *record,
			 const struct batch *batch)
{
	const struct draw *draw = draw_of(record, batch);
	float rank = is_translucent(record, batch) ? -mean_distance(g, record, batch)
						   : draw->bounds.centre.z;
	return (uint32_t)draw->look.kind << 30 | key_of_float(rank) >> 2;
}

/* For equals: solid batches from the front, translucent ones in the order of their draw calls. */
static uint32_t minor_key(const struct record *record, const struct batch *batch)
{
	return is_translucent(record, batch) ? batch->draw : ~key_of_float(batch->nearest);
}

static bool put_in_order(struct geometry *g, const struct record *record)
{
	if (!split_translucent(g, record) || !ARRAY_RESERVE(&g->order, 2 * g->batches.count + 1))
		return false;
	const struct batch *batches = g->batches.items;
	struct keyed *order = g->order.items;
	size_t count = 0;
	for (uint32_t i = 0; i < g->batches.count; i++)
		if (batches[i].triangle_count)
			order[count++] = (struct keyed){ minor_key(record, &batches[i]), i };
	sort_keyed(order, order + count, count);
	for (size_t i = 0; i < count; i++)
		order[i].key = main_key(g, record, &batches[order[i].item]);
	sort_keyed(order, order + count, count);
	g->order.count = count;
	return true;
}

static struct box tiles_of(struct box pixels)
{
	return (struct box){ pixels.x0 / TILE, pixels.y0 / TILE, divide_up(pixels.x1, TILE),
			     divide_up(pixels.y1, TILE) };
}

/* From the corner of the pass's tiles. */
static struct box tiles_in_order(const struct geometry *g, size_t place)
{
	return box_move(tiles_of(g->batches.items[g->order.items[place].item].box), -g->tiles.x0,
			-g->tiles.y0);
}

const char *geometry_sort_into_tiles(struct geometry *g, const struct record *record)
{
	g->tiles = tiles_of(record->box);
	size_t columns = box_width(g->tiles), count = columns * box_height(g->tiles), total = 0;
	if (!put_in_order(g, record) || !ARRAY_RESERVE(&g->starts, count + 1))
		return LIST_NO_MEMORY;
	uint32_t *starts = memset(g->starts.items, 0, (count + 1) * sizeof *starts);
	for (size_t i = 0; i < g->order.count; i++) {
		struct box tiles = tiles_in_order(g, i);
		total += (size_t)box_width(tiles) * box_height(tiles);
		if (total > GEOMETRY_MAX_ENTRIES)
			return "its triangles draw over more than 60 million tiles in all";
		for (int y = tiles.y0; y < tiles.y1; y++)
			for (int x = tiles.x0; x < tiles.x1; x++)
				starts[y * columns + x]++;
	}
	if (!ARRAY_RESERVE(&g->entries, total + 1))
		return LIST_NO_MEMORY;

	/* Each becomes its tile's end, and is counted back down to its start. */
	for (size_t i = 1; i <= count; i++)
		starts[i] += starts[i - 1];
	for (size_t i = g->order.count; i--;) {
		struct box tiles = tiles_in_order(g, i);
		for (int y = tiles.y0; y < tiles.y1; y++)
			for (int x = tiles.x0; x < tiles.x1; x++)
				g->entries.items[--starts[y * columns + x]] =
					g->order.items[i].item;
	}
	return NULL;
}
