#include <stdlib.h>
#include <string.h>

#include <tearless/error.h>

#include "base/log.h"
#include "cli/commands.h"
#include "cli/golden/suite.h"
#include "loop/capture.h"

#define GO_ON (-1)

static const char help[] =
	"usage: tearless test [FLAGS] REPLAY... -- GAME [ARGUMENTS]\n\n"
	"Runs the game headless, once on each replay, and compares frames with golden pictures.\n"
	"A line \"60 check\" in walk.replay compares the frame after 60 ticks with walk-60.png,\n"
	"and \"60 check door\" with walk-door.png. With no check, the last frame is compared.\n"
	"The status is 0 if all passed, 1 if not, and 2 for a wrong command line.\n\n"
	"  --update           make the golden pictures from this run\n"
	"  --capture N,N...   compare the frames after these ticks, and not the replay's checks\n"
	"  --golden FOLDER    where the golden pictures are. Default: beside each replay\n"
	"  --out FOLDER       where pictures of differences go. Default: this folder\n"
	"  --vkms             run on a vkms display, with input through uinput\n"
	"  --timeout SECONDS  for each run. Default: 60, or 600 with --vkms\n"
	"  --tap              print the results as TAP\n"
	"  --junit FILE       also write them as JUnit's XML\n";

struct request {
	struct suite suite;
	const char *junit;
	bool tap;
};

static int read_timeout(struct suite *suite, const char *text)
{
	char *end;
	long seconds = strtol(text, &end, 10);
	if (*end || seconds < 1 || seconds > 86400)
		return usage_error("test", "--timeout takes seconds from 1 to 86400, not", text);
	suite->timeout_seconds = (int)seconds;
	return GO_ON;
}

static int read_option(struct request *request, int option, const char *word)
{
	struct suite *suite = &request->suite;
	switch (option) {
	case 1:
		if (!ARRAY_RESERVE(&suite->replays, suite->replays.count + 1))
			return EXIT_FAILURE;
		suite->replays.items[suite->replays.count++] = optarg;
		return GO_ON;
	case 'u':
		suite->update = true;
		return GO_ON;
	case 'f':
		suite->frames = optarg;
		return capture_is_list(optarg)
			       ? GO_ON
			       : usage_error("test", "--capture takes a list such as 30,60, not",
					     optarg);
	case 'g':
	case 'o':
		*(option == 'g' ? &suite->golden : &suite->out) = *optarg ? optarg : ".";
		return GO_ON;
	case 's':
		return read_timeout(suite, optarg);
	case 'v':
		suite->run = run_vkms;
		return GO_ON;
	case 't':
		request->tap = true;
		return GO_ON;
	case 'j':
		request->junit = optarg;
		return GO_ON;
	case 'h':
		fputs(help, stdout);
		return EXIT_SUCCESS;
	case ':':
		return usage_error("test", "a value must follow", word);
	default:
		return usage_error("test", "a game's flags go after --. test itself does not take",
				   word);
	}
}

static int read_request(struct request *request, int argc, char **argv)
{
	static const struct option options[] = {
		{ "update", no_argument, NULL, 'u' },
		{ "capture", required_argument, NULL, 'f' },
		{ "golden", required_argument, NULL, 'g' },
		{ "out", required_argument, NULL, 'o' },
		{ "timeout", required_argument, NULL, 's' },
		{ "vkms", no_argument, NULL, 'v' },
		{ "tap", no_argument, NULL, 't' },
		{ "junit", required_argument, NULL, 'j' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 },
	};
	for (int at = 1, option; (option = flag_next(argc, argv, "-:h", options, NULL)) != -1;
	     at = optind) {
		int status = read_option(request, option, argv[at]);
		if (status != GO_ON)
			return status;
	}
	request->suite.command = argv + optind;
	return request->suite.replays.count && optind < argc
		       ? GO_ON
		       : usage_error("test", "test needs", "REPLAY -- GAME");
}

static int run(struct request *request)
{
	bool vkms = request->suite.run == run_vkms;
	if (vkms && !vkms_check_machine()) {
		log_line("%s", tl_error());
		return EXIT_FAILURE;
	}
	if (!request->suite.timeout_seconds)
		request->suite.timeout_seconds = vkms ? 600 : 60;

	struct report report = { .tap = request->tap };
	report_begin(&report);
	suite_run(&request->suite, &report);
	report_end(&report);
	bool saved = !request->junit || report_save_junit(&report, request->junit);
	if (!saved)
		log_line("%s", tl_error());
	report_finish(&report);
	return saved && !report.failures ? EXIT_SUCCESS : EXIT_FAILURE;
}

int test_main(int argc, char **argv)
{
	struct request request = { .suite = { .run = run_headless, .out = "." } };
	int status = read_request(&request, argc, argv);
	if (status == GO_ON)
		status = run(&request);
	free(request.suite.replays.items);
	return status;
}
