/* Loading on a game's behalf: its files are found beside it, and end with it. */
#include <stdlib.h>

#include <tearless/error.h>

#include "assets/image_file.h"
#include "assets/search.h"
#include "loop/app.h"

/* To be freed. */
static char *locate(const tl_app *app, const char *path)
{
	if (!path) {
		tl_fail("cannot load a file whose path is NULL.");
		return NULL;
	}
	return app && path[0] != '/' ? asset_find(path) : strdup(path);
}

static void destroy_image(struct owned *owned)
{
	tl_image_destroy(CONTAINER_OF(owned, tl_image, owned));
}

tl_image *tl_image_load(tl_app *app, const char *path)
{
	char *found = locate(app, path);
	tl_image *image = found ? image_file_load(found) : NULL;
	free(found);
	if (image && app)
		owner_add(&app->assets, &image->owned, destroy_image);
	return image;
}
