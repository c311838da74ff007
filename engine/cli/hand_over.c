#include "cli/hand_over.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/array.h"
#include "base/log.h"
#include "host/companion.h"

void hand_over(const struct companion *companion, char *const *arguments)
{
	char program[PATH_MAX];
	if (!companion_find(program, companion->name, companion->source)) {
		log_line("%s", companion->if_absent);
		return;
	}
	size_t count = 0;
	while (arguments[count])
		count++;
	char **argv = allocate(count + 2, sizeof *argv);
	if (argv) {
		argv[0] = program;
		memcpy(argv + 1, arguments, count * sizeof *argv);
		execv(program, argv);
	}
	const char *hint = companion->if_it_fails;
	log_line("%s: cannot be run: %s.%s%s", program, strerror(errno), hint ? " " : "",
		 hint ? hint : "");
	free(argv);
}
