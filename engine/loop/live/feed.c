/* The thread of a serial port, a FIFO or a descriptor. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/hash.h"
#include "base/wait.h"
#include "loop/app.h"
#include "loop/live/cutter.h"
#include "loop/live/serial.h"
#include "loop/live/trail.h"

#define READ_BYTES 4096
/* For a device that is there and will not work, as nothing says when it does. */
#define RETRY_NS (2 * NS_PER_SECOND)
#define REST_NS (50 * NS_PER_MS)

struct feed {
	struct source *source;
	const char *label; /* for messages */
	int fd;
	struct stat status;
	enum overflow overflow;
	uint64_t told_failure; /* its hash, or 0 while the feed is open */
	struct cutter cutter;
};

enum flow {
	FLOW_DATA,
	FLOW_DRY,
	FLOW_ENDED,
	FLOW_BROKEN, /* with a message */
};

static void tell(struct feed *feed, tl_live_event_type type, const char *bytes, size_t size,
		 int lost)
{
	struct parcel *parcel = parcel_create(type, feed->source->name);
	if (parcel && parcel_add_bytes(parcel, bytes, size)) {
		parcel->live.lost = lost;
		source_post(feed->source, parcel, feed->overflow);
	} else {
		parcel_destroy(parcel);
	}
}

static void tell_data(void *feed, const char *bytes, size_t size, int lost)
{
	tell(feed, TL_LIVE_DATA, bytes, size, lost);
}

static void tell_failure(struct feed *feed)
{
	uint64_t hash = hash_bytes(tl_error(), strlen(tl_error()));
	cutter_end(&feed->cutter, false);
	if (hash != feed->told_failure)
		source_post(feed->source, source_failure(feed->source, tl_error()), feed->overflow);
	feed->told_failure = hash;
}

static bool begin(struct feed *feed)
{
	const struct source *source = feed->source;
	if (fstat(feed->fd, &feed->status) != 0)
		return tl_fail("%s: cannot be read: %s.", feed->label, strerror(errno));
	bool is_port = isatty(feed->fd) && (source->path || source->feed.baud);
	if (is_port && !serial_prepare(feed->fd, source->feed.baud))
		return tl_fail("%s: cannot be set up as a serial port: %s.", feed->label,
			       strerror(errno));
	/* A pipe's writer can be kept waiting. A wire cannot, and the kernel would tear lines. */
	feed->overflow = is_port ? OVERFLOW_DROP : OVERFLOW_WAIT;
	feed->told_failure = 0;
	tell(feed, TL_LIVE_OPENED, NULL, 0, 0);
	return true;
}

static enum flow read_some(struct feed *feed)
{
	char bytes[READ_BYTES];
	ssize_t size = read(feed->fd, bytes, sizeof bytes);
	if (size < 0 && (errno == EAGAIN || errno == EINTR))
		return FLOW_DRY;
	if (size < 0)
		tl_fail("%s: cannot be read: %s.", feed->label, strerror(errno));
	else if (size && feed->source->feed.raw)
		tell_data(feed, bytes, size, 0);
	else
		cutter_feed(&feed->cutter, bytes, size);
	return size > 0 ? FLOW_DATA : size == 0 ? FLOW_ENDED : FLOW_BROKEN;
}

static void read_descriptor(struct feed *feed)
{
	struct source *source = feed->source;
	feed->fd = source->fd;
	source->fd = -1;
	enum flow flow = begin(feed) ? FLOW_DRY : FLOW_BROKEN;
	while (flow <= FLOW_DRY && !source->stopped) {
		struct pollfd fds[] = { { feed->fd, POLLIN, 0 }, { source->stop_fd, POLLIN, 0 } };
		if (poll_until(fds, LENGTH(fds), CLOCK_NEVER) > 0 && !fds[1].revents)
			flow = read_some(feed);
	}
	close(feed->fd);
	if (flow == FLOW_BROKEN) {
		tell_failure(feed);
		return;
	}
	cutter_end(&feed->cutter, true);
	tell(feed, TL_LIVE_CLOSED, NULL, 0, feed->cutter.lost);
}

static int open_device(const char *path)
{
	struct stat status;
	if (stat(path, &status) == 0 && !S_ISCHR(status.st_mode) && !S_ISFIFO(status.st_mode)) {
		tl_fail("%s: is not a serial port, a FIFO or a device.%s", path,
			S_ISREG(status.st_mode) ? " For a file, use tl_watch_file." : "");
		return -1;
	}
	int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
	if (fd < 0)
		tl_fail("%s: cannot be opened: %s.%s", path, strerror(errno),
			errno == EACCES ? " The game's user must be in its group, often dialout."
					: "");
	return fd;
}

static bool is_still_there(const struct feed *feed, const char *path)
{
	struct stat now;
	return (stat(path, &now) == 0 && now.st_dev == feed->status.st_dev &&
		now.st_ino == feed->status.st_ino) ||
	       tl_fail("%s: has gone.", path);
}

/*
 * Once a FIFO's writers have left, poll says so without end, until it is opened anew. The old
 * descriptor is closed second, so that a writer never finds it without a reader.
 */
static enum flow await_next_writer(struct feed *feed, const char *path)
{
	cutter_end(&feed->cutter, true);
	int fd = is_still_there(feed, path) ? open_device(path) : -1;
	if (fd < 0)
		return FLOW_BROKEN;
	close(feed->fd);
	feed->fd = fd;
	/* Of one that came and went meanwhile, poll would not tell the end. */
	enum flow flow = read_some(feed);
	return flow == FLOW_ENDED ? FLOW_DRY : flow;
}

/* Until it breaks, with a message, or the source is stopped. */
static void read_device(struct feed *feed, struct trail *trail)
{
	for (enum flow flow = FLOW_DRY; flow != FLOW_BROKEN && !feed->source->stopped;) {
		if (flow == FLOW_DATA || trail_wait(trail, feed->fd, CLOCK_NEVER)) {
			flow = read_some(feed);
		} else {
			trail_follow(trail);
			flow = is_still_there(feed, trail->path) ? FLOW_DRY : FLOW_BROKEN;
		}
		if (flow == FLOW_ENDED && S_ISFIFO(feed->status.st_mode)) {
			flow = await_next_writer(feed, trail->path);
		} else if (flow == FLOW_ENDED) {
			tl_fail("%s: has gone.", trail->path);
			flow = FLOW_BROKEN;
		}
	}
}

static void follow_device(struct feed *feed, struct trail *trail)
{
	feed->label = trail->path;
	do {
		trail_follow(trail);
		feed->fd = open_device(trail->path);
		if (feed->fd >= 0 && begin(feed))
			read_device(feed, trail);
		if (feed->fd >= 0)
			close(feed->fd);
		tell_failure(feed);
		bool is_there = access(trail->path, F_OK) == 0;
		if (feed->fd < 0 || is_there)
			trail_wait(trail, -1, is_there ? clock_now_ns() + RETRY_NS : CLOCK_NEVER);
	} while (source_sleep(feed->source, REST_NS));
}

static void read_feed(struct source *source)
{
	struct feed feed = { .source = source, .label = source->name, .overflow = OVERFLOW_WAIT };
	feed.cutter.line = tell_data;
	feed.cutter.data = &feed;
	if (!source->path) {
		read_descriptor(&feed);
		return;
	}
	struct trail trail;
	if (trail_init(&trail, source))
		follow_device(&feed, &trail);
	else
		tell_failure(&feed);
	trail_finish(&trail);
}

static bool start(tl_app *app, const char *name, const char *path, int fd,
		  const tl_feed_options *options, size_t options_size)
{
	tl_feed_options o;
	options_read(&o, sizeof o, options, options_size);
	if (o.baud < 0)
		return tl_fail("a serial port's speed cannot be %d baud.", o.baud);
	bool runs;
	struct source *source = live_add(app, SOURCE_FEED, name, false, &runs);
	if (!source || !runs)
		return source;
	source->feed = o;
	bool ready = path ? (source->path = strdup(path)) != NULL
			  : (source->fd = fcntl(fd, F_DUPFD_CLOEXEC, 0)) >= 0;
	if (!ready)
		tl_fail("%s: cannot be read: %s.", name, strerror(errno));
	if (!ready || !source_start(source, read_feed))
		source_post_failure(source, tl_error());
	return true;
}

bool tl_feed_open_sized(tl_app *app, const char *name, const char *path,
			const tl_feed_options *options, size_t options_size)
{
	if (!path || !*path)
		return tl_fail("cannot open a feed whose path is NULL or empty.");
	return start(app, name, path, -1, options, options_size);
}

bool tl_feed_open_fd_sized(tl_app *app, const char *name, int fd, const tl_feed_options *options,
			   size_t options_size)
{
	return start(app, name, NULL, fd, options, options_size);
}
