#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

#include "base/lend.h"

/*
 * Replaces a file's content in one step: readers, and a kill at any moment, find the old or the
 * new. `durable` makes that hold through a power cut too, and waits for the disk. Fails with a
 * message.
 */
bool whole_file_write(const char *path, const void *bytes, size_t size, mode_t mode, bool durable)
	LEND(whole_file_write);
/* For good, through a power cut too. It need not exist. Fails with a message. */
bool whole_file_remove(const char *path);
/* With any parents that are missing. Fails with a message. */
bool folder_create(const char *path, mode_t mode);
