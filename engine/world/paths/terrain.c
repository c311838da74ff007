#include "world/paths/terrain.h"

#include "base/array.h"

static bool take_memory(struct terrain *terrain)
{
	size_t count = terrain->tiling.count;
	/* A scan reads a whole word from any bit. */
	size_t row_size = terrain->tiling.shape == TL_PATH_SQUARES ? count / 8 + 16 : 0;
	terrain->size = 2 * count + WAYS * row_size;
	terrain->costs = allocate(terrain->size, 1);
	if (!terrain->costs)
		return false;
	terrain->around = terrain->costs + count;
	for (int i = 0; i < WAYS / 2; i++) {
		terrain->stops[i] = terrain->around + count + 2 * i * row_size;
		terrain->walls[i] = terrain->stops[i] + row_size;
	}
	return true;
}

bool terrain_init(struct terrain *terrain, tl_cell size, const tl_path_grid_options *options)
{
	*terrain = (struct terrain){ 0 };
	tiling_init(&terrain->tiling, size, options);
	rules_init(&terrain->rules, options->tiling, options->corners);
	if (!take_memory(terrain))
		return false;
	terrain_set_all(terrain, NULL);
	return true;
}

bool terrain_init_like(struct terrain *terrain, const struct terrain *original)
{
	*terrain = (struct terrain){ .tiling = original->tiling, .rules = original->rules };
	return take_memory(terrain);
}

void terrain_finish(struct terrain *terrain)
{
	free(terrain->costs);
}

void terrain_copy(struct terrain *to, const struct terrain *from)
{
	if (to->version == from->version)
		return;
	to->version = from->version;
	to->cheapest = from->cheapest;
	to->dearest = from->dearest;
	memcpy(to->census, from->census, sizeof to->census);
	memcpy(to->costs, from->costs, to->size);
}

static void find_cost_range(struct terrain *terrain)
{
	int low = 1, high = TL_PATH_MAX_COST;
	while (high > 1 && !terrain->census[high])
		high--;
	while (low < high && !terrain->census[low])
		low++;
	terrain->cheapest = low;
	terrain->dearest = high;
}

static void put_bit(uint8_t *bits, int bit, bool value)
{
	bits[bit >> 3] = (bits[bit >> 3] & ~(1u << (bit & 7))) | value << (bit & 7);
}

static void update_bits(struct terrain *terrain, struct point at)
{
	int index = at.v * terrain->tiling.pitch + at.u;
	bool wall = !terrain->costs[index];
	uint8_t around = terrain->around[index];
#pragma GCC unroll 4
	for (int way = 0; way < WAYS; way += 2) {
		int bit = terrain_bit(terrain, way, at);
		put_bit(terrain->walls[way / 2], bit, wall);
		put_bit(terrain->stops[way / 2], bit,
			wall | rules_force_turn(&terrain->rules, way, around));
	}
}

static void tell_neighbors(struct terrain *terrain, int index)
{
	const struct tiling *tiling = &terrain->tiling;
	for (int way = 0; way < WAYS; way++)
		terrain->around[index - tiling->offsets[way]] ^= 1u << way;
	if (tiling->shape != TL_PATH_SQUARES)
		return;
	struct point at = tiling_point(tiling, index);
	for (int v = at.v - 1; v <= at.v + 1; v++)
		for (int u = at.u - 1; u <= at.u + 1; u++)
			update_bits(terrain, (struct point){ u, v });
}

void terrain_set(struct terrain *terrain, int index, uint8_t cost)
{
	uint8_t old = terrain->costs[index];
	terrain->costs[index] = cost;
	terrain->version++;
	bool last = --terrain->census[old] == 0, first = terrain->census[cost]++ == 0;
	if (last || first)
		find_cost_range(terrain);
	if (!old != !cost)
		tell_neighbors(terrain, index);
}

static void look_around(struct terrain *terrain)
{
	int count = terrain->tiling.count;
	const uint8_t *costs = terrain->costs;
	uint8_t *around = terrain->around;
	memset(around, 0, count);
	for (int way = 0; way < WAYS; way++) {
		int offset = terrain->tiling.offsets[way], end = count - MAX(offset, 0);
		uint8_t bit = 1u << way;
#pragma omp simd
		for (int i = MAX(-offset, 0); i < end; i++)
			around[i] |= costs[i + offset] ? bit : 0;
	}
}

/* The bits of open ground are zero, and no ray reaches a wall that has no open neighbour. */
static void fill_bit_rows(struct terrain *terrain)
{
	const struct tiling *tiling = &terrain->tiling;
	memset(terrain->stops[0], 0, terrain->costs + terrain->size - terrain->stops[0]);
	for (int v = 0; v < tiling->size.y + 2; v++) {
		const uint8_t *costs = &terrain->costs[v * tiling->pitch];
		const uint8_t *around = &terrain->around[v * tiling->pitch];
		for (int u = 0, end = tiling->pitch; u < end; u++)
			if (around[u] != (costs[u] ? 0xff : 0))
				update_bits(terrain, (struct point){ u, v });
	}
}

static void set_row(struct terrain *terrain, int y, const uint8_t *costs)
{
	const struct tiling *tiling = &terrain->tiling;
	int width = tiling->size.x;
	if (tiling->stagger_x)
		for (int x = 0; x < width; x++)
			terrain->costs[tiling_index_within(tiling, x, y)] = costs[x];
	else
		memcpy(&terrain->costs[tiling_index_within(tiling, 0, y)], costs, width);

	for (int x = 0, end = 0; x < width; x = end) {
		while (end < width && costs[end] == costs[x])
			end++;
		terrain->census[costs[x]] += end - x;
	}
}

void terrain_set_all(struct terrain *terrain, const uint8_t *costs)
{
	tl_cell size = terrain->tiling.size;
	uint8_t open[TL_PATH_MAX_SIDE];
	memset(open, 1, size.x);
	memset(terrain->census, 0, sizeof terrain->census);
	for (int y = 0; y < size.y; y++)
		set_row(terrain, y, costs ? &costs[y * size.x] : open);
	terrain->version++;
	find_cost_range(terrain);
	look_around(terrain);
	if (terrain->tiling.shape == TL_PATH_SQUARES)
		fill_bit_rows(terrain);
}
