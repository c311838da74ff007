/* The surfaces in view become facets, whose texels are built when a worker first needs them. */
#include <stdatomic.h>
#include <stdlib.h>

#include "base/hash.h"
#include "mesh/lightmaps/build.h"
#include "mesh/pass.h"
#include "mesh/simd.h"
#include "render/list.h"

/* A finer level is used until a pixel spans this many of its texels. */
#define MOST_TEXELS_A_PIXEL 1.5f

struct request {
	struct showing *showing;
	struct build build;
	uint64_t id;
	_Atomic(const uint32_t *) cached;
};

/* Where a worker builds what the cache has no room for. */
struct overflow {
	uint32_t *pixels;
	uint64_t id;
};

/* One call of tl_draw_level. The level keeps it, and uses it again once its frame lets go. */
struct showing {
	struct shared shared;
	tl_level *level;
	uint64_t frame;
	struct live_lights live;
	uint64_t light_hashes[TL_PASS_MAX_LIGHTS];
	ARRAY(struct request) requests; /* with room for every surface, so that they never move */
	struct overflow overflows[WORKERS_MAX];
};

static const uint32_t *need_texels(void *data, int worker)
{
	struct request *request = data;
	const uint32_t *cached = atomic_load_explicit(&request->cached, memory_order_acquire);
	if (cached)
		return cached;
	struct overflow *overflow = &request->showing->overflows[worker];
	if (overflow->id == request->id)
		return overflow->pixels;

	tl_level *level = request->showing->level;
	const struct build *build = &request->build;
	struct cache_key key = { build->surface - level->surfaces.items, build->cutting.level,
				 request->id, cutting_bytes(build->cutting) };
	bool to_build;
	uint32_t *pixels = cache_take(&level->cache, &key, request->showing->frame, &to_build);
	if (!pixels) {
		build_surface(build, overflow->pixels);
		overflow->id = request->id;
		return overflow->pixels;
	}
	if (to_build) {
		build_surface(build, pixels);
		cache_publish(&level->cache, pixels);
	}
	atomic_store_explicit(&request->cached, pixels, memory_order_release);
	return pixels;
}

/*
 * By where the eye is, and not by where it looks, so that turning builds nothing again. A slanted
 * surface gets a level between those that its two directions would ask for.
 */
static int choose_level(const tl_pass *pass, const tl_level *level, const struct surface *surface,
			const struct chart *chart)
{
	const struct camera *camera = pass_camera(pass);
	tl_vec3 nearer = tl_vec3_lerp(bounds_nearest(surface->bounds, camera->eye),
				      bounds_centre(surface->bounds), 0.5f);
	float distance = tl_vec3_distance(nearer, camera->eye);
	float facing = camera->orthographic ? -tl_vec3_dot(camera->forward, chart->plane.normal)
					    : divide_height(chart->plane, camera->eye) / distance;
	float root = sqrtf(MIN(facing, 1));
	float pixels =
		pass_pixels_per_unit(pass, distance) * level->scale.luxel * root * sqrtf(root);
	tl_vec2 density = chart_density(chart, chart->finest_level);
	float texels = MAX(density.x, density.y);
	int mip = chart->finest_level, last = chart->mipmap ? chart->mipmap->level_count - 1 : 0;
	for (; mip < last && texels > pixels * MOST_TEXELS_A_PIXEL; mip++)
		texels /= 2;
	return mip;
}

static struct request *add_request(tl_pass *pass, struct showing *showing, uint32_t number)
{
	const tl_level *level = showing->level;
	const struct surface *surface = &level->surfaces.items[number];
	const struct chart *chart = &level->charts.items[surface->chart];
	int mip = choose_level(pass, level, surface, chart);
	uint64_t content[TL_PASS_MAX_LIGHTS + 3] = { level->id, number, mip }, lit_by = 0;
	int count = 3;
	/* Its outer luxels are past its edge. */
	tl_bounds3d box = bounds_widen(surface->bounds, 1.5f * level->scale.luxel);
	for (int i = 0; i < showing->live.count; i++)
		if (light3d_may_reach(&showing->live.lights[i].light, box, chart->plane)) {
			lit_by |= UINT64_C(1) << i;
			content[count++] = showing->light_hashes[i];
		}
	struct request *request = &showing->requests.items[showing->requests.count++];
	*request = (struct request){
		.showing = showing,
		.build = { level, surface, cutting_of(surface, chart, mip), &showing->live, lit_by,
			   KERNELS_OF(light_kernels, pass_uses_simd(pass)) },
		.id = hash_bytes(content, count * sizeof *content) | 1,
	};
	return request;
}

/* An outline with more corners than a facet may have is drawn as a fan of them. */
static void draw_facets(tl_pass *pass, struct request *request, const struct chart *chart)
{
	const tl_level *level = request->build.level;
	const struct cutting cutting = request->build.cutting;
	const struct ring outline = request->build.surface->outline;
	tl_vec2 density = chart_density(chart, cutting.level), uvs[FACET_MAX_CORNERS];
	tl_vec3 corners[FACET_MAX_CORNERS];
	struct facet facet = {
		.corners = corners,
		.uvs = uvs,
		.texels = { NULL, cutting.width, cutting.height, cutting.stride },
		.id = request->id,
		.nearest = chart->mipmap && chart->mipmap->options.nearest,
		.alpha_cutoff = level->pieces.items[chart->piece].material.alpha_cutoff,
		.need = need_texels,
		.data = request,
	};
	for (uint32_t next = 1; next + 1 < outline.count; next += FACET_MAX_CORNERS - 2) {
		facet.corner_count = (int)MIN(outline.count - next + 1, FACET_MAX_CORNERS);
		for (int i = 0; i < facet.corner_count; i++) {
			corners[i] = level->corners.items[outline.first + (i ? next + i - 1 : 0)];
			tl_vec2 at = chart_luxel_at(chart, corners[i]);
			uvs[i] = tl_xy(at.x * density.x - (float)cutting.x,
				       at.y * density.y - (float)cutting.y);
		}
		pass_draw_facet(pass, &facet);
	}
}

static void find_live_lights(const tl_pass *pass, struct showing *showing)
{
	struct live_lights *live = &showing->live;
	int count;
	const struct light3d *lights = pass_lights(pass, &count);
	live->count = 0;
	for (const struct light3d *light = lights; light < lights + count; light++) {
		if (light->baked)
			continue;
		showing->light_hashes[live->count] =
			hash_bytes(light, sizeof *light) + live->shadows;
		struct area_light *area = &live->lights[live->count++];
		area->light = *light;
		if (live->shadows)
			area_light_init(area, showing->level, light,
					light3d_is_local(light) ? showing->level->scale.luxel
								: 0.03f);
	}
}

static bool faces_camera(const struct camera *camera, struct divide plane)
{
	return camera->orthographic ? tl_vec3_dot(camera->forward, plane.normal) < 0
				    : divide_height(plane, camera->eye) > 0;
}

/* Once the pass has all of its lights. */
static void show_surfaces(tl_pass *pass, void *data)
{
	struct showing *showing = data;
	const tl_level *level = showing->level;
	find_live_lights(pass, showing);
	struct blinds blinds;
	blinds_find(&blinds, &level->occluders, pass, 4 * level->scale.weld);
	struct bvh_walk walk;
	bvh_walk_start(&walk, &level->surface_tree);
	for (const struct bvh_node *node; (node = bvh_walk_node(&walk));) {
		if (pass_may_show(pass, node->bounds) && !blinds_hide(&blinds, node->bounds))
			bvh_walk_enter(&walk, node, false);
		for (uint32_t i; bvh_walk_item(&walk, &i);) {
			const struct chart *chart =
				&level->charts.items[level->surfaces.items[i].chart];
			if (faces_camera(pass_camera(pass), chart->plane) &&
			    !blinds_hide(&blinds, level->surfaces.items[i].bounds))
				draw_facets(pass, add_request(pass, showing, i), chart);
		}
	}
}

static void destroy_showing(struct shared *shared)
{
	struct showing *showing = CONTAINER_OF(shared, struct showing, shared);
	for (int i = 0; i < WORKERS_MAX; i++)
		free(showing->overflows[i].pixels);
	free(showing->requests.items);
	free(showing);
}

void level_release_showings(tl_level *level)
{
	for (size_t i = 0; i < level->showings.count; i++)
		shared_release(&level->showings.items[i]->shared);
	free(level->showings.items);
}

static struct showing *find_showing(tl_level *level)
{
	for (size_t i = 0; i < level->showings.count; i++)
		if (level->showings.items[i]->shared.references == 1)
			return level->showings.items[i];
	struct showing *showing = ARRAY_RESERVE(&level->showings, level->showings.count + 1)
					  ? allocate(1, sizeof *showing)
					  : NULL;
	if (showing) {
		showing->shared = shared_init(destroy_showing);
		showing->level = level;
		level->showings.items[level->showings.count++] = showing;
	}
	return showing;
}

static bool make_room(struct showing *showing, int workers)
{
	for (struct overflow *o = showing->overflows; o < showing->overflows + workers; o++)
		if (!o->pixels && !(o->pixels = allocate(showing->level->largest_bytes + 1, 1)))
			return false;
	showing->requests.count = 0;
	return ARRAY_RESERVE(&showing->requests, showing->level->surfaces.count);
}

void tl_draw_level(tl_pass *pass, const tl_level *drawn)
{
	if (!pass || !level_is_baked(drawn))
		return;
	/* Only its cache changes, which no picture depends on. */
	tl_level *level = (tl_level *)drawn;
	struct showing *showing = find_showing(level);
	if (!showing || !make_room(showing, pass_worker_count(pass))) {
		pass_fail(pass, LIST_NO_MEMORY);
		return;
	}
	showing->frame = pass_frame_id(pass);
	showing->live.shadows = level->moving_shadows;
	if (!pass_hold(pass, &level->shared) || !pass_hold(pass, &showing->shared))
		return;
	pass_defer(pass, show_surfaces, showing);
	for (size_t i = 0; i < level->props.count; i++) {
		const struct piece *piece = &level->pieces.items[level->props.items[i]];
		tl_material material = piece->material;
		material.two_sided = false; /* its backs have triangles, and light, of their own */
		pass_draw_prelit(pass, piece->prop, &material);
	}
}
