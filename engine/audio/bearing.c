#include "audio/bearing.h"

#include <tearless/geometry3d.h>

/* Two speakers cannot put a sound behind the head. Being quieter there hints at it. */
#define BEHIND_LISTENER 0.7f
#define BEHIND_SOURCE 0.25f

static bool has_direction(tl_vec3 v)
{
	return isnormal(tl_vec3_dot(v, v));
}

static tl_vec3 unit_or(tl_vec3 v, tl_vec3 otherwise)
{
	float length = sqrtf(tl_vec3_dot(v, v));
	return has_direction(v) ? (tl_vec3){ v.x / length, v.y / length, v.z / length } : otherwise;
}

struct ears ears_from(const tl_listener *listener, tl_vec2 screen)
{
	tl_listener l =
		listener ? *listener : (tl_listener){ .at = { screen.x / 2, screen.y / 2, 0 } };
	bool flat = !has_direction(l.forward);
	tl_vec3 up = unit_or(l.up, (tl_vec3){ .y = flat ? -1 : 1 });
	struct ears ears = { .at = l.at };
	ears.forward = unit_or(l.forward, (tl_vec3){ .z = 1 });
	ears.right = unit_or(tl_vec3_cross(ears.forward, up), (tl_vec3){ .x = 1 });
	ears.near = l.near_distance > 0 ? l.near_distance : flat ? fmaxf(screen.x / 2, 1) : 1;
	ears.far = l.far_distance > 0 ? l.far_distance : ears.near * (flat ? 4 : 100);
	return ears;
}

/* Mono keeps its power as it moves. Of stereo, the far side is moved across to the near one. */
static struct spread pan_spread(float pan, float gain, int channels)
{
	if (channels == 1) {
		float left = tl_sin((1 - pan) * TL_PI / 4), right = tl_sin((1 + pan) * TL_PI / 4);
		return (struct spread){ { { gain * left, gain * right } } };
	}
	float moved = gain * tl_sin(fabsf(pan) * TL_PI / 2);
	float kept = gain * tl_sin((1 - fabsf(pan)) * TL_PI / 2);
	return pan > 0 ? (struct spread){ { { kept, moved }, { 0, gain } } }
		       : (struct spread){ { { gain, 0 }, { moved, kept } } };
}

/* The inverse law, which is brought down to nothing over the last half of the way. */
static float distance_gain(float distance, float near, float far)
{
	if (distance <= near)
		return 1;
	return distance < far
		       ? near / distance * fminf(2 * (1 - distance / far) / (1 - near / far), 1)
		       : 0;
}

struct spread bearing_spread(const struct bearing *bearing, const struct ears *ears, int channels)
{
	if (!bearing->placed)
		return pan_spread(bearing->pan, 1, channels);
	tl_vec3 way = { bearing->at.x - ears->at.x, bearing->at.y - ears->at.y,
			bearing->at.z - ears->at.z };
	float distance = sqrtf(tl_vec3_dot(way, way));
	if (!isfinite(distance))
		return (struct spread){ 0 };
	float gain =
		distance_gain(distance, ears->near * bearing->reach, ears->far * bearing->reach);
	/* Directions count for less within `near`, so that a sound passes smoothly through the
	 * head. */
	float radius = fmaxf(distance, ears->near);
	gain *= tl_lerp(1, BEHIND_LISTENER,
			tl_clamp(-tl_vec3_dot(way, ears->forward) / radius, 0, 1));
	if (has_direction(bearing->aim)) {
		float away = tl_vec3_dot(way, unit_or(bearing->aim, way)) / radius;
		gain *= tl_lerp(1, BEHIND_SOURCE, tl_clamp((away + 1) / 2, 0, 1));
	}
	return pan_spread(tl_clamp(tl_vec3_dot(way, ears->right) / radius, -1, 1), gain, channels);
}
