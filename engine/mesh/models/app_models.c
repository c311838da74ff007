/* Part of libtearless-3d. */
#include "mesh/models/app_models.h"

#include <tearless/error.h>

#include "assets/loader.h"
#include "loop/app.h"
#include "loop/watch.h"
#include "mesh/models/model.h"
#include "mesh/models/read/read.h"

static bool read_file(const char *path, bool allow_missing, struct draft *draft)
{
	struct model_source source = { .path = path, .allow_missing = allow_missing };
	bool done = whole_read(path, &source.bytes) && model_read(&source, draft);
	free((void *)source.bytes.data);
	return done;
}

static struct model_contents *load(const char *path, bool allow_missing)
{
	struct draft draft = { 0 };
	return read_file(path, allow_missing, &draft) ? model_contents_create(&draft, path) : NULL;
}

static tl_model *model_of(struct model_contents *contents)
{
	tl_model *model = contents ? allocate(1, sizeof *model) : NULL;
	if (model)
		model->contents = contents;
	else
		model_contents_destroy(contents);
	return model;
}

static void destroy_model(struct owned *owned)
{
	tl_model_destroy(CONTAINER_OF(owned, tl_model, owned));
}

static const char *file_of_model(const void *asset, size_t index)
{
	const struct draft *draft = &((const tl_model *)asset)->contents->draft;
	return index < draft->files.count ? draft_name(draft, draft->files.items[index]) : NULL;
}

static bool reload_model(tl_app *app, const struct origin *origin)
{
	tl_model *model = origin->asset;
	struct model_contents *fresh = load(origin->path, model->allow_missing);
	if (!fresh)
		return false;
	fresh->earlier = model->contents;
	model->contents = fresh;
	return true;
}

tl_model *app_adopt_model(tl_app *app, tl_model *model, const char *path)
{
	static const struct watched_kind kind = { reload_model, file_of_model };
	if (model && app) {
		owner_add(&app->assets, &model->owned, destroy_model);
		watch_add(app, &model->owned, path,
			  &(struct origin){ .kind = &kind, .asset = model });
	}
	return model;
}

tl_model *tl_model_load_sized(tl_app *app, const char *path, const tl_model_options *options,
			      size_t options_size)
{
	tl_model_options o;
	options_read(&o, sizeof o, options, options_size);
	char *found = app_locate(app, path);
	tl_model *model =
		found ? app_adopt_model(app, model_of(load(found, o.allow_missing)), found) : NULL;
	if (model)
		model->allow_missing = o.allow_missing;
	free(found);
	return model;
}

tl_model *tl_model_load(tl_app *app, const char *path)
{
	return tl_model_load_sized(app, path, NULL, 0);
}

tl_model *tl_model_decode(const void *bytes, size_t size, const char *path)
{
	struct model_source source = { .path = path && *path ? path : "the model in memory",
				       .bytes = { bytes, bytes ? size : 0 } };
	struct draft draft = { 0 };
	return model_read(&source, &draft) ? model_of(model_contents_create(&draft, source.path))
					   : NULL;
}

/* Nothing else has its meshes yet, so they can be made on the loader's thread. */
static void *read_model(const char *path)
{
	return model_of(load(path, false));
}

static void deliver_model(void *asset, void *into, tl_app *app, const char *path)
{
	*(tl_model **)into = app_adopt_model(app, asset, path);
}

static void discard_model(void *asset)
{
	tl_model_destroy(asset);
}

void tl_loader_add_model(tl_loader *loader, const char *path, tl_model **into)
{
	static const struct asset_kind kind = { read_model, deliver_model, discard_model };
	if (into)
		*into = NULL;
	if (loader)
		loader_add(loader, &kind, app_locate(loader_app(loader), path), into);
}
