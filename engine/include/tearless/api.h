/* What every public header needs. */
#ifndef TEARLESS_API_H
#define TEARLESS_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define TL_API extern "C" __attribute__((visibility("default")))
#else
#define TL_API __attribute__((visibility("default")))
#endif

#define TL_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))

/*
 * An options struct is all defaults when it is zero or NULL, and may gain fields in a later
 * release. So a call that takes one is an inline wrapper, which passes the size that you compiled
 * against to a function whose name ends in _sized. Call the wrapper.
 */

typedef struct tl_app tl_app;	    /* a running game */
typedef struct tl_canvas tl_canvas; /* takes draw calls, for one frame */
typedef struct tl_image tl_image;

/* The library's version, such as "0.1.0". */
TL_API const char *tl_version(void);

#endif
