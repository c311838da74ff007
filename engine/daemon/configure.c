/* A configuration's way into the running daemon, at the start and at each reload. */
#include <grp.h>
#include <pwd.h>
#include <unistd.h>

#include <tearless/error.h>
#include <tearless/image.h>

#include "base/clock.h"
#include "daemon/daemon.h"
#include "daemon/journal.h"

static const char *choose_user(const struct config *config)
{
	if (geteuid() != 0)
		return NULL;
	return config->user ? config->user : getpwnam("tearless") ? "tearless" : "nobody";
}

/* A headless daemon never acts on the machine unless it is told to. */
static const char *choose_audio_device(const struct setup *setup)
{
	if (setup->settings.audio_device)
		return setup->settings.audio_device;
	if (setup->config->audio_device)
		return setup->config->audio_device;
	return setup_is_headless(setup) ? "none" : "default";
}

static bool has_changed(const char *before, const char *now)
{
	return before && now && strcmp(before, now) != 0;
}

static struct access_rule make_rule(const struct config *config, const char *game_user)
{
	const struct passwd *user = game_user ? getpwnam(game_user) : NULL;
	const struct group *group = config->group ? getgrnam(config->group) : NULL;
	if (config->group && !group)
		journal_say(LOG_WARNING,
			    "there is no group \"%s\", so its members cannot give commands.",
			    config->group);
	return (struct access_rule){ .daemon_user = geteuid(),
				     .game_user = user && user->pw_uid ? user->pw_uid : NO_ID,
				     .group = group ? group->gr_gid : NO_ID };
}

static void load_splash(struct signs *signs, const char *path)
{
	tl_image_destroy(signs->splash);
	signs->splash = path ? tl_image_load(NULL, path) : NULL;
	if (path && !signs->splash)
		journal_say(LOG_WARNING, "there is no splash image: %s", tl_error());
}

bool daemon_configure(struct daemon *daemon)
{
	const struct config *config = daemon->setup.config;
	struct roster *roster = &daemon->roster;
	int64_t now_ns = clock_now_ns();
	const char *user = choose_user(config), *audio_device = choose_audio_device(&daemon->setup);
	if (has_changed(roster->nursery.user, user) ||
	    has_changed(roster->nursery.audio_device, audio_device))
		for (int i = 0; i < roster->count; i++)
			game_stop(&roster->games.items[i], ENDING_STOPPED, now_ns);
	roster->nursery.user = user;
	roster->nursery.audio_device = audio_device;
	daemon_configure_volume(daemon);
	daemon->host->keeps_console = !config->vt_switching;

	server_set_rule(&daemon->server, make_rule(config, user));
	load_splash(&daemon->signs, config->splash);
	notice_set(&daemon->signs.out_of_order, config->out_of_order);
	stage_follow_host(&daemon->stage, true);
	daemon->signs.stale = true;
	daemon->chores_ns = daemon->metrics_ns = 0;
	if (!roster_configure(roster, config, now_ns))
		return false;
	updates_configure(&daemon->updates, roster);
	return true;
}

bool daemon_reload(struct daemon *daemon, const char **advice)
{
	bool needs_restart = false;
	/* Once the setup has the new configuration, nothing may fail. */
	struct config *old = ARRAY_RESERVE(&daemon->roster.games,
					   daemon->roster.games.count + CONFIG_MAX_GAMES + 1)
				     ? setup_reload(&daemon->setup, &needs_restart)
				     : NULL;
	daemon->config_is_good = old;
	if (!old) {
		journal_say(LOG_ERR, "the configuration was not reloaded, and the old one stays.");
		return false;
	}
	daemon_configure(daemon);
	setup_forget(&daemon->setup, old);
	if (daemon->host->ops->reload)
		daemon->host->ops->reload(daemon->host);
	*advice = needs_restart ? "The choice of display and mode, threads, simd, socket and "
				  "state_folder take effect when the daemon is restarted.\n"
				: NULL;
	journal_say(LOG_INFO, "reloaded the configuration. %s", *advice ? *advice : "");
	return true;
}
