#include "input/pad_db.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "input/pad_db_line.h"
#include "input/report.h"
#include "input/text_lines.h"

#define FILE_NAME "tearless/gamecontrollerdb.txt"
#define MOST_COMPLAINTS 10

static bool add_entry(struct pad_db *db, const struct pad_db_line *line)
{
	size_t bindings_size = line->count * sizeof line->bindings[0];
	struct pad_db_entry *entry = malloc(sizeof *entry + bindings_size);
	if (!entry)
		return false;
	*entry = (struct pad_db_entry){ .id = line->id,
					.file_number = db->file_count,
					.count = line->count };
	memcpy(entry->bindings, line->bindings, bindings_size);

	*(db->last ? &db->last->next : &db->first) = entry;
	db->last = entry;
	return true;
}

void pad_db_add_file(struct pad_db *db, const char *path, bool optional,
		     const struct hub_callbacks *owner)
{
	struct text_lines lines;
	if (!text_lines_open(&lines, path, optional, owner))
		return;
	db->file_count++;

	int bad_count = 0;
	for (char *text; (text = text_lines_next(&lines));) {
		struct pad_db_line line;
		enum pad_db_verdict verdict = pad_db_line_parse(&line, text);
		if (verdict == PAD_DB_BAD && ++bad_count <= MOST_COMPLAINTS)
			report_problem(owner, "%s:%d: line skipped: %s.", path, lines.number,
				       line.problem);
		if (verdict == PAD_DB_USABLE && !add_entry(db, &line)) {
			report_problem(owner, "%s:%d: out of memory.", path, lines.number);
			break;
		}
	}
	if (bad_count > MOST_COMPLAINTS)
		report_problem(owner, "%s: %d more lines skipped.", path,
			       bad_count - MOST_COMPLAINTS);
	text_lines_close(&lines);
}

static const char *setting(const char *name)
{
	const char *value = getenv(name);
	return value && *value ? value : NULL;
}

void pad_db_add_usual_files(struct pad_db *db, const struct hub_callbacks *owner)
{
	pad_db_add_file(db, "/etc/" FILE_NAME, true, owner);

	const char *chosen = setting("TEARLESS_GAMECONTROLLERDB");
	const char *config = setting("XDG_CONFIG_HOME"), *home = setting("HOME");
	if (chosen) {
		pad_db_add_file(db, chosen, false, owner);
	} else if (config || home) {
		char path[PATH_MAX];
		snprintf(path, sizeof path, "%s%s/" FILE_NAME, config ? config : home,
			 config ? "" : "/.config");
		pad_db_add_file(db, path, true, owner);
	}
}

void pad_db_finish(struct pad_db *db)
{
	while (db->first) {
		struct pad_db_entry *entry = db->first;
		db->first = entry->next;
		free(entry);
	}
	*db = (struct pad_db){ 0 };
}

/* 0 if the line is for another pad. A line for another version of this one will do. */
static int fit(struct sdl_pad_id line, struct sdl_pad_id pad)
{
	if (memcmp(line.model, pad.model, sizeof pad.model) != 0 ||
	    (line.name_crc && line.name_crc != pad.name_crc))
		return 0;
	return 1 + (line.name_crc != 0) + 2 * (line.version == pad.version);
}

/* Of lines that fit equally, SDL takes the first, unless a later one has the very same GUID. */
static bool overrides(const struct pad_db_entry *later, const struct pad_db_entry *earlier)
{
	return later->file_number > earlier->file_number ||
	       later->id.version == earlier->id.version;
}

const struct pad_db_entry *pad_db_find(const struct pad_db *db, struct sdl_pad_id pad)
{
	const struct pad_db_entry *best = NULL;
	int best_fit = 0;
	for (const struct pad_db_entry *entry = db->first; entry; entry = entry->next) {
		int entry_fit = fit(entry->id, pad);
		if (entry_fit > best_fit ||
		    (best && entry_fit == best_fit && overrides(entry, best))) {
			best = entry;
			best_fit = entry_fit;
		}
	}
	return best;
}
