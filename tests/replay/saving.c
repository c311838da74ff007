#include "replay/saving.h"

#include <glob.h>

#include "loop/app.h"

static void update(tl_app *app, void *data, float dt)
{
	(*(void (**)(tl_app *))data)(app);
}

int run_saving_in(const char *folder, void (*tick)(tl_app *app), uint64_t ticks)
{
	tl_game game = { .name = "game", .data = &tick, .update = update, .tick_rate = 60 };
	struct settings settings = { .backend = folder ? BACKEND_HEADLESS : BACKEND_WINDOW,
				     .threads = 1,
				     .frames = ticks,
				     .saves = folder };
	struct host *host =
		headless_host_create(&(struct host_settings){ .mode_width = 8, .mode_height = 8 });
	int status = app_run(&game, &settings, host);
	host->ops->destroy(host);
	return status;
}

int run_saving(void (*tick)(tl_app *app), uint64_t ticks)
{
	return run_saving_in("kept", tick, ticks);
}

size_t count_kept(void)
{
	glob_t found;
	size_t count = glob("kept/*", 0, NULL, &found) == 0 ? found.gl_pathc : 0;
	globfree(&found);
	return count;
}
