#include "daemon/control/request.h"

#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/text.h"
#include "base/util.h"
#include "host/link.h"

#define USUAL_SECONDS 10
#define MOST_SECONDS 1e7

/* An argument in brackets may be left out. */
static const struct {
	const char *name, *argument, *flag, *help;
} verbs[VERBS] = {
	[VERB_STATUS] = { "status", "", "[--json]", "say how the kiosk is doing" },
	[VERB_METRICS] = { "metrics", "", "", "the same, for Prometheus" },
	[VERB_SCREENSHOT] = { "screenshot", "FILE", "", "write what is on the screen, as a PNG" },
	[VERB_RUN] = { "run", "NAME", "", "bring a game to the front" },
	[VERB_RESTART] = { "restart", "", "", "start the game in front afresh" },
	[VERB_MESSAGE] = { "message", "TEXT", "[--seconds N]",
			   "show it for 10 seconds, or N; 0 is until the next" },
	[VERB_SEND] = { "send", "KEY VALUE", "", "tell the games, now and whenever they start" },
	[VERB_LOCK] = { "lock", "[TEXT]", "", "cover the screen, and pass no input" },
	[VERB_UNLOCK] = { "unlock", "", "", "undo that" },
	[VERB_LOGOFF] = { "logoff", "", "", "end the visitor's game, and return to the launcher" },
	[VERB_BLANK] = { "blank", "", "", "turn the screen off, until it is touched" },
	[VERB_WAKE] = { "wake", "", "", "turn it on" },
	[VERB_BRIGHTNESS] = { "brightness", "N", "", "set the backlight, from 0 to 100" },
	[VERB_VOLUME] = { "volume", "N", "", "set how loud the games are, from 0 to 100" },
	[VERB_CALIBRATE] = { "calibrate", "", "", "calibrate the touch screen" },
	[VERB_RELOAD] = { "reload", "", "", "read the configuration again" },
	[VERB_DEPLOY] = { "deploy", "NAME FOLDER", "[--now]",
			  "try a new version of a game, and go over to it" },
	[VERB_ROLLBACK] = { "rollback", "NAME", "", "undo that" },
	[VERB_REBOOT] = { "reboot", "", "", "restart the machine" },
	[VERB_SHUTDOWN] = { "shutdown", "", "", "turn the machine off" },
};

const char *request_verb_name(enum verb verb)
{
	return verbs[verb].name;
}

void request_print_help(FILE *to)
{
	for (enum verb v = 0; v < VERBS; v++) {
		int width = fprintf(to, "  %s %s%s%s", verbs[v].name, verbs[v].argument,
				    *verbs[v].argument ? " " : "", verbs[v].flag);
		fprintf(to, "%*s%s\n", 31 - width, "", verbs[v].help);
	}
}

static bool takes_two(enum verb verb)
{
	return verb == VERB_SEND || verb == VERB_DEPLOY;
}

static bool takes_percentage(enum verb verb)
{
	return verb == VERB_BRIGHTNESS || verb == VERB_VOLUME;
}

static bool read_number(struct request *request, const char *what, const char *text, double most)
{
	char *end = NULL;
	request->number = text ? strtod(text, &end) : -1;
	if (end && *end == '%' && takes_percentage(request->verb) && end > text)
		end++;
	return (request->number >= 0 && request->number <= most && end > text && !*end) ||
	       tl_fail("%s takes a number from 0 to %.0f, not \"%s\".", what, most,
		       text ? text : "");
}

/* Returns how many words it took; 0 if the first is no flag of this verb; -1 on a mistake. */
static int read_flag(struct request *request, const char *const *words)
{
	if (request->verb == VERB_STATUS && strcmp(*words, "--json") == 0)
		return request->json = true;
	if (request->verb == VERB_DEPLOY && strcmp(*words, "--now") == 0)
		return request->now = true;
	if (request->verb != VERB_MESSAGE)
		return 0;
	bool joined = strncmp(*words, "--seconds=", 10) == 0;
	if (!joined && strcmp(*words, "--seconds") != 0)
		return 0;
	if (!read_number(request, "--seconds", joined ? *words + 10 : words[1], MOST_SECONDS))
		return -1;
	return joined ? 1 : 2;
}

static bool read_arguments(struct request *request, const char *const *words)
{
	const char *name = verbs[request->verb].name;
	bool more_flags = true;
	for (int taken; *words; words += taken ? taken : 1) {
		taken = more_flags ? read_flag(request, words) : 0;
		if (taken < 0)
			return false;
		if (taken)
			continue;
		if (more_flags && strcmp(*words, "--") == 0)
			more_flags = false;
		else if (more_flags && strncmp(*words, "--", 2) == 0 && !strchr(*words, ' '))
			return tl_fail("%s has no flag \"%s\". If it is text, put -- before it.",
				       name, *words);
		else if (request->value)
			return tl_fail("%s takes %s and no more. Put quotes around text.", name,
				       verbs[request->verb].argument);
		else if (takes_two(request->verb) && request->text)
			request->value = *words;
		else if (request->text)
			return tl_fail("%s takes one argument. Put quotes around text.", name);
		else if (!*verbs[request->verb].argument)
			return tl_fail("%s takes no argument, but got \"%s\".", name, *words);
		else
			request->text = *words;
	}
	return true;
}

static bool check_send(const struct request *request)
{
	if (!request->value)
		return tl_fail("send needs KEY VALUE. To clear a key, send it \"\".");
	if (!*request->text || strlen(request->text) > TL_LIVE_MAX_NAME)
		return tl_fail("a key has 1 to %d bytes.", TL_LIVE_MAX_NAME);
	return strlen(request->value) <= LINK_MAX_VALUE ||
	       tl_fail("a value has at most %d bytes. Put more in a file that the game watches.",
		       LINK_MAX_VALUE);
}

bool request_parse(struct request *request, const char *const *words)
{
	if (!*words)
		return tl_fail("ctl needs a command, such as status.");
	*request = (struct request){ .number = USUAL_SECONDS };
	while (strcmp(*words, verbs[request->verb].name) != 0)
		if (++request->verb == VERBS)
			return tl_fail("ctl has no command \"%s\".", *words);
	if (!read_arguments(request, words + 1))
		return false;
	if (request->verb == VERB_SEND)
		return check_send(request);
	const char *argument = verbs[request->verb].argument;
	if (!request->text || (takes_two(request->verb) && !request->value))
		return !*argument || *argument == '[' || tl_fail("%s needs %s.", *words, argument);
	if (strlen(request->text) > REQUEST_MAX_TEXT)
		return tl_fail("%s takes at most %d bytes of text.", *words, REQUEST_MAX_TEXT);
	return !takes_percentage(request->verb) || read_number(request, *words, request->text, 100);
}

size_t request_pack(char packet[REQUEST_MAX_BYTES], const char *const *words)
{
	char *end = stpcpy(packet, CONTROL_VERSION) + 1;
	for (; *words; words++) {
		if (strlen(*words) >= (size_t)(packet + REQUEST_MAX_BYTES - end))
			return tl_fail("a command has at most %d bytes.", REQUEST_MAX_BYTES);
		end = stpcpy(end, *words) + 1;
	}
	return end - packet;
}

static bool unpack(struct request *request, const char *packet, size_t size)
{
	if (size == 0 || size > REQUEST_MAX_BYTES || packet[size - 1])
		return tl_fail("it is not words, of at most %d bytes in all.", REQUEST_MAX_BYTES);
	if (strcmp(packet, CONTROL_VERSION) != 0)
		return tl_fail("its version is not " CONTROL_VERSION ".");
	const char *words[REQUEST_MAX_WORDS + 1] = { 0 };
	size_t count = 0;
	for (size_t at = sizeof CONTROL_VERSION; at < size; at += strlen(packet + at) + 1) {
		if (count == REQUEST_MAX_WORDS)
			return tl_fail("a command has at most %d words.", REQUEST_MAX_WORDS);
		words[count++] = packet + at;
	}
	return request_parse(request, words);
}

/* `ctl` has found no mistake in it, so it is likely to be a newer one's. */
bool request_unpack(struct request *request, const char *packet, size_t size)
{
	return unpack(request, packet, size) ||
	       tl_fail("the daemon does not understand this request: %.500s If Tearless was "
		       "upgraded, restart the daemon.",
		       tl_error());
}

char *control_usual_socket(void)
{
	const char *folder = getenv("XDG_RUNTIME_DIR");
	if (geteuid() == 0)
		return text_format(CONTROL_SOCKET);
	if (folder && *folder == '/')
		return text_format("%s/tearless/control", folder);
	tl_fail("there is no XDG_RUNTIME_DIR for the daemon's socket. Name one with --socket.");
	return NULL;
}

bool control_address(struct sockaddr_un *address, const char *path)
{
	*address = (struct sockaddr_un){ .sun_family = AF_UNIX };
	if (!*path || strlen(path) >= sizeof address->sun_path)
		return tl_fail("\"%s\": a socket's path has 1 to %zu bytes. Choose another.", path,
			       sizeof address->sun_path - 1);
	memcpy(address->sun_path, path, strlen(path));
	return true;
}
