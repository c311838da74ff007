#include <math.h>

#include "cli/model/viewer.h"
#include "mesh/models/model.h"
#include "mesh/vectors.h"

#define FIELD_OF_VIEW (30 * DEGREE) /* across the screen's shorter side */
#define MARGIN 1.12f
#define FRAMING_STEPS 24
#define MOST_TILT (89.5f * DEGREE)
#define LEAST_ZOOM 0.1f
#define MOST_ZOOM 100

struct axes {
	tl_vec3 right, up, back;
};

static struct axes axes_of(float turn, float tilt)
{
	tilt = tl_clamp(tilt, -MOST_TILT, MOST_TILT);
	tl_vec3 right = { tl_cos(turn), 0, -tl_sin(turn) };
	tl_vec3 back = { tl_sin(turn) * tl_cos(tilt), tl_sin(tilt), tl_cos(turn) * tl_cos(tilt) };
	return (struct axes){ right, tl_vec3_cross(back, right), back };
}

/* How far to the side the edge of the screen is, one unit ahead. */
static tl_vec2 slopes_of(tl_vec2 screen)
{
	float slope = tl_sin(FIELD_OF_VIEW / 2) / tl_cos(FIELD_OF_VIEW / 2);
	return tl_vec2_scale(screen, slope / fminf(screen.x, screen.y));
}

/* The nearest from which every vertex is in view. */
static float distance_for(const struct orbit *orbit, const struct posed_part *part, tl_vec2 screen)
{
	struct axes axes = axes_of(orbit->first_turn, orbit->first_tilt);
	tl_vec2 slopes = slopes_of(screen);
	float distance = 0;
	for (int i = 0; i < part->mesh->vertex_count; i++) {
		tl_vec3 point = tl_vec3_sub(posed_part_position(part, i), orbit->middle);
		float needed = fmaxf(fabsf(tl_vec3_dot(point, axes.right)) / slopes.x,
				     fabsf(tl_vec3_dot(point, axes.up)) / slopes.y);
		distance = fmaxf(distance, needed * MARGIN + tl_vec3_dot(point, axes.back));
	}
	return distance;
}

static tl_pose pose_at(const tl_model *model, const char *clip, int step)
{
	tl_pose pose = { 0 };
	tl_pose_play(&pose, model, clip, TL_PLAY_ONCE, 0);
	tl_pose_seek(&pose, model,
		     tl_model_clip_duration(model, clip) * (float)step / FRAMING_STEPS);
	return pose;
}

void orbit_frame(struct orbit *orbit, const tl_model *model, const char *clip, tl_vec2 screen)
{
	int last = clip ? FRAMING_STEPS : 0;
	tl_bounds3d bounds = BOUNDS_EMPTY;
	for (int step = 0; step <= last; step++) {
		tl_pose pose = pose_at(model, clip, step);
		bounds = bounds_union(bounds, tl_model_bounds(model, &pose));
	}
	orbit->middle = bounds_centre(bounds);
	orbit->radius = tl_vec3_distance(bounds.low, bounds.high) / 2;
	orbit->distance = orbit->radius > 0 ? orbit->radius * MARGIN : 1;
	for (int step = 0; step <= last; step++) {
		tl_pose pose = pose_at(model, clip, step);
		for (int i = 0; i < tl_model_part_count(model); i++) {
			struct posed_part part = model_posed_part(model, &pose, i);
			orbit->distance =
				fmaxf(orbit->distance, distance_for(orbit, &part, screen));
		}
	}
}

tl_camera3d orbit_camera(const struct orbit *orbit, tl_vec2 screen)
{
	struct axes axes = axes_of(orbit->turn, orbit->tilt);
	tl_vec3 target = tl_vec3_add(orbit->middle, orbit->pan);
	float distance = orbit->distance / orbit->zoom;
	return (tl_camera3d){
		.eye = tl_vec3_add(target, tl_vec3_scale(axes.back, distance)),
		.target = target,
		.up = axes.up,
		.field_of_view = 2 * tl_atan2(slopes_of(screen).y, 1),
		.near_distance = distance / 100,
	};
}

void orbit_reset(struct orbit *orbit)
{
	orbit->turn = orbit->first_turn;
	orbit->tilt = tl_clamp(orbit->first_tilt, -MOST_TILT, MOST_TILT);
	orbit->zoom = 1;
	orbit->pan = tl_xyz(0, 0, 0);
}

void orbit_drag(struct orbit *orbit, tl_vec2 by, tl_vec2 screen)
{
	float per_pixel = TL_PI / fminf(screen.x, screen.y);
	orbit->turn -= by.x * per_pixel;
	if (fabsf(orbit->turn) > 2 * TL_PI)
		orbit->turn = fmodf(orbit->turn, 2 * TL_PI);
	orbit->tilt = tl_clamp(orbit->tilt + by.y * per_pixel, -MOST_TILT, MOST_TILT);
}

/* It cannot be slid so far as to be lost. */
void orbit_slide(struct orbit *orbit, tl_vec2 by, tl_vec2 screen)
{
	struct axes axes = axes_of(orbit->turn, orbit->tilt);
	float per_pixel = 2 * orbit->distance / orbit->zoom * slopes_of(screen).y / screen.y;
	tl_vec3 pan =
		tl_vec3_add(orbit->pan, tl_vec3_sub(tl_vec3_scale(axes.up, by.y * per_pixel),
						    tl_vec3_scale(axes.right, by.x * per_pixel)));
	float most = orbit->radius;
	orbit->pan = tl_vec3_length(pan) > most ? tl_vec3_scale(tl_vec3_unit(pan), most) : pan;
}

void orbit_zoom(struct orbit *orbit, float factor)
{
	orbit->zoom = tl_clamp(orbit->zoom * factor, LEAST_ZOOM, MOST_ZOOM);
}
