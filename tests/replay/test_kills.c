#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "assets/save_file.h"
#include "base/clock.h"
#include "base/util.h"
#include "replay/saving.h"
#include "support/scratch.h"
#include "support/test.h"

/* The sanitizer makes each fork slow, and the release build runs this too. */
#ifdef __SANITIZE_ADDRESS__
#define KILLS 100
#else
#define KILLS 1000
#endif

static int ready[2];

static void fill(uint8_t bytes[static 6000], int64_t number)
{
	memset(bytes, (int)(number % 251), 6000);
}

static void save_the_next_number(tl_app *app)
{
	int64_t number = tl_saved_int(app, "a", 0) + 1;
	uint8_t bytes[6000];
	fill(bytes, number);
	tl_save_int(app, "a", number);
	tl_save_bytes(app, "m", bytes, sizeof bytes);
	tl_save_int(app, "z", -number);
	if (tl_app_tick(app) == 0 && write(ready[1], "", 1) != 1)
		_exit(1);
	usleep(100);
}

static void kill_a_saving_game(int64_t after_ns)
{
	pid_t game = fork();
	assert_true(game >= 0);
	if (game == 0) {
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		_exit(run_saving(save_the_next_number, 0));
	}
	int status;
	assert_int_equal(read(ready[0], &(char){ 0 }, 1), 1);
	nanosleep(&(struct timespec){ after_ns / NS_PER_SECOND, after_ns % NS_PER_SECOND }, NULL);
	kill(game, SIGKILL);
	waitpid(game, &status, 0);
	assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

static int64_t read_whole_save(void)
{
	struct saves saves = { 0 };
	if (!save_file_read(SAVE_FILE, &saves))
		fail_msg("%s", tl_error());
	assert_int_equal(saves.all.count, 3);
	int64_t number = saves_find(&saves, "a")->whole;
	uint8_t bytes[6000];
	fill(bytes, number);
	assert_memory_equal(saves_find(&saves, "m")->bytes, bytes, sizeof bytes);
	assert_int_equal(saves_find(&saves, "z")->whole, -number);
	saves_finish(&saves);
	return number;
}

/* K5. */
static void a_game_killed_at_random_moments_leaves_the_old_save_or_a_new_one(void **state)
{
	assert_int_equal(pipe(ready), 0);
	assert_int_equal(run_saving(save_the_next_number, 1), 0);
	assert_int_equal(read(ready[0], &(char){ 0 }, 1), 1);
	tl_random random = { 1 };
	int64_t last = 1;
	int drafts = 0, advances = 0;
	/* It follows the disk's speed, so that the kills fall all over a write on any machine. */
	float longest_ns = 1e6f;
	for (int i = 0; i < KILLS; i++) {
		kill_a_saving_game((int64_t)tl_random_float(&random, 0, longest_ns));
		int64_t number = read_whole_save();
		assert_true(number >= last);
		assert_in_range(count_kept(), 1, 2);
		drafts += count_kept() == 2;
		advances += number > last;
		longest_ns = MIN(longest_ns * (number > last ? 0.8f : 1.1f), 1e9f);
		last = number;
	}
	print_message("# %d kills left a new save, and %d a draft\n", advances, drafts);
	assert_true(drafts > 0 && advances > 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_game_killed_at_random_moments_leaves_the_old_save_or_a_new_one),
	};
	return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
