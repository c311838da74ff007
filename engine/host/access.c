#include "host/access.h"

#include <grp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tearless/error.h>

#include "drm/holder.h"
#include "host/console.h"

#define POLKIT_SERVICE "/usr/share/dbus-1/system-services/org.freedesktop.PolicyKit1.service"

static const char *variable(const char *name, const char *otherwise)
{
	const char *value = getenv(name);
	return value && *value ? value : otherwise;
}

struct access_facts access_gather(void)
{
	struct access_facts facts = {
		.root = geteuid() == 0,
		.session_has_seat = variable("XDG_SESSION_ID", NULL) && variable("XDG_SEAT", NULL),
		.lacks_polkit = access(POLKIT_SERVICE, F_OK) != 0,
		.over_ssh = variable("SSH_CONNECTION", NULL),
		.from_systemd = variable("INVOCATION_ID", NULL),
	};
	const char *path = variable("SEATD_SOCK", "/run/seatd.sock");
	struct stat socket;
	if (stat(path, &socket) == 0) {
		facts.seatd_runs = true;
		facts.seatd_admits = access(path, W_OK) == 0;
		const struct group *group = getgrgid(socket.st_gid);
		snprintf(facts.seatd_group, sizeof facts.seatd_group, "%s",
			 group ? group->gr_name : "");
	}
	return facts;
}

/* In the order that libseat tries them. */
const char *access_manager(const struct access_facts *facts)
{
	if (facts->seatd_admits)
		return "seatd";
	if (facts->session_has_seat && (facts->root || !facts->lacks_polkit))
		return "logind";
	return facts->root ? "built-in" : NULL;
}

static const char *why_no_session(const struct access_facts *facts)
{
	if (facts->over_ssh)
		return "a login over ssh has no seat.\nLog in at the machine's own keyboard";
	if (facts->from_systemd)
		return "this service has no seat.\nGive its unit PAMName=login and "
		       "TTYPath=/dev/tty7";
	return "this user has no seat.\nLog in on a text console";
}

bool access_fail(const struct access_facts *facts)
{
	const char *manager = access_manager(facts);
	if (manager)
		return tl_fail(
			"the seat manager (%s) did not give us the seat: another program may "
			"have it.\nSwitch to a text console (Ctrl+Alt+F3) and start from there, "
			"or stop that program.",
			manager);
	if (facts->session_has_seat)
		return tl_fail("may not use the display: logind needs polkit to give a user the "
			       "seat.\nInstall it (sudo apt install polkitd), or run as root.");
	if (facts->seatd_runs && facts->seatd_group[0] && strcmp(facts->seatd_group, "root") != 0)
		return tl_fail(
			"may not use the display: seatd admits only the group \"%s\".\nJoin it "
			"(sudo usermod -aG %s $USER) and log in again, or run as root.",
			facts->seatd_group, facts->seatd_group);
	return tl_fail("may not use the display: %s, run as root, or start the seatd service "
		       "(seatd -g video) and join the group \"video\".",
		       why_no_session(facts));
}

const char *access_seat_name(void)
{
	return variable("XDG_SEAT", "seat0");
}

int access_console(void)
{
	if (strcmp(access_seat_name(), "seat0") != 0 ||
	    strcmp(variable("SEATD_VTBOUND", "1"), "0") == 0)
		return 0;
	/* logind brings its session's terminal to the front; the others take the one that is. */
	struct access_facts facts = access_gather();
	int of_session =
		facts.session_has_seat && !facts.seatd_admits ? atoi(variable("XDG_VTNR", "0")) : 0;
	return of_session > 0 ? of_session : console_in_front();
}

static bool shows_graphics(int console)
{
	int fd = console ? console_open(console) : -1;
	if (fd < 0)
		return false;
	struct console_state state;
	bool graphics = console_read_state(fd, &state) && state.graphics;
	close(fd);
	return graphics;
}

static bool fail_held(const char *path)
{
	struct kms_problem problem = { 0 };
	kms_explain_held(&problem, path);
	return tl_fail("%s", problem.text);
}

bool access_check_unheld(const struct kms_card *wanted)
{
	int console = access_console();
	if (console && console != console_in_front())
		return true; /* the holder will be asked to make way */
	if (kms_is_held(wanted->path))
		return fail_held(wanted->path);

	/* A program on another card may still own the terminal. */
	struct kms_cards all;
	kms_list_cards(&(struct kms_request){ .seat = access_seat_name() }, &all,
		       &(struct kms_problem){ 0 });
	for (int i = 0; i < all.count; i++) {
		const char *path = all.items[i].path;
		if (strcmp(path, wanted->path) != 0 && kms_is_held(path) && shows_graphics(console))
			return fail_held(path);
	}
	return true;
}
