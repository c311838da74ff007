#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include <tearless/error.h>

#include "assets/plain_file.h"
#include "base/log.h"
#include "cli/commands.h"
#include "cli/picture.h"
#include "cli/picture_flags.h"

static const char help[] =
	"usage: tearless render FILE OUT.png [FLAGS]\n\n"
	"Draws a Tiled map, a PNG or a JPEG through the engine, at its own size. A map comes out\n"
	"as Tiled's tmxrasterizer draws it, less shapes and text. A model (glTF, GLB, OBJ, .x or\n"
	"3DS) is framed and lit. It needs no display.\n\n"
	"  --background RRGGBB  the colour under it. Default: transparent\n"
	"  --size WxH           of a model's picture. Default: 1024x768\n"
	"  --turn DEGREES       see a model from this far to the right of its front. Default: 35\n"
	"  --tilt DEGREES       see a model from this far above. Default: 25\n"
	"  --clip NAME          pose a model by one of its clips. Default: at rest\n"
	"  --time SECONDS       how far into that clip. Default: 0\n"
	"  --allow-missing      draw a model even if its textures or materials cannot be read\n";

static int render(const char *path, const char *out, tl_color background)
{
	tl_image *picture = picture_of_file(path, background);
	bool saved = picture && tl_image_save_png(picture, out);
	if (!saved)
		log_line("%s", tl_error());
	tl_image_destroy(picture);
	return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}

int render_main(int argc, char **argv)
{
	tl_color background = TL_TRANSPARENT;
	const char *for_model = NULL;
	for (int option, index = 0;
	     (option = flag_next(argc, argv, ":h", render_options, &index)) != -1;) {
		switch (option) {
		case 'b':
			if (!picture_parse_color(optarg, &background))
				return usage_error("render", "--background takes RRGGBB, not",
						   optarg);
			break;
		case 'h':
			fputs(help, stdout);
			return EXIT_SUCCESS;
		case ':':
		case '?':
			return flag_error("render", option, argv);
		default:
			for_model = render_options[index].name;
		}
	}
	if (argc - optind < 2)
		return usage_error("render", "render needs", "FILE OUT.png");
	if (argc - optind > 2)
		return usage_error("render", "render does not take", argv[optind + 2]);
	const char *path = argv[optind], *out = argv[optind + 1];
	if (plain_file_is_same(path, out)) {
		log_line("%s: is the file being drawn, which would be lost. Choose another name.",
			 out);
		return EXIT_FAILURE;
	}
	if (picture_is_model(path))
		return picture_hand_over_model(path, argv);
	return for_model ? picture_refuse_flag("render", for_model) : render(path, out, background);
}
