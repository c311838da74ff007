#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "base/lend.h"

/* For reading. Anything that could block for ever, such as a pipe, is refused with a message. */
FILE *plain_file_open(const char *path) LEND(plain_file_open);
/*
 * All of such a file, with a NUL after it, to be freed. One that is past the limit is refused
 * unread, and `advice`, a sentence, then ends the message.
 */
char *plain_file_read(const char *path, size_t most_bytes, const char *advice, size_t *size)
	LEND(plain_file_read);
/* The same check, of a file's bytes that are in memory already. */
bool plain_file_check_size(const char *path, uint64_t size, size_t most_bytes, const char *advice);
/* Whether both paths lead to one file that exists, through links too. */
bool plain_file_is_same(const char *first, const char *second);
