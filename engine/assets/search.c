#include "assets/search.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/util.h"

static char *search(const char *executable, const char *name, bool may_be_absent)
{
	const char *program = strrchr(executable, '/') + 1;
	int folder = (int)(program - executable);
	/* In a build tree, under an install prefix, and in a folder of its own. */
	const char *const places[][3] = {
		{ "assets/", "", "" },
		{ "../share/", program, "/" },
		{ "", "", "" },
	};
	for (size_t i = 0; i < LENGTH(places); i++) {
		char *path;
		if (asprintf(&path, "%.*s%s%s%s%s", folder, executable, places[i][0], places[i][1],
			     places[i][2], name) < 0) {
			tl_fail("%s: out of memory.", name);
			return NULL;
		}
		if (access(path, F_OK) == 0 || (errno != ENOENT && errno != ENOTDIR) ||
		    (may_be_absent && i == LENGTH(places) - 1))
			return path;
		free(path);
	}
	tl_fail("%s: no such asset. Put it in %.*sassets/, in %.*s../share/%s/, or beside the "
		"program.",
		name, folder, executable, folder, executable, program);
	return NULL;
}

static char *search_beside_us(const char *name, bool may_be_absent)
{
	char *executable = realpath("/proc/self/exe", NULL);
	if (!executable) {
		tl_fail("%s: cannot find the program's folder through /proc/self/exe: %s. Mount "
			"/proc, or give a full path.",
			name, strerror(errno));
		return NULL;
	}
	char *path = search(executable, name, may_be_absent);
	free(executable);
	return path;
}

char *asset_find(const char *name)
{
	return search_beside_us(name, false);
}

char *asset_expect(const char *name)
{
	return search_beside_us(name, true);
}
