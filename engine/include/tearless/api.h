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
 * Where a call has options, tl_x takes none, and tl_x_with takes them last. An options struct is
 * all defaults when it is zero or NULL, and may gain fields in a later release. So those two are
 * inline, and pass the size that you compiled against to tl_x_sized, which is only for other
 * languages.
 *
 * Leave fields named `reserved` zero, and those named `inner` to the engine. Enums may gain values.
 */

typedef struct tl_app tl_app;	    /* a running game */
typedef struct tl_canvas tl_canvas; /* takes draw calls, for one frame */
typedef struct tl_image tl_image;

/* The library's version, such as "1.0.0". */
TL_API const char *tl_version(void);

#endif
