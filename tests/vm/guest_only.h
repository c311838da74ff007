#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Outside the test VM, the display and the console are somebody's real ones. */
static inline void require_guest(void)
{
	char line[1024] = "";
	FILE *file = fopen("/proc/cmdline", "re");
	if (!file || !fgets(line, sizeof line, file) || !strstr(line, "vm_guest=tearless")) {
		fputs("this runs only inside the test VM: use tests/vm/run\n", stderr);
		exit(2);
	}
	fclose(file);
}
