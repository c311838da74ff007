#include <errno.h>
#include <getopt.h>
#include <linux/tiocl.h>
#include <linux/vt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "base/log.h"
#include "cli/commands.h"
#include "drm/cards.h"
#include "drm/holder.h"
#include "host/console.h"

static const char help[] =
	"usage: tearless rescue [--console N] [--force]\n\n"
	"Gives a console back its text, its keyboard and Ctrl+Alt+Fn, after any program has left\n"
	"it dead. Run it as root, for instance over ssh.\n\n"
	"  --console N  mend /dev/ttyN. Default: the one in front, if there is a display\n"
	"  --force      even though a running program holds the display\n";

/* A program that died with the screen may also have left the terminal raw. */
static void cook_terminal(int fd)
{
	struct termios settings;
	if (tcgetattr(fd, &settings))
		return;
	settings.c_iflag |= ICRNL;
	settings.c_oflag |= OPOST | ONLCR;
	settings.c_lflag |= ISIG | ICANON | ECHO;
	tcsetattr(fd, TCSANOW, &settings);
}

static int mend(int console)
{
	int fd = console_open(console);
	struct console_state state;
	bool mended = fd >= 0 && console_read_state(fd, &state) &&
		      console_mend(fd, console_typing_mode(state.keyboard));
	if (mended) {
		ioctl(fd, VT_UNLOCKSWITCH, 0);
		ioctl(fd, TIOCLINUX, &(char){ TIOCL_UNBLANKSCREEN });
		/* At a live prompt, the shell has made it raw on purpose. */
		if (!console_is_usable(state))
			cook_terminal(fd);
		printf("tty%d %s in text mode and takes keys.\n", console,
		       console_is_usable(state) ? "was already" : "is now");
	} else {
		log_line("cannot mend /dev/tty%d: %s%s", console, strerror(errno),
			 errno == EACCES || errno == EPERM ? ". Run this as root." : "");
	}
	if (fd >= 0)
		close(fd);
	return mended ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int rescue(int console, bool force)
{
	struct kms_cards cards;
	struct kms_problem problem = { 0 };
	if (!kms_list_cards(&(struct kms_request){ 0 }, &cards, &problem) && !console) {
		log_line("%s\nTo mend a console all the same, name it with --console N.",
			 problem.text);
		return EXIT_FAILURE;
	}
	int front = console_in_front();
	if (!console && !front) {
		log_line("this kernel has no text consoles to mend");
		return EXIT_FAILURE;
	}
	console = console ? console : front;
	for (int i = 0; i < cards.count && console == front && !force; i++) {
		if (kms_is_held(cards.items[i].path)) {
			log_line("a running program holds %s, so tty%d is not dead.\nStop that "
				 "program (`tearless probe` names it), or add --force.",
				 cards.items[i].path, console);
			return EXIT_FAILURE;
		}
	}
	return mend(console);
}

/* 0 if it is not the number of one. */
static int parse_console(const char *text)
{
	char *end;
	long number = strtol(text, &end, 10);
	return !*end && number >= 1 && number <= MAX_NR_CONSOLES ? (int)number : 0;
}

int rescue_main(int argc, char **argv)
{
	static const struct option options[] = {
		{ "console", required_argument, NULL, 'c' },
		{ "force", no_argument, NULL, 'f' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 },
	};
	int console = 0;
	bool force = false;
	for (int option, at = 1; (option = flag_next(argc, argv, "+:h", options, NULL)) != -1;
	     at = optind) {
		switch (option) {
		case 'c':
			console = parse_console(optarg);
			if (!console)
				return usage_error("rescue", "--console takes 1 to 63, not",
						   optarg);
			break;
		case 'f':
			force = true;
			break;
		case 'h':
			fputs(help, stdout);
			return EXIT_SUCCESS;
		case ':':
			return usage_error("rescue", "a number must follow", argv[at]);
		default:
			return usage_error("rescue", "rescue does not take", argv[at]);
		}
	}
	if (optind < argc)
		return usage_error("rescue", "rescue does not take", argv[optind]);
	return rescue(console, force);
}
