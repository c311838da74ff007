#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tearless/api.h>

#include "base/util.h"
#include "cli/commands.h"

static const struct {
	const char *name, *summary;
	int (*run)(int argc, char **argv);
} commands[] = {
	{ "controls", "bind a cabinet's controls, by pressing each", controls_main },
	{ "ctl", "give the daemon a command", ctl_main },
	{ "daemon", "run games on a kiosk, and keep them running", daemon_main },
	{ "launcher", "let a visitor choose among a kiosk's games", launcher_main },
	{ "new", "make a small game to start from", new_main },
	{ "path", "find shortest paths on a Moving AI map", path_main },
	{ "probe", "list displays and input devices, and say whether a game could run",
	  probe_main },
	{ "render", "draw a file into a PNG", render_main },
	{ "rescue", "mend a console that a program left dead", rescue_main },
	{ "show", "run a slide show of a folder's pictures, films and texts", show_main },
	{ "test", "replay a game, and compare its frames with golden pictures", test_main },
	{ "view", "show a file on the display", view_main },
	{ "vm", "run a command in a virtual machine that has a KMS display", vm_main },
};

static void print_help(FILE *to)
{
	fputs("usage: tearless COMMAND [--help]\n       tearless --version\n\n", to);
	for (size_t i = 0; i < LENGTH(commands); i++)
		fprintf(to, "  %-8s  %s\n", commands[i].name, commands[i].summary);
}

int main(int argc, char **argv)
{
	if (argc < 2) {
		print_help(stderr);
		return EXIT_USAGE;
	}
	if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
		print_help(stdout);
		return EXIT_SUCCESS;
	}
	if (strcmp(argv[1], "--version") == 0) {
		printf("tearless %s\n", tl_version());
		return EXIT_SUCCESS;
	}
	for (size_t i = 0; i < LENGTH(commands); i++)
		if (strcmp(argv[1], commands[i].name) == 0)
			return commands[i].run(argc - 1, argv + 1);
	return usage_error("", "there is no command", argv[1]);
}
