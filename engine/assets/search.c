#include "assets/search.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/util.h"

char *asset_find_beside(const char *executable, const char *name)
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
		if (access(path, F_OK) == 0 || (errno != ENOENT && errno != ENOTDIR))
			return path;
		free(path);
	}
	tl_fail("%s: no such asset. Put it in %.*sassets/, in %.*s../share/%s/, or beside the "
		"program.",
		name, folder, executable, folder, executable, program);
	return NULL;
}

char *asset_find(const char *name)
{
	char *executable = realpath("/proc/self/exe", NULL);
	if (!executable) {
		tl_fail("%s: cannot find the program's folder through /proc/self/exe: %s. Mount "
			"/proc, or give a full path.",
			name, strerror(errno));
		return NULL;
	}
	char *path = asset_find_beside(executable, name);
	free(executable);
	return path;
}
