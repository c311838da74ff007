/* What each command of `tearless ctl` does. */
#include <errno.h>
#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/clock.h"
#include "daemon/daemon.h"
#include "daemon/journal.h"
#include "daemon/machine/machine.h"

static bool describe(struct daemon *daemon, const struct request *request, struct answer *answer)
{
	struct report report;
	daemon_observe(daemon, &report);
	answer->text = request->verb == VERB_METRICS ? report_as_metrics(&report)
		       : request->json		     ? report_as_json(&report)
						     : report_as_text(&report);
	return answer->text;
}

/* The caller makes the PNG: that is slow, and the file is then written with the caller's rights. */
static bool photograph(struct daemon *daemon, struct answer *answer)
{
	const struct host_screen *mode = &daemon->stage.mode;
	size_t size = sizeof(uint32_t) * mode->width * mode->height;
	answer->fd = memfd_create("screenshot", MFD_CLOEXEC);
	void *pixels =
		answer->fd < 0 || ftruncate(answer->fd, (off_t)size) != 0
			? MAP_FAILED
			: mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, answer->fd, 0);
	if (pixels == MAP_FAILED)
		return tl_fail("cannot take a screenshot: %s.", strerror(errno));
	if (daemon->lit)
		stage_copy(&daemon->stage, pixels);
	munmap(pixels, size);
	answer->reply = (struct reply){ .width = mode->width, .height = mode->height };
	return true;
}

static bool show_message(struct signs *signs, const struct request *request, int64_t now_ns)
{
	signs->message_ends_ns = request->number > 0
					 ? now_ns + (int64_t)(request->number * NS_PER_SECOND)
					 : CLOCK_NEVER;
	signs->stale = true;
	return notice_set(&signs->message, request->text && *request->text ? request->text : NULL);
}

static bool lock(struct daemon *daemon, const char *text)
{
	calibrator_destroy(daemon->signs.calibrator);
	daemon->signs.calibrator = NULL;
	return daemon_set_lock(daemon, text ? text : USUAL_LOCK_TEXT);
}

static bool calibrate(struct daemon *daemon, int64_t now_ns)
{
	if (daemon_is_locked(daemon))
		return tl_fail("the screen is locked. Unlock it first.");
	if (!daemon->signs.calibrator)
		daemon->signs.calibrator =
			calibrator_create(daemon->host, daemon->setup.state_folder, now_ns);
	if (daemon->signs.calibrator)
		director_wake(&daemon->roster.director, now_ns);
	return daemon->signs.calibrator;
}

static bool reload(struct daemon *daemon, struct answer *answer)
{
	const char *advice;
	if (!daemon_reload(daemon, &advice))
		return false;
	answer->text = advice ? strdup(advice) : NULL;
	return true;
}

static bool act_on_machine(const struct daemon *daemon, const struct request *request)
{
	if (setup_is_headless(&daemon->setup))
		return tl_fail("a headless daemon never acts on the machine, so it refuses %s.",
			       request_verb_name(request->verb));
	if (request->verb == VERB_BRIGHTNESS)
		return machine_set_brightness((int)lround(request->number));
	return request->verb == VERB_REBOOT ? machine_reboot() : machine_shut_down();
}

static bool act(struct daemon *daemon, const struct request *request, struct answer *answer)
{
	struct roster *roster = &daemon->roster;
	int64_t now_ns = clock_now_ns();
	switch (request->verb) {
	case VERB_RUN:
		return roster_run(roster, request->text, now_ns);
	case VERB_RESTART:
		roster_restart(roster, now_ns);
		return true;
	case VERB_MESSAGE:
		return show_message(&daemon->signs, request, now_ns);
	case VERB_SEND:
		return bulletin_post(&daemon->bulletin, request->text, request->value, now_ns);
	case VERB_LOCK:
		return lock(daemon, request->text);
	case VERB_UNLOCK:
		return daemon_set_lock(daemon, NULL);
	case VERB_LOGOFF:
		roster_log_off(roster, now_ns);
		return true;
	case VERB_BLANK:
		return roster->director.blanked = true;
	case VERB_WAKE:
		director_wake(&roster->director, now_ns);
		return true;
	case VERB_VOLUME:
		return daemon_set_volume(daemon, (int)lround(request->number));
	case VERB_CALIBRATE:
		return calibrate(daemon, now_ns);
	case VERB_DEPLOY:
		answer->fd = deploy_begin(&daemon->updates, request->text, request->now);
		return answer->fd >= 0;
	case VERB_ROLLBACK:
		answer->text = updates_roll_back(&daemon->updates, request->text, now_ns);
		return answer->text;
	case VERB_RELOAD:
		return reload(daemon, answer);
	default:
		return act_on_machine(daemon, request);
	}
}

bool daemon_obey(void *data, const struct request *request, struct answer *answer)
{
	struct daemon *daemon = data;
	if (request->verb == VERB_STATUS || request->verb == VERB_METRICS)
		return describe(daemon, request, answer);
	if (request->verb == VERB_SCREENSHOT)
		return photograph(daemon, answer);
	journal_say(LOG_NOTICE, "command: %s%s%s", request_verb_name(request->verb),
		    request->text ? " " : "", request->text ? request->text : "");
	if (!act(daemon, request, answer))
		return false;
	/* When the caller hears that it is done, it is. */
	daemon_settle(daemon);
	answer->awaits_disk = request->verb == VERB_LOCK || request->verb == VERB_UNLOCK ||
			      request->verb == VERB_VOLUME || request->verb == VERB_ROLLBACK;
	return true;
}

enum progress daemon_inquire(void *data, enum verb verb, const char *game)
{
	const struct daemon *daemon = data;
	const struct memo *memo = &daemon->memos[verb == VERB_VOLUME ? MEMO_VOLUME : MEMO_LOCK];
	enum progress progress = verb == VERB_ROLLBACK ? filing_progress(&daemon->updates, game)
						       : memo_progress(memo);
	if (progress == PROGRESS_FAILED)
		tl_fail("%s is done, but only until the daemon stops. %s", request_verb_name(verb),
			tl_error());
	return progress;
}
