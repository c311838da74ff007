/* The daemon's start, its one loop, and its end. */
#include "daemon/daemon.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/wait.h"
#include "daemon/journal.h"
#include "daemon/keeper/cgroup.h"
#include "daemon/machine/machine.h"

#define CHORES_EVERY_NS NS_PER_SECOND
#define METRICS_EVERY_NS (5 * NS_PER_SECOND)

static void on_flipped(void *data, int64_t time_ns)
{
	struct daemon *daemon = data;
	daemon->flipped_ns = time_ns;
	daemon->stage.flying = false;
}

/* To a kiosk's visitors, Ctrl+C is just two keys. */
static void on_interrupt(void *data)
{
}

static void write_metrics(struct daemon *daemon, const char *path)
{
	struct report report;
	daemon_observe(daemon, &report);
	char *text = report_as_metrics(&report);
	struct memo_place place = { .is_state = false };
	snprintf(place.path, sizeof place.path, "%s", path);
	if (text)
		memo_set(&daemon->memos[MEMO_METRICS], &place, text);
}

/* Looking at the calendar each second is cheap, and catches every way that it can change. */
static void do_chores(struct daemon *daemon, int64_t now_ns)
{
	const struct config *config = daemon->setup.config;
	daemon->chores_ns = now_ns + MIN(CHORES_EVERY_NS, daemon->watchdog_ns);
	director_set_open(&daemon->roster.director, hours_are_open(&config->hours, time(NULL)),
			  now_ns);
	if (daemon->watchdog_ns != CLOCK_NEVER)
		sd_notify(false, "WATCHDOG=1");
}

static void set_power(struct daemon *daemon, int64_t now_ns)
{
	bool lit = director_darkness(&daemon->roster.director, now_ns) == DARK_NOT;
	if (lit == daemon->lit)
		return;
	daemon->lit = lit;
	daemon->stage.flying = false;
	journal_say(LOG_INFO, "the screen goes %s.", lit ? "on" : "off");
	if (daemon->host->ops->set_power)
		daemon->host->ops->set_power(daemon->host, lit);
}

static void set_speed(struct daemon *daemon, bool full)
{
	if (full == daemon->at_full_speed || setup_is_headless(&daemon->setup))
		return;
	daemon->at_full_speed = full;
	if (!machine_hold_full_speed(daemon->setup.run_folder, full))
		journal_say(LOG_WARNING, "full_speed: %s", tl_error());
}

int64_t daemon_settle(struct daemon *daemon)
{
	const struct config *config = daemon->setup.config;
	int64_t now_ns = clock_now_ns();
	if (now_ns >= daemon->chores_ns)
		do_chores(daemon, now_ns);
	int64_t updates_ns = updates_tend(&daemon->updates, now_ns);
	int64_t games_ns = roster_tend(&daemon->roster, now_ns);
	games_ns = MIN(games_ns, updates_ns);
	set_power(daemon, now_ns);
	int64_t signs_ns = daemon_compose(daemon, now_ns);
	stage_present(&daemon->stage);
	int64_t peers_ns = daemon_answer_games(daemon, now_ns);

	int front = daemon->roster.front;
	set_speed(daemon, config->full_speed && front != NO_GAME && front < config->game_count &&
				  daemon_game_is_seen(daemon));
	if (config->metrics_file && now_ns >= daemon->metrics_ns) {
		daemon->metrics_ns = now_ns + METRICS_EVERY_NS;
		write_metrics(daemon, config->metrics_file);
	}
	for (int i = 0; i < MEMOS; i++)
		memo_tend(&daemon->memos[i], &daemon->lookout);
	return MIN(MIN(games_ns, signs_ns), MIN(peers_ns, daemon->chores_ns));
}

static void take_signals(struct daemon *daemon)
{
	struct signalfd_siginfo signal;
	while (lookout_saw(&daemon->lookout, daemon->signals) &&
	       read(daemon->signals, &signal, sizeof signal) > 0) {
		if (signal.ssi_signo == SIGHUP)
			daemon_reload(daemon, &(const char *){ NULL });
		else
			daemon->quitting = true;
	}
}

bool daemon_turn(struct daemon *daemon, int64_t latest_ns)
{
	int64_t next_ns = daemon_settle(daemon);
	server_follow_up(&daemon->server, daemon_inquire, daemon);
	if (!daemon->host->ops->wait(daemon->host, MIN(next_ns, latest_ns), daemon->lookout.fd))
		return false;
	daemon->signs.stale |= stage_follow_host(&daemon->stage, false);
	lookout_look(&daemon->lookout);
	daemon_hear_games(daemon, clock_now_ns());
	take_signals(daemon);
	server_serve(&daemon->server, daemon_obey, daemon);
	return true;
}

static bool serve(struct daemon *daemon)
{
	uint64_t last_frame = daemon->setup.settings.frames;
	while (!daemon->quitting && !daemon->host->closed &&
	       !(last_frame && daemon->frames >= last_frame))
		if (!daemon_turn(daemon, CLOCK_NEVER))
			return false;
	const char *picture = daemon->setup.settings.screenshot;
	daemon_compose(daemon, clock_now_ns());
	return !picture || stage_save(&daemon->stage, picture);
}

/* Without the host, which may be what failed. */
static void close_games(struct daemon *daemon)
{
	lookout_close(&daemon->lookout, &daemon->signals);
	while (!roster_close(&daemon->roster, clock_now_ns())) {
		int64_t next_ns = daemon_answer_games(daemon, clock_now_ns());
		next_ns = MIN(next_ns, clock_now_ns() + 100 * NS_PER_MS);
		poll_until(&(struct pollfd){ daemon->lookout.fd, POLLIN, 0 }, 1, next_ns);
		lookout_look(&daemon->lookout);
		daemon_hear_games(daemon, clock_now_ns());
		roster_tend(&daemon->roster, clock_now_ns());
	}
}

/* Before any thread is started, so that all of them have these blocked. */
static int catch_signals(void)
{
	sigset_t caught;
	sigemptyset(&caught);
	sigaddset(&caught, SIGTERM);
	sigaddset(&caught, SIGINT);
	sigaddset(&caught, SIGHUP);
	sigprocmask(SIG_BLOCK, &caught, NULL);
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	signal(SIGCHLD, SIG_DFL);
	return signalfd(-1, &caught, SFD_CLOEXEC | SFD_NONBLOCK);
}

static bool open_nursery(struct daemon *daemon)
{
	struct roster *roster = &daemon->roster;
	roster->nursery = (struct nursery){ .lookout = &daemon->lookout,
					    .keeper = process_open_keeper(),
					    .state_folder = daemon->setup.state_folder };
	if (geteuid() != 0)
		journal_say(LOG_WARNING, "the daemon is not root, so games run as its own user and "
					 "share its rights.");
	else if (!setup_is_headless(&daemon->setup))
		roster->nursery.cgroup = cgroup_claim();
	roster->own_program = realpath("/proc/self/exe", NULL);
	return roster->nursery.keeper >= 0 &&
	       (roster->own_program || tl_fail("cannot read /proc/self/exe. Mount /proc."));
}

/* A window only when asked for: a service that has a stray DISPLAY must still take the screen. */
static struct host *create_host(const struct settings *settings)
{
	const struct host_settings *host = &settings->host;
	if (settings->backend == BACKEND_WINDOW)
		return window_host_create("tearless daemon", host->mode_width, host->mode_height,
					  false);
	return settings->backend == BACKEND_HEADLESS ? headless_host_create(host)
						     : kms_host_create(host);
}

bool daemon_start(struct daemon *daemon, const struct setup *given, int signals)
{
	*daemon = (struct daemon){ .setup = *given,
				   .signals = signals,
				   .roster.nursery.keeper = -1,
				   .lit = true,
				   .config_is_good = true,
				   .started_ns = clock_now_ns() };
	struct setup *setup = &daemon->setup;
	if (!lookout_init(&daemon->lookout) ||
	    !server_open(&daemon->server, &daemon->lookout, setup->socket) || !open_nursery(daemon))
		return false;
	lookout_watch(&daemon->lookout, daemon->signals, EPOLLIN);
	daemon->host = create_host(&setup->settings);
	if (!daemon->host)
		return false;
	daemon->host->listener =
		(struct host_listener){ daemon_take_input, on_interrupt, on_flipped, daemon, NULL };
	stage_init(&daemon->stage, daemon->host, &setup->settings);
	daemon_restore_lock(daemon);
	daemon_restore_volume(daemon);
	/* A daemon that was killed may have left it on. */
	daemon->at_full_speed = true;
	set_speed(daemon, false);
	uint64_t watchdog_us;
	daemon->watchdog_ns = sd_watchdog_enabled(false, &watchdog_us) > 0
				      ? (int64_t)watchdog_us * 1000 / 3
				      : CLOCK_NEVER;
	return daemon_configure(daemon);
}

void daemon_finish(struct daemon *daemon)
{
	server_close(&daemon->server);
	deploy_abandon(&daemon->updates);
	close_games(daemon);
	set_speed(daemon, false);
	signs_finish(&daemon->signs);
	stage_finish(&daemon->stage);
	if (daemon->host)
		daemon->host->ops->destroy(daemon->host);
	filing_flush(&daemon->updates);
	for (int i = 0; i < MEMOS; i++)
		memo_finish(&daemon->memos[i], &daemon->lookout);
	lookout_close(&daemon->lookout, &daemon->roster.nursery.keeper);
	lookout_finish(&daemon->lookout);
	roster_finish(&daemon->roster);
	free(daemon->roster.own_program);
	free(daemon->roster.nursery.cgroup);
	setup_finish(&daemon->setup);
}

int daemon_run(struct setup *setup)
{
	static struct journal journal;
	int signals = catch_signals();
	/* Games must be able to read their versions. */
	umask(022);
	if (!journal_start(&journal)) {
		journal_say(LOG_ERR, "%s", tl_error());
		setup_finish(setup);
		return EXIT_FAILURE;
	}
	struct daemon daemon;
	bool well = daemon_start(&daemon, setup, signals);
	if (well) {
		sd_notify(false, "READY=1");
		well = serve(&daemon);
		sd_notify(false, "STOPPING=1");
	}
	if (!well)
		journal_say(LOG_ERR, "%s", tl_error());
	daemon_finish(&daemon);
	journal_finish(&journal);
	return well ? EXIT_SUCCESS : EXIT_FAILURE;
}
