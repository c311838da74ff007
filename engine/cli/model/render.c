#include <tearless/error.h>
#include <tearless/image.h>
#include <tearless/surface.h>

#include "base/log.h"
#include "cli/commands.h"
#include "cli/model/viewer.h"
#include "cli/picture_flags.h"

static bool parse_size(const char *text, int *width, int *height)
{
	char *end;
	long across = strtol(text, &end, 10), down = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
	*width = (int)across;
	*height = (int)down;
	return !*end && across > 0 && down > 0 && across <= TL_IMAGE_MAX_SIDE &&
	       down <= TL_IMAGE_MAX_SIDE;
}

static int save(const struct showing *showing, int width, int height, const char *out)
{
	tl_surface *surface = tl_surface_create(width, height);
	if (surface)
		showing_draw(showing, tl_surface_begin(surface),
			     tl_xy((float)width, (float)height));
	bool saved = surface && tl_surface_end(surface) &&
		     tl_image_save_png(tl_surface_image(surface), out);
	if (!saved)
		log_line("%s", tl_error());
	tl_surface_destroy(surface);
	return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* The command has seen to it that each flag is known, and that there are two arguments. */
int model_render_main(int argc, char **argv)
{
	const char *given[128] = { ['s'] = "1024x768" };
	for (int option; (option = getopt_long(argc, argv, ":", render_options, NULL)) != -1;)
		given[option] = optarg ? optarg : "";
	int width, height;
	float seconds = 0;
	if (argc - optind != 2)
		return usage_error("render", "render needs", "FILE OUT.png");
	if (!parse_size(given['s'], &width, &height))
		return usage_error("render", "--size takes WxH, each from 1 to 16384, not",
				   given['s']);
	if (!parse_finite(given['t'], &seconds) || seconds < 0)
		return usage_error("render", "--time takes seconds, not", given['t']);
	if (given['t'] && !given['c'])
		return usage_error("render", "--time needs", "--clip NAME");
	struct request request = { .path = argv[optind],
				   .background = given['b'],
				   .clip = given['c'],
				   .turn = given['u'],
				   .tilt = given['i'],
				   .allow_missing = given['m'] };
	struct showing showing = { .background = TL_TRANSPARENT };
	int status = showing_init(&showing, "render", &request);
	if (status == EXIT_SUCCESS) {
		orbit_frame(&showing.orbit, showing.model, request.clip,
			    tl_xy((float)width, (float)height));
		tl_pose_play(&showing.pose, showing.model, request.clip, TL_PLAY_ONCE, 0);
		tl_pose_seek(&showing.pose, showing.model, seconds);
		status = save(&showing, width, height, argv[optind + 1]);
	}
	tl_model_destroy(showing.model);
	return status;
}
