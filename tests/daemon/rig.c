#include "daemon/rig.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/bell.h"
#include "common/fonts.h"
#include "daemon/machine/machine.h"
#include "support/remove_tree.h"

#define PATIENCE_NS (20 * NS_PER_SECOND)

static void insist(bool holds, const char *what)
{
	if (holds)
		return;
	warn("cannot %s (%s)", what, tl_error());
	abort();
}

/* These take the place of process.c, machine.c and fonts.c, which are then not linked at all. */

int process_open_keeper(void)
{
	return bell_create();
}

/* `keeper` is the game's end of the link, and `line` rings when the run is over. */
int process_start(struct process *process, const struct nursery *nursery,
		  const struct game_config *game, const char *version, const char *trial_picture)
{
	int ends[2];
	insist(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK, 0, ends) == 0, "make a link");
	*process = (struct process){ ends[1], .line = bell_create(), .overdue_ns = CLOCK_NEVER };
	lookout_watch(nursery->lookout, process->line, EPOLLIN);
	if (trial_picture) {
		mkdir(game->state_folder, 0700);
		close(creat(trial_picture, 0600));
		bell_ring(process->line);
	}
	return ends[0];
}

void process_stop(struct process *process, bool at_once, int64_t now_ns)
{
	bell_ring(process->line);
}

bool process_has_ended(struct process *process, const struct nursery *nursery,
		       struct ending *ending, int64_t now_ns)
{
	if (!process->keeper || !bell_has_rung(process->line))
		return false;
	close(process->keeper);
	process->keeper = 0;
	lookout_close(nursery->lookout, &process->line);
	*ending = (struct ending){ ENDING_EXIT, 0 };
	return true;
}

bool machine_set_brightness(int percent)
{
	abort();
}

bool machine_reboot(void)
{
	abort();
}

bool machine_shut_down(void)
{
	abort();
}

bool machine_hold_full_speed(const char *run_folder, bool hold)
{
	abort();
}

tl_font *font_for_text(const char *text)
{
	return NULL;
}

struct daemon *rig_start(const char *kiosk_keys)
{
	static const char *const words[] = { "daemon",
					     "--config=kiosk.ini",
					     "--socket=control",
					     "--backend=headless",
					     "--mode=128x72",
					     "--threads=1",
					     NULL };
	static struct daemon daemon;
	FILE *file = fopen("kiosk.ini", "we");
	insist(file, "write kiosk.ini");
	fprintf(file, "[kiosk]\nuser = nobody\nlauncher = no\nidle = never\n%s\n", kiosk_keys);
	for (const char *name = "ab"; *name; name++)
		fprintf(file, "[game %c]\ncommand = none\nstart_time = 1d\nhang_time = 1d\n",
			*name);
	fclose(file);
	struct setup setup;
	insist(setup_init(&setup, LENGTH(words) - 1, (char **)words) &&
		       daemon_start(&daemon, &setup, -1),
	       "start the daemon");
	rig_turn(&daemon);
	return &daemon;
}

void rig_stop(struct daemon *daemon)
{
	daemon_finish(daemon);
}

/* To hear, to show, and to say that it has shown. */
void rig_turn(struct daemon *daemon)
{
	for (int i = 0; i < 3; i++)
		insist(daemon_turn(daemon, 0), "turn the daemon");
}

int rig_link(const struct daemon *daemon, int place)
{
	const struct game *game = &daemon->roster.games.items[place];
	return game_is_running(game) ? game->process.keeper : -1;
}

int rig_call(const void *request, size_t size)
{
	struct sockaddr_un address;
	int call = socket(AF_UNIX, SOCK_SEQPACKET, 0);
	insist(control_address(&address, "control") &&
		       connect(call, (const struct sockaddr *)&address, sizeof address) == 0 &&
		       packet_send(call, request, size, -1, 0),
	       "call the daemon");
	return call;
}

const struct rig_answer *rig_await(struct daemon *daemon, int call, int *enclosure)
{
	static struct rig_answer answer;
	int64_t end_ns = clock_now_ns() + PATIENCE_NS;
	ssize_t size;
	while ((size = recv(call, NULL, 0, MSG_PEEK | MSG_TRUNC | MSG_DONTWAIT)) < 0) {
		insist(clock_now_ns() < end_ns, "get an answer");
		daemon_turn(daemon, clock_now_ns() + NS_PER_MS / 5);
	}
	insist(size >= (ssize_t)sizeof answer.reply && size < (ssize_t)sizeof answer &&
		       packet_receive(call, &answer, size + 1, enclosure, 0) == size,
	       "read the answer");
	close(call);
	return &answer;
}

int rig_call_with(const char *words)
{
	char request[REQUEST_MAX_BYTES];
	int size = snprintf(request, sizeof request, CONTROL_VERSION " %s", words) + 1;
	for (int i = 0; i < size; i++)
		if (request[i] == ' ')
			request[i] = '\0';
	return rig_call(request, size);
}

const struct rig_answer *rig_ask(struct daemon *daemon, const char *words)
{
	return rig_await(daemon, rig_call_with(words), NULL);
}

void rig_forget_state(void)
{
	insist(remove_tree("control.state") == 0 || errno == ENOENT, "remove control.state");
}
