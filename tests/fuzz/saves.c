/* A file of saves is refused by its name, or is read as values that we can write and read again. */
#include "assets/save_file.h"
#include "fuzz/fuzz.h"

static char *read_and_encode(const void *data, size_t size, size_t *encoded_size)
{
	struct saves saves = { 0 };
	if (!save_file_read(fuzz_file("game.saves", data, size), &saves))
		return NULL;
	char *encoded = save_file_encode(&saves, encoded_size);
	saves_finish(&saves);
	return encoded;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	size_t once_size, twice_size;
	char *once = read_and_encode(data, size, &once_size);
	if (!once) {
		require(strstr(tl_error(), "game.saves"));
		return 0;
	}
	char *twice = read_and_encode(once, once_size, &twice_size);
	require(twice && twice_size == once_size && memcmp(once, twice, once_size) == 0);
	free(once);
	free(twice);
	return 0;
}
