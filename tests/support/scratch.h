/* A cmocka group's setup and teardown: the tests run in an empty folder of their own. */
#pragma once

#include <stddef.h>

int scratch_enter(void **state);
int scratch_leave(void **state);

void write_file(const char *path, const void *bytes, size_t size);
/* To be freed. A NUL follows the bytes. */
char *read_file(const char *path, size_t *size);
