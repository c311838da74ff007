#include "daemon/memo.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <tearless/error.h>

#include "assets/plain_file.h"
#include "base/whole_file.h"
#include "daemon/journal.h"

static bool store(const char *path, const char *text, bool is_state)
{
	char folder[PATH_MAX];
	snprintf(folder, sizeof folder, "%s", path);
	return (!is_state || folder_create(dirname(folder), 0755)) &&
	       whole_file_write(path, text, strlen(text), is_state ? 0600 : 0644, is_state);
}

static bool carry_out(void *data)
{
	const struct memo_order *order = data;
	const struct memo_place *place = &order->place;
	if (!order->text) {
		bool removed = whole_file_remove(place->spare);
		return whole_file_remove(place->path) && removed;
	}
	if (store(place->path, order->text, place->is_state))
		return whole_file_remove(place->spare);
	return *place->spare && store(place->spare, order->text, place->is_state);
}

void memo_set(struct memo *memo, const struct memo_place *place, char *text)
{
	free(memo->next.text);
	memo->next.place = *place;
	memo->next.text = text;
	memo->has_next = true;
}

static void conclude(struct memo *memo)
{
	if (!memo->errand.succeeded && !memo->failing)
		journal_say(LOG_WARNING, "%s", memo->errand.failure);
	memo->failing = !memo->errand.succeeded;
	free(memo->current.text);
	memo->current.text = NULL;
}

void memo_tend(struct memo *memo, struct lookout *lookout)
{
	if (errand_has_ended(&memo->errand))
		conclude(memo);
	if (memo->errand.work || !memo->has_next)
		return;
	memo->current = memo->next;
	memo->next.text = NULL;
	memo->has_next = false;
	if (!errand_start(&memo->errand, lookout, carry_out, &memo->current))
		conclude(memo);
}

enum progress memo_progress(const struct memo *memo)
{
	if (memo->has_next || memo->errand.work)
		return PROGRESS_UNDER_WAY;
	return !memo->failing || tl_fail("%s", memo->errand.failure) ? PROGRESS_DONE
								     : PROGRESS_FAILED;
}

void memo_finish(struct memo *memo, struct lookout *lookout)
{
	for (memo_tend(memo, lookout); memo->errand.work; memo_tend(memo, lookout)) {
		errand_finish(&memo->errand);
		conclude(memo);
	}
}

bool memo_read(const char *path, char *text, size_t size)
{
	FILE *file = plain_file_open(path);
	text[file ? fread(text, 1, size - 1, file) : 0] = '\0';
	if (file)
		fclose(file);
	return file || access(path, F_OK) == 0;
}
