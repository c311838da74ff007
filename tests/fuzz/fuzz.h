/* What the fuzzers share. Each runs in an empty folder of its own, which tests/fuzz/run makes. */
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <tearless/error.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* What must hold for any input. */
#define require(condition) \
	do { \
		if (!(condition)) { \
			fprintf(stderr, "%s:%d: %s does not hold. The last error: %s\n", __FILE__, \
				__LINE__, #condition, tl_error()); \
			abort(); \
		} \
	} while (0)

/* Returns the path. */
static inline const char *fuzz_file(const char *path, const void *data, size_t size)
{
	unlink(path);
	FILE *file = fopen(path, "wb");
	require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
	return path;
}
