#include <tearless/draw.h>

#include "render/particles.h"

static tl_particle_stage stage_at(const tl_emitter *emitter, float at)
{
	const tl_particle_stage *from = emitter->stages;
	const tl_particle_stage *last = from + emitter->options.stage_count - 1;
	while (from < last && from[1].at <= at)
		from++;
	if (from == last || at <= from->at)
		return *from;
	float t = (at - from->at) / (from[1].at - from->at);
	return (tl_particle_stage){ at, tl_color_mix(from->color, from[1].color, t),
				    tl_lerp(from->scale, from[1].scale, t) };
}

static void draw_particle(tl_canvas *canvas, const tl_emitter *emitter, const struct particle *p,
			  float image_width, float fraction)
{
	const tl_emitter_options *o = &emitter->options;
	/* One that was born during the tick has lived for only a part of it. */
	float lived = MIN(p->age, emitter->dt), back = MIN((1 - fraction) * emitter->dt, lived);
	float age = p->age - back;
	tl_particle_stage stage = stage_at(emitter, age / p->life);
	float scale = p->size * stage.scale / image_width;
	if (!(scale > 0) || stage.color >> 24 == 0)
		return;

	tl_image_options look = {
		.source = o->source,
		.origin = { 0.5f, 0.5f },
		.scale = { scale, scale },
		.angle = p->angle + p->spin * age,
		.fade = 1 - (float)(stage.color >> 24) / 255,
		.tint = stage.color | TL_BLACK,
		.blend = o->blend,
		.filter = TL_FILTER_BILINEAR,
	};
	if (o->streak > 0) {
		look.angle = tl_atan2(p->velocity.y, p->velocity.x);
		look.scale.x += tl_vec2_length(p->velocity) * o->streak / image_width;
	}
	tl_vec2 at = back > 0 ? tl_vec2_lerp(p->at, p->before, back / lived) : p->at;
	tl_draw_image_with(canvas, &emitter->picture, at, &look);
}

void tl_draw_emitter(tl_canvas *canvas, const tl_emitter *emitter)
{
	if (!emitter)
		return;
	float width = emitter->options.source.width > 0 ? emitter->options.source.width
							: tl_image_size(&emitter->picture).x;
	float fraction = tl_tick_fraction(canvas);
	for (int i = 0; i < emitter->count; i++)
		draw_particle(canvas, emitter, &emitter->particles[i], width, fraction);
}
