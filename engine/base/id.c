#include "base/id.h"

#include <stdatomic.h>

uint64_t id_create(void)
{
	/* Global, because an image needs no app and may be drawn on any surface. */
	static atomic_uint_least64_t last;
	return atomic_fetch_add_explicit(&last, 1, memory_order_relaxed) + 1;
}
