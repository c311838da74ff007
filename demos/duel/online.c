#include "online.h"

#include <string.h>

/* Raise it when the rules or the sheets change, so that an older duel is refused. */
#define RULES_VERSION "1"
#define TIMEOUT_SECONDS 5

static void enter(struct online *online, enum online_phase phase, const char *heading)
{
	online->phase = phase;
	online->phase_ticks = 0;
	online->heading = heading;
}

/* Also for whoever started the game from another machine, and cannot see its screen. */
static void notify(struct online *online, const char *text)
{
	snprintf(online->notice, sizeof online->notice, "%s", text);
	fprintf(stderr, "duel: %s\n", text);
}

static void cut_off(struct online *online, const char *heading, const char *text)
{
	if (online->phase == CUT_OFF)
		return;
	enter(online, CUT_OFF, heading);
	notify(online, text);
}

void online_close(struct online *online)
{
	tl_net_destroy(online->net);
	versus_end(&online->versus);
	online->net = NULL;
	online->notice[0] = 0;
	enter(online, OFFLINE, NULL);
}

bool online_open(struct online *online)
{
	tl_net_options options = { .version = RULES_VERSION,
				   .players = 2,
				   .timeout = TIMEOUT_SECONDS };
	tl_app *app = online->versus.app;
	char address[300];
	bool only_a_port = online->hosting && !strpbrk(online->address, ":.");
	snprintf(address, sizeof address, "%s%s", only_a_port ? "0.0.0.0:" : "", online->address);
	online_close(online);
	online->net = online->hosting ? tl_net_host_with(app, address, &options)
				      : tl_net_join_with(app, address, &options);
	if (!online->net) {
		enter(online, CUT_OFF, "NO CONTACT");
		snprintf(online->notice, sizeof online->notice, "%s", tl_error());
		return false;
	}
	enter(online, WAITING, online->hosting ? "WAITING" : "CALLING");
	fprintf(stderr, "duel: %s %s\n", online->hosting ? "hosting at" : "joining",
		tl_net_address(online->net));
	return true;
}

bool online_init(struct online *online, tl_app *app, const struct roster *roster,
		 const struct sounds *sounds)
{
	const char *host = tl_flag(app, "host"), *join = tl_flag(app, "join");
	if (host && join)
		return tl_fail(
			"give either --host or --join: one machine hosts, and the other joins.");
	online->hosting = host;
	online->address = host ? host : join;
	return !online->address ||
	       (versus_init(&online->versus, app, roster, sounds) && online_open(online));
}

static const char *heading_for(tl_net_cause cause)
{
	switch (cause) {
	case TL_NET_GOODBYE:
		return "FOE LEFT";
	case TL_NET_TIMED_OUT:
		return "LINK LOST";
	case TL_NET_UNREACHABLE:
		return "NO CONTACT";
	default:
		return "REFUSED";
	}
}

static void begin(struct online *online, const char *text)
{
	notify(online, text);
	if (versus_begin(&online->versus, online->net))
		enter(online, PLAYING, NULL);
	else
		cut_off(online, "NO CONTACT", tl_error());
}

static void hear(struct online *online, const tl_net_event *event)
{
	if (event->type == TL_NET_JOINED && online->phase == WAITING) {
		begin(online, event->text);
	} else if (event->type == TL_NET_TURNED_AWAY && online->phase != CUT_OFF) {
		notify(online, event->text);
	} else if (event->type == TL_NET_LEFT && online->phase == PLAYING) {
		versus_end(&online->versus);
		enter(online, WAITING, heading_for(event->cause));
		notify(online, event->text);
	} else if (event->type == TL_NET_CLOSED) {
		cut_off(online, heading_for(event->cause), event->text);
	}
}

/* The net stays open after a desync, so that the other machine hears of it too. */
static void follow_match(struct online *online)
{
	const tl_rollback_info *info = tl_rollback_get_info(online->versus.rollback);
	if (online->phase == PLAYING && info->status == TL_ROLLBACK_DESYNC)
		cut_off(online, "OUT OF STEP", info->text);
}

void online_update(struct online *online, unsigned held)
{
	online->phase_ticks++;
	for (const tl_net_event *event; (event = tl_net_poll(online->net));) {
		follow_match(online);
		hear(online, event);
	}
	if (online->phase != PLAYING)
		return;
	versus_update(&online->versus, held);
	follow_match(online);
	const tl_rollback_info *info = tl_rollback_get_info(online->versus.rollback);
	if (info->status == TL_ROLLBACK_ENDED)
		cut_off(online, "FOE LEFT", info->text);
}
