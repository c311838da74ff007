/* The right to the display and the input devices, from seatd, logind or libseat's own helper. */
#pragma once

#include <stdbool.h>

struct seat;

enum seat_change {
	SEAT_UNCHANGED,
	SEAT_LOST, /* let go of the devices, then call seat_acknowledge_loss */
	SEAT_GAINED,
	SEAT_BROKEN, /* with a message */
};

/* Returns once the seat is ours, or fails with a message. It may fork. */
struct seat *seat_create(void);
void seat_destroy(struct seat *seat);

const char *seat_name(const struct seat *seat);
int seat_fd(const struct seat *seat);
/* The next change, if any. Call it before each poll, and after it with its events. */
enum seat_change seat_next_change(struct seat *seat, short poll_events);
void seat_acknowledge_loss(struct seat *seat);

/* A non-blocking descriptor, or -errno. */
int seat_open_device(struct seat *seat, const char *path);
void seat_close_device(struct seat *seat, int fd);

void seat_switch_console(struct seat *seat, int number);
