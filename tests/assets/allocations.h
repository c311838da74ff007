/* What the engine asks of the heap, counted through the linker's --wrap. */
#pragma once

#include <stddef.h>

extern size_t allocation_count, allocated_bytes;
