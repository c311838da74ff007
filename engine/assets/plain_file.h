#pragma once

#include <stdio.h>

/* For reading. Anything that could block for ever, such as a pipe, is refused with a message. */
FILE *plain_file_open(const char *path);
