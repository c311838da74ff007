#include "audio/porter.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/array.h"
#include "base/bell.h"
#include "base/log.h"
#include "base/thread.h"

/* The game that was in front lets go within this long. That is not worth a line in the log. */
#define HANDOVER_NS NS_PER_SECOND
#define QUICK_RETRY_NS (50 * NS_PER_MS)
#define RETRY_NS NS_PER_SECOND
#define LONGEST_EXIT_NS (500 * NS_PER_MS)
/* Not the C library's. A Raspberry Pi's HDMI gives it. */
#define KERNEL_ENOTSUPP 524

struct porter {
	atomic_int references; /* the owner's and the thread's */
	pthread_t thread;
	int bell, news_bell;
	atomic_int latency_ms;
	_Atomic(struct sound_card *) opened, given_back;
	atomic_bool failed, quitting;

	bool card_is_out, complained;
	int64_t failing_since_ns, retry_ns;
	char device[];
};

static void release(struct porter *porter)
{
	if (--porter->references)
		return;
	close(porter->bell);
	close(porter->news_bell);
	free(porter);
}

static const char *explain(int error)
{
	/* ALSA takes a card that it may not open for one that is not there. */
	if (error == -EACCES || (access("/dev/snd/controlC0", W_OK) != 0 && errno == EACCES))
		return "is not open to this user. Add the user to the group audio";
	if (error == -EBUSY)
		return "is in use by another program";
	if (error == -ENOENT || error == -ENODEV || error == -ENXIO)
		return "is not there. Give --audio-device a name from aplay -L, or none";
	if (error == -EINVAL)
		return "takes no format that we have. Use its sysdefault: name from aplay -L";
	if (error == -KERNEL_ENOTSUPP)
		return "has no monitor that takes sound";
	return "does not answer";
}

static void note_failure(struct porter *porter, int error)
{
	int64_t now_ns = clock_now_ns();
	if (!porter->failing_since_ns)
		porter->failing_since_ns = now_ns;
	bool handover = error == -EBUSY && now_ns < porter->failing_since_ns + HANDOVER_NS;
	porter->retry_ns = now_ns + (handover ? QUICK_RETRY_NS : RETRY_NS);
	if (handover || porter->complained)
		return;
	porter->complained = true;
	log_line("no sound for now: the device \"%s\" %s.", porter->device, explain(error));
}

static void try_to_open(struct porter *porter, int latency_ms)
{
	int error;
	struct sound_card *card = sound_card_open(porter->device, latency_ms, &error);
	if (card) {
		if (porter->complained)
			log_line("sound is back.");
		porter->complained = false;
		porter->failing_since_ns = 0;
		/* One that fails as soon as it is used is not to be opened without pause. */
		porter->retry_ns = clock_now_ns() + 2 * QUICK_RETRY_NS;
	} else {
		note_failure(porter, error);
	}
	porter->card_is_out = card;
	porter->failed = !card;
	porter->opened = card;
	bell_ring(porter->news_bell);
}

static void close_card_in(struct porter *porter, _Atomic(struct sound_card *) *place)
{
	struct sound_card *card = atomic_exchange(place, NULL);
	sound_card_close(card);
	porter->card_is_out &= !card;
}

/* Returns when to be called again. */
static int64_t tend(struct porter *porter)
{
	close_card_in(porter, &porter->given_back);
	int latency_ms = porter->latency_ms;
	if (!latency_ms) {
		close_card_in(porter, &porter->opened);
		porter->failing_since_ns = porter->retry_ns = 0;
		return CLOCK_NEVER;
	}
	if (!porter->card_is_out && clock_now_ns() >= porter->retry_ns)
		try_to_open(porter, latency_ms);
	return porter->card_is_out ? CLOCK_NEVER : porter->retry_ns;
}

static void *run(void *data)
{
	struct porter *porter = data;
	sound_card_hush_alsa();
	while (!porter->quitting)
		bell_wait(porter->bell, tend(porter));
	close_card_in(porter, &porter->given_back);
	close_card_in(porter, &porter->opened);
	release(porter);
	return NULL;
}

struct porter *porter_create(const char *device, int news_bell)
{
	struct porter *porter = allocate(1, sizeof *porter + strlen(device) + 1);
	if (!porter)
		return NULL;
	memcpy(porter->device, device, strlen(device) + 1);
	porter->references = 2;
	porter->bell = bell_create();
	/* A copy, since the thread may outlive the caller's. */
	porter->news_bell = fcntl(news_bell, F_DUPFD_CLOEXEC, 0);
	if (porter->bell >= 0 && thread_start(&porter->thread, "tl-card", run, porter))
		return porter;
	porter->references = 1;
	release(porter);
	return NULL;
}

void porter_destroy(struct porter *porter)
{
	if (!porter)
		return;
	porter->quitting = true;
	bell_ring(porter->bell);
	struct timespec limit;
	clock_gettime(CLOCK_REALTIME, &limit);
	limit.tv_sec += (limit.tv_nsec + LONGEST_EXIT_NS) / NS_PER_SECOND;
	limit.tv_nsec = (limit.tv_nsec + LONGEST_EXIT_NS) % NS_PER_SECOND;
	if (pthread_timedjoin_np(porter->thread, NULL, &limit) != 0)
		pthread_detach(porter->thread);
	release(porter);
}

void porter_want(struct porter *porter, int latency_ms)
{
	if (atomic_exchange(&porter->latency_ms, latency_ms) != latency_ms)
		bell_ring(porter->bell);
}

struct sound_card *porter_take(struct porter *porter)
{
	return atomic_exchange(&porter->opened, NULL);
}

void porter_give_back(struct porter *porter, struct sound_card *card)
{
	porter->given_back = card;
	bell_ring(porter->bell);
}

bool porter_has_failed(const struct porter *porter)
{
	return porter->failed;
}
