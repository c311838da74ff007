/* The flags of `render` and `view`. The command reads them first, then a model's viewer does. */
#pragma once

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include <tearless/color.h>

static const struct option render_options[] = {
	{ "background", required_argument, NULL, 'b' },
	{ "help", no_argument, NULL, 'h' },
	{ "allow-missing", no_argument, NULL, 'm' },
	{ "clip", required_argument, NULL, 'c' },
	{ "size", required_argument, NULL, 's' },
	{ "tilt", required_argument, NULL, 'i' },
	{ "time", required_argument, NULL, 't' },
	{ "turn", required_argument, NULL, 'u' },
	{ 0 },
};

static const char *const view_flags[] = {
	"--background RRGGBB  the colour under and around it. Default: a map's own, or dark",
	"--clip NAME  a model's clip to play. Default: none, until Tab or a tap",
	"--turn DEGREES  see a model from this far to the right of its front. Default: 35",
	"--tilt DEGREES  see a model from this far above. Default: 25",
	"--allow-missing  show a model even if its textures or materials cannot be read",
	NULL,
};

/* RRGGBB, perhaps after a '#'. */
static inline bool picture_parse_color(const char *text, tl_color *color)
{
	text += *text == '#';
	if (strspn(text, "0123456789abcdefABCDEF") != 6 || text[6])
		return false;
	*color = TL_BLACK | (tl_color)strtoul(text, NULL, 16);
	return true;
}
