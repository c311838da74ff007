#include "mesh/models/whole.h"

#include <tearless/model.h>

#include "assets/plain_file.h"

bool whole_read(const char *path, struct bytes *bytes)
{
	size_t size;
	const char *data = plain_file_read(path, TL_MODEL_MAX_BYTES, "Split it.", &size);
	*bytes = (struct bytes){ (const uint8_t *)data, data ? size : 0 };
	return data != NULL;
}
