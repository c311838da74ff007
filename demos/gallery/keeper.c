#include "keeper.h"

#include <math.h>

/* From 0 to 1 and back, at the two ends of his bow. */
static float attention(const struct moment *moment)
{
	float share = moment->stirred[KEEPER], t = tl_clamp(fminf(share, 1 - share) * 7, 0, 1);
	return t * t * (3 - 2 * t);
}

tl_mat4 keeper_place(const struct moment *moment)
{
	struct guide guide = tour_guide(moment->round);
	tl_vec3 to_visitor = tl_vec3_sub(moment->camera.eye, guide.at);
	float heading = turn_towards(guide.heading, tl_atan2(to_visitor.x, to_visitor.z),
				     attention(moment));
	return tl_mat4_place(guide.at, tl_quat_about(tl_xyz(0, 1, 0), heading), tl_xyz(1, 1, 1));
}

/*
 * Most games keep a pose, and update it in each tick. This one is made afresh, so that any moment
 * can be drawn without those before it.
 */
tl_pose keeper_pose(const tl_model *model, const struct moment *moment)
{
	struct guide guide = tour_guide(moment->round);
	const char *clip = guide.showing > 0 ? "present" : "walk";
	float share = fmaxf(guide.showing, guide.walking);
	float seconds = tl_lerp(tl_model_clip_duration(model, "idle"),
				tl_model_clip_duration(model, clip), share);
	tl_pose pose = { 0 };
	tl_pose_blend(&pose, model, "idle", clip, share, 0);
	tl_pose_seek(&pose, model, guide.cycles * seconds);
	if (moment->stirred[KEEPER] > 0) {
		const float fade = 0.01f;
		tl_pose_play(&pose, model, "bow", TL_PLAY_ONCE, fade);
		tl_pose_update(&pose, model, fade * attention(moment));
		tl_pose_seek(&pose, model,
			     moment->stirred[KEEPER] * tl_model_clip_duration(model, "bow"));
	}
	return pose;
}
