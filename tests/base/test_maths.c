#include <math.h>

#include <tearless/tearless.h>

#include "support/test.h"

/* Within a float's last place of the C library's double, or `floor` where the answer is near 0. */
static void assert_close(float ours, double theirs, double floor)
{
	if (ours != (float)theirs && !(isnan(ours) && isnan(theirs)) &&
	    !(fabs(ours - theirs) <= fabs(theirs) * 0x1p-23 + floor))
		fail_msg("%.9g is not %.9g", ours, theirs);
}

static void sine_and_cosine_agree_with_the_c_library(void **state)
{
	tl_random random = { 1 };
	for (int i = 0; i < 20000; i++) {
		float angle = tl_random_float(&random, -1, 1) * (i % 2 ? 7 : 1e5f);
		assert_close(tl_sin(angle), sin((double)angle), 1e-9);
		assert_close(tl_cos(angle), cos((double)angle), 1e-9);
	}
	assert_true(isnan(tl_sin(INFINITY)) && isnan(tl_cos(NAN)));
}

static void atan2_and_pow_agree_with_the_c_library(void **state)
{
	static const float odd[] = { 0, 1, -1, 2, -2, 3, 0.5f, 1e30f, 1e-30f, INFINITY, NAN };
	for (size_t i = 0; i < sizeof odd / sizeof *odd; i++) {
		for (size_t j = 0; j < sizeof odd / sizeof *odd; j++) {
			assert_close(tl_atan2(odd[i], odd[j]), atan2((double)odd[i], odd[j]),
				     1e-45);
			assert_close(tl_pow(odd[i], odd[j]), pow((double)odd[i], odd[j]), 1e-45);
		}
	}
	tl_random random = { 2 };
	for (int i = 0; i < 20000; i++) {
		float a = tl_random_float(&random, -50, 50), b = tl_random_float(&random, -9, 9);
		assert_close(tl_atan2(a, b), atan2((double)a, b), 0);
		assert_close(tl_pow(fabsf(a), b), pow((double)fabsf(a), b), 0);
	}
}

/* The top halves of SplitMix64's published first outputs for the seed 1234567. */
static void the_random_sequence_is_splitmix64(void **state)
{
	tl_random random = { 1234567 };
	assert_int_equal(tl_random_bits(&random), UINT64_C(6457827717110365317) >> 32);
	assert_int_equal(tl_random_bits(&random), UINT64_C(3203168211198807973) >> 32);
	assert_int_equal(tl_random_bits(&random), UINT64_C(9817491932198370423) >> 32);
}

static void random_whole_numbers_are_even_over_their_whole_range(void **state)
{
	tl_random random = { 3 };
	int counts[6] = { 0 }, low_third = 0;
	for (int i = 0; i < 60000; i++) {
		counts[tl_random_int(&random, -2, 3) + 2]++;
		low_third += tl_random_int(&random, INT32_MIN, 1 << 30) < -(1 << 30);
	}
	for (int i = 0; i < 6; i++)
		assert_in_range(counts[i], 9600, 10400);
	assert_in_range(low_third, 19500, 20500);
	assert_int_equal(tl_random_int(&random, 7, 7), 7);
}

static void colours_mix_and_fade_by_channel(void **state)
{
	assert_int_equal(tl_color_mix(TL_RGBA(0, 100, 255, 0), TL_RGBA(200, 0, 255, 40), 0.25f),
			 TL_RGBA(50, 75, 255, 10));
	assert_int_equal(tl_color_opacity(TL_RGBA(1, 2, 3, 200), 0.5f), TL_RGBA(1, 2, 3, 100));
	assert_int_equal(tl_color_opacity(TL_WHITE, 9), TL_WHITE);
}

static void a_message_may_quote_the_one_before(void **state)
{
	assert_false(tl_fail("no ship"));
	tl_fail("level %d: %s", 3, tl_error());
	assert_string_equal(tl_error(), "level 3: no ship");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(sine_and_cosine_agree_with_the_c_library),
		cmocka_unit_test(atan2_and_pow_agree_with_the_c_library),
		cmocka_unit_test(the_random_sequence_is_splitmix64),
		cmocka_unit_test(random_whole_numbers_are_even_over_their_whole_range),
		cmocka_unit_test(colours_mix_and_fade_by_channel),
		cmocka_unit_test(a_message_may_quote_the_one_before),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
