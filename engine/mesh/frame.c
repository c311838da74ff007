#include "mesh/frame.h"

#include <stdlib.h>

#include "base/hash.h"
#include "mesh/simd.h"
#include "render/surface.h"

static struct frame3d *frame_of(struct guest *guest)
{
	return CONTAINER_OF(guest, struct frame3d, guest);
}

static void add_deferred(struct frame3d *frame)
{
	for (size_t i = 0; i < frame->deferred.count; i++) {
		const struct deferred *deferred = &frame->deferred.items[i];
		deferred->add(deferred->pass, deferred->data);
	}
	frame->deferred.count = 0;
}

static void prepare_pass(tl_pass *pass)
{
	const struct record *record = &pass->record;
	pass_prepare_lights(pass);
	pass->hash = hash_then(hash_bytes(&record->projection, sizeof record->projection),
			       hash_bytes(&record->fog, sizeof record->fog));
	if (pass->geometry.hash == (record->hash | 1))
		return;
	const char *failure = geometry_build(&pass->geometry, record, pass->frame->kernels,
					     pass->frame->surface->workers);
	pass->geometry.hash = failure ? 0 : record->hash | 1;
	if (failure)
		pass_fail(pass, failure);
}

static void prepare(struct guest *guest)
{
	struct frame3d *frame = frame_of(guest);
	add_deferred(frame);
	for (size_t i = 0; i < frame->used && !frame->surface->list.failure; i++)
		prepare_pass(frame->passes.items[i]);
}

static uint64_t lights_at(const tl_pass *pass, int x, int y)
{
	return pass->column_lights[x / TILE] & pass->row_lights[y / TILE];
}

static uint64_t hash_tile(const void *item, int x, int y)
{
	const tl_pass *pass = item;
	if (pass->frame->surface->list.failure)
		return 0;
	struct entries entries = geometry_entries(&pass->geometry, x, y);
	if (entries.first == entries.end)
		return 0;
	uint64_t hash = pass->hash, lights = 0;
	bool lit = false, prelit = false;
	for (const uint32_t *entry = entries.first; entry < entries.end; entry++) {
		const struct draw *draw =
			&pass->record.draws.items[pass->geometry.batches.items[*entry].draw];
		hash = hash_then(hash, draw->hash);
		lights |= draw->lights;
		lit |= draw->look.lit && !draw->look.prelit;
		prelit |= draw->look.prelit;
	}
	if (lit)
		hash = hash_then(hash, hash_bytes(&pass->record.ambient, sizeof(tl_vec3)));
	if (prelit)
		hash = hash_then(hash, hash_bytes(&pass->record.unbaked_ambient, sizeof(tl_vec3)));
	for (lights &= lights_at(pass, x, y); lights; lights &= lights - 1)
		hash = hash_then(hash, pass->light_hashes[__builtin_ctzll(lights)]);
	return hash | 1;
}

static void paint(const void *item, struct painter *painter, const struct stencil *where)
{
	const tl_pass *pass = item;
	const struct frame3d *frame = pass->frame;
	int worker = (int)(painter - frame->surface->painters);
	struct tile3d *tile = &frame->tiles[worker];
	tile->worker = worker;
	tile->record = &pass->record;
	tile->geometry = &pass->geometry;
	tile->target = painter->tile;
	tile->x = painter->x;
	tile->y = painter->y;
	tile->lights = lights_at(pass, painter->x, painter->y);
	frame->kernels->paint(tile, where);
}

static void reset(struct guest *guest)
{
	struct frame3d *frame = frame_of(guest);
	for (size_t i = 0; i < frame->held.count; i++)
		shared_release(frame->held.items[i]);
	frame->held.count = frame->deferred.count = frame->used = 0;
}

static void destroy(struct guest *guest)
{
	struct frame3d *frame = frame_of(guest);
	for (size_t i = 0; i < frame->passes.count; i++) {
		tl_pass *pass = frame->passes.items[i];
		free(pass->record.draws.items);
		free(pass->record.corners.items);
		free(pass->record.joints.items);
		geometry_finish(&pass->geometry);
		free(pass);
	}
	free(frame->passes.items);
	free(frame->held.items);
	free(frame->deferred.items);
	free(frame->tiles);
	free(frame);
}

static struct guest *create(tl_surface *surface)
{
	struct frame3d *frame = allocate(1, sizeof *frame);
	struct tile3d *tiles = allocate_aligned(workers_count(surface->workers), sizeof *tiles);
	if (!frame || !tiles) {
		free(frame);
		free(tiles);
		return NULL;
	}
	*frame = (struct frame3d){ .guest = { prepare, hash_tile, paint, reset, destroy },
				   .surface = surface,
				   .kernels = KERNELS_OF(kernels3d,
							 kernels_use_simd(surface->kernels)),
				   .tiles = tiles };
	return &frame->guest;
}

static tl_pass *next_pass(struct frame3d *frame)
{
	if (frame->used == frame->passes.count) {
		tl_pass *pass = allocate(1, sizeof *pass);
		tl_pass **slot = pass ? ARRAY_ADD(&frame->passes) : NULL;
		if (!slot) {
			free(pass);
			return NULL;
		}
		pass->frame = frame;
		*slot = pass;
	}
	return frame->passes.items[frame->used];
}

tl_pass *frame_add_pass(tl_canvas *canvas, struct box box)
{
	struct list *list = canvas->list;
	if (!list->guest)
		list->guest = create(canvas->surface);
	if (list->guest && frame_of(list->guest)->used == FRAME_MAX_PASSES) {
		list->failure = "it has more than 4,096 passes of 3D";
		return NULL;
	}
	tl_pass *pass = list->guest ? next_pass(frame_of(list->guest)) : NULL;
	if (!pass)
		list->failure = LIST_NO_MEMORY;
	if (!pass || !guest_add_command(canvas, box, pass))
		return NULL;
	pass->frame->used++;
	return pass;
}

bool pass_fail(tl_pass *pass, const char *why)
{
	pass->frame->surface->list.failure = why;
	return false;
}

uint64_t pass_frame_id(const tl_pass *pass)
{
	return pass->frame->surface->list.id;
}

int pass_worker_count(const tl_pass *pass)
{
	return workers_count(pass->frame->surface->workers);
}

bool pass_uses_simd(const tl_pass *pass)
{
	return pass->frame->kernels != &kernels3d_c;
}

bool pass_hold(tl_pass *pass, struct shared *shared)
{
	if (shared->held_by == pass_frame_id(pass))
		return true;
	struct shared **slot = ARRAY_ADD(&pass->frame->held);
	if (!slot)
		return pass_fail(pass, LIST_NO_MEMORY);
	*slot = shared;
	shared->references++;
	shared->held_by = pass_frame_id(pass);
	return true;
}

void pass_defer(tl_pass *pass, void (*add)(tl_pass *pass, void *data), void *data)
{
	struct deferred *deferred = ARRAY_ADD(&pass->frame->deferred);
	if (deferred)
		*deferred = (struct deferred){ pass, add, data };
	else
		pass_fail(pass, LIST_NO_MEMORY);
}
