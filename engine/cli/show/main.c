/* tearless show: its flags, and what a visitor can do. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

#include <tearless/tearless.h>

#include "base/util.h"
#include "cli/show/projector.h"
#include "cli/show/usage.h"

/* Of the screen's shorter side. */
#define SWIPE 0.1f
/* A finger, or dirt, that stays for longer does not hold the show up. */
#define LONGEST_HOLD_SECONDS 30

struct show {
	struct projector projector;
	float grip_x; /* where the pointer would be with the slide in its place */
	float press_x;
};

static bool read_flag(const tl_app *app, const char *name, float *seconds)
{
	*seconds = -1;
	return !tl_flag(app, name) || script_read_seconds(tl_flag(app, name), seconds) ||
	       tl_fail("--%s: %s", name, tl_error());
}

static bool prepare(const tl_app *app, void *data)
{
	struct show *show = data;
	struct source *source = &show->projector.source;
	const char *path = tl_argument(app, 0);
	struct stat status;
	if (!path || tl_argument(app, 1))
		return tl_fail("show takes one FOLDER. See `tearless show --help`.");
	if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
		return tl_fail("%s: %s. Name a folder of pictures and films.", path,
			       stat(path, &status) != 0 ? strerror(errno) : "is not a folder");
	return read_flag(app, "seconds", &source->seconds) && read_flag(app, "fade", &source->fade);
}

static bool start(tl_app *app, void *data)
{
	struct show *show = data;
	show->projector.source.path = tl_argument_path(app, 0);
	return show->projector.source.path && projector_start(app, &show->projector);
}

static void follow_pointer(tl_app *app, struct show *show)
{
	struct projector *projector = &show->projector;
	tl_vec2 size = tl_app_size(app);
	float x = tl_pointer_position(app).x;
	if (tl_pointer_pressed(app)) {
		projector->is_held = true;
		show->press_x = x;
		show->grip_x = x - projector->offset;
	}
	if (!projector->is_held)
		return;
	projector->offset = tl_clamp(x - show->grip_x, -size.x, size.x);
	projector->is_held = tl_pointer_down(app) && tl_seconds_alone(app) < LONGEST_HOLD_SECONDS;
	if (!tl_pointer_down(app) && !tl_pointer_cancelled(app) &&
	    fabsf(x - show->press_x) > SWIPE * MIN(size.x, size.y))
		projector->wish = x < show->press_x ? 1 : -1;
}

static void report(tl_app *app, const struct projector *projector)
{
	const struct playlist *playlist = &projector->source.playlist;
	int broken = 0;
	for (size_t i = 0; i < playlist->slides.count; i++)
		broken += playlist->slides.items[i].file->broken;
	tl_kiosk_gauge(app, "slides", (double)playlist->slides.count - broken);
	tl_kiosk_gauge(app, "broken_files", broken);
	tl_kiosk_gauge(app, "changes", (double)projector->changes);
	if (getenv("TEARLESS_TRIAL") && source_is_known(&projector->source) &&
	    (size_t)broken == playlist->slides.count)
		tl_quit_error(app, "there is nothing to show. Deploy the folder that has the "
				   "pictures and films right in it.");
}

static void update(tl_app *app, void *data, float dt)
{
	struct show *show = data;
	struct projector *projector = &show->projector;
	follow_pointer(app, show);
	/* A presenter's clicker sends Page Down and Page Up. */
	if (tl_action_pressed(app, 0, "right") || tl_key_pressed(app, TL_KEY_SPACE) ||
	    tl_key_pressed(app, TL_KEY_PAGE_DOWN))
		projector->wish = 1;
	if (tl_action_pressed(app, 0, "left") || tl_key_pressed(app, TL_KEY_PAGE_UP))
		projector->wish = -1;
	if (tl_key_pressed(app, TL_KEY_ESCAPE) || tl_key_pressed(app, TL_KEY_Q))
		tl_quit(app, EXIT_SUCCESS);

	uint64_t changes = projector->changes;
	float rest = projector_update(app, projector, dt);
	if (changes != projector->changes || projector->source.has_news)
		report(app, projector);
	projector->source.has_news = false;
	if (rest > 0)
		tl_idle(app, projector->is_held ? 1 : rest);
}

static void draw(tl_canvas *canvas, void *data)
{
	projector_draw(canvas, &((const struct show *)data)->projector);
}

static void stop(tl_app *app, void *data)
{
	projector_finish(app, &((struct show *)data)->projector);
}

int main(int argc, char **argv)
{
	static struct show show;
	tl_game game = show_usage();
	game.data = &show;
	game.prepare = prepare;
	game.start = start;
	game.update = update;
	game.draw = draw;
	game.stop = stop;
	return tl_run(argc, argv, &game);
}
