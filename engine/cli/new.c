/* tearless new: its command line, and the folder. The rest is in new/. */
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/log.h"
#include "base/whole_file.h"
#include "cli/commands.h"
#include "cli/new/advice.h"
#include "cli/new/names.h"
#include "cli/new/template.h"

#define GO_ON (-1)

static const char help[] =
	"usage: tearless new [FLAGS] FOLDER\n\n"
	"Makes a small game to start from, with its meson file, pictures, a test, a CI script and\n"
	"a kiosk's configuration. The game is named after the folder, which must be new or "
	"empty.\n\n"
	"  --engine URL    a git repository of Tearless, to build where none is installed\n"
	"  --revision TAG  its tag, branch or commit. Default: its newest\n";

static bool is_one_line(const char *text)
{
	for (const char *at = text; *at; at++)
		if ((unsigned char)*at < ' ' || *at == 0x7f)
			return false;
	return *text;
}

/* A fresh clone of an empty repository counts as empty. */
static bool is_free(const char *folder)
{
	DIR *listing = opendir(folder);
	if (!listing)
		return errno == ENOENT ||
		       tl_fail("cannot use %s: %s. Choose another name.", folder, strerror(errno));
	bool empty = true;
	for (const struct dirent *entry; empty && (entry = readdir(listing));)
		empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
			strcmp(entry->d_name, ".git") == 0;
	closedir(listing);
	return empty ||
	       tl_fail("%s is not empty, so nothing was written. Choose another name.", folder);
}

static bool make(const char *folder, struct template_words words)
{
	char real[PATH_MAX], name[PROGRAM_NAME_SIZE], repository[PATH_MAX];
	/* Meson would look for a relative path from subprojects/. */
	if (words.url && realpath(words.url, repository))
		words.url = repository;
	if (!is_free(folder) || !folder_create(folder, 0777))
		return false;
	if (!realpath(folder, real))
		return tl_fail("cannot use %s: %s.", folder, strerror(errno));
	program_name(name, strrchr(real, '/') + 1);
	words.name = name;
	if (!is_free(real) || !template_write(real, &words))
		return false;
	advice_print(folder, name, words.url != NULL);
	return true;
}

static int read_options(struct template_words *words, int argc, char **argv)
{
	static const struct option options[] = {
		{ "engine", required_argument, NULL, 'e' },
		{ "revision", required_argument, NULL, 'r' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 },
	};
	for (int option; (option = flag_next(argc, argv, ":h", options, NULL)) != -1;) {
		switch (option) {
		case 'e':
		case 'r':
			if (!is_one_line(optarg))
				return usage_error("new", "a value must be one line, not", optarg);
			*(option == 'e' ? &words->url : &words->revision) = optarg;
			break;
		case 'h':
			fputs(help, stdout);
			return EXIT_SUCCESS;
		default:
			return flag_error("new", option, argv);
		}
	}
	if (words->revision && !words->url)
		return usage_error("new", "--engine must say where to find", words->revision);
	words->revision = words->revision ? words->revision : "HEAD";
	return GO_ON;
}

int new_main(int argc, char **argv)
{
	struct template_words words = { 0 };
	int status = read_options(&words, argc, argv);
	if (status != GO_ON)
		return status;
	if (optind == argc)
		return usage_error("new", "the game needs a name, as in", "tearless new mine");
	if (optind + 1 < argc)
		return usage_error("new", "a name with spaces needs quotes. new does not take",
				   argv[optind + 1]);
	if (!is_one_line(argv[optind]))
		return usage_error("new", "a name must be one line, not", argv[optind]);
	if (make(argv[optind], words))
		return EXIT_SUCCESS;
	log_line("%s", tl_error());
	return EXIT_FAILURE;
}
