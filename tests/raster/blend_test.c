#include <math.h>

#include "raster/pixel.h"
#include "trial.h"

#define BLENDS (TL_BLEND_COPY + 1)

static const struct box whole_tile = { 0, 0, TILE, TILE };

/* One channel of the W3C's compositing formulas, premultiplied, from 0 to 1. */
static double model(tl_blend blend, double ink, double ink_alpha, double under, double under_alpha)
{
	switch (blend) {
	case TL_BLEND_OVER:
		return ink + under * (1 - ink_alpha);
	case TL_BLEND_ADD:
		return MIN(ink + under, 1);
	case TL_BLEND_MULTIPLY:
		return ink * under + ink * (1 - under_alpha) + under * (1 - ink_alpha);
	case TL_BLEND_SCREEN:
		return ink + under - ink * under;
	default:
		return ink;
	}
}

static double fraction(uint32_t pixel, int index)
{
	return channel(pixel, index) / 255.0;
}

static void check_blend(const struct kernels *set, const struct ink *ink, uint32_t source,
			int coverage, uint32_t under, uint32_t got, int tolerance)
{
	double cover = coverage / 255.0, alpha = fraction(source, 3) * fraction(ink->color, 3);
	for (int i = 0; i < 4; i++) {
		double value = fraction(source, i) * fraction(ink->color, i);
		double exact = model(ink->blend, value * cover, alpha * cover, fraction(under, i),
				     fraction(under, 3));
		if (ink->blend == TL_BLEND_COPY)
			exact += fraction(under, i) * (1 - cover);
		if (labs(channel(got, i) - lrint(exact * 255)) > tolerance)
			fail_msg("%s: blend %d of %08x times %08x through %d on %08x gave %08x, "
				 "but channel %d should be %.2f",
				 set->name, ink->blend, source, ink->color, coverage, under, got, i,
				 exact * 255);
	}
}

static uint32_t pixel_with_alpha(tl_random *random, int alpha)
{
	uint32_t pixel = (uint32_t)alpha << 24;
	for (int i = 0; i < 3; i++)
		pixel |= (uint32_t)tl_random_int(random, 0, alpha) << 8 * i;
	return pixel;
}

static void check_whole_tile(const struct ink *ink, const struct tile *before, int tolerance)
{
	struct stencil where = stencil_of_box(whole_tile);
	FOR_EACH_SET (set) {
		struct tile got = *before;
		set->composite(PLANE(&got), &where, ink);
		for (int i = 0; i < TILE * TILE; i++)
			check_blend(set, ink, ink->pixels ? ink->pixels[i] : PIXEL_WHITE,
				    ink->mask ? mask_level(ink->mask, i % TILE, i / TILE) : 255,
				    tile_pixel(before, i % TILE, i / TILE),
				    tile_pixel(&got, i % TILE, i / TILE), tolerance);
	}
}

static void each_blend_is_within_1_of_the_model_for_every_pair_of_alphas(void **state)
{
	tl_random random = { 1 };
	uint32_t *source = random_source(&random, TILE * TILE);
	struct tile under = { 0 };
	for (int first = 0; first < 256 * 256; first += TILE * TILE) {
		for (int i = 0; i < TILE * TILE; i++) {
			source[i] = pixel_with_alpha(&random, (first + i) / 256);
			TILE_PIXELS(&under)
			[i / TILE * TILE_STRIDE + i % TILE] =
				pixel_with_alpha(&random, (first + i) % 256);
		}
		for (int blend = 0; blend < BLENDS; blend++)
			check_whole_tile(&(struct ink){ .pixels = source,
							.stride = TILE,
							.color = PIXEL_WHITE,
							.blend = blend },
					 &under, 1);
	}
	source_free(source);
}

static void a_tint_and_a_mask_each_add_at_most_1_to_the_error(void **state)
{
	tl_random random = { 2 };
	uint32_t *source = random_source(&random, TILE * TILE);
	struct tile under;
	struct tile_mask mask;
	for (int trial = 0; trial < 6 * BLENDS * 2; trial++) {
		for (size_t i = 0; i < LENGTH(under.memory); i++)
			under.memory[i] = pixel_with_alpha(&random, tl_random_int(&random, 0, 255));
		for (int i = 0; i < TILE * TILE; i++)
			source[i] = pixel_with_alpha(&random, tl_random_int(&random, 0, 255));
		randomise_mask(&random, &mask);
		bool plain = trial % 3 == 0, tinted = trial % 3 == 1, masked = trial % 2;
		struct ink ink = {
			.pixels = plain || tinted ? source : NULL,
			.stride = TILE,
			.mask = masked ? &mask : NULL,
			.color = plain ? PIXEL_WHITE
				       : pixel_with_alpha(&random, tl_random_int(&random, 0, 255)),
			.blend = trial % BLENDS
		};
		check_whole_tile(&ink, &under, 1 + tinted + masked);
	}
	source_free(source);
}

static void every_product_of_two_levels_is_alike_in_each_set_and_near_exact(void **state)
{
	tl_random random = { 3 };
	uint32_t *source = random_source(&random, 256);
	/* Each level comes once in each channel. */
	for (uint32_t i = 0; i < 256; i++)
		source[i] = i * 0x01010101 ^ 0x00ff55aa;
	struct stencil where = stencil_of_box((struct box){ 0, 0, TILE, 256 / TILE });
	for (uint32_t by = 0; by < 256; by++) {
		struct ink ink = { .pixels = source,
				   .stride = TILE,
				   .color = by * 0x01010101 ^ 0x0f0000f0,
				   .blend = TL_BLEND_COPY };
		FOR_EACH_SET (set) {
			struct tile got = { 0 };
			set->composite(PLANE(&got), &where, &ink);
			for (int i = 0; i < 256; i++) {
				uint32_t pixel = tile_pixel(&got, i % TILE, i / TILE);
				assert_int_equal(pixel, pixel_multiply(source[i], ink.color));
				for (int c = 0; c < 4; c++)
					assert_true(fabs(channel(pixel, c) -
							 channel(source[i], c) *
								 fraction(ink.color, c)) <= 0.51);
			}
		}
	}
	source_free(source);
}

static void every_set_composites_as_c_does_and_only_within_the_stencil(void **state)
{
	enum {
		MOST_STRIDE = TILE + 9
	};
	tl_random random = { 4 };
	uint32_t *source = random_source(&random, (TILE + 1) * MOST_STRIDE);
	struct tile before;
	struct tile_mask mask;
	for (int trial = 0; trial < TRIALS; trial++) {
		randomise_tile(&random, &before);
		randomise_mask(&random, &mask);
		struct stencil where = random_stencil(&random);
		struct ink ink = { .blend = trial % BLENDS, .mask = trial % 2 ? &mask : NULL };
		ink.pixels = trial % 3 ? source : NULL;
		ink.color = trial % 3 == 1 ? PIXEL_WHITE : random_pixel(&random);
		ink.stride = tl_random_int(&random, -MOST_STRIDE, MOST_STRIDE);
		ink.offset = tl_random_int(&random, -CHUNK, CHUNK) + MAX(-ink.stride, 0) * TILE;

		struct tile reference = before;
		kernels_c.composite(PLANE(&reference), &where, &ink);
		FOR_EACH_SET (set) {
			struct tile got = before;
			set->composite(PLANE(&got), &where, &ink);
			check_tile(set, &got, &reference, &before, &where, stencil_has_pixel);
		}
	}
	source_free(source);
}

#define SHEET_SIDE 160
#define SHEET_AREA (SHEET_SIDE * (SHEET_SIDE + 1))
#define MOST_CELLS ((TILE + 2) * (TILE + 1))

/* Cells that meet the tile, some empty, from anywhere in the sheet. */
static struct cells random_cells(tl_random *random, uint32_t *entries, const uint32_t *sheet)
{
	struct cells cells = { .first = entries, .sheet = sheet, .stride = SHEET_SIDE };
	cells.width = one_in(random, 2) ? 16 : tl_random_int(random, 1, 80);
	cells.solid = one_in(random, 3);
	cells.height = tl_random_int(random, 1, 80);
	struct box *clip = &cells.clip;
	clip->x0 = one_in(random, 3) ? tl_random_int(random, 0, TILE - 1) : 0;
	clip->x1 = one_in(random, 3) ? tl_random_int(random, clip->x0 + 1, TILE) : TILE;
	clip->y0 = tl_random_int(random, 0, TILE - 1);
	clip->y1 = tl_random_int(random, clip->y0 + 1, TILE);
	cells.x = clip->x0 - tl_random_int(random, 0, cells.width - 1);
	cells.y = clip->y0 - tl_random_int(random, 0, cells.height - 1);
	cells.columns = divide_up(clip->x1 - cells.x, cells.width);
	cells.rows = divide_up(clip->y1 - cells.y, cells.height);
	cells.per_row = cells.columns + 1;
	for (int i = 0; i < cells.rows * cells.per_row; i++) {
		entries[i] = tl_random_int(random, 0, SHEET_SIDE * SHEET_SIDE / 2) | CELL_PRESENT;
		entries[i] += cells.solid || one_in(random, 2) ? CELL_OPAQUE + SHEET_AREA : 0;
		entries[i] = !cells.solid && one_in(random, 4) ? 0 : entries[i];
	}
	return cells;
}

static uint32_t pixel_add(uint32_t a, uint32_t b)
{
	uint32_t result = 0;
	for (int shift = 0; shift < 32; shift += 8)
		result |= MIN((a >> shift & 255) + (b >> shift & 255), 255u) << shift;
	return result;
}

static uint32_t pixel_under_cells(const struct cells *cells, int x, int y, uint32_t under)
{
	if (!box_contains(cells->clip, (struct box){ x, y, x + 1, y + 1 }))
		return under;
	x -= cells->x;
	y -= cells->y;
	uint32_t cell = cells->first[y / cells->height * cells->per_row + x / cells->width];
	if (!cell)
		return under;
	uint32_t ink = cells->sheet[(cell & CELL_OFFSET) + y % cells->height * cells->stride +
				    x % cells->width];
	return cell & CELL_OPAQUE ? ink : pixel_add(ink, pixel_scale(under, 255 - (ink >> 24)));
}

static void cells_are_laid_as_they_would_be_a_pixel_at_a_time(void **state)
{
	tl_random random = { 5 };
	uint32_t *sheet = random_source(&random, 2 * SHEET_AREA), entries[MOST_CELLS];
	/* Opaque cells come from the second half. */
	for (int i = SHEET_AREA; i < 2 * SHEET_AREA; i++)
		sheet[i] |= PIXEL_ALPHA;
	struct tile before;
	for (int trial = 0; trial < TRIALS; trial++) {
		randomise_tile(&random, &before);
		struct cells cells = random_cells(&random, entries, sheet);
		FOR_EACH_SET (set) {
			struct tile got = before;
			set->lay_cells(PLANE(&got), &cells);
			for (int y = 0; y < TILE; y++)
				for (int x = 0; x < TILE_STRIDE; x++)
					assert_int_equal(
						tile_pixel(&got, x, y),
						pixel_under_cells(&cells, x, y,
								  tile_pixel(&before, x, y)));
		}
	}
	source_free(sheet);
}

static void the_vector_set_of_this_processor_is_the_one_under_test(void **state)
{
	assert_ptr_equal(kernels_choose(false), &kernels_c);
#if defined(__aarch64__)
	assert_string_equal(kernels_choose(true)->name, "NEON");
#elif defined(__x86_64__)
	if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"))
		skip_because("this processor has no AVX2, so only the C kernels are tested");
	assert_string_equal(kernels_choose(true)->name, "AVX2");
#else
	skip_because("there are no vector kernels for this processor");
#endif
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_vector_set_of_this_processor_is_the_one_under_test),
		cmocka_unit_test(each_blend_is_within_1_of_the_model_for_every_pair_of_alphas),
		cmocka_unit_test(a_tint_and_a_mask_each_add_at_most_1_to_the_error),
		cmocka_unit_test(every_product_of_two_levels_is_alike_in_each_set_and_near_exact),
		cmocka_unit_test(every_set_composites_as_c_does_and_only_within_the_stencil),
		cmocka_unit_test(cells_are_laid_as_they_would_be_a_pixel_at_a_time),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
