/* Patches into meshes that are lit at their vertices. */
#include <stdlib.h>

#include "mesh/lightmaps/plan.h"
#include "mesh/pass.h"

#define SAME_NORMAL_COSINE 0.9999f
#define SAME_UV 1e-5f
#define MOST_TWINS 16 /* vertices at one point that are looked through, for one to share */

struct gatherer {
	struct plan *plan;
	uint32_t *welded;  /* each of the level's corners */
	uint32_t *last_at; /* for each point, the last vertex there, plus 1 */
};

static tl_color blend_colors(const tl_color colors[3], tl_vec3 weights)
{
	tl_color color = 0;
	for (int shift = 0; shift < 32; shift += 8) {
		tl_vec3 levels = { (float)(colors[0] >> shift & 255),
				   (float)(colors[1] >> shift & 255),
				   (float)(colors[2] >> shift & 255) };
		color |= (tl_color)tl_clamp(tl_vec3_dot(levels, weights) + 0.5f, 0, 255) << shift;
	}
	return color;
}

static struct prop_vertex vertex_at(const tl_level *level, const struct patch3d *patch,
				    tl_vec3 point)
{
	const struct shading *shading = &level->shadings.items[patch->triangle];
	const struct blocker *blocker = &level->tracer.blockers[patch->triangle];
	tl_vec3 off = tl_vec3_sub(point, blocker->plane.point);
	float b = tl_clamp(tl_vec3_dot(off, blocker->toward_b), 0, 1);
	float c = tl_clamp(tl_vec3_dot(off, blocker->toward_c), 0, 1 - b);
	tl_vec3 normal =
		vec3_step(tl_vec3_scale(shading->normals[0], 1 - b - c), shading->normals[1], b);
	normal = tl_vec3_unit(vec3_step(normal, shading->normals[2], c));
	return (struct prop_vertex){
		.position = point,
		.normal = tl_vec3_scale(vec3_is_zero(normal) ? blocker->plane.normal : normal,
					patch->is_back ? -1 : 1),
		.uv = shading_uv(shading, b, c),
		.color = blend_colors(shading->colors, tl_xyz(1 - b - c, b, c)),
		.piece = shading->piece,
		.leader = NOWHERE,
	};
}

static bool are_alike(const struct prop_vertex *a, const struct prop_vertex *b)
{
	return a->piece == b->piece && a->color == b->color &&
	       tl_vec3_dot(a->normal, b->normal) > SAME_NORMAL_COSINE &&
	       fabsf(a->uv.x - b->uv.x) + fabsf(a->uv.y - b->uv.y) < SAME_UV;
}

static bool are_lit_alike(const tl_level *level, const struct prop_vertex *a,
			  const struct prop_vertex *b)
{
	return tl_vec3_dot(a->normal, b->normal) > PARALLEL_COSINE &&
	       !level->pieces.items[a->piece].material.unlit &&
	       !level->pieces.items[b->piece].material.unlit;
}

static bool add_vertex(struct plan *plan, struct prop_vertex vertex, uint32_t *number)
{
	*number = plan->vertices.count;
	vertex.leader = vertex.leader == NOWHERE ? *number : vertex.leader;
	return APPEND(&plan->vertices, vertex);
}

static bool find_vertex(struct gatherer *gatherer, const struct patch3d *patch, uint32_t corner,
			uint32_t *number)
{
	const struct plan *plan = gatherer->plan;
	struct prop_vertex vertex =
		vertex_at(plan->level, patch, plan->level->corners.items[corner]);
	uint32_t *last = &gatherer->last_at[gatherer->welded[corner]];
	for (uint32_t twin = *last, tries = 0; twin && tries < MOST_TWINS; tries++) {
		*number = twin - 1;
		const struct prop_vertex *other = &plan->vertices.items[*number];
		if (are_alike(other, &vertex))
			return true;
		if (are_lit_alike(plan->level, other, &vertex))
			vertex.leader = other->leader;
		twin = other->twin;
	}
	vertex.twin = *last;
	if (!add_vertex(gatherer->plan, vertex, number))
		return false;
	*last = *number + 1;
	return true;
}

static bool add_triangle(struct plan *plan, uint32_t a, uint32_t b, uint32_t c)
{
	return APPEND(&plan->indices, a) && APPEND(&plan->indices, b) && APPEND(&plan->indices, c);
}

/* A fan: from a corner, or from the middle if that would make triangles with no area. */
static bool add_patch(struct gatherer *gatherer, const struct patch3d *patch)
{
	struct plan *plan = gatherer->plan;
	tl_level *level = plan->level;
	const tl_vec3 *corners = level->corners.items + patch->ring.first;
	tl_vec3 middle = middle_of(corners, (int)patch->ring.count);
	uint32_t hub = 0, first = 0, last = 0;
	if (patch->has_splices && !add_vertex(plan, vertex_at(level, patch, middle), &hub))
		return false;
	for (uint32_t i = 0, number; i < patch->ring.count; i++, last = number) {
		if (!find_vertex(gatherer, patch, patch->ring.first + i, &number))
			return false;
		tl_vec3 *inward = &plan->vertices.items[number].inward;
		*inward = tl_vec3_add(*inward, tl_vec3_unit(tl_vec3_sub(middle, corners[i])));
		first = i ? first : number;
		hub = patch->has_splices ? hub : first;
		if (i > !patch->has_splices && !add_triangle(plan, hub, last, number))
			return false;
	}
	level->shadings.items[patch->triangle].lit_at[patch->is_back] = AT_VERTEX | first;
	return !patch->has_splices || add_triangle(plan, hub, last, first);
}

bool plan_gather_vertices(struct plan *plan)
{
	const corner_pool *corners = &plan->level->corners;
	struct gatherer gatherer = { .plan = plan,
				     .welded = weld_points(corners->items, corners->count, 0),
				     .last_at = allocate(corners->count + 1, sizeof(uint32_t)) };
	bool made = gatherer.welded && gatherer.last_at;
	for (size_t i = 0; made && i < plan->patches.count; i++)
		made = !plan->patches.items[i].ring.count ||
		       add_patch(&gatherer, &plan->patches.items[i]);
	for (size_t i = 0; made && i < plan->vertices.count; i++) {
		tl_vec3 *inward = &plan->vertices.items[i].inward;
		*inward = tl_vec3_scale(*inward, 1 / MAX(tl_vec3_length(*inward), 1));
	}
	free(gatherer.welded);
	free(gatherer.last_at);
	return made;
}

/* Room for any one prop's vertices. */
struct arrays {
	tl_vec3 *positions, *normals;
	tl_vec2 *uvs;
	tl_color *colors;
};

static tl_color lit_color(tl_color color, tl_vec3 light)
{
	tl_vec3 lit = tl_vec3_scale(vec3_times(rgb_of_color(color), light), 255.0f / PRELIT_RANGE);
	return TL_RGBA(tl_clamp(lit.x + 0.5f, 0, 255), tl_clamp(lit.y + 0.5f, 0, 255),
		       tl_clamp(lit.z + 0.5f, 0, 255), color >> 24);
}

/* Takes a run of indices that are all of one piece. */
static bool make_prop(struct plan *plan, struct arrays arrays, uint32_t *indices, size_t count)
{
	tl_level *level = plan->level;
	struct piece *piece = &level->pieces.items[plan->vertices.items[indices[0]].piece];
	uint32_t first = UINT32_MAX, end = 0;
	for (size_t i = 0; i < count; i++) {
		first = MIN(first, indices[i]);
		end = MAX(end, indices[i] + 1);
	}
	for (size_t i = 0; i < count; i++)
		indices[i] -= first;
	for (uint32_t i = 0; i < end - first; i++) {
		const struct prop_vertex *vertex = &plan->vertices.items[first + i];
		arrays.positions[i] = vertex->position;
		arrays.normals[i] = vertex->normal;
		arrays.uvs[i] = vertex->uv;
		arrays.colors[i] =
			piece->material.unlit
				? vertex->color
				: lit_color(vertex->color,
					    luxel_read(*level_vertex_light(level, first + i)));
	}
	piece->prop = tl_mesh_create(&(tl_mesh_options){ .positions = arrays.positions,
							 .normals = arrays.normals,
							 .uvs = arrays.uvs,
							 .colors = arrays.colors,
							 .indices = indices,
							 .vertex_count = (int)(end - first),
							 .index_count = (int)count });
	return piece->prop && APPEND(&level->props, piece - level->pieces.items);
}

bool plan_make_props(struct plan *plan)
{
	size_t room = plan->vertices.count + 1;
	struct arrays arrays = { allocate(room, sizeof(tl_vec3)), allocate(room, sizeof(tl_vec3)),
				 allocate(room, sizeof(tl_vec2)),
				 allocate(room, sizeof(tl_color)) };
	bool made = arrays.positions && arrays.normals && arrays.uvs && arrays.colors;
	uint32_t *indices = plan->indices.items;
	for (size_t first = 0, end; made && first < plan->indices.count; first = end) {
		uint32_t piece = plan->vertices.items[indices[first]].piece;
		for (end = first; end < plan->indices.count &&
				  plan->vertices.items[indices[end]].piece == piece;)
			end += 3;
		made = make_prop(plan, arrays, indices + first, end - first);
	}
	free(arrays.positions);
	free(arrays.normals);
	free(arrays.uvs);
	free(arrays.colors);
	return made;
}
