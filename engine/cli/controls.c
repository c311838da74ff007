#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/clock.h"
#include "base/log.h"
#include "base/whole_file.h"
#include "cli/binder_screen.h"
#include "cli/commands.h"
#include "host/state_folder.h"
#include "loop/settings.h"

#define ON_THE_DISPLAY (-1)

static const char *const flags[] = {
	"--players N  how many to ask for, 1 to 8. Default: 2",
	"--buttons N  of each player, besides start and coin, 0 to 8. Default: 6",
	"--wait SECONDS  after which a control is skipped, 1 to 60. Default: 5",
	"--preset NAME  ask nothing, and write known keys: mame",
	"--show  print the controls, and any mistakes in their file",
	"--reset  remove the controls",
	"--state-folder FOLDER  where they are kept. Default: /var/lib/tearless",
	NULL,
};

static int status_of(bool succeeded)
{
	if (!succeeded)
		log_line("%s", tl_error());
	return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int show(const char *folder)
{
	struct cabinet cabinet;
	int mistakes = cabinet_read(&cabinet, folder, &state_folder_logger);
	char *text = cabinet_format(&cabinet);
	if (!text)
		return status_of(tl_fail("out of memory for " CABINET_FILE "."));
	if (cabinet.wire_count)
		fputs(text, stdout);
	else
		printf("No controls are bound in %s/" CABINET_FILE ".\n", folder);
	free(text);
	return mistakes ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int reset(const char *folder)
{
	char path[PATH_MAX];
	snprintf(path, sizeof path, "%s/" CABINET_FILE, folder);
	return status_of(whole_file_remove(path));
}

static bool check_writable(const char *folder)
{
	return (folder_create(folder, 0755) && access(folder, W_OK) == 0) ||
	       tl_fail("cannot write in %s: %s. Run as root, or name another --state-folder.",
		       folder, strerror(errno));
}

static int write_preset(const char *folder, const char *name)
{
	if (strcasecmp(name, "mame") != 0)
		return usage_error("controls", "the only preset is mame, not", name);
	struct cabinet cabinet = { 0 };
	cabinet_add_mame_keys(&cabinet);
	return status_of(check_writable(folder) &&
			 state_folder_keep(folder, CABINET_FILE, cabinet_format(&cabinet)));
}

static bool read_number(const struct settings *settings, const tl_game *game, const char *name,
			int least, int most, int *number)
{
	const char *text = settings_game_flag(settings, game, name);
	if (!text)
		return true;
	char *rest, complaint[64];
	long value = strtol(text, &rest, 10);
	*number = (int)value;
	if (rest != text && !*rest && value >= least && value <= most)
		return true;
	snprintf(complaint, sizeof complaint, "--%s takes %d to %d, not", name, least, most);
	usage_error("controls", complaint, text);
	return false;
}

static int prepare_screen(const struct settings *settings, const tl_game *game, const char *folder)
{
	struct binder_screen *screen = game->data;
	struct binder_options options = { .players = 2, .buttons = 6 };
	int seconds = 5;
	if (!read_number(settings, game, "players", 1, HUB_MAX_PLAYERS, &options.players) ||
	    !read_number(settings, game, "buttons", 0, BINDER_MAX_BUTTONS, &options.buttons) ||
	    !read_number(settings, game, "wait", 1, 60, &seconds))
		return EXIT_USAGE;
	options.patience_ns = seconds * NS_PER_SECOND;
	screen->options = options;
	screen->state_folder = folder;
	setenv(STATE_FOLDER_VARIABLE, folder, true); /* for the host */
	bool can_save = check_writable(folder) && state_folder_may_replace(folder, CABINET_FILE);
	return can_save ? ON_THE_DISPLAY : status_of(false);
}

static int act(const struct settings *settings, const tl_game *game)
{
	const char *folder =
		state_folder_or_default(settings_game_flag(settings, game, "state-folder"));
	const char *preset = settings_game_flag(settings, game, "preset");
	bool shows = settings_game_flag(settings, game, "show");
	bool resets = settings_game_flag(settings, game, "reset");
	if (preset && resets)
		return usage_error("controls", "--preset does not go with", "--reset");
	if (!preset && !resets)
		return shows ? show(folder) : prepare_screen(settings, game, folder);
	int status = preset ? write_preset(folder, preset) : reset(folder);
	return shows && status == EXIT_SUCCESS ? show(folder) : status;
}

int controls_main(int argc, char **argv)
{
	static char name[] = "tearless controls";
	struct binder_screen screen = { 0 };
	const tl_game game = {
		.name = name,
		.data = &screen,
		.start = binder_screen_start,
		.update = binder_screen_update,
		.draw = binder_screen_draw,
		.flags = flags,
		.width = BINDER_SCREEN_WIDTH,
		.height = BINDER_SCREEN_HEIGHT,
		.ignore_ctrl_c = true, /* on a keyboard encoder, those are two buttons */
		.hide_cursor = true,
	};
	program_invocation_short_name = name;

	/* tl_run gives the help, and says what is wrong with a flag. */
	struct settings settings;
	bool acts = settings_parse(&settings, &game, argc, argv) && !settings.wants_help &&
		    !settings.wants_version;
	int status = acts ? act(&settings, &game) : ON_THE_DISPLAY;
	settings_finish(&settings);
	return status == ON_THE_DISPLAY ? tl_run(argc, argv, &game) : status;
}
