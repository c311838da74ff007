#include <tearless/api.h>

const char *tl_version(void)
{
	return TEARLESS_VERSION;
}
