#include "cli/show/source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <tearless/tearless.h>

#include "base/log.h"

/* A network share tells of no change that another machine makes. */
#define LOOK_EVERY_SECONDS 30

static void locate(const struct source *source, const char *name, char path[PATH_MAX])
{
	snprintf(path, PATH_MAX, "%s%s%s", *name == '/' ? "" : source->path,
		 *name == '/' ? "" : "/", name);
}

static void tell_mistake(const char *mistake)
{
	log_line("%s", mistake);
}

static void tell_omission(void *data, const char *name, const char *why)
{
	const struct source *source = data;
	if (why)
		log_line("skipping %s/%s: %s", source->path, name, why);
	else if (source->script_is_new)
		log_line("%s/%s lists [%s], but no picture, film or text has that name.",
			 source->path, source->script_name, name);
}

static void take_script(struct source *source, const char *bytes, size_t size)
{
	char path[PATH_MAX];
	locate(source, source->script_name, path);
	script_finish(&source->script);
	source->script = script_parse(path, bytes, size, tell_mistake);
	struct manner *usual = &source->script.usual;
	usual->seconds = source->seconds < 0 ? usual->seconds : source->seconds;
	usual->fade = source->fade < 0 ? usual->fade : source->fade;
	source->awaits_script = false;
	source->script_is_new = true;
}

bool source_start(tl_app *app, struct source *source)
{
	source->seed = (uint64_t)tl_random_int(tl_app_random(app), 0, INT_MAX - 1);
	take_script(source, "", 0);
	return tl_watch_folder_with(app, "folder", source->path,
				    &(tl_watch_options){ LOOK_EVERY_SECONDS });
}

void source_finish(struct source *source)
{
	folder_finish(&source->folder);
	script_finish(&source->script);
	free(source->playlist.slides.items);
}

static void follow_script(tl_app *app, struct source *source)
{
	const char *name = "";
	for (size_t i = 0; i < source->folder.files.count && !*name; i++)
		if (source->folder.files.items[i].kind == KIND_SCRIPT)
			name = source->folder.files.items[i].name;
	if (strcmp(name, source->script_name) == 0)
		return;
	snprintf(source->script_name, sizeof source->script_name, "%s", name);
	char path[PATH_MAX];
	locate(source, name, path);
	tl_live_stop(app, "script");
	take_script(source, "", 0);
	source->awaits_script =
		*name &&
		tl_watch_file_with(app, "script", path, &(tl_watch_options){ LOOK_EVERY_SECONDS });
}

static void take_listing(tl_app *app, struct source *source, const tl_live_event *live)
{
	struct folder fresh = { 0 };
	for (int i = 0; i < live->entry_count; i++)
		if (!folder_add(&fresh, &source->folder, tl_live_get_entry(live, i)))
			break;
	folder_finish(&source->folder);
	source->folder = fresh;
	source->is_listed = true;
	follow_script(app, source);
}

bool source_hear(tl_app *app, struct source *source, const tl_live_event *live)
{
	if (live->type != TL_LIVE_FOLDER && live->type != TL_LIVE_FILE)
		return false;
	if (live->error)
		log_line("%s", live->error);
	if (live->type == TL_LIVE_FOLDER)
		take_listing(app, source, live);
	else
		take_script(source, live->bytes, live->size);
	source->playlist.slides.count = 0;
	source->has_news = true;
	if (source->awaits_script)
		return true;
	if (!playlist_build(&source->playlist, &source->folder, &source->script, source->seed,
			    tell_omission, source))
		log_line("%s: %s", source->path, tl_error());
	source->script_is_new = false;
	return true;
}

static bool is_readable(const struct source *source, const struct file *file)
{
	char path[PATH_MAX];
	locate(source, file->name, path);
	return access(path, R_OK) == 0;
}

void source_mark_broken(struct source *source, struct file *file)
{
	file->broken = source->has_news = true;
	file->unreadable = !is_readable(source, file);
}

void source_pass_time(struct source *source, double seconds)
{
	source->unchecked_seconds += seconds;
	if (source->unchecked_seconds < SOURCE_CHECK_SECONDS)
		return;
	source->unchecked_seconds = 0;
	for (size_t i = 0; i < source->folder.files.count; i++) {
		struct file *file = &source->folder.files.items[i];
		if (file->unreadable && is_readable(source, file)) {
			file->broken = file->unreadable = false;
			source->has_news = true;
		}
	}
}

void source_order_page(const struct source *source, const struct slide *slide, tl_vec2 size,
		       struct page_order *order)
{
	const struct script *script = &source->script;
	*order = (struct page_order){ KIND_TEXT, .size = size, .background = script->background,
				      .text_color = script->text_color };
	if (script->font)
		locate(source, script->font, order->font_path);
	if (!slide) {
		snprintf(order->text, sizeof order->text, "Nothing to show yet");
		return;
	}
	order->kind = slide->file->kind;
	order->fill = slide->manner.fill;
	locate(source, slide->file->name, order->path);
	if (order->kind == KIND_TEXT)
		locate(source, slide->file->name, order->text_path);
	else if (slide->manner.caption)
		snprintf(order->text, sizeof order->text, "%s", slide->manner.caption);
	else if (slide->caption_file)
		locate(source, slide->caption_file->name, order->text_path);
}
