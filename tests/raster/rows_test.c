/* The kernels between a finished tile and the screen, each against its definition. */
#include <math.h>

#include "raster/pixel.h"
#include "trial.h"

#define MOST 136 /* pixels in a row: whole chunks */
#define ROOM (MOST + 2 * CHUNK)
#define UNTOUCHED UINT32_C(0xa5a5a5a5)

/* Some rows to write to, and what they should hold afterwards. */
struct rows {
	uint32_t got[TILE * ROOM], expected[TILE * ROOM];
	size_t size;
};

static void reset(struct rows *rows, int count)
{
	rows->size = count * ROOM * sizeof(uint32_t);
	memset(rows->got, UNTOUCHED & 255, rows->size);
	memset(rows->expected, UNTOUCHED & 255, rows->size);
}

static void check(const struct kernels *set, const struct rows *rows)
{
	for (size_t i = 0; i < rows->size / sizeof(uint32_t); i++)
		if (rows->got[i] != rows->expected[i])
			fail_msg("%s: pixel %zu is %08x and not %08x", set->name, i, rows->got[i],
				 rows->expected[i]);
}

static int whole_chunks(int count)
{
	return divide_up(count, CHUNK) * CHUNK;
}

static int16_t random_weight(tl_random *random)
{
	static const int16_t edges[] = { 0, 1, 16384, 32767 };
	return one_in(random, 3) ? edges[tl_random_int(random, 0, LENGTH(edges) - 1)]
				 : tl_random_int(random, 0, 32767);
}

static void scale_once(const struct kernels *set, tl_random *random)
{
	bool enlarges = one_in(random, 2), mixes = one_in(random, 2);
	int count = tl_random_int(random, 1, MOST), last = tl_random_int(random, 0, 9);
	int32_t index[MOST];
	int16_t weight[MOST];
	for (int x = 0; x < whole_chunks(count); x++) {
		index[x] = last += tl_random_int(random, 0, enlarges ? 1 : 12);
		weight[x] = mixes ? random_weight(random) : 0;
	}
	uint32_t *from = random_source(random, last + 1);
	struct rows rows;
	reset(&rows, 1);
	for (int x = 0; x < whole_chunks(count); x++)
		rows.expected[1 + x] = pixel_mix(from[index[x]], from[index[x] + 1], weight[x]);
	set->scale_row(rows.got + 1, from, &(struct taps){ index, mixes ? weight : NULL, enlarges },
		       count);
	check(set, &rows);
	source_free(from);
}

static void mix_once(const struct kernels *set, tl_random *random)
{
	int count = tl_random_int(random, 1, MOST), weight = random_weight(random);
	uint32_t *from = random_source(random, count), *other = random_source(random, count);
	struct rows rows;
	reset(&rows, 1);
	for (int x = 0; x < whole_chunks(count); x++)
		rows.expected[1 + x] = pixel_mix(from[x], other[x], weight);
	set->mix_rows(rows.got + 1, from, other, weight, count);
	check(set, &rows);
	source_free(from);
	source_free(other);
}

static void reverse_once(const struct kernels *set, tl_random *random)
{
	int count = tl_random_int(random, 1, MOST);
	uint32_t *from = random_source(random, count);
	struct rows rows;
	reset(&rows, 1);
	for (int x = 0; x < whole_chunks(count); x++)
		rows.expected[1 + x] = from[count - 1 - x];
	set->reverse_row(rows.got + 1, from + count - 1, count);
	check(set, &rows);
	source_free(from);
}

/* A turn reads or writes its rows backwards. */
static void transpose_once(const struct kernels *set, tl_random *random)
{
	int height = tl_random_int(random, 1, 30);
	int count = tl_random_int(random, 1, MOST), stride = tl_random_int(random, height, 30);
	uint32_t *source = random_source(random, count * stride);
	ptrdiff_t from_stride = one_in(random, 2) ? stride : -stride;
	ptrdiff_t to_stride = one_in(random, 2) ? ROOM : -ROOM;
	const uint32_t *from = source + (from_stride < 0 ? (count - 1) * stride : 0);
	ptrdiff_t first = 1 + (to_stride < 0 ? (height - 1) * ROOM : 0);
	struct rows rows;
	reset(&rows, height + 1);
	for (int y = 0; y < height; y++)
		for (int x = 0; x < count; x++)
			rows.expected[first + y * to_stride + x] = from[x * from_stride + y];
	set->transpose(rows.got + first, to_stride, from, from_stride, count, height);
	check(set, &rows);
	source_free(source);
}

static void pack_once(const struct kernels *set, tl_random *random)
{
	int count = tl_random_int(random, 1, MOST);
	uint32_t *from = random_source(random, count);
	uint16_t got[ROOM] = { 0 }, expected[ROOM] = { 0 };
	for (int x = 0; x < count; x++)
		expected[1 + x] = channel(from[x], 2) / 8 << 11 | channel(from[x], 1) / 4 << 5 |
				  channel(from[x], 0) / 8;
	set->pack_rgb565(got + 1, from, count);
	assert_memory_equal(got, expected, sizeof got);
	source_free(from);
}

static void try_every_set(void (*once)(const struct kernels *set, tl_random *random))
{
	FOR_EACH_SET (set) {
		tl_random random = { 1 };
		for (int trial = 0; trial < TRIALS; trial++)
			once(set, &random);
	}
}

static void a_scaled_row_takes_each_pixel_from_its_taps(void **state)
{
	try_every_set(scale_once);
}

static void two_rows_are_mixed_pixel_by_pixel(void **state)
{
	try_every_set(mix_once);
}

static void a_reversed_row_runs_backwards(void **state)
{
	try_every_set(reverse_once);
}

static void transposing_writes_exactly_the_columns_asked_for(void **state)
{
	try_every_set(transpose_once);
}

static void rgb565_keeps_the_top_bits_of_exactly_the_pixels_asked_for(void **state)
{
	try_every_set(pack_once);
}

static void a_mix_of_any_two_levels_is_rounded_to_the_nearest(void **state)
{
	tl_random random = { 2 };
	for (uint32_t from = 0; from < 256; from++)
		for (uint32_t to = 0; to < 256; to++) {
			int weight = random_weight(&random);
			double exact = from + ((double)to - from) * weight / 32768;
			assert_int_equal(pixel_mix(from * 0x01010101, to * 0x01010101, weight),
					 (uint32_t)floor(exact + 0.5) * 0x01010101);
		}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_scaled_row_takes_each_pixel_from_its_taps),
		cmocka_unit_test(two_rows_are_mixed_pixel_by_pixel),
		cmocka_unit_test(a_reversed_row_runs_backwards),
		cmocka_unit_test(transposing_writes_exactly_the_columns_asked_for),
		cmocka_unit_test(rgb565_keeps_the_top_bits_of_exactly_the_pixels_asked_for),
		cmocka_unit_test(a_mix_of_any_two_levels_is_rounded_to_the_nearest),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
