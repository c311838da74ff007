/* A damaged file can make its reader say anything. What passes here is trusted from then on. */
#include <math.h>

#include <tearless/error.h>

#include "mesh/models/draft.h"

/* Products of several such numbers are still floats. */
#define LARGEST 1e12f

static bool are_numbers(const void *values, size_t size)
{
	for (size_t i = 0; i < size / sizeof(float); i++)
		if (!(fabsf(((const float *)values)[i]) <= LARGEST))
			return false;
	return true;
}

#define IS_NUMBERS(value) are_numbers(&(value), sizeof(value))

static bool is_index(int64_t index, size_t count)
{
	return index >= 0 && (size_t)index < count;
}

static bool fits(struct stretch stretch, size_t count)
{
	return (size_t)stretch.first + stretch.count <= count;
}

static bool makes_no_sense(const char *what)
{
	return tl_fail("is damaged: its %s make no sense. Export it again.", what);
}

static bool has_bad_number(const struct draft *draft, const char *what, uint32_t name)
{
	return tl_fail("%s \"%s\" has a number that is not finite, or is past %g. Export it again.",
		       what, draft_name(draft, name), (double)LARGEST);
}

static bool check_text(const struct draft *draft)
{
	bool good = draft->text.count && !draft->text.items[draft->text.count - 1];
	for (size_t i = 0; i < draft->files.count; i++)
		good &= draft->files.items[i] < draft->text.count;
	for (size_t i = 0; i < draft->warnings.count; i++)
		good &= draft->warnings.items[i] < draft->text.count;
	return good || makes_no_sense("names");
}

static bool check_nodes(const struct draft *draft)
{
	for (size_t i = 0; i < draft->nodes.count; i++) {
		const struct node *node = &draft->nodes.items[i];
		if (node->name >= draft->text.count ||
		    (i ? !is_index(node->parent, i) : node->parent != -1))
			return makes_no_sense("nodes");
		if (!IS_NUMBERS(node->rest) || !IS_NUMBERS(node->stance))
			return has_bad_number(draft, "node", node->name);
	}
	for (size_t i = 0; i < draft->lights.count; i++) {
		const struct lamp *lamp = &draft->lights.items[i];
		if (!is_index(lamp->node, draft->nodes.count) ||
		    !is_index(lamp->kind, TL_LIGHT_AMBIENT))
			return makes_no_sense("lights");
		if (!IS_NUMBERS(lamp->strength) || !IS_NUMBERS(lamp->range) ||
		    !IS_NUMBERS(lamp->spread) || !IS_NUMBERS(lamp->softness))
			return has_bad_number(draft, "the light of node",
					      draft->nodes.items[lamp->node].name);
	}
	return true;
}

static bool is_mesh(const struct draft *draft, const struct draft_mesh *mesh)
{
	if (!fits(mesh->vertices, draft->vertices.count) ||
	    !fits(mesh->indices, draft->indices.count) ||
	    !fits(mesh->joints, draft->joints.count) || mesh->indices.count % 3 ||
	    !is_index(mesh->material, draft->materials.count))
		return false;
	bool good = true;
	for (uint32_t i = 0; i < mesh->indices.count; i++)
		good &= draft->indices.items[mesh->indices.first + i] < mesh->vertices.count;
	return good;
}

static bool mesh_has_numbers(const struct draft *draft, const struct draft_mesh *mesh)
{
	bool good = true;
	for (uint32_t i = 0; i < mesh->vertices.count; i++) {
		const struct draft_vertex *v = &draft->vertices.items[mesh->vertices.first + i];
		good &= IS_NUMBERS(v->position) && IS_NUMBERS(v->normal) && IS_NUMBERS(v->uv) &&
			IS_NUMBERS(v->influence.weights);
	}
	for (uint32_t i = 0; i < mesh->joints.count; i++)
		good &= IS_NUMBERS(draft->joints.items[mesh->joints.first + i].inverse_bind);
	return good;
}

static bool check_parts(const struct draft *draft)
{
	/* All are posed, even those that no mesh uses. */
	for (size_t i = 0; i < draft->joints.count; i++)
		if (!is_index(draft->joints.items[i].node, draft->nodes.count))
			return makes_no_sense("joints");
	for (size_t i = 0; i < draft->meshes.count; i++)
		if (!is_mesh(draft, &draft->meshes.items[i]))
			return makes_no_sense("meshes");
	size_t triangles = 0;
	for (size_t i = 0; i < draft->parts.count; i++) {
		struct draft_part part = draft->parts.items[i];
		if (!is_index(part.node, draft->nodes.count) ||
		    !is_index(part.mesh, draft->meshes.count) ||
		    (i && part.node < draft->parts.items[i - 1].node))
			return makes_no_sense("nodes");
		const struct draft_mesh *mesh = &draft->meshes.items[part.mesh];
		triangles += mesh->indices.count / 3;
		if (triangles > TL_MODEL_MAX_TRIANGLES)
			return tl_fail("has more than %d triangles, counting each use of a mesh, "
				       "which is the limit. Simplify or split it.",
				       TL_MODEL_MAX_TRIANGLES);
		if (!mesh_has_numbers(draft, mesh))
			return has_bad_number(draft, "the mesh of node",
					      draft->nodes.items[part.node].name);
	}
	return true;
}

static bool check_materials(const struct draft *draft)
{
	for (size_t i = 0; i < draft->textures.count; i++) {
		const struct draft_texture *texture = &draft->textures.items[i];
		if (!fits(texture->pixels, draft->texels.count) ||
		    (int64_t)texture->width * texture->height != texture->pixels.count)
			return makes_no_sense("textures");
	}
	for (size_t i = 0; i < draft->materials.count; i++) {
		const struct draft_material *material = &draft->materials.items[i];
		if (material->name >= draft->text.count ||
		    !is_index(material->texture + INT64_C(1), draft->textures.count + 1) ||
		    !is_index(material->emissive_texture + INT64_C(1), draft->textures.count + 1))
			return makes_no_sense("materials");
		if (!IS_NUMBERS(material->shininess) || !IS_NUMBERS(material->alpha_cutoff))
			return has_bad_number(draft, "material", material->name);
	}
	return true;
}

static bool check_track(const struct draft *draft, const struct track *track, uint32_t clip_name)
{
	if (!is_index(track->node, draft->nodes.count) || track->channel >= CHANNELS ||
	    track->easing >= EASINGS || !fits(track->keys, draft->keys.count) ||
	    !track->keys.count || (track->easing == EASING_CUBIC && track->keys.count % 3))
		return makes_no_sense("clips");
	const struct key *keys = &draft->keys.items[track->keys.first];
	for (uint32_t i = 0; i < track->keys.count; i++) {
		if (!IS_NUMBERS(keys[i]))
			return has_bad_number(draft, "clip", clip_name);
		if (i && keys[i].time < keys[i - 1].time)
			return tl_fail(
				"clip \"%s\" has keys that go back in time. Export it again.",
				draft_name(draft, clip_name));
	}
	return true;
}

static bool check_clips(const struct draft *draft)
{
	for (size_t i = 0; i < draft->clips.count; i++) {
		const struct clip *clip = &draft->clips.items[i];
		if (clip->name >= draft->text.count || !fits(clip->tracks, draft->tracks.count))
			return makes_no_sense("clips");
		if (!IS_NUMBERS(clip->seconds) || clip->seconds < 0)
			return has_bad_number(draft, "clip", clip->name);
		for (uint32_t k = 0; k < clip->tracks.count; k++)
			if (!check_track(draft, &draft->tracks.items[clip->tracks.first + k],
					 clip->name))
				return false;
	}
	return true;
}

bool draft_check(const struct draft *draft)
{
	return check_text(draft) && check_nodes(draft) && check_parts(draft) &&
	       check_materials(draft) && check_clips(draft);
}
