#include "loop/ledger.h"

#include <stdlib.h>

#include <tearless/error.h>

#include "assets/save_file.h"
#include "base/log.h"
#include "loop/app.h"
#include "loop/replay/script.h"

static bool are_lasting(const struct settings *settings)
{
	/* TEARLESS_SAVES may well name the player's own, which no replay may change. */
	if (settings->script)
		return !settings->script->has_saves && settings->saves_on_command_line;
	return settings->saves || settings->backend != BACKEND_HEADLESS;
}

static char *find_file(const tl_app *app)
{
	return save_file_path(app->settings->saves, game_name(&app->game));
}

struct saves *ledger_open(const tl_app *app)
{
	struct ledger *ledger = app->ledger;
	const struct script *script = app->settings->script;
	if (ledger->opened)
		return &ledger->saves;
	ledger->opened = true;
	ledger->lasting = are_lasting(app->settings);
	if (ledger->lasting) {
		ledger->path = find_file(app);
		ledger->saves.unread = !ledger->path;
		if (!ledger->path || !save_file_read(ledger->path, &ledger->saves))
			log_line("%s The game starts with no saves.", tl_error());
	}
	for (size_t i = 0; script && i < script->saves.all.count; i++) {
		const struct save *save = &script->saves.all.items[i];
		saves_set(&ledger->saves, save->name, &save->value);
	}
	outside_note_saves(app->outside, &ledger->saves);
	return &ledger->saves;
}

static bool send_changes(const tl_app *app)
{
	struct ledger *ledger = app->ledger;
	if (!ledger->lasting || ledger->abandoned || !ledger->saves.changed)
		return true;
	if (!ledger->path && !(ledger->path = find_file(app)))
		return false;
	if (!ledger->writer && !(ledger->writer = save_writer_create(ledger->path, &ledger->saves)))
		return false;
	ledger->saves.changed = !save_writer_send(ledger->writer, &ledger->saves);
	return !ledger->saves.changed;
}

void ledger_commit(const tl_app *app)
{
	if (app->ledger->path)
		send_changes(app);
}

bool ledger_flush(const tl_app *app)
{
	return send_changes(app) && (!app->ledger->writer || save_writer_wait(app->ledger->writer));
}

void ledger_finish(const tl_app *app)
{
	ledger_flush(app);
	save_writer_destroy(app->ledger->writer);
	saves_finish(&app->ledger->saves);
	free(app->ledger->path);
}
