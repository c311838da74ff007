#include "world/snapshot.h"

#include <inttypes.h>
#include <string.h>
#include <sys/auxv.h>

#include <tearless/error.h>

#include "base/hash.h"

/* The kernel gives each program 16 random bytes as it starts. A fork has the same, and rightly. */
static uint64_t this_run(void)
{
	/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
	return hash_bytes((const void *)getauxval(AT_RANDOM), 16) | 1;
}

static uint64_t checksum(const char *bytes, size_t size)
{
	const size_t start = offsetof(struct snapshot_header, run);
	return hash_bytes(bytes + start, size - start);
}

void snapshot_seal(struct snapshot_format format, void *bytes, size_t size, bool has_addresses)
{
	struct snapshot_header header = { .version = format.version,
					  .run = has_addresses ? this_run() : 0 };
	memcpy(header.thing, format.thing, sizeof header.thing);
	memcpy(bytes, &header, sizeof header);
	header.checksum = checksum(bytes, size);
	memcpy(bytes, &header, sizeof header);
}

bool snapshot_fail_damaged(struct snapshot_format format)
{
	return tl_fail(
		"cannot restore the %s: the bytes are damaged, or are not all and only those "
		"that tl_%s_save wrote.",
		format.thing, format.thing);
}

bool snapshot_check(struct snapshot_format format, const void *bytes, size_t size)
{
	struct snapshot_header header;
	if (!bytes || size < sizeof header || memcmp(bytes, format.thing, sizeof header.thing) != 0)
		return snapshot_fail_damaged(format);
	memcpy(&header, bytes, sizeof header);
	if (header.version > format.version)
		return tl_fail("cannot restore the %s: the bytes are of version %" PRIu32
			       ", and this Tearless reads version %" PRIu32
			       ". Use a newer Tearless.",
			       format.thing, header.version, format.version);
	return (header.version == format.version && !header.unused &&
		header.checksum == checksum(bytes, size)) ||
	       snapshot_fail_damaged(format);
}

bool snapshot_is_of_this_run(const void *bytes)
{
	struct snapshot_header header;
	memcpy(&header, bytes, sizeof header);
	return header.run == this_run();
}
