/* Loading in the background, while the game draws. One thread makes all the calls on a loader. */
#ifndef TEARLESS_LOADER_H
#define TEARLESS_LOADER_H

#include "text.h"

typedef struct tl_loader tl_loader;

typedef enum tl_load_status {
	TL_LOAD_BUSY,
	TL_LOAD_DONE,
	TL_LOAD_FAILED, /* the rest was loaded; tl_error() is about the first that was not */
} tl_load_status;

/* `app` means what it does to tl_image_load, both for the loader and for what it loads. */
TL_API tl_loader *tl_loader_create(tl_app *app);
/* Safe at any time. What was handed over stays yours, and the rest never comes. */
TL_API void tl_loader_destroy(tl_loader *loader);

/*
 * Sets `*into` to NULL now, and to the asset in a later tl_loader_update or tl_loader_wait: so that
 * variable must last until then, or until the loader is destroyed. They also report any failure.
 */
TL_API void tl_loader_add_image(tl_loader *loader, const char *path, tl_image **into);
TL_API void tl_loader_add_font(tl_loader *loader, const char *path, tl_font **into);

/*
 * Call it each tick. It hands over what is ready, in the order of adding. In a headless run it
 * waits for exactly one file instead, so that loading takes the same ticks on every machine. A
 * replay hands each file over in the tick that its recording did.
 */
TL_API tl_load_status tl_loader_update(tl_loader *loader);
/* Hands over everything, however long that takes. False is as TL_LOAD_FAILED. */
TL_API bool tl_loader_wait(tl_loader *loader);
/* From 0 to 1, by the sizes of the files. Adding to a loader that has finished starts afresh. */
TL_API float tl_loader_progress(const tl_loader *loader);

#endif
