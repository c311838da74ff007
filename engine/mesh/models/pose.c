/* Posing: from the clips that are playing to a matrix for each node and joint. */
#include <math.h>

#include "base/util.h"
#include "mesh/models/layers.h"

static tl_quat quat_of(const float v[4])
{
	float length = sqrtf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2] + v[3] * v[3]);
	return length > 0 ? (tl_quat){ v[0] / length, v[1] / length, v[2] / length, v[3] / length }
			  : (tl_quat){ 0, 0, 0, 1 };
}

static void set_channel(struct stance *stance, int channel, const float value[4])
{
	if (channel == CHANNEL_ROTATION)
		stance->rotation = quat_of(value);
	else if (channel == CHANNEL_POSITION)
		stance->position = tl_xyz(value[0], value[1], value[2]);
	else
		stance->scale = tl_xyz(value[0], value[1], value[2]);
}

/* Hermite's curve. Each key's slopes are on either side of it. */
static void follow_curve(const struct key *from, const struct key *to, float t, float value[4])
{
	float gap = to->time - from->time, s = 1 - t;
	for (int i = 0; i < 4; i++)
		value[i] = s * s * ((1 + 2 * t) * from->value[i] + t * gap * from[1].value[i]) +
			   t * t * ((1 + 2 * s) * to->value[i] - s * gap * to[-1].value[i]);
}

/* The last of `count` keys, `step` apart, that is not after `time`; or the first. */
static size_t find_key(const struct key *keys, size_t count, size_t step, float time)
{
	size_t low = 0;
	for (size_t high = count; high - low > 1;) {
		size_t middle = (low + high) / 2;
		if (keys[middle * step].time <= time)
			low = middle;
		else
			high = middle;
	}
	return low;
}

static void sample_track(const struct draft *draft, const struct track *track, float time,
			 struct stance *stance)
{
	bool cubic = track->easing == EASING_CUBIC;
	size_t step = cubic ? 3 : 1, count = track->keys.count / step;
	const struct key *keys = draft->keys.items + track->keys.first + cubic;
	size_t index = find_key(keys, count, step, time);
	const struct key *from = keys + index * step;
	if (index + 1 == count || !(time > from->time) || track->easing == EASING_STEP) {
		set_channel(stance, track->channel, from->value);
		return;
	}
	const struct key *to = from + step;
	float t = (time - from->time) / (to->time - from->time), value[4];
	if (cubic) {
		follow_curve(from, to, t, value);
	} else if (track->channel == CHANNEL_ROTATION) {
		stance->rotation = tl_quat_slerp(quat_of(from->value), quat_of(to->value), t);
		return;
	} else {
		for (int i = 0; i < 4; i++)
			value[i] = from->value[i] + (to->value[i] - from->value[i]) * t;
	}
	set_channel(stance, track->channel, value);
}

/* What the clip does not move is at rest. So is everything, if it is NULL. */
static void sample_clip(const struct draft *draft, const struct clip *clip, double progress,
			struct stance *stances, bool *moved)
{
	for (size_t i = 0; i < draft->nodes.count; i++)
		stances[i] = draft->nodes.items[i].stance;
	for (uint32_t i = 0; clip && i < clip->tracks.count; i++) {
		const struct track *track = &draft->tracks.items[clip->tracks.first + i];
		sample_track(draft, track, (float)(progress * clip->seconds),
			     &stances[track->node]);
		moved[track->node] = true;
	}
}

static struct stance mix(const struct stance *from, const struct stance *to, float t)
{
	return (struct stance){ tl_vec3_lerp(from->position, to->position, t),
				tl_quat_slerp(from->rotation, to->rotation, t),
				tl_vec3_lerp(from->scale, to->scale, t) };
}

/* A running average: each clip is mixed into the total by its share of the weight so far. */
static void mix_layers(const tl_model *model, const struct layers *layers, struct posed *posed)
{
	const struct draft *draft = &model->contents->draft;
	float so_far = 0;
	memset(posed->moved, 0, draft->nodes.count * sizeof *posed->moved);
	for (int i = 0; i < 2 * LAYERS; i++) {
		const struct layer *layer = &layers->items[i / 2];
		float weight = layer->weight * (i % 2 ? layer->share : 1 - layer->share);
		if (!(weight > 0))
			continue;
		bool first = so_far == 0;
		sample_clip(draft, layer_clip(layer, i % 2, model), layer_progress(layer),
			    first ? posed->total : posed->layer, posed->moved);
		so_far += weight;
		for (size_t node = 0; !first && node < draft->nodes.count; node++)
			if (posed->moved[node])
				posed->total[node] = mix(&posed->total[node], &posed->layer[node],
							 weight / so_far);
	}
}

const struct posed *model_pose(const tl_model *model, const tl_pose *pose)
{
	static const tl_pose at_rest;
	const struct draft *draft = &model->contents->draft;
	struct posed *posed = &model->contents->posed;
	pose = pose ? pose : &at_rest;
	if (posed->valid && !memcmp(posed->pose.inner, pose->inner, sizeof pose->inner))
		return posed;
	posed->valid = true;
	posed->pose = *pose;
	struct layers layers = layers_of(pose);
	mix_layers(model, &layers, posed);
	for (size_t i = 0; i < draft->nodes.count; i++) {
		const struct node *node = &draft->nodes.items[i];
		const struct stance *now = &posed->total[i];
		tl_mat4 own = posed->moved[i]
				      ? tl_mat4_place(now->position, now->rotation, now->scale)
				      : node->rest;
		posed->nodes[i] = i ? tl_mat4_multiply(posed->nodes[node->parent], own) : own;
	}
	for (size_t i = 0; i < draft->joints.count; i++) {
		const struct joint *joint = &draft->joints.items[i];
		posed->joints[i] = tl_mat4_multiply(posed->nodes[joint->node], joint->inverse_bind);
	}
	return posed;
}

struct posed_part model_posed_part(const tl_model *model, const tl_pose *pose, int part)
{
	const struct model_contents *contents = model->contents;
	const struct posed *posed = model_pose(model, pose);
	const tl_model_part *given = &contents->parts[part];
	struct stretch joints =
		contents->draft.meshes.items[contents->draft.parts.items[part].mesh].joints;
	return (struct posed_part){
		.mesh = given->mesh,
		.material = given->material,
		.node = given->node,
		.hidden = contents->nodes[given->node].unseen,
		.transform = given->skinned ? tl_mat4_identity() : posed->nodes[given->node],
		.joints = given->skinned ? posed->joints + joints.first : NULL,
	};
}

tl_mat4 posed_part_matrix(const struct posed_part *part, uint32_t vertex)
{
	if (!part->joints)
		return part->transform;
	const struct influence *influence = &part->mesh->influences[vertex];
	tl_mat4 sum = { 0 };
	for (int k = 0; k < 4; k++)
		for (int column = 0; column < 4; column++)
			for (int row = 0; row < 4; row++)
				sum.m[column][row] +=
					influence->weights[k] *
					part->joints[influence->joints[k]].m[column][row];
	return sum;
}

tl_vec3 posed_part_position(const struct posed_part *part, uint32_t vertex)
{
	return tl_mat4_point(posed_part_matrix(part, vertex), part->mesh->positions[vertex]);
}

tl_bounds3d posed_part_bounds(const struct posed_part *part)
{
	return part->joints ? mesh_skinned_bounds(part->mesh, part->joints)
			    : tl_mat4_bounds(part->transform, part->mesh->bounds);
}
