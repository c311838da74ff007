/* The subcommands of `tearless`. Each reads all its arguments before it touches a device. */
#pragma once

#include <getopt.h>

#define EXIT_USAGE 2

/* argv[0] is the subcommand's name. They return the exit status. */
int controls_main(int argc, char **argv);
int ctl_main(int argc, char **argv);
int daemon_main(int argc, char **argv);
int launcher_main(int argc, char **argv);
int new_main(int argc, char **argv);
int path_main(int argc, char **argv);
int probe_main(int argc, char **argv);
int render_main(int argc, char **argv);
int rescue_main(int argc, char **argv);
int show_main(int argc, char **argv);
int test_main(int argc, char **argv);
int view_main(int argc, char **argv);
int vm_main(int argc, char **argv);

/* getopt_long, but an abbreviation is an unknown flag: each new flag could break one. */
int flag_next(int argc, char **argv, const char *letters, const struct option *flags, int *index);
/* The usage_error for a ':' or '?' from flag_next. */
int flag_error(const char *command, int flag, char **argv);
/* Says what is wrong, points to the subcommand's --help, and returns EXIT_USAGE. */
int usage_error(const char *command, const char *complaint, const char *argument);
