/* The work is done by a script, vm/tearless-vm. */
#include "cli/commands.h"
#include "cli/hand_over.h"

#define EXIT_COULD_NOT_RUN 125

int vm_main(int argc, char **argv)
{
	static const struct companion script = {
		"vm/tearless-vm",
		"cli",
		.if_absent = "tearless/vm/tearless-vm is not beside libtearless. Install Tearless "
			     "again.",
		.if_it_fails = "It needs the package python3.",
	};
	hand_over(&script, argv + 1);
	return EXIT_COULD_NOT_RUN;
}
