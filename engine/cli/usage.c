#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "base/log.h"
#include "cli/commands.h"

int flag_next(int argc, char **argv, const char *letters, const struct option *flags, int *index)
{
	int found = -1, flag = getopt_long(argc, argv, letters, flags, &found);
	if (found < 0)
		return flag;
	if (index)
		*index = found;
	int value_words = optarg == argv[optind - 1];
	if (strcspn(argv[optind - 1 - value_words] + 2, "=") == strlen(flags[found].name))
		return flag;
	optind -= value_words;
	optopt = 0;
	return '?';
}

int flag_error(const char *command, int flag, char **argv)
{
	const char *word = argv[optind - 1];
	if (flag == ':')
		return usage_error(command, "a value must follow", word);
	/* For a long flag with a value too many, optopt is its code, which nobody typed. */
	bool is_long = !optopt || (strncmp(word, "--", 2) == 0 && strchr(word, '='));
	char complaint[64], letter[] = { '-', (char)optopt, '\0' };
	snprintf(complaint, sizeof complaint, "%s does not take", command);
	return usage_error(command, complaint, is_long ? word : letter);
}

int usage_error(const char *command, const char *complaint, const char *argument)
{
	log_line("%s \"%s\". See `tearless %s%s--help`.", complaint, argument, command,
		 *command ? " " : "");
	return EXIT_USAGE;
}
