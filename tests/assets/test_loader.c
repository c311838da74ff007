#include <limits.h>
#include <sched.h>
#include <unistd.h>

#include "support/pictures.h"
#include "support/scratch.h"
#include "text/fonts.h"

#define FILES 12

static char paths[FILES][PATH_MAX];

/* An image's width tells which file it is. */
static int make_files(void **state)
{
	if (scratch_enter(state))
		return -1;
	for (int i = 0; i < FILES; i++) {
		tl_image *image = noise_image(&(tl_random){ i }, 40 + i, 1 + i % 3 * 100, 0);
		const char name[] = { (char)('a' + i), '\0' };
		bool saved = tl_image_save_png(image, name) && realpath(name, paths[i]);
		tl_image_destroy(image);
		if (!saved)
			return -1;
	}
	return 0;
}

static tl_loader *load_all(tl_app *app, tl_image **images)
{
	tl_loader *loader = tl_loader_create(app);
	for (int i = 0; i < FILES; i++)
		tl_loader_add_image(loader, paths[i], &images[i]);
	return loader;
}

static int count_arrived(tl_image *const *images)
{
	int count = 0;
	for (; count < FILES && images[count]; count++)
		assert_int_equal(images[count]->bitmap->width, 40 + count);
	for (int i = count; i < FILES; i++)
		assert_null(images[i]);
	return count;
}

static void destroy_all(tl_image **images)
{
	for (int i = 0; i < FILES; i++)
		tl_image_destroy(images[i]);
}

static void images_arrive_in_order_while_progress_rises_to_one(void **state)
{
	tl_image *images[FILES];
	tl_loader *loader = load_all(NULL, images);
	assert_int_equal(count_arrived(images), 0);
	float before = tl_loader_progress(loader);
	assert_true(before == 0);
	while (tl_loader_update(loader) == TL_LOAD_BUSY) {
		assert_true(count_arrived(images) < FILES);
		assert_true(tl_loader_progress(loader) >= before && tl_loader_progress(loader) < 1);
		before = tl_loader_progress(loader);
		sched_yield();
	}
	assert_int_equal(count_arrived(images), FILES);
	assert_true(tl_loader_progress(loader) == 1);
	assert_int_equal(tl_loader_update(loader), TL_LOAD_DONE);
	tl_loader_destroy(loader);
	destroy_all(images);
}

static void a_bad_file_is_named_and_spoils_neither_the_rest_nor_the_next_batch(void **state)
{
	tl_image *first, *second, *good;
	tl_loader *loader = tl_loader_create(NULL);
	tl_loader_add_image(loader, "first.png", &first);
	tl_loader_add_image(loader, "second.png", &second);
	tl_loader_add_image(loader, paths[0], &good);
	assert_false(tl_loader_wait(loader));
	assert_contains(tl_error(), "first.png: cannot be opened");
	assert_int_equal(tl_loader_update(loader), TL_LOAD_FAILED);
	assert_true(!first && !second && good);
	tl_image_destroy(good);

	tl_loader_add_image(loader, paths[1], &good);
	assert_true(tl_loader_progress(loader) == 0);
	assert_true(tl_loader_wait(loader));
	tl_image_destroy(good);

	tl_loader_add_image(loader, NULL, &good);
	assert_false(tl_loader_wait(loader));
	tl_loader_add_image(loader, paths[0], NULL);
	assert_false(tl_loader_wait(loader));
	assert_contains(tl_error(), "nowhere to go");
	tl_loader_destroy(loader);
	assert_false(tl_loader_wait(NULL));
}

/* The sanitizers judge the leaks and the races. */
static void the_loader_and_its_images_can_be_destroyed_at_any_moment(void **state)
{
	for (int round = 0; round < 10 * FILES; round++) {
		tl_image *images[FILES];
		tl_loader *loader = load_all(NULL, images);
		while (count_arrived(images) < round % FILES)
			tl_loader_update(loader);
		int arrived = count_arrived(images);
		if (round / FILES % 2) {
			destroy_all(images);
			memset(images, 0, sizeof images);
			arrived = 0;
		}
		tl_loader_destroy(loader);
		assert_int_equal(count_arrived(images), arrived);
		destroy_all(images);
	}
}

static void a_font_loads_too_and_an_image_is_not_taken_for_one(void **state)
{
	if (access(SANS, R_OK))
		skip_because("it needs fonts-dejavu-core");
	tl_font *font, *other;
	tl_loader *loader = tl_loader_create(NULL);
	tl_loader_add_font(loader, SANS, &font);
	tl_loader_add_font(loader, paths[0], &other);
	assert_false(tl_loader_wait(loader));
	assert_contains(tl_error(), paths[0]);
	tl_loader_add_font(loader, SANS, &other);
	tl_text_options text = { .font = font };
	assert_true(tl_text_measure_with("W", &text).x > 2 * tl_text_measure_with("i", &text).x);
	tl_loader_destroy(loader);
	assert_null(other);
	tl_font_destroy(font);
}

struct level {
	tl_loader *loader;
	tl_image *images[FILES];
	int arrived[FILES];
	tl_load_status last;
};

static bool start(tl_app *app, void *data)
{
	struct level *level = data;
	level->loader = load_all(app, level->images);
	return level->loader;
}

static void update(tl_app *app, void *data, float dt)
{
	struct level *level = data;
	level->last = tl_loader_update(level->loader);
	level->arrived[tl_app_tick(app)] = count_arrived(level->images);
	assert_true(tl_frame_load(app) == 0);
}

static void headless_one_file_arrives_each_tick_and_the_app_frees_what_is_left(void **state)
{
	for (int frames = FILES / 2; frames <= FILES; frames *= 2) {
		struct level level = { 0 };
		char program[] = "game", backend[] = "--backend=headless", limit[32];
		snprintf(limit, sizeof limit, "--frames=%d", frames);
		tl_game game = {
			.start = start, .update = update, .data = &level, .width = 8, .height = 8
		};
		assert_int_equal(tl_run(3, (char *[]){ program, backend, limit, NULL }, &game), 0);
		for (int tick = 0; tick < frames; tick++)
			assert_int_equal(level.arrived[tick], tick + 1);
		assert_int_equal(level.last, frames == FILES ? TL_LOAD_DONE : TL_LOAD_BUSY);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_font_loads_too_and_an_image_is_not_taken_for_one),
		cmocka_unit_test(images_arrive_in_order_while_progress_rises_to_one),
		cmocka_unit_test(
			a_bad_file_is_named_and_spoils_neither_the_rest_nor_the_next_batch),
		cmocka_unit_test(the_loader_and_its_images_can_be_destroyed_at_any_moment),
		cmocka_unit_test(
			headless_one_file_arrives_each_tick_and_the_app_frees_what_is_left),
	};
	return cmocka_run_group_tests(tests, make_files, scratch_leave);
}
