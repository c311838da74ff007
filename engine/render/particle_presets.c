/* Fire, smoke and sparks that belong together. Every length is in widths of the fire. */
#include <tearless/error.h>
#include <tearless/particles.h>

#include "base/util.h"

#define UP (-TL_PI / 2)

/* Light adds up: where many overlap, red fills first, then green, so the heart turns yellow. */
static const tl_particle_stage fire_stages[] = {
	{ 0, TL_RGBA(255, 150, 70, 0), 0.6f },	     { 0.12f, TL_RGBA(255, 128, 36, 80), 1 },
	{ 0.4f, TL_RGBA(255, 100, 18, 112), 0.85f }, { 0.75f, TL_RGBA(245, 66, 10, 120), 0.5f },
	{ 1, TL_RGBA(170, 24, 6, 0), 0.2f },
};

static const tl_particle_stage smoke_stages[] = {
	{ 0, TL_RGBA(190, 110, 60, 0), 0.5f },
	{ 0.15f, TL_RGBA(150, 112, 92, 52), 0.9f },
	{ 0.45f, TL_RGBA(118, 114, 124, 40), 1.7f },
	{ 1, TL_RGBA(110, 116, 136, 0), 2.9f },
};

static const tl_particle_stage spark_stages[] = {
	{ 0, TL_RGBA(255, 245, 200, 255), 1 },
	{ 0.35f, TL_RGBA(255, 200, 90, 255), 1 },
	{ 0.75f, TL_RGBA(255, 120, 36, 230), 0.85f },
	{ 1, TL_RGBA(220, 50, 16, 0), 0.6f },
};

static const tl_emitter_options presets[] = {
	[TL_PRESET_FIRE] = {
		.stages = fire_stages,
		.stage_count = LENGTH(fire_stages),
		.shape = TL_PARTICLE_PUFF,
		.blend = TL_BLEND_ADD,
		.rate = 220,
		.area = { 0.52f, 0.09f },
		.life = { 0.45f, 1.05f },
		.size = { 0.22f, 0.42f },
		.speed = { 0.2f, 0.7f },
		.direction = { UP - 0.4f, UP + 0.4f },
		.gravity = { 0, -3.6f },
		.drag = 1,
		.gather = 1.1f,
		.swirl = 3,
		.swirl_size = 0.55f,
		.streak = 0.2f,
	},
	[TL_PRESET_SMOKE] = {
		.stages = smoke_stages,
		.stage_count = LENGTH(smoke_stages),
		.shape = TL_PARTICLE_PUFF,
		.rate = 11,
		.area = { 0.18f, 0.1f },
		.life = { 3.5f, 5.5f },
		.size = { 0.6f, 0.95f },
		.speed = { 0.7f, 1.1f },
		.direction = { UP - 0.2f, UP + 0.2f },
		.angle = { 0, 2 * TL_PI },
		.spin = { -0.6f, 0.6f },
		.gravity = { 0.1f, -0.45f },
		.drag = 0.6f,
		.swirl = 0.9f,
		.swirl_size = 1.6f,
	},
	[TL_PRESET_SPARKS] = {
		.stages = spark_stages,
		.stage_count = LENGTH(spark_stages),
		.blend = TL_BLEND_ADD,
		.rate = 26,
		.area = { 0.3f, 0.1f },
		.life = { 0.8f, 2.6f },
		.size = { 0.03f, 0.06f },
		.speed = { 1, 3 },
		.direction = { UP - 0.55f, UP + 0.55f },
		.gravity = { 0.1f, -1 },
		.drag = 1.1f,
		.swirl = 4.5f,
		.swirl_size = 0.9f,
		.streak = 0.06f,
	},
};

static tl_range range_scale(tl_range range, float factor)
{
	return (tl_range){ range.from * factor, range.to * factor };
}

void tl_preset_options_sized(tl_preset preset, float width, tl_emitter_options *options,
			     size_t options_size)
{
	tl_emitter_options o = { 0 };
	if ((unsigned)preset < LENGTH(presets))
		o = presets[preset];
	o.area = tl_vec2_scale(o.area, width);
	o.size = range_scale(o.size, width);
	o.speed = range_scale(o.speed, width);
	o.gravity = tl_vec2_scale(o.gravity, width);
	o.swirl *= width;
	o.swirl_size *= width;
	options_read(options, options_size, &o, sizeof o);
}

tl_emitter *tl_emitter_create_preset(tl_preset preset, float width, uint64_t seed)
{
	if ((unsigned)preset >= LENGTH(presets) || !(width > 0)) {
		tl_fail("cannot make preset %d at a width of %g. Give a tl_preset, and a width "
			"above 0.",
			preset, width);
		return NULL;
	}
	tl_emitter_options options = tl_preset_options(preset, width);
	options.seed = seed;
	return tl_emitter_create(&options);
}
