#include "assets/saves.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <tearless/error.h>

/* Where the name is, or would go. */
static size_t place_of(const struct saves *saves, const char *name)
{
	size_t low = 0, high = saves->all.count;
	while (low < high) {
		size_t middle = (low + high) / 2;
		if (strcmp(saves->all.items[middle].name, name) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

const struct save_value *saves_find(const struct saves *saves, const char *name)
{
	size_t at = name ? place_of(saves, name) : saves->all.count;
	return at < saves->all.count && strcmp(saves->all.items[at].name, name) == 0
		       ? &saves->all.items[at].value
		       : NULL;
}

static bool are_equal(const struct save_value *a, const struct save_value *b)
{
	return a->kind == b->kind && a->whole == b->whole && a->number == b->number &&
	       !signbit(a->number) == !signbit(b->number) && a->size == b->size &&
	       (!a->size || memcmp(a->bytes, b->bytes, a->size) == 0);
}

static bool check(const struct saves *saves, const char *name, const struct save_value *value,
		  const struct save_value *old)
{
	if (!name || !*name || strlen(name) > TL_SAVE_MAX_NAME)
		return tl_fail("cannot save \"%s\": a name has 1 to %d bytes.", name ? name : "",
			       TL_SAVE_MAX_NAME);
	if (!isfinite(value->number))
		return tl_fail("cannot save \"%s\": the number is infinite, or NaN.", name);
	if (!value->bytes && (value->size || value->kind == SAVE_TEXT))
		return tl_fail("cannot save \"%s\": the value is NULL. To remove it, call "
			       "tl_save_erase.",
			       name);
	if (!old && saves->all.count == TL_SAVE_MAX_VALUES)
		return tl_fail("cannot save \"%s\": a game has at most %d values. Erase some.",
			       name, TL_SAVE_MAX_VALUES);
	if (value->size > TL_SAVE_MAX_BYTES - saves->bytes + (old ? old->size : 0))
		return tl_fail("cannot save \"%s\": a game's text and bytes come to at most %d "
			       "bytes. Keep larger things in files of your own.",
			       name, TL_SAVE_MAX_BYTES);
	return true;
}

static void release(struct saves *saves, const struct save *save)
{
	saves->bytes -= save->value.size;
	free((void *)save->value.bytes);
}

bool saves_set(struct saves *saves, const char *name, const struct save_value *value)
{
	const struct save_value *old = saves_find(saves, name);
	if (!check(saves, name, value, old))
		return false;
	if (old && are_equal(old, value))
		return true;
	bool replaces = old != NULL;

	/* Copied first: the name or the value may point into what is replaced. */
	struct save save = { .value = *value };
	memcpy(save.name, name, strlen(name) + 1);
	if (!ARRAY_RESERVE(&saves->all, saves->all.count + 1))
		return false;
	if (value->kind == SAVE_TEXT || value->kind == SAVE_BYTES) {
		void *copy = allocate(value->size + 1, 1);
		if (!copy)
			return false;
		save.value.bytes = value->size ? memcpy(copy, value->bytes, value->size) : copy;
	}
	size_t at = place_of(saves, save.name);
	struct save *place = &saves->all.items[at];
	if (replaces)
		release(saves, place);
	else
		memmove(place + 1, place, (saves->all.count++ - at) * sizeof *place);
	*place = save;
	saves->bytes += save.value.size;
	saves->changed = true;
	return true;
}

void saves_erase(struct saves *saves, const char *name)
{
	if (!saves_find(saves, name))
		return;
	size_t at = place_of(saves, name);
	struct save *place = &saves->all.items[at];
	release(saves, place);
	memmove(place, place + 1, (--saves->all.count - at) * sizeof *place);
	saves->changed = true;
}

void saves_finish(struct saves *saves)
{
	for (size_t i = 0; i < saves->all.count; i++)
		free((void *)saves->all.items[i].value.bytes);
	free(saves->all.items);
	*saves = (struct saves){ 0 };
}

void saves_write_lines(const struct saves *saves, FILE *to)
{
	for (size_t i = 0; i < saves->all.count; i++) {
		const struct save_value *value = &saves->all.items[i].value;
		fputs("save", to);
		words_put_quoted(to, saves->all.items[i].name);
		if (value->kind == SAVE_INT)
			fprintf(to, " %" PRId64, value->whole);
		else if (value->kind == SAVE_NUMBER)
			words_put_double(to, value->number);
		else if (value->kind == SAVE_TEXT)
			words_put_quoted(to, value->bytes);
		else
			words_put_hex(to, value->bytes, value->size);
		putc('\n', to);
	}
}

static bool read_hex(struct words *words, struct save_value *value)
{
	*value = (struct save_value){ .kind = SAVE_BYTES };
	return words_hex(words, (char **)&value->bytes, &value->size);
}

static bool read_value(struct words *words, struct save_value *value)
{
	static const char what[] = "a value: 120, 0.5, \"text\" or bytes 00ff";
	if (words_take(words, "bytes"))
		return read_hex(words, value);
	if (*words->at == '"') {
		char *text;
		if (!words_string(words, what, &text))
			return false;
		*value = (struct save_value){ SAVE_TEXT, .bytes = text, .size = strlen(text) };
		return true;
	}
	value->kind =
		strcspn(words->at, ".eE") < strcspn(words->at, " \t") ? SAVE_NUMBER : SAVE_INT;
	return value->kind == SAVE_INT ? words_signed(words, what, &value->whole)
				       : words_double(words, what, &value->number);
}

bool saves_read_line(struct saves *saves, struct words *words)
{
	char *name;
	struct save_value value = { 0 };
	return words_string(words, "the value's name", &name) && read_value(words, &value) &&
	       words_finish(words) && saves_set(saves, name, &value);
}
