#include "mesh/lightmaps/level.h"

#define GOLDEN 0.618034f

static tl_vec2 on_circle(float turns)
{
	return tl_xy(tl_cos(2 * TL_PI * turns), tl_sin(2 * TL_PI * turns));
}

static tl_vec3 on_sphere(float turns, float z)
{
	tl_vec2 round = tl_vec2_scale(on_circle(turns), sqrtf(1 - z * z));
	return tl_xyz(round.x, round.y, z);
}

static float fraction(float value)
{
	return value - floorf(value);
}

/* Each packet has a sector. If there are many, half have the top of one, and half the rest. */
static void fill_dome(tl_vec3 *dome, int count)
{
	int packets = count / RAYS, bands = packets > 4 ? 2 : 1, sectors = packets / bands;
	for (int packet = 0; packet < packets; packet++)
		for (int ray = 0; ray < RAYS; ray++) {
			int band = packet / sectors;
			float turns = (float)packet + fraction((float)(band * RAYS + ray) * GOLDEN);
			float out = (float)(band * RAYS + ray) +
				    fraction(0.3f + (float)packet * GOLDEN);
			dome[packet * RAYS + ray] = on_sphere(
				turns / (float)sectors, sqrtf(1 - out / (float)(bands * RAYS)));
		}
}

void patterns_init(struct patterns *patterns)
{
	for (int i = 0; i < RAYS; i++)
		patterns->compass[i] = on_circle(((float)i + 0.25f) / RAYS);
	/* A Fibonacci spiral, dealt out to the packets in turn. */
	for (int i = 0; i < LIGHT_POINTS; i++) {
		int packet = i / (LIGHT_POINTS / 4), place = i % RAYS * 3 % RAYS;
		float height =
			((float)place + fraction(0.5f + (float)packet * 0.25f) + 0.125f) / RAYS;
		patterns->sphere[i] =
			on_sphere((float)place * GOLDEN + (float)packet * 0.27f, 1 - 2 * height);
	}
	fill_dome(patterns->dome_16, LENGTH(patterns->dome_16));
	fill_dome(patterns->dome_64, LENGTH(patterns->dome_64));
}

/* A light beside a wall must not reach through it, so its sphere is dented. */
static void place_points(struct area_light *area, const tl_level *level, float radius)
{
	for (int first = 0; first < LIGHT_POINTS; first += RAYS) {
		struct packet packet;
		for (int i = 0; i < RAYS; i++)
			packet_set(&packet, i, area->light.at, level->patterns.sphere[first + i],
				   2 * radius);
		tracer_trace(&level->tracer, &ANY_SUSPECT, TRACE_NEAREST, &packet);
		for (int i = 0; i < RAYS; i++)
			area->points[first + i] = vec3_step(
				area->light.at, packet_along(&packet, i), packet.reach[i] / 2);
	}
}

void area_light_init(struct area_light *area, const tl_level *level, const struct light3d *light,
		     float radius)
{
	*area = (struct area_light){ .light = *light, .bounds = BOUNDS_EMPTY };
	if (light3d_is_local(light))
		place_points(area, level, radius);
	for (int i = 0; i < LIGHT_POINTS; i++) {
		if (!light3d_is_local(light)) {
			tl_vec3 away =
				vec3_step(light->direction, level->patterns.sphere[i], radius);
			area->points[i] = tl_vec3_scale(tl_vec3_unit(away), -level->scale.across);
		}
		area->bounds = bounds_with(area->bounds, area->points[i]);
	}
}

/* Whether a sphere around the box touches the cone. */
static bool cone_may_reach(const struct light3d *light, tl_bounds3d box)
{
	tl_vec3 to = tl_vec3_sub(bounds_centre(box), light->at);
	float ahead = tl_vec3_dot(to, light->direction), cosine = light->edge_cosine;
	float aside = tl_vec3_length(vec3_step(to, light->direction, -ahead));
	return cosine <= 0 || aside * cosine - ahead * sqrtf(MAX(1 - cosine * cosine, 0)) <=
				      tl_vec3_distance(box.low, box.high) / 2;
}

bool light3d_may_reach(const struct light3d *light, tl_bounds3d box, struct divide plane)
{
	if (!light3d_is_local(light))
		return light->kind == TL_LIGHT_AMBIENT ||
		       tl_vec3_dot(light->direction, plane.normal) < 0;
	return vec3_distance_squared(bounds_nearest(box, light->at), light->at) <
		       light->range * light->range &&
	       divide_height(plane, light->at) > 0 &&
	       (light->kind == TL_LIGHT_POINT || cone_may_reach(light, box));
}

void area_light_suspects(const struct area_light *area, const struct tracer *tracer,
			 struct divide ground, tl_bounds3d box, struct suspects *suspects)
{
	tl_bounds3d to = area->bounds;
	if (!light3d_is_local(&area->light))
		to = (tl_bounds3d){ tl_vec3_add(to.low, box.low), tl_vec3_add(to.high, box.high) };
	suspects_between(suspects, tracer, ground, box, to);
}

/* By Duff and others, "Building an Orthonormal Basis, Revisited", with y for z. */
void tangents_of(tl_vec3 normal, tl_vec3 tangents[2])
{
	float sign = normal.y < -0.5f ? -1 : 1, scale = -1 / (sign + normal.y);
	float both = normal.z * normal.x * scale;
	tangents[0] = tl_xyz(sign * both, -sign * normal.z, 1 + sign * normal.z * normal.z * scale);
	tangents[1] = tl_xyz(sign + normal.x * normal.x * scale, -normal.x, both);
}

float spot_sees(const struct spot *spot, const struct area_light *area, const struct tracer *tracer,
		const struct suspects *suspects, int packets)
{
	/* Together these make a tent, with the first packet at its rim. */
	static const float shares_aside[LIGHT_POINTS / RAYS] = { 1, 0.5f, 0.7f, 0.25f };
	int traced = 0, blocked = 0;
	for (int p = 0; p < packets && suspects->count; p++) {
		struct packet packet;
		for (int i = 0; i < RAYS; i++) {
			tl_vec3 from = vec3_step(spot->at, spot->aside[(i + 3 * p) % RAYS],
						 shares_aside[p]);
			tl_vec3 along = area->points[p * RAYS + i];
			if (light3d_is_local(&area->light))
				along = tl_vec3_sub(along, from);
			bool is_above = tl_vec3_dot(along, spot->normal) >= 0;
			packet_set(&packet, i, from, along, is_above ? 0.999f : -1);
			traced += is_above;
		}
		tracer_trace(tracer, suspects, TRACE_ANY, &packet);
		for (int i = 0; i < RAYS; i++)
			blocked += packet.hit[i] >= 0;
		if (traced && (blocked == 0 || blocked == traced))
			break;
	}
	if (!traced)
		return suspects->count == 0;
	return (float)(traced - blocked) / (float)traced;
}

static void aim_at_dome(struct packet *packet, const struct spot *spot, const tl_vec3 *dome,
			float reach)
{
	tl_vec3 tangents[2];
	tangents_of(spot->normal, tangents);
	for (int i = 0; i < RAYS; i++) {
		tl_vec3 along =
			vec3_step(tl_vec3_scale(spot->normal, dome[i].z), tangents[0], dome[i].x);
		packet_set(packet, i, spot->at, vec3_step(along, tangents[1], dome[i].y), reach);
	}
}

float spot_openness(const struct spot *spot, const tl_level *level, const struct suspects *near)
{
	const int count = LENGTH(level->patterns.dome_16);
	float closed = 0;
	for (int first = 0; first < count && near->count && level->occlusion > 0; first += RAYS) {
		struct packet packet;
		aim_at_dome(&packet, spot, level->patterns.dome_16 + first, level->occlusion);
		tracer_trace(&level->tracer, near, TRACE_NEAREST_FRONT, &packet);
		for (int i = 0; i < RAYS; i++)
			closed += 1 - packet.reach[i] / level->occlusion;
	}
	return 1 - closed / (float)count;
}

static tl_vec3 glow_at(const tl_level *level, uint32_t place, tl_vec3 point)
{
	if (place == NOWHERE)
		return tl_xyz(0, 0, 0);
	if (place & AT_VERTEX)
		return luxel_read(level_vertex_light(level, place & ~AT_VERTEX)[1]);
	while (!(place & AT_SURFACE)) {
		const struct fork *fork = &level->forks.items[place];
		place = fork->sides[divide_height(fork->divide, point) > 0];
	}
	const struct surface *surface = &level->surfaces.items[place & ~AT_SURFACE];
	tl_vec2 at = chart_luxel_at(&level->charts.items[surface->chart], point);
	return lattice_blend(&surface->glow, level->light + surface->glow.first,
			     tl_vec2_scale(at, 1.0f / GLOW_STEP));
}

tl_vec3 spot_bounced(const struct spot *spot, const tl_level *level)
{
	const int count = LENGTH(level->patterns.dome_64);
	tl_vec3 sum = { 0 };
	for (int first = 0; first < count && level->bounce > 0; first += RAYS) {
		struct packet packet;
		aim_at_dome(&packet, spot, level->patterns.dome_64 + first, INFINITY);
		tracer_trace(&level->tracer, &ANY_SUSPECT, TRACE_NEAREST_FRONT, &packet);
		for (int i = 0; i < RAYS; i++) {
			if (packet.hit[i] < 0)
				continue;
			/* Short of the hit, which at the foot of a wall is on this side of it. */
			float distance = MAX(packet.reach[i] - level->scale.inset, 0);
			uint32_t place =
				level->shadings.items[packet.hit[i]].lit_at[packet.behind[i]];
			tl_vec3 point = vec3_step(spot->at, packet_along(&packet, i), distance);
			sum = tl_vec3_add(sum, glow_at(level, place, point));
		}
	}
	return tl_vec3_scale(sum, level->bounce / (float)count);
}

tl_vec3 spot_direct(const struct spot *spot, const tl_level *level)
{
	tl_vec3 sum = { 0 };
	for (size_t i = 0; i < level->area_lights.count; i++) {
		const struct area_light *area = &level->area_lights.items[i];
		float share = light3d_falling_on(&area->light, spot->at, spot->normal);
		if (share > 0)
			share *= spot_sees(spot, area, &level->tracer, &ANY_SUSPECT, 2);
		sum = vec3_step(sum, area->light.color, share);
	}
	return sum;
}
