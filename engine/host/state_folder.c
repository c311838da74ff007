#include "host/state_folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tearless/error.h>

#include "base/log.h"
#include "base/whole_file.h"
#include "input/state_file.h"

const char *state_folder_or_default(const char *folder)
{
	if (!folder)
		folder = getenv(STATE_FOLDER_VARIABLE);
	return folder && *folder ? folder : STATE_FOLDER_DEFAULT;
}

static void keep_as_error(void *data, const char *line)
{
	tl_fail("%s", line);
}

bool state_folder_may_replace(const char *folder, const char *name)
{
	static const struct hub_callbacks owner = { .log = keep_as_error };
	struct state_file file;
	state_file_open(&file, folder, name, &owner);
	while (state_file_next(&file))
		continue;
	state_file_close(&file);
	return !file.unusable;
}

bool state_folder_keep(const char *folder, const char *name, char *text)
{
	char *path;
	if (!text || asprintf(&path, "%s/%s", folder, name) < 0) {
		free(text);
		return tl_fail("out of memory for %s.", name);
	}
	bool kept = state_folder_may_replace(folder, name) && folder_create(folder, 0755) &&
		    whole_file_write(path, text, strlen(text), 0644, true);
	free(path);
	free(text);
	return kept;
}

static void on_log(void *data, const char *line)
{
	log_line("%s", line);
}

const struct hub_callbacks state_folder_logger = { .log = on_log };
