/* Loading on a game's behalf: its files are found beside it, and end with it. */
#include <stdlib.h>
#include <unistd.h>

#include <tearless/error.h>

#include "assets/font_file.h"
#include "assets/image_file.h"
#include "assets/loader.h"
#include "assets/search.h"
#include "base/text.h"
#include "loop/app.h"
#include "loop/watch.h"
#include "render/text/font.h"

char *app_locate(const tl_app *app, const char *path)
{
	if (!path) {
		tl_fail("cannot load a file whose path is NULL.");
		return NULL;
	}
	char *found = app && path[0] != '/' ? asset_find(path) : text_format("%s", path);
	if (!found && access(path, F_OK) == 0)
		tl_fail("%s For the one in the current folder, the game must use tl_flag_path or "
			"tl_argument_path.",
			tl_error());
	return found;
}

static void destroy_image(struct owned *owned)
{
	tl_image_destroy(CONTAINER_OF(owned, tl_image, owned));
}

static bool reload_image(tl_app *app, const struct origin *origin)
{
	return image_replace(origin->asset, image_file_load(origin->path));
}

static tl_image *adopt_image(tl_app *app, tl_image *image, const char *path)
{
	static const struct watched_kind kind = { .reload = reload_image };
	if (image && app) {
		owner_add(&app->assets, &image->owned, destroy_image);
		watch_add(app, &image->owned, path,
			  &(struct origin){ .kind = &kind, .asset = image });
	}
	return image;
}

tl_image *tl_image_load(tl_app *app, const char *path)
{
	char *found = app_locate(app, path);
	tl_image *image = found ? adopt_image(app, image_file_load(found), found) : NULL;
	free(found);
	return image;
}

static void destroy_font(struct owned *owned)
{
	tl_font_destroy(CONTAINER_OF(owned, tl_font, owned));
}

/* The game's other fonts may fall back to it. */
static bool reload_font(tl_app *app, const struct origin *origin)
{
	tl_font *font = origin->asset, *fresh = font_file_load(origin->path, origin->font_index);
	if (!fresh)
		return false;
	struct face *old = font->typesetter.faces.items[0], *new = fresh->typesetter.faces.items[0];
	old->references++;
	for (struct owned *owned = LIST_FIRST(&app->assets); owned; owned = LIST_NEXT(owned, link))
		if (owned->destroy == destroy_font)
			font_replace_face(CONTAINER_OF(owned, tl_font, owned), old, new);
	face_release(old);
	tl_font_destroy(fresh);
	return true;
}

static tl_font *adopt_font(tl_app *app, tl_font *font, const char *path, int index)
{
	static const struct watched_kind kind = { .reload = reload_font };
	if (font && app) {
		owner_add(&app->assets, &font->owned, destroy_font);
		watch_add(app, &font->owned, path,
			  &(struct origin){ .kind = &kind, .asset = font, .font_index = index });
	}
	return font;
}

tl_font *tl_font_load_sized(tl_app *app, const char *path, const tl_font_options *options,
			    size_t options_size)
{
	tl_font_options o;
	options_read(&o, sizeof o, options, options_size);
	char *found = app_locate(app, path);
	tl_font *font =
		found ? adopt_font(app, font_file_load(found, o.index), found, o.index) : NULL;
	free(found);
	return font;
}

tl_loader *tl_loader_create(tl_app *app)
{
	if (!app)
		return loader_create(NULL, NULL, NULL);
	return loader_create(
		app, &app->assets,
		&(struct loader_pace){ outside_files_due, outside_note_files, app->outside });
}

static void *read_image(const char *path)
{
	return image_file_load(path);
}

static void deliver_image(void *asset, void *into, tl_app *app, const char *path)
{
	*(tl_image **)into = adopt_image(app, asset, path);
}

static void discard_image(void *asset)
{
	tl_image_destroy(asset);
}

void tl_loader_add_image(tl_loader *loader, const char *path, tl_image **into)
{
	static const struct asset_kind kind = { read_image, deliver_image, discard_image };
	if (into)
		*into = NULL;
	if (loader)
		loader_add(loader, &kind, app_locate(loader_app(loader), path), into);
}

static void *read_font(const char *path)
{
	return font_file_load(path, 0);
}

static void deliver_font(void *asset, void *into, tl_app *app, const char *path)
{
	*(tl_font **)into = adopt_font(app, asset, path, 0);
}

static void discard_font(void *asset)
{
	tl_font_destroy(asset);
}

void tl_loader_add_font(tl_loader *loader, const char *path, tl_font **into)
{
	static const struct asset_kind kind = { read_font, deliver_font, discard_font };
	if (into)
		*into = NULL;
	if (loader)
		loader_add(loader, &kind, app_locate(loader_app(loader), path), into);
}
