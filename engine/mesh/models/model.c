/* What a game can ask of a model. */
#include "mesh/models/model.h"

#include "base/util.h"
#include "mesh/vectors.h"

void tl_model_destroy(tl_model *model)
{
	if (!model)
		return;
	owned_forget(&model->owned);
	model_contents_destroy(model->contents);
	free(model);
}

static const struct draft *draft_of(const tl_model *model)
{
	static const struct draft empty;
	return model ? &model->contents->draft : &empty;
}

static bool is_called(const tl_model *model, uint32_t offset, const char *name)
{
	return name && !strcmp(draft_name(draft_of(model), offset), name);
}

int tl_model_clip_count(const tl_model *model)
{
	return (int)draft_of(model)->clips.count;
}

const char *tl_model_clip_name(const tl_model *model, int clip)
{
	const struct draft *draft = draft_of(model);
	return (size_t)clip < draft->clips.count ? draft_name(draft, draft->clips.items[clip].name)
						 : NULL;
}

int model_find_clip(const tl_model *model, const char *name)
{
	for (int i = 0; i < tl_model_clip_count(model); i++)
		if (is_called(model, draft_of(model)->clips.items[i].name, name))
			return i;
	return -1;
}

float tl_model_clip_duration(const tl_model *model, const char *clip)
{
	int index = model_find_clip(model, clip);
	return index < 0 ? 0 : draft_of(model)->clips.items[index].seconds;
}

int tl_model_node_count(const tl_model *model)
{
	return (int)draft_of(model)->nodes.count;
}

bool model_has_node(const tl_model *model, int node)
{
	return model && (size_t)node < model->contents->draft.nodes.count;
}

int tl_model_find_node(const tl_model *model, const char *name)
{
	for (int i = 0; i < tl_model_node_count(model); i++)
		if (is_called(model, draft_of(model)->nodes.items[i].name, name))
			return i;
	return -1;
}

const char *tl_model_node_name(const tl_model *model, int node)
{
	const struct draft *draft = draft_of(model);
	return model_has_node(model, node) ? draft_name(draft, draft->nodes.items[node].name) : "";
}

int tl_model_node_parent(const tl_model *model, int node)
{
	return model_has_node(model, node) ? draft_of(model)->nodes.items[node].parent : -1;
}

tl_mat4 tl_model_node_transform(const tl_model *model, int node, const tl_pose *pose)
{
	return model_has_node(model, node) ? model_pose(model, pose)->nodes[node]
					   : tl_mat4_identity();
}

void tl_model_show_node(tl_model *model, int node, bool visible)
{
	if (!model_has_node(model, node))
		return;
	struct node_state *nodes = model->contents->nodes;
	nodes[node].hidden = !visible;
	for (int i = node; i < nodes[node].end; i++)
		nodes[i].unseen =
			nodes[i].hidden || (i && nodes[tl_model_node_parent(model, i)].unseen);
}

static bool keeps_axes(const tl_mat4 *matrix)
{
	for (int column = 0; column < 3; column++)
		for (int row = 0; row < 3; row++)
			if (row != column && matrix->m[column][row] != 0)
				return false;
	return true;
}

static tl_bounds3d smallest_bounds(const struct posed_part *part)
{
	if (!part->joints && keeps_axes(&part->transform))
		return posed_part_bounds(part);
	tl_bounds3d bounds = BOUNDS_EMPTY;
	for (int i = 0; i < part->mesh->vertex_count; i++)
		bounds = bounds_with(bounds, posed_part_position(part, i));
	return bounds;
}

tl_bounds3d tl_model_node_bounds(const tl_model *model, int node, const tl_pose *pose)
{
	if (!model_has_node(model, node))
		return (tl_bounds3d){ 0 };
	tl_bounds3d bounds = BOUNDS_EMPTY;
	const struct node_state *nodes = model->contents->nodes;
	for (int i = nodes[node].first_part; i < nodes[nodes[node].end].first_part; i++) {
		struct posed_part part = model_posed_part(model, pose, i);
		bounds = bounds_union(bounds, smallest_bounds(&part));
	}
	tl_vec3 origin = tl_mat4_point(tl_model_node_transform(model, node, pose), tl_xyz(0, 0, 0));
	return bounds_are_empty(bounds) ? (tl_bounds3d){ origin, origin } : bounds;
}

bool tl_model_node_light_sized(const tl_model *model, int node, const tl_pose *pose,
			       tl_light3d *light, size_t light_size)
{
	int index = model_has_node(model, node) ? model->contents->nodes[node].lamp : -1;
	if (index < 0)
		return false;
	const struct lamp *lamp = &draft_of(model)->lights.items[index];
	tl_mat4 place = tl_model_node_transform(model, node, pose);
	tl_light3d found = {
		.type = (tl_light3d_type)lamp->kind,
		.color = lamp->color,
		.strength = lamp->strength,
		.at = tl_mat4_point(place, tl_xyz(0, 0, 0)),
		.range = lamp->range,
		.direction = tl_vec3_unit(tl_mat4_direction(place, tl_xyz(0, 0, -1))),
		.spread = lamp->spread,
		.softness = lamp->softness,
	};
	if (light)
		options_read(light, light_size, &found, sizeof found);
	return true;
}

int tl_model_part_count(const tl_model *model)
{
	return (int)draft_of(model)->parts.count;
}

const tl_model_part *tl_model_get_part(const tl_model *model, int part)
{
	return model && (size_t)part < draft_of(model)->parts.count ? &model->contents->parts[part]
								    : NULL;
}

tl_material *tl_model_find_material(tl_model *model, const char *name)
{
	for (size_t i = 0; model && i < draft_of(model)->materials.count; i++)
		if (is_called(model, draft_of(model)->materials.items[i].name, name))
			return &model->contents->materials[i];
	return NULL;
}
