#include "support/scratch.h"

#include <unistd.h>

#include "support/remove_tree.h"
#include "support/test.h"

static char folder[] = "/tmp/tearless-test-XXXXXX";

int scratch_enter(void **state)
{
	return mkdtemp(folder) ? chdir(folder) : -1;
}

int scratch_leave(void **state)
{
	return remove_tree(folder);
}

void write_file(const char *path, const void *bytes, size_t size)
{
	/* ext4 waits for the disk when a file is written over. */
	unlink(path);
	FILE *file = fopen(path, "wb");
	assert_non_null(file);
	assert_int_equal(fwrite(bytes, 1, size, file), size);
	assert_int_equal(fclose(file), 0);
}

char *read_file(const char *path, size_t *size)
{
	struct stat status;
	assert_int_equal(stat(path, &status), 0);
	FILE *file = fopen(path, "rb");
	char *bytes = calloc(status.st_size + 1, 1);
	*size = fread(bytes, 1, status.st_size, file);
	fclose(file);
	return bytes;
}
