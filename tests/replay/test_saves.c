#include <errno.h>
#include <fcntl.h>
#include <float.h>
#include <math.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "assets/save_file.h"
#include "base/util.h"
#include "replay/saving.h"
#include "support/scratch.h"
#include "support/test.h"
#include "support/wrap.h"

/* What the disk was asked: 'f' for a file's sync, 'r' for a rename, 'd' for a folder's sync. */
static char steps[64];
static atomic_int sync_error;

static void note(char step)
{
	if (strlen(steps) + 1 < sizeof steps)
		steps[strlen(steps)] = step;
}

WRAP(int, fsync, int fd)
{
	struct stat status;
	fstat(fd, &status);
	note(S_ISDIR(status.st_mode) ? 'd' : 'f');
	errno = sync_error;
	return errno ? -1 : 0;
}

WRAP(int, rename, const char *from, const char *to)
{
	note('r');
	return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

static void run(void (*tick)(tl_app *app), uint64_t ticks)
{
	memset(steps, 0, sizeof steps);
	assert_int_equal(run_saving(tick, ticks), 0);
}

static int start_empty(void **state)
{
	remove(SAVE_FILE);
	return 0;
}

static const char odd_text[] = "a \"b\" \\ # \n\r\t\x01 é \xff";
static const double numbers[] = { 0.1, -0.0, 3, 1e300, DBL_MAX, DBL_TRUE_MIN, 1.0 / 3 };

static void save_all_kinds(tl_app *app)
{
	for (size_t i = 0; i < LENGTH(numbers); i++)
		assert_true(tl_save_number(app, (char[]){ (char)('0' + i), '\0' }, numbers[i]));
	assert_true(tl_save_int(app, "least", INT64_MIN) && tl_save_int(app, "most", INT64_MAX) &&
		    tl_save_int(app, "gone", 1) && tl_save_text(app, odd_text, odd_text) &&
		    tl_save_text(app, "no text", "") && tl_save_bytes(app, "no bytes", NULL, 0) &&
		    tl_save_bytes(app, "bytes", numbers, sizeof numbers));
	tl_save_erase(app, "gone");
	assert_true(tl_save_text(app, "own", "own") &&
		    tl_save_text(app, tl_saved_text(app, "own", ""),
				 tl_saved_text(app, "own", "") + 1));
}

static void find_all_kinds(tl_app *app)
{
	for (size_t i = 0; i < LENGTH(numbers); i++) {
		double number = tl_saved_number(app, (char[]){ (char)('0' + i), '\0' }, NAN);
		assert_memory_equal(&number, &numbers[i], sizeof number);
	}
	size_t size;
	assert_true(tl_saved_int(app, "least", 0) == INT64_MIN &&
		    tl_saved_int(app, "most", 0) == INT64_MAX);
	assert_true(tl_saved_number(app, "least", 0) == -0x1p63);
	assert_string_equal(tl_saved_text(app, odd_text, NULL), odd_text);
	assert_string_equal(tl_saved_text(app, "no text", NULL), "");
	assert_string_equal(tl_saved_text(app, "own", NULL), "wn");
	assert_memory_equal(tl_saved_bytes(app, "bytes", &size), numbers, sizeof numbers);
	assert_int_equal(size, sizeof numbers);
	assert_true(tl_saved_bytes(app, "no bytes", &size) && size == 0);
	assert_int_equal(tl_saved_int(app, "gone", 7), 7);
	assert_int_equal(tl_saved_int(app, "2", 7), 7);
	assert_null(tl_saved_bytes(app, "own", NULL));
}

static void every_kind_of_value_comes_back_exactly_in_the_next_run(void **state)
{
	run(save_all_kinds, 1);
	run(find_all_kinds, 1);
	assert_string_equal(steps, "");
}

static void save_one(tl_app *app)
{
	tl_save_int(app, "best", 1);
	tl_save_text(app, "name", "Ada");
}

/* K5. */
static void a_ticks_changes_are_one_draft_that_is_synced_before_it_replaces_the_file(void **state)
{
	run(save_one, 50);
	assert_string_equal(steps, "frd");
}

static void press_the_limits(tl_app *app)
{
	static char large[TL_SAVE_MAX_BYTES + 1];
	char name[TL_SAVE_MAX_NAME + 2];
	memset(large, 1, TL_SAVE_MAX_BYTES);
	assert_true(tl_save_text(app, "large", large));
	assert_false(tl_save_text(app, "more", "x"));
	assert_contains(tl_error(), "at most 1048576 bytes");
	assert_false(tl_save_bytes(app, "large", large, SIZE_MAX));
	assert_int_equal(strlen(tl_saved_text(app, "large", "")), TL_SAVE_MAX_BYTES);
	snprintf(name, sizeof name, "%0*d", TL_SAVE_MAX_NAME + 1, 0);
	assert_false(tl_save_int(app, name, 1) || tl_save_int(app, "", 1) ||
		     tl_save_int(app, NULL, 1) || tl_save_int(NULL, "a", 1) ||
		     tl_save_number(app, "a", NAN) || tl_save_text(app, "a", NULL) ||
		     tl_save_bytes(app, "a", NULL, 1));
	assert_int_equal(tl_saved_int(NULL, "a", 3) + tl_saved_int(app, NULL, 4), 7);
	for (int i = 1; i <= TL_SAVE_MAX_VALUES; i++) {
		snprintf(name, sizeof name, "%0*d", TL_SAVE_MAX_NAME, i);
		assert_int_equal(tl_save_int(app, name, i), i < TL_SAVE_MAX_VALUES);
	}
	assert_contains(tl_error(), "at most 4096 values");
}

static void saves_at_the_limits_are_kept_and_more_is_refused(void **state)
{
	run(press_the_limits, 1);
	struct saves saves = { 0 };
	assert_true(save_file_read(SAVE_FILE, &saves));
	assert_int_equal(saves.all.count, TL_SAVE_MAX_VALUES);
	assert_int_equal(saves.bytes, TL_SAVE_MAX_BYTES);
	saves_finish(&saves);
}

static int64_t best_on_disk(void)
{
	struct saves saves = { 0 };
	assert_true(save_file_read(SAVE_FILE, &saves));
	int64_t best = saves_find(&saves, "best")->whole;
	saves_finish(&saves);
	return best;
}

static void save_on_a_full_disk(tl_app *app)
{
	struct rlimit usual;
	getrlimit(RLIMIT_FSIZE, &usual);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 20, usual.rlim_max });
	tl_save_int(app, "best", 2);
	bool flushed = tl_save_flush(app);
	setrlimit(RLIMIT_FSIZE, &usual);
	assert_false(flushed);
	assert_contains(tl_error(), SAVE_FILE ": cannot be written: File too large");

	sync_error = ENOSPC;
	assert_false(tl_save_flush(app));
	sync_error = 0;
	assert_contains(tl_error(), "No space left");
	assert_int_equal(best_on_disk(), 1);
	assert_int_equal(count_kept(), 1);
	assert_int_equal(tl_saved_int(app, "best", 0), 2);
}

static void a_full_disk_is_an_error_that_keeps_the_old_save_until_there_is_room(void **state)
{
	run(save_one, 1);
	run(save_on_a_full_disk, 1);
	assert_int_equal(best_on_disk(), 2);
}

static void a_file_cut_short_or_with_any_bit_changed_never_gives_other_values(void **state)
{
	run(save_one, 1);
	size_t size;
	char *text = read_file(SAVE_FILE, &size);
	for (size_t i = 0; i < 9 * size; i++) {
		char bit = (char)(1 << i % 9);
		text[i / 9] = (char)(text[i / 9] ^ bit);
		write_file("changed", text, bit ? size : i / 9);
		text[i / 9] = (char)(text[i / 9] ^ bit);
		struct saves saves = { 0 };
		if (save_file_read("changed", &saves)) {
			size_t same_size;
			char *same = save_file_encode(&saves, &same_size);
			assert_string_equal(same, text);
			free(same);
		} else {
			assert_int_equal(saves.all.count, 0);
		}
		saves_finish(&saves);
	}
	free(text);
}

static void assert_path(const char *folder, const char *game, const char *expected)
{
	char *path = save_file_path(folder, game);
	assert_string_equal(path, expected);
	free(path);
}

static void saves_are_in_the_state_folder_under_a_name_that_stays_in_it(void **state)
{
	setenv("HOME", "/home/ada", 1);
	setenv("XDG_STATE_HOME", "/state", 1);
	assert_path(NULL, "../50%", "/state/tearless/..%2F50%25.saves");
	assert_path("here", "Pac Man", "here/Pac Man.saves");
	setenv("XDG_STATE_HOME", "relative", 1);
	assert_path(NULL, "a", "/home/ada/.local/state/tearless/a.saves");
	unsetenv("HOME");
	assert_null(save_file_path(NULL, "a"));
	assert_contains(tl_error(), "--saves FOLDER");
}

static void find_the_place_late(tl_app *app)
{
	assert_int_equal(tl_saved_int(app, "best", 0), 0);
	char *here = getcwd(NULL, 0);
	setenv("XDG_STATE_HOME", here, 1);
	free(here);
	tl_save_int(app, "best", 2);
	assert_true(tl_save_flush(app));
}

static void saves_that_were_never_read_are_not_written_over(void **state)
{
	assert_int_equal(run_saving_in("tearless", save_one, 1), 0);
	unsetenv("HOME");
	unsetenv("XDG_STATE_HOME");
	assert_int_equal(run_saving_in(NULL, find_the_place_late, 1), 0);
	struct saves old = { 0 };
	assert_true(save_file_read("tearless/game.saves.kept-1", &old));
	assert_int_equal(saves_find(&old, "best")->whole, 1);
	saves_finish(&old);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup(every_kind_of_value_comes_back_exactly_in_the_next_run,
				       start_empty),
		cmocka_unit_test_setup(
			a_ticks_changes_are_one_draft_that_is_synced_before_it_replaces_the_file,
			start_empty),
		cmocka_unit_test_setup(saves_at_the_limits_are_kept_and_more_is_refused,
				       start_empty),
		cmocka_unit_test_setup(
			a_full_disk_is_an_error_that_keeps_the_old_save_until_there_is_room,
			start_empty),
		cmocka_unit_test_setup(
			a_file_cut_short_or_with_any_bit_changed_never_gives_other_values,
			start_empty),
		cmocka_unit_test_setup(saves_are_in_the_state_folder_under_a_name_that_stays_in_it,
				       start_empty),
		cmocka_unit_test(saves_that_were_never_read_are_not_written_over),
	};
	return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
