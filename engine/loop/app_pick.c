#include "loop/app.h"
#include "render/pick.h"

/* In logical pixels even when the game is drawn finer, so the monitor cannot change a replay. */
tl_id tl_pick_sized(tl_app *app, tl_vec2 point, const tl_pick_options *options, size_t options_size)
{
	tl_pick_options o;
	options_read(&o, sizeof o, options, options_size);
	return app ? surface_pick(app->screen.surface, tl_app_size(app), point, app->game.draw,
				  app->game.data, &o)
		   : 0;
}

tl_id tl_pick(tl_app *app, tl_vec2 point)
{
	return tl_pick_with(app, point, NULL);
}
