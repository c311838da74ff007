/* tearless ctl: one command to the daemon, and its answer. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <tearless/error.h>
#include <tearless/image.h>

#include "base/log.h"
#include "cli/commands.h"
#include "daemon/control/request.h"
#include "daemon/deploy/feed.h"
#include "host/link.h"

#define PATIENCE_SECONDS 20

struct packet {
	struct reply reply;
	char text[REPLY_MAX_BYTES + 1];
};

static const char *advice_for(int cause)
{
	return cause == EACCES
		       ? "Only root, the daemon's user and the `group` of its configuration "
			 "may give commands."
	       : cause == EAGAIN ? "The daemon does not answer."
				 : "Is `tearless daemon` running? --socket names another place.";
}

/* Returns the socket, or -1 with a message. */
static int call(const char *path)
{
	struct sockaddr_un address;
	if (!control_address(&address, path))
		return -1;
	int fd = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
	const struct timeval patience = { .tv_sec = PATIENCE_SECONDS };
	setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
	setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
	if (connect(fd, (const struct sockaddr *)&address, sizeof address) == 0)
		return fd;
	tl_fail("%s: %s. %s", path, strerror(errno), advice_for(errno));
	close(fd);
	return -1;
}

/* False if there is no answer. */
static bool listen_to(int fd, struct packet *answer, int *enclosure)
{
	ssize_t got = packet_receive(fd, answer, sizeof *answer - 1, enclosure, 0);
	return got >= (ssize_t)sizeof answer->reply;
}

static bool is_done(bool heard, const struct packet *answer, const char *path)
{
	if (!heard)
		return tl_fail("%s: the daemon did not answer, but may yet carry the command out. "
			       "See its log.",
			       path);
	return answer->reply.done || tl_fail("%s", answer->text);
}

static bool ask(const char *path, const char *const *words, struct packet *answer, int *enclosure)
{
	char question[REQUEST_MAX_BYTES];
	size_t size = request_pack(question, words);
	int fd = size ? call(path) : -1;
	if (fd < 0)
		return false;
	packet_send(fd, question, size, -1, 0);
	bool heard = listen_to(fd, answer, enclosure);
	close(fd);
	return is_done(heard, answer, path);
}

static bool send_folder(int feed, const char *folder)
{
	int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (fd < 0)
		return tl_fail("%s: %s. Name the folder that has the new version.", folder,
			       strerror(errno));
	bool sent = feed_send(feed, fd, folder);
	close(fd);
	return sent;
}

/* If the daemon has hung up, it has the better reason. Else, ours makes it give up. */
static bool deploy(const char *path, int feed, const char *folder, struct packet *answer)
{
	bool sent = send_folder(feed, folder);
	bool was_cut_off = poll(&(struct pollfd){ .fd = feed }, 1, 0) > 0;
	shutdown(feed, SHUT_WR);
	bool heard = listen_to(feed, answer, NULL);
	return (sent || was_cut_off) && is_done(heard, answer, path);
}

static bool save_screenshot(const struct reply *reply, int fd, const char *path)
{
	size_t size = sizeof(uint32_t) * reply->width * reply->height;
	void *pixels = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
	if (pixels == MAP_FAILED)
		return tl_fail("cannot read the daemon's screenshot: %s.", strerror(errno));
	tl_image *image = tl_image_create_with(reply->width, reply->height, pixels,
					       &(tl_pixel_options){ .format = TL_PIXELS_XRGB8888 });
	munmap(pixels, size);
	bool saved = image && tl_image_save_png(image, path);
	tl_image_destroy(image);
	return saved;
}

static bool give(const char *path, const struct request *request, const char *const *words)
{
	static struct packet answer;
	int enclosure = -1;
	bool done = ask(path, words, &answer, &enclosure) &&
		    (request->verb != VERB_DEPLOY ||
		     deploy(path, enclosure, request->value, &answer)) &&
		    (request->verb != VERB_SCREENSHOT ||
		     save_screenshot(&answer.reply, enclosure, request->text)) &&
		    ((fputs(answer.text, stdout) >= 0 && fflush(stdout) == 0) ||
		     tl_fail("cannot write the answer: %s.", strerror(errno)));
	if (enclosure >= 0)
		close(enclosure);
	return done;
}

/* Takes --socket out of the words, wherever it is before a "--". False if it has no value. */
static bool take_socket(char **words, const char **path)
{
	char **kept = words;
	for (bool more_flags = true; *words; words++) {
		more_flags &= strcmp(*words, "--") != 0;
		if (more_flags && strncmp(*words, "--socket=", 9) == 0)
			*path = *words + 9;
		else if (!more_flags || strcmp(*words, "--socket") != 0)
			*kept++ = *words;
		else if (!(*path = *++words))
			return tl_fail("--socket needs a path.");
	}
	*kept = NULL;
	return true;
}

static bool wants_help(char **words)
{
	for (; *words && strcmp(*words, "--") != 0; words++)
		if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0)
			return true;
	return false;
}

int ctl_main(int argc, char **argv)
{
	if (wants_help(argv + 1)) {
		puts("usage: tearless ctl [--socket PATH] COMMAND\n");
		request_print_help(stdout);
		return EXIT_SUCCESS;
	}
	const char *path = NULL, *const *words = (const char *const *)argv + 1;
	struct request request;
	if (!take_socket(argv + 1, &path) || !request_parse(&request, words)) {
		log_line("%s See `tearless ctl --help`.", tl_error());
		return EXIT_USAGE;
	}
	/* A user's own daemon, if there is one; else the machine's. */
	char *own = path ? NULL : control_usual_socket();
	if (!path)
		path = own && access(own, F_OK) == 0 ? own : CONTROL_SOCKET;
	bool done = give(path, &request, words);
	if (!done)
		log_line("%s", tl_error());
	free(own);
	return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
