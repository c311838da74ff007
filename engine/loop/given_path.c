/* Paths from the command line are made full, so that no loader takes them for assets. */
#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "loop/app.h"

struct full_path {
	struct owned owned;
	const char *given;
	char *full;
};

static void destroy(struct owned *owned)
{
	struct full_path *path = CONTAINER_OF(owned, struct full_path, owned);
	owned_forget(owned);
	free(path->full);
	free(path);
}

static const char *find_made(const tl_app *app, const char *given)
{
	for (struct owned *owned = LIST_FIRST(&app->assets); owned;
	     owned = LIST_NEXT(owned, link)) {
		const struct full_path *path = CONTAINER_OF(owned, struct full_path, owned);
		if (owned->destroy == destroy && path->given == given)
			return path->full;
	}
	return NULL;
}

static const char *make_full(tl_app *app, const char *given)
{
	if (!given || !*given || *given == '/')
		return given;
	const char *made = find_made(app, given);
	if (made)
		return made;
	char *folder = getcwd(NULL, 0);
	struct full_path *path = allocate(1, sizeof *path);
	if (folder && path && (path->full = text_format("%s/%s", folder, given))) {
		path->given = given;
		owner_add(&app->assets, &path->owned, destroy);
		made = path->full;
	} else {
		free(path);
	}
	free(folder);
	return made ? made : given;
}

const char *tl_flag_path(tl_app *app, const char *name)
{
	return make_full(app, tl_flag(app, name));
}

const char *tl_argument_path(tl_app *app, int index)
{
	return make_full(app, tl_argument(app, index));
}
