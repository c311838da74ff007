#include "kiosk/scratch.h"

#include <libgen.h>
#include <limits.h>
#include <unistd.h>

#include "base/whole_file.h"
#include "support/remove_tree.h"

char told[32768];
static struct config *loaded;

int scratch_enter(void **state)
{
	*state = strdup("/tmp/tearless-kiosk-XXXXXX");
	return mkdtemp(*state) ? chdir(*state) : -1;
}

int scratch_leave(void **state)
{
	config_destroy(loaded);
	loaded = NULL;
	int failed = chdir("/") || remove_tree(*state);
	free(*state);
	return failed;
}

void put_file(const char *path, const char *text)
{
	char folder[PATH_MAX];
	snprintf(folder, sizeof folder, "%s", path);
	assert_true(folder_create(dirname(folder), 0755));
	assert_true(whole_file_write(path, text, strlen(text), 0644, false));
}

const char *file_text(const char *path)
{
	static char text[16384];
	FILE *file = fopen(path, "re");
	assert_non_null(file);
	text[fread(text, 1, sizeof text - 1, file)] = '\0';
	fclose(file);
	return text;
}

void tell(void *data, const char *line)
{
	snprintf(told + strlen(told), sizeof told - strlen(told), "%s\n", line);
}

const struct config *load(const char *text)
{
	put_file("kiosk.ini", text);
	config_destroy(loaded);
	*told = '\0';
	loaded = config_load("kiosk.ini", tell, NULL);
	assert_int_equal(!loaded, *told != '\0');
	return loaded;
}

const struct config *load_good(const char *format, ...)
{
	static char text[32768];
	va_list values;
	va_start(values, format);
	vsnprintf(text, sizeof text, format, values);
	va_end(values);
	if (!load(text))
		fail_msg("%s\ngave\n%s", text, told);
	return loaded;
}
