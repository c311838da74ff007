#include "trial.h"

const struct kernels *next_set(const struct kernels *set)
{
	const struct kernels *fastest = kernels_choose(true);
	return set == fastest ? NULL : fastest;
}

bool one_in(tl_random *random, int chances)
{
	return tl_random_int(random, 1, chances) == 1;
}

static uint32_t random_level(tl_random *random)
{
	uint32_t bits = tl_random_bits(random);
	return bits % 4 == 0 ? 0 : bits % 4 == 1 ? 255 : bits >> 24;
}

uint32_t random_pixel(tl_random *random)
{
	uint32_t bits = tl_random_bits(random);
	if (bits >> 28 == 0)
		return tl_random_bits(random);
	uint32_t alpha = random_level(random), pixel = alpha << 24;
	for (int i = 0; i < 3; i++)
		pixel |= channel(bits, i) * (alpha + 1) / 256 << 8 * i;
	return pixel;
}

void randomise_pixels(tl_random *random, uint32_t *pixels, size_t count)
{
	for (size_t i = 0; i < count; i++)
		pixels[i] = random_pixel(random);
}

void randomise_tile(tl_random *random, struct tile *tile)
{
	randomise_pixels(random, tile->memory, LENGTH(tile->memory));
}

void randomise_mask(tl_random *random, struct tile_mask *mask)
{
	for (size_t i = 0; i < LENGTH(mask->coverage); i++)
		mask->coverage[i] = random_level(random);
}

struct stencil random_stencil(tl_random *random)
{
	struct stencil stencil = { .x1 = TILE };
	if (!one_in(random, 4)) {
		stencil.x0 = tl_random_int(random, 0, TILE - 1);
		stencil.x1 = tl_random_int(random, stencil.x0 + 1, TILE);
	}
	for (int column = 0; column < TILE_COLUMNS; column++) {
		uint64_t rows = tl_random_bits(random);
		rows = rows << 32 | tl_random_bits(random);
		stencil.rows[column] = one_in(random, 8)   ? 0
				       : one_in(random, 8) ? UINT64_MAX
							   : rows;
	}
	return stencil;
}

uint32_t *random_source(tl_random *random, size_t count)
{
	uint32_t *memory = calloc(count + 2 * SOURCE_SLACK, sizeof *memory);
	assert_non_null(memory);
	randomise_pixels(random, memory, count + 2 * SOURCE_SLACK);
	return memory + SOURCE_SLACK;
}

void source_free(uint32_t *source)
{
	free(source - SOURCE_SLACK);
}

bool stencil_has_chunk(const struct stencil *where, int x, int y)
{
	int left = x / CHUNK * CHUNK;
	return left + CHUNK > where->x0 && left < where->x1 && where->rows[x / CHUNK] >> y & 1;
}

bool stencil_has_pixel(const struct stencil *where, int x, int y)
{
	return x >= where->x0 && x < where->x1 && stencil_has_chunk(where, x, y);
}

static void check_value(const struct kernels *set, int x, int y, bool inside, uint32_t got,
			uint32_t expected)
{
	if (got != expected)
		fail_msg("%s: (%d, %d), %s the stencil, is %08x and not %08x", set->name, x, y,
			 inside ? "inside" : "outside", got, expected);
}

void check_tile(const struct kernels *set, const struct tile *got, const struct tile *reference,
		const struct tile *before, const struct stencil *where, stencil_test inside)
{
	assert_memory_equal(got->memory, before->memory, TILE_GUTTER * sizeof(uint32_t));
	for (int y = 0; y < TILE; y++)
		for (int x = 0; x < TILE_STRIDE; x++) {
			bool drawn = x < TILE && inside(where, x, y);
			check_value(set, x, y, drawn, tile_pixel(got, x, y),
				    tile_pixel(drawn ? reference : before, x, y));
		}
}

void check_mask(const struct kernels *set, const struct tile_mask *got,
		const struct tile_mask *reference, const struct tile_mask *before,
		const struct stencil *where)
{
	for (int y = 0; y < TILE; y++)
		for (int x = 0; x < TILE; x++) {
			bool drawn = stencil_has_chunk(where, x, y);
			check_value(set, x, y, drawn, mask_level(got, x, y),
				    mask_level(drawn ? reference : before, x, y));
		}
}
