/*
 * What our own code asks of the heap, seen through the linker's --wrap. Link with
 * `allocation_wraps`. What a dependency allocates for itself is not seen.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

extern _Atomic size_t allocation_count, allocated_bytes;

/*
 * Calls `attempt` with its first allocation refused, then its second, and so on until none is. It
 * frees what it made, and says whether it succeeded. A failure must leave a message about memory.
 * ASan finds what leaks on the way. Returns how many allocations a whole attempt makes.
 */
size_t refuse_each_allocation(bool (*attempt)(void *data), void *data);

/*
 * Checks that `attempt` fails with a message that has `part` in it, while the process may grow by
 * no more than `megabytes`. The kernel keeps that cap, so it holds for dependencies too, except
 * under a sanitizer or an emulator, where only our own allocations count.
 */
void assert_refused_within(size_t megabytes, const char *part, bool (*attempt)(void *data),
			   void *data);
