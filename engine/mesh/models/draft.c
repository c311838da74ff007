#include "mesh/models/draft.h"

#include <stdlib.h>
#include <string.h>

#include <tearless/error.h>

#include "base/util.h"

#define PIECE_BYTES (64 << 10)

static bool is_within_limit(const char *table, size_t count, size_t more, size_t most)
{
	return more <= most - count ||
	       tl_fail("has more than %zu %s, which is the limit. Simplify or split it.", most,
		       table);
}

/* It reserves one item more, so that even an empty stretch has an address. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define DEFINE(name, type, most) \
	type *draft_add_##name(struct draft *draft, size_t count) \
	{ \
		if (!is_within_limit(#name, draft->name.count, count, (size_t)(most)) || \
		    !ARRAY_RESERVE(&draft->name, draft->name.count + count + 1)) \
			return NULL; \
		draft->name.count += count; \
		return memset(draft->name.items + draft->name.count - count, 0, \
			      count * sizeof(type)); \
	}
DRAFT_TABLES(DEFINE)
/* NOLINTEND(bugprone-macro-parentheses) */

bool draft_add_name(struct draft *draft, const char *name, uint32_t *offset)
{
	*offset = (uint32_t)draft->text.count;
	size_t size = strlen(name) + 1;
	char *copy = draft_add_text(draft, size);
	return copy && memcpy(copy, name, size);
}

void draft_drop_bulk(struct draft *draft)
{
	free(draft->vertices.items);
	free(draft->indices.items);
	free(draft->texels.items);
	memset(&draft->vertices, 0, sizeof draft->vertices);
	memset(&draft->indices, 0, sizeof draft->indices);
	memset(&draft->texels, 0, sizeof draft->texels);
}

void draft_finish(struct draft *draft)
{
#define FREE(name, type, most) free(draft->name.items);
	DRAFT_TABLES(FREE)
	*draft = (struct draft){ 0 };
}

static bool send_table(FILE *to, const void *items, size_t count, size_t item_size)
{
	return fwrite(&count, sizeof count, 1, to) == 1 &&
	       (!count || fwrite(items, item_size, count, to) == count);
}

bool draft_send(const struct draft *draft, FILE *to)
{
#define SEND(name, type, most) send_table(to, draft->name.items, draft->name.count, sizeof(type)) &&
	return DRAFT_TABLES(SEND) true;
}

static bool receive(FILE *from, void *items, size_t count, size_t item_size)
{
	return items && (fread(items, item_size, count, from) == count ||
			 tl_fail("cannot be read: its reader stopped half way."));
}

/* In pieces, so that memory is taken for what comes and not for what is promised. */
#define RECEIVER(name, type, most) \
	static bool receive_##name(struct draft *draft, FILE *from) \
	{ \
		size_t left; \
		if (!receive(from, &left, 1, sizeof left)) \
			return false; \
		do { \
			size_t count = MIN(left, PIECE_BYTES / sizeof(type)); \
			if (!receive(from, draft_add_##name(draft, count), count, sizeof(type))) \
				return false; \
			left -= count; \
		} while (left); \
		return true; \
	}
DRAFT_TABLES(RECEIVER)

bool draft_receive(struct draft *draft, FILE *from)
{
#define RECEIVE(name, type, most) receive_##name(draft, from) &&
	return DRAFT_TABLES(RECEIVE) true;
}
