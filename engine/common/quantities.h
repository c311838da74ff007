/* Values as people write them. If one is wrong, the message says what it should be. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* "90", "90s", "2 min", "1.5h", "1h 30m"; "never" is 0. */
bool read_duration(const char *text, int64_t *ns);
/* "256M", "1.5 GiB", in powers of 1024; "none" is 0. */
bool read_size(const char *text, uint64_t *bytes);
bool read_yes_or_no(const char *text, bool *yes);

/* Whether the first `length` bytes are one of "a|b|c", in any letter case. */
bool is_one_of(const char *text, size_t length, const char *choices);
