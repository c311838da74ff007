/* A call that fails returns NULL or false, and leaves a message for its own thread. */
#ifndef TEARLESS_ERROR_H
#define TEARLESS_ERROR_H

#include "api.h"

/* The cause of this thread's last failure, and the fix. Empty if nothing has failed. */
TL_API const char *tl_error(void);

/* Sets that message and returns false, for a game's own `start`. It may quote tl_error(). */
TL_API bool tl_fail(const char *format, ...) TL_PRINTF(1, 2);

#endif
