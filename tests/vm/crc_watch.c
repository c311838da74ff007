/*
 * crc-watch COUNT: prints the CRCs of that many frames of the vkms at /dev/dri/card0.
 *
 * A real display has read a buffer by the next vblank, and the game may then write to it. vkms
 * reads in a kernel thread, which on an emulated, busy machine can be later than that. Such a CRC
 * says nothing about the game: it is printed as "late", and does not count.
 */
#include <fcntl.h>
#include <sched.h>
#include <stdbool.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#include "guest_only.h"

#define CRC_FOLDER "/sys/kernel/debug/dri/0/crtc-0/crc/"

static int open_or_exit(const char *path, int flags)
{
	int fd = open(path, flags | O_CLOEXEC);
	if (fd < 0) {
		perror(path);
		exit(1);
	}
	return fd;
}

int main(int argc, char **argv)
{
	require_guest();
	int card = open_or_exit("/dev/dri/card0", O_RDWR);
	drmModeRes *resources = drmModeGetResources(card);
	if (argc != 2 || !resources ||
	    write(open_or_exit(CRC_FOLDER "control", O_WRONLY), "auto", 4) < 0)
		return 2;
	sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ .sched_priority = 1 });

	int data = open_or_exit(CRC_FOLDER "data", O_RDONLY);
	for (int wanted = atoi(argv[1]); wanted > 0;) {
		char line[128] = "";
		unsigned frame, crc;
		uint64_t current, time_ns;
		if (read(data, line, sizeof line - 1) <= 0 ||
		    sscanf(line, "%x %x", &frame, &crc) != 2 ||
		    drmCrtcGetSequence(card, resources->crtcs[0], &current, &time_ns)) {
			perror("crc-watch");
			return 1;
		}
		bool in_time = (unsigned)current == frame;
		printf("%s %08x\n", in_time ? "crc" : "late", crc);
		wanted -= in_time;
	}
	return 0;
}
