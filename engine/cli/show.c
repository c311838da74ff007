/* tearless show: a program of its own, so that the daemon does not load FFmpeg. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/hand_over.h"
#include "cli/show/usage.h"

int show_main(int argc, char **argv)
{
	static char name[] = "tearless show";
	program_invocation_short_name = name;
	tl_game usage = show_usage();
	for (int i = 1; i < argc; i++)
		if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
			return tl_run(2, (char *[]){ argv[0], argv[i], NULL }, &usage);
	static const struct companion slide_show = {
		"slide-show",
		"cli/show",
		.if_absent = "this Tearless was built without its slide show. Build it with "
			     "-Dshow=enabled.",
	};
	hand_over(&slide_show, argv + 1);
	return EXIT_FAILURE;
}
