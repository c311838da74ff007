/* The slide show's page of a picture, with each allocation refused in turn. */
#include "cli/show/page.h"
#include "support/allocations.h"
#include "support/pictures.h"
#include "support/scratch.h"

static const struct page_order order = { KIND_PICTURE, "a.png", .size = { 32, 18 },
					 .background = TL_BLACK };

static bool make_page(void *wanted)
{
	tl_surface *page = page_make(NULL, &order);
	if (!page)
		return false;
	assert_same_picture(page, wanted, 0);
	page_destroy(page);
	return true;
}

static void a_picture_that_must_be_shrunk_is_whole_or_refused(void **state)
{
	tl_random random = { 1 };
	tl_image *picture = noise_image(&random, 90, 70, TL_BLACK);
	assert_true(tl_image_save_png(picture, order.path));
	tl_image_destroy(picture);
	tl_surface *wanted = page_make(NULL, &order);
	assert_non_null(wanted);
	assert_int_not_equal(surface_pixel(wanted, 16, 9), surface_pixel(wanted, 0, 9));
	refuse_each_allocation(make_page, wanted);
	page_destroy(wanted);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_picture_that_must_be_shrunk_is_whole_or_refused),
	};
	return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
