/* A game that watches a file or a folder, or runs a job, with each allocation refused in turn. */
#include <unistd.h>

#include <tearless/tearless.h>

#include "support/allocations.h"
#include "support/scratch.h"
#include "support/test.h"

#define MOST_TICKS 20000

struct watch {
	tl_live_event_type type;
	bool heard;
	int ticks;
	char failure[256];
};

static bool cook(tl_job *job, const void *input)
{
	return tl_job_answer(job, "Soup", 4);
}

static bool start(tl_app *app, void *data)
{
	const struct watch *watch = data;
	if (watch->type == TL_LIVE_JOB)
		return tl_job_start(app, "it", cook, NULL, 0);
	return watch->type == TL_LIVE_FOLDER ? tl_watch_folder(app, "it", "/proc/self/cwd")
					     : tl_watch_file(app, "it", "/proc/self/cwd/menu");
}

static void update(tl_app *app, void *data, float dt)
{
	struct watch *watch = data;
	const tl_live_event *live = watch->heard ? NULL : tl_next_live_event(app, NULL);
	if (live && live->error)
		snprintf(watch->failure, sizeof watch->failure, "%s", live->error);
	else if (live && watch->type == TL_LIVE_FOLDER)
		assert_string_equal(tl_live_get_entry(live, 0)->name, "menu");
	else if (live)
		assert_string_equal(live->bytes, "Soup");
	watch->heard |= live != NULL;
	if (watch->heard || ++watch->ticks == MOST_TICKS)
		tl_quit(app, 0);
	usleep(500);
}

static bool play(void *type)
{
	struct watch watch = { .type = *(tl_live_event_type *)type };
	const tl_game game = { .name = "watch",
			       .width = 16,
			       .height = 16,
			       .data = &watch,
			       .start = start,
			       .update = update };
	char *words[] = { (char[]){ "watch" }, (char[]){ "--backend=headless" },
			  (char[]){ "--threads=1" }, NULL };
	if (tl_run(3, words, &game) != 0)
		return false;
	assert_true(watch.heard);
	return !*watch.failure || tl_fail("%s", watch.failure);
}

static void a_source_gives_its_answer_or_says_that_memory_ran_out(void **state)
{
	write_file("menu", "Soup", 4);
	refuse_each_allocation(play, &(tl_live_event_type){ TL_LIVE_FILE });
	refuse_each_allocation(play, &(tl_live_event_type){ TL_LIVE_FOLDER });
	refuse_each_allocation(play, &(tl_live_event_type){ TL_LIVE_JOB });
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_source_gives_its_answer_or_says_that_memory_ran_out),
	};
	return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
