/*
 * How the bytes of a tl_x_save begin. A game may store them, so they say what they are, in which
 * version, and whether they are whole. Numbers are little-endian, as on all our machines.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct snapshot_header {
	char thing[8]; /* padded with zeros */
	uint32_t version, unused;
	uint64_t checksum; /* of all that follows it */
	uint64_t run;	   /* whose addresses they hold, or 0 */
};

struct snapshot_format {
	char thing[8]; /* the x of tl_x_save */
	uint32_t version;
};

/* Writes the header, once the rest is there. `size` includes it. */
void snapshot_seal(struct snapshot_format format, void *bytes, size_t size, bool has_addresses);
/* Whether they are as they were sealed. A message if not. */
bool snapshot_check(struct snapshot_format format, const void *bytes, size_t size);
/* Whether checked bytes hold addresses, and those mean something here. */
bool snapshot_is_of_this_run(const void *bytes);
/* Leaves the message for bytes that make no sense. */
bool snapshot_fail_damaged(struct snapshot_format format);
