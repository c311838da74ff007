/* Making, copying and checking emitters. */
#include "render/particles.h"

#include <math.h>
#include <stdlib.h>

#include <tearless/error.h>

#include "base/array.h"

#define SPARE_CAPACITY 256
#define DEFAULT_SIZE 16
#define DEFAULT_SWIRL_SIZE 100

static bool check_numbers(const tl_emitter_options *o)
{
	const struct {
		const char *name;
		float first, second;
		bool may_be_negative;
	} fields[] = {
		{ "rate", o->rate, 0, false },
		{ "area", o->area.x, o->area.y, false },
		{ "life", o->life.from, o->life.to, false },
		{ "size", o->size.from, o->size.to, false },
		{ "speed", o->speed.from, o->speed.to, true },
		{ "direction", o->direction.from, o->direction.to, true },
		{ "angle", o->angle.from, o->angle.to, true },
		{ "spin", o->spin.from, o->spin.to, true },
		{ "gravity", o->gravity.x, o->gravity.y, true },
		{ "drag", o->drag, 0, false },
		{ "gather", o->gather, 0, false },
		{ "swirl", o->swirl, 0, true },
		{ "swirl_size", o->swirl_size, 0, false },
		{ "streak", o->streak, 0, false },
	};
	for (size_t i = 0; i < LENGTH(fields); i++) {
		float first = fields[i].first, second = fields[i].second;
		if (!isfinite(first) || !isfinite(second))
			return tl_fail("an emitter's %s must be a finite number.", fields[i].name);
		if (!fields[i].may_be_negative && (first < 0 || second < 0))
			return tl_fail("an emitter's %s cannot be negative.", fields[i].name);
	}
	return true;
}

static bool check_looks(const tl_emitter_options *o)
{
	if ((unsigned)o->shape > TL_PARTICLE_PUFF)
		return tl_fail("an emitter's shape is %d, which is no tl_particle_shape.",
			       o->shape);
	if (o->stage_count < 0 || o->stage_count > TL_EMITTER_MAX_STAGES ||
	    !o->stages != !o->stage_count)
		return tl_fail("an emitter needs both its stages and their stage_count, 1 to %d.",
			       TL_EMITTER_MAX_STAGES);
	for (int i = 0; i < o->stage_count; i++)
		if (!(o->stages[i].at >= (i ? o->stages[i - 1].at : 0) && o->stages[i].at <= 1))
			return tl_fail(
				"an emitter's stage %d is at %g. They must rise from 0 to 1.", i,
				o->stages[i].at);
	return true;
}

static void default_to(tl_range *range, float from, float to)
{
	if (range->from == 0 && range->to == 0)
		*range = (tl_range){ from, to };
}

static bool complete(tl_emitter_options *o)
{
	static const tl_particle_stage fading[] = { { 0, TL_WHITE, 1 }, { 1, 0x00ffffff, 1 } };
	if (!o->stages) {
		o->stages = fading;
		o->stage_count = LENGTH(fading);
	}
	float width = o->source.width > 0 ? o->source.width : tl_image_size(o->image).x;
	default_to(&o->size, o->image ? width : DEFAULT_SIZE, o->image ? width : DEFAULT_SIZE);
	default_to(&o->life, 1, 1);
	default_to(&o->direction, 0, 2 * TL_PI);
	if (o->swirl_size == 0)
		o->swirl_size = DEFAULT_SWIRL_SIZE;

	double needed = o->capacity
				? o->capacity
				: (double)o->rate * MAX(o->life.from, o->life.to) + SPARE_CAPACITY;
	if (needed < 1 || needed > TL_EMITTER_MAX_PARTICLES)
		return tl_fail("an emitter holds 1 to %d particles, not %.0f. Change its capacity, "
			       "rate or life.",
			       TL_EMITTER_MAX_PARTICLES, needed);
	o->capacity = (int)needed;
	return true;
}

tl_emitter *tl_emitter_create_sized(const tl_emitter_options *options, size_t options_size)
{
	tl_emitter_options o;
	options_read(&o, sizeof o, options, options_size);
	if (!check_numbers(&o) || !check_looks(&o) || !complete(&o))
		return NULL;
	tl_emitter *emitter = allocate(1, sizeof *emitter + o.capacity * sizeof(struct particle));
	if (!emitter)
		return NULL;
	emitter->picture.bitmap = o.image ? o.image->bitmap : particle_shape_create(o.shape);
	if (!emitter->picture.bitmap) {
		free(emitter);
		return NULL;
	}
	if (o.image)
		o.image->bitmap->references++;
	else
		o.source = (tl_rect){ 0 };
	memcpy(emitter->stages, o.stages, o.stage_count * sizeof *o.stages);
	o.image = NULL;
	o.stages = NULL;
	emitter->options = o;
	emitter->room = o.capacity;
	emitter->random.state = o.seed;
	return emitter;
}

void tl_emitter_destroy(tl_emitter *emitter)
{
	if (emitter)
		bitmap_release(emitter->picture.bitmap);
	free(emitter);
}

bool tl_emitter_copy(tl_emitter *to, const tl_emitter *from)
{
	if (!to || !from)
		return tl_fail("tl_emitter_copy: an emitter is NULL.");
	int room = to->room;
	if (room < from->options.capacity)
		return tl_fail("an emitter of capacity %d cannot hold a copy of one of %d. Create "
			       "both with the same options.",
			       room, from->options.capacity);
	from->picture.bitmap->references++;
	bitmap_release(to->picture.bitmap);
	memmove(to, from, sizeof *from + from->count * sizeof(struct particle));
	to->room = room;
	return true;
}

void tl_emitter_set_rate(tl_emitter *emitter, float rate)
{
	if (emitter)
		emitter->options.rate = isfinite(rate) && rate > 0 ? rate : 0;
}

void tl_emitter_set_direction(tl_emitter *emitter, float from, float to)
{
	if (emitter && isfinite(from) && isfinite(to))
		emitter->options.direction = (tl_range){ from, to };
}

int tl_emitter_count(const tl_emitter *emitter)
{
	return emitter ? emitter->count : 0;
}
