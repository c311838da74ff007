/* A space as bytes: a header, each slot, and each contact. None of these has any padding. */
#include <tearless/error.h>

#include "world/collision/space.h"
#include "world/snapshot.h"

#define FORMAT ((struct snapshot_format){ "space", 1 })

struct saved_header {
	struct snapshot_header snapshot;
	uint32_t slots, contacts, first_free, unused;
};

struct saved_body {
	struct vec at;
	tl_shape hull;
	uint64_t data;
	tl_body floor;
	double floor_grain;
	uint32_t generation, flags, layers, meets;
	int32_t tag;
	uint32_t next_free;
};

struct saved_contact {
	tl_body a, b;
	int32_t a_tag, b_tag;
};

static size_t body_offset(size_t slot)
{
	return sizeof(struct saved_header) + slot * sizeof(struct saved_body);
}

static size_t contact_offset(struct saved_header header, size_t index)
{
	return body_offset(header.slots) + index * sizeof(struct saved_contact);
}

static struct saved_body save_body(const struct body *body, const struct body_detail *detail)
{
	return (struct saved_body){
		.at = body->at,
		.hull = detail->hull,
		.data = (uintptr_t)detail->data,
		.floor = detail->floor,
		.floor_grain = detail->floor_grain,
		.generation = body->generation,
		.flags = body->flags & ~(BODY_STALE | BODY_UNTRACKED),
		.layers = body->layers,
		.meets = body->meets,
		.tag = detail->tag,
		.next_free = detail->next_free,
	};
}

size_t tl_space_save(const tl_space *space, void *memory, size_t capacity)
{
	if (!space)
		return 0;
	struct saved_header header = { .slots = space->bodies.count,
				       .first_free = space->first_free };
	for (size_t i = 0; i < space->contacts.count; i++)
		header.contacts += space->contacts.items[i].phase != TL_CONTACT_END;
	size_t size = contact_offset(header, header.contacts);
	char *bytes = memory;
	if (!bytes || size > capacity)
		return size;

	bool has_addresses = false;
	for (size_t slot = 0; slot < header.slots; slot++) {
		struct saved_body saved =
			save_body(&space->bodies.items[slot], &space->details.items[slot]);
		memcpy(bytes + body_offset(slot), &saved, sizeof saved);
		has_addresses |= saved.data != 0;
	}
	for (size_t i = 0, written = 0; i < space->contacts.count; i++) {
		const tl_contact *contact = &space->contacts.items[i];
		struct saved_contact saved = { contact->a, contact->b, contact->a_tag,
					       contact->b_tag };
		if (contact->phase != TL_CONTACT_END)
			memcpy(bytes + contact_offset(header, written++), &saved, sizeof saved);
	}
	memcpy(bytes, &header, sizeof header);
	snapshot_seal(FORMAT, bytes, size, has_addresses);
	return size;
}

static struct saved_body read_body(const char *bytes, size_t slot)
{
	struct saved_body saved;
	memcpy(&saved, bytes + body_offset(slot), sizeof saved);
	return saved;
}

static bool is_sound(const struct saved_body *saved)
{
	if (!saved->generation || saved->flags >= BODY_STALE || !position_check(saved->at))
		return false;
	if (!(saved->flags & BODY_LIVE))
		return !saved->flags && !saved->layers && !saved->hull.count && !saved->data;
	if (saved->flags & BODY_LEVEL)
		return !saved->hull.count && !(saved->flags & BODY_WALKER);
	struct convex convex;
	return shape_check(&convex, &saved->hull) && saved->floor_grain >= 0 &&
	       saved->floor_grain <= TL_SPACE_EXTENT;
}

static bool are_sound(const char *bytes, size_t size, struct saved_header *header)
{
	if (size < sizeof *header)
		return false;
	memcpy(header, bytes, sizeof *header);
	if (size != contact_offset(*header, header->contacts))
		return false;

	for (size_t slot = 0; slot < header->slots; slot++) {
		struct saved_body saved = read_body(bytes, slot);
		if (!is_sound(&saved))
			return false;
	}
	for (uint32_t next = header->first_free, steps = 0; next;
	     next = read_body(bytes, next - 1).next_free)
		if (next > header->slots || steps++ == header->slots ||
		    read_body(bytes, next - 1).flags)
			return false;
	return true;
}

/* What bytes cannot hold must be in the space already. */
static bool has_the_rest(const tl_space *space, const char *bytes, size_t slots)
{
	bool foreign = !snapshot_is_of_this_run(bytes);
	for (size_t slot = 0; slot < slots; slot++) {
		struct saved_body saved = read_body(bytes, slot);
		tl_body id = body_id(saved.generation, (int)slot);
		const struct body *body = space_body(space, id);
		if (saved.flags & BODY_LEVEL && !(body && body->flags & BODY_LEVEL))
			return tl_fail(
				"cannot restore the space: it lacks a level that was saved. Add "
				"levels in the same order, and turn one off with "
				"tl_body_set_layers rather than remove it.");
		if (foreign && saved.data &&
		    !(tl_body_data(space, id) && tl_body_tag(space, id) == saved.tag))
			return tl_fail(
				"cannot restore the space: it lacks a body whose `data` was an "
				"address in another run of the program. Add such bodies first, "
				"in the same order, or know them by `tag` alone.");
	}
	return true;
}

/* The slot keeps its leaf, so a body that is back near where it was costs the tree nothing. */
static void restore_body(tl_space *space, int slot, const struct saved_body *saved)
{
	struct body *body = &space->bodies.items[slot];
	struct body_detail *detail = &space->details.items[slot];
	struct terrain *terrain = detail->terrain;
	if (terrain && !(saved->flags & BODY_LEVEL)) {
		terrain->type->destroy(terrain);
		terrain = NULL;
	}
	*body = (struct body){ saved->at, .generation = saved->generation, .flags = saved->flags,
			       .layers = saved->layers, .meets = saved->meets };
	*detail = (struct body_detail){
		.hull = saved->hull,
		.terrain = terrain,
		.data = (void *)(uintptr_t)saved->data, /* NOLINT(performance-no-int-to-ptr) */
		.floor = saved->floor,
		.floor_grain = saved->floor_grain,
		.tag = saved->tag,
		.next_free = (int)saved->next_free,
		.leaf = detail->leaf,
	};
	if (saved->flags & BODY_LIVE)
		space_measure(space, slot);
	space_mark_changed(space, slot);
}

static void resize(tl_space *space, size_t slots)
{
	for (size_t slot = slots; slot < space->bodies.count; slot++) {
		struct body_detail *detail = &space->details.items[slot];
		if (detail->terrain)
			detail->terrain->type->destroy(detail->terrain);
		if (detail->leaf)
			tree_remove(&space->tree, detail->leaf);
	}
	for (size_t slot = space->bodies.count; slot < slots; slot++)
		space->details.items[slot] = (struct body_detail){ 0 };
	space->bodies.count = slots;
	space->stale.count = space->near.pairs.count = 0;
}

bool tl_space_restore(tl_space *space, const void *memory, size_t size)
{
	const char *bytes = memory;
	struct saved_header header;
	if (!space)
		return tl_fail("cannot restore: the space is NULL.");
	if (!snapshot_check(FORMAT, bytes, size))
		return false;
	if (!are_sound(bytes, size, &header))
		return snapshot_fail_damaged(FORMAT);
	if (!has_the_rest(space, bytes, header.slots) || !space_reserve(space, header.slots) ||
	    !ARRAY_RESERVE(&space->contacts, header.contacts))
		return false;

	resize(space, header.slots);
	bool foreign = !snapshot_is_of_this_run(bytes);
	for (int slot = 0; slot < (int)header.slots; slot++) {
		struct saved_body saved = read_body(bytes, slot);
		if (foreign && saved.data)
			saved.data = (uintptr_t)space->details.items[slot].data;
		restore_body(space, slot, &saved);
	}
	space->first_free = (int)header.first_free;
	space->contacts.count = header.contacts;
	for (size_t i = 0; i < header.contacts; i++) {
		struct saved_contact saved;
		memcpy(&saved, bytes + contact_offset(header, i), sizeof saved);
		space->contacts.items[i] = (tl_contact){ saved.a, saved.b, saved.a_tag, saved.b_tag,
							 .phase = TL_CONTACT_STAY };
	}
	return true;
}
