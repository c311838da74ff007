#include "daemon/setup.h"

#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/array.h"
#include "base/text.h"
#include "base/util.h"
#include "daemon/control/request.h"
#include "daemon/journal.h"

static const char *const own_flags[] = {
	"--config FILE  the kiosk's games and settings. Default: " CONFIG_PATH,
	"--socket PATH  where `tearless ctl` finds it. Default: " CONTROL_SOCKET,
	"--check  say what is wrong with the configuration, and run nothing",
	NULL,
};

const tl_game daemon_usage = { .flags = own_flags, .arguments = "[-- GAME ARGS...]" };

static const char *own_flag(const struct setup *setup, const char *name)
{
	return settings_game_flag(&setup->settings, &daemon_usage, name);
}

struct mistakes {
	char text[900];
};

static void note_mistake(void *data, const char *line)
{
	journal_say(LOG_ERR, "%s", line);
	struct mistakes *mistakes = data;
	size_t used = strlen(mistakes->text);
	if (used + strlen(line) + 2 < sizeof mistakes->text || used == 0)
		snprintf(mistakes->text + used, sizeof mistakes->text - used, "\n%s", line);
}

static struct config *load(const struct setup *setup, struct mistakes *mistakes)
{
	const char *const *command = setup->settings.arguments;
	return *command ? config_for_command(setup->config_path, command, note_mistake, mistakes)
			: config_load(setup->config_path, note_mistake, mistakes);
}

/* The configuration's flags go first, so that those of the command line win. */
static bool parse_settings(const struct setup *setup, const struct config *config,
			   struct settings *settings)
{
	int count = 0;
	while (config->display_flags[count])
		count++;
	*settings = (struct settings){ 0 };
	char **words = allocate(count + setup->argc + 1, sizeof *words);
	if (!words)
		return false;
	words[0] = setup->argv[0];
	memcpy(words + 1, config->display_flags, count * sizeof *words);
	memcpy(words + 1 + count, setup->argv + 1, (setup->argc - 1) * sizeof *words);
	bool parsed = settings_parse(settings, &daemon_usage, count + setup->argc, words);
	free(words);
	return parsed;
}

/* A headless daemon, such as a test's, leaves nothing but what is beside its socket. */
static char *choose_state_folder(const struct setup *setup)
{
	const char *users = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
	if (setup->config->state_folder)
		return strdup(setup->config->state_folder);
	if (!setup_is_headless(setup) && geteuid() == 0)
		return strdup("/var/lib/tearless");
	/* By the XDG specification, an empty or a relative one is no folder. */
	if (!setup_is_headless(setup) && users && *users == '/')
		return text_format("%s/tearless", users);
	if (!setup_is_headless(setup) && home && *home == '/')
		return text_format("%s/.local/state/tearless", home);
	if (*setup->socket == '/')
		return text_format("%s.state", setup->socket);
	/* Games get it in their environment, and may start in another folder. */
	char *here = getcwd(NULL, 0);
	char *path = here ? text_format("%s/%s.state", here, setup->socket) : NULL;
	free(here);
	return path;
}

static bool choose_places(struct setup *setup)
{
	const char *socket = own_flag(setup, "socket");
	socket = socket ? socket : setup->config->socket;
	setup->socket = socket ? strdup(socket) : control_usual_socket();
	struct sockaddr_un address;
	if (!setup->socket || !control_address(&address, setup->socket))
		return false;
	setup->run_folder = strdup(dirname(address.sun_path));
	setup->state_folder = choose_state_folder(setup);
	return (setup->run_folder && setup->state_folder) || tl_fail("out of memory.");
}

static void complete_host_settings(struct setup *setup)
{
	struct host_settings *host = &setup->settings.host;
	host->unattended = true;
	host->keeps_console = !setup->config->vt_switching;
	host->state_folder = setup->state_folder;
	if (setup_is_headless(setup) && !host->mode_width) {
		int shrink = setup->settings.backend == BACKEND_WINDOW ? 2 : 1;
		host->mode_width = HOST_USUAL_WIDTH / shrink;
		host->mode_height = HOST_USUAL_HEIGHT / shrink;
	}
}

static void warn_of_games_flags(const struct settings *settings)
{
	if (settings->stats || settings->has_seed || settings->record || settings->replay ||
	    settings->saves || settings->capture || settings->audio_out)
		journal_say(
			LOG_WARNING,
			"--stats, --seed, --record, --replay, --saves, --capture and --audio-out "
			"are for a game. Put them after its name.");
}

bool setup_init(struct setup *setup, int argc, char **argv)
{
	journal_check_stream();
	*setup = (struct setup){ .argc = argc, .argv = argv };
	bool parsed = settings_parse(&setup->settings, &daemon_usage, argc, argv);
	if (parsed) {
		setup->config_path = own_flag(setup, "config");
		if (!setup->config_path && !*setup->settings.arguments)
			setup->config_path = CONFIG_PATH;
		setup->config = setup->first_config = load(setup, &(struct mistakes){ "" });
		if (!setup->config)
			return false;
		settings_finish(&setup->settings);
	}
	if (!parsed || !parse_settings(setup, setup->config, &setup->settings) ||
	    !choose_places(setup)) {
		journal_say(LOG_ERR, "%s", tl_error());
		return false;
	}
	complete_host_settings(setup);
	warn_of_games_flags(&setup->settings);
	return true;
}

void setup_finish(struct setup *setup)
{
	setup_forget(setup, setup->config);
	config_destroy(setup->first_config);
	settings_finish(&setup->settings);
	free(setup->socket);
	free(setup->state_folder);
	free(setup->run_folder);
}

/* What is opened once, at the start. */
static bool opens_the_same(const struct setup *setup, const struct config *config,
			   const struct settings *settings)
{
	const struct config *first = setup->first_config;
	const struct host_settings *a = &setup->settings.host, *b = &settings->host;
	bool same_mode = (a->mode_width == b->mode_width && a->mode_height == b->mode_height &&
			  a->mode_millihertz == b->mode_millihertz) ||
			 (setup_is_headless(setup) && !b->mode_width);
	return same_mode && setup->settings.backend == settings->backend &&
	       same_text(a->device, b->device) && same_text(a->connector, b->connector) &&
	       a->kms_api == b->kms_api && a->rgb565 == b->rgb565 &&
	       setup->settings.threads == settings->threads &&
	       setup->settings.no_simd == settings->no_simd &&
	       same_text(first->socket, config->socket) &&
	       same_text(first->state_folder, config->state_folder);
}

struct config *setup_reload(struct setup *setup, bool *needs_restart)
{
	struct mistakes mistakes = { "" };
	struct settings fresh = { 0 };
	struct config *config = load(setup, &mistakes), *old = NULL;
	if (!config) {
		tl_fail("the configuration was not reloaded, and the old one stays:%s",
			mistakes.text);
	} else if (!parse_settings(setup, config, &fresh)) {
		config_destroy(config);
	} else {
		*needs_restart = !opens_the_same(setup, config, &fresh);
		setup->settings.rotation = fresh.rotation;
		setup->settings.margin = fresh.margin;
		setup->settings.scaling = fresh.scaling;
		setup->settings.fps = fresh.fps;
		old = setup->config;
		setup->config = config;
	}
	settings_finish(&fresh);
	return old;
}

void setup_forget(const struct setup *setup, struct config *old)
{
	if (old != setup->first_config)
		config_destroy(old);
}
