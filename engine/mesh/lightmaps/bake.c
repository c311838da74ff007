/*
 * Two rounds, each a job a surface or a run of vertices. The first finds the light that comes
 * straight from the lights; the second adds what that gives back. No job reads what another of its
 * round writes, so the result is the same on any number of threads.
 */
#include <stdlib.h>

#include "mesh/lightmaps/plan.h"
#include "mesh/lightmaps/site.h"
#include "render/workers.h"

#define VERTICES_A_JOB 32

struct baker {
	const struct plan *plan;
	tl_level *level;
	float *openness;		   /* one for each of the level's `light` */
	struct spot (*spots)[MOST_LUXELS]; /* for each worker */
	tl_vec3 *indirect;		   /* one a vertex */
};

static void add_light(const struct site *site, const struct area_light *area,
		      const struct spot *spots, int count, tl_bounds3d box, tl_vec3 *light)
{
	const struct tracer *tracer = &site->level->tracer;
	if (!light3d_may_reach(&area->light, box, site->chart->plane))
		return;
	struct suspects suspects;
	area_light_suspects(area, tracer, site->chart->plane, box, &suspects);
	for (int i = 0; i < count; i++) {
		float share = light3d_falling_on(&area->light, spots[i].at, spots[i].normal);
		if (share > 0)
			share *= spot_sees(&spots[i], area, tracer, &suspects, LIGHT_POINTS / RAYS);
		light[i] = vec3_step(light[i], area->light.color, share);
	}
}

static struct luxel glow_of(const struct piece *piece, tl_vec3 color, tl_vec3 light)
{
	tl_vec3 emitted = vec3_times(rgb_of_color(piece->material.emissive),
				     mipmap_average(piece->emissive_texture.mipmap));
	return luxel_of(tl_vec3_add(vec3_times(color, light), emitted));
}

/* The luxels around (x, y), weighed by a tent that reaches to the next glow. */
static tl_vec3 average_around(const struct lattice *luxels, const tl_vec3 *light, int x, int y)
{
	tl_vec3 sum = { 0 };
	int total = 0;
	x = CLAMP(x - luxels->x, 0, luxels->columns - 1);
	y = CLAMP(y - luxels->y, 0, luxels->rows - 1);
	for (int row = MAX(y - GLOW_STEP, 0); row < MIN(y + GLOW_STEP, luxels->rows); row++)
		for (int column = MAX(x - GLOW_STEP, 0);
		     column < MIN(x + GLOW_STEP, luxels->columns); column++) {
			int weight = (GLOW_STEP - abs(column - x)) * (GLOW_STEP - abs(row - y));
			sum = vec3_step(sum, light[row * luxels->columns + column], (float)weight);
			total += weight;
		}
	return tl_vec3_scale(sum, 1 / (float)total);
}

static void store_glow(tl_level *level, const struct surface *surface, const tl_vec3 *light)
{
	const struct chart *chart = &level->charts.items[surface->chart];
	const struct lattice *glow = &surface->glow;
	tl_vec3 color = vec3_times(rgb_of_color(chart->tint), mipmap_average(chart->mipmap));
	for (int i = 0; i < glow->columns * glow->rows; i++) {
		tl_vec2 at = lattice_point(glow, i);
		level->light[glow->first + i] =
			glow_of(&level->pieces.items[chart->piece], color,
				average_around(&surface->luxels, light, (int)at.x * GLOW_STEP,
					       (int)at.y * GLOW_STEP));
	}
}

static void light_surface(const struct baker *baker, const struct surface *surface,
			  struct spot *spots)
{
	tl_level *level = baker->level;
	const struct lattice *luxels = &surface->luxels;
	struct site site;
	site_init(&site, level, surface, luxels, 1);
	int count = luxels->columns * luxels->rows;
	tl_bounds3d box = BOUNDS_EMPTY;
	tl_vec3 light[MOST_LUXELS];
	for (int i = 0; i < count; i++) {
		spots[i].at = site_place(&site, lattice_point(luxels, i));
		spots[i].normal = site.chart->plane.normal;
		baker->openness[luxels->first + i] = site_settle(&site, &spots[i]);
		for (int k = 0; k < RAYS; k++)
			box = bounds_with(box, tl_vec3_add(spots[i].at, spots[i].aside[k]));
		box = bounds_with(box, spots[i].at);
		light[i] = tl_xyz(0, 0, 0);
	}
	for (size_t i = 0; i < level->area_lights.count; i++)
		add_light(&site, &level->area_lights.items[i], spots, count, box, light);
	for (int i = 0; i < count; i++)
		level->light[luxels->first + i] = luxel_of(light[i]);
	store_glow(level, surface, light);
}

static tl_vec3 indirect_at(const struct baker *baker, size_t index, tl_vec3 bounced)
{
	return tl_vec3_scale(tl_vec3_add(baker->level->ambient, bounced), baker->openness[index]);
}

static void brighten(struct luxel *luxel, tl_vec3 light)
{
	*luxel = luxel_of(tl_vec3_add(luxel_read(*luxel), light));
}

/* Bounced light changes slowly, so it is gathered at few spots. */
static void bounce_onto_surface(const struct baker *baker, const struct surface *surface)
{
	const tl_level *level = baker->level;
	const struct lattice *glow = &surface->glow, *luxels = &surface->luxels;
	struct site site;
	site_init(&site, level, surface, glow, GLOW_STEP);

	struct luxel bounced[MOST_LUXELS];
	for (int i = 0; i < glow->columns * glow->rows; i++) {
		struct spot spot = {
			.at = site_place(&site, tl_vec2_scale(lattice_point(glow, i), GLOW_STEP)),
			.normal = site.chart->plane.normal,
		};
		bounced[i] = luxel_of(spot_bounced(&spot, level));
	}
	for (int i = 0; i < luxels->columns * luxels->rows; i++) {
		tl_vec2 at = tl_vec2_scale(lattice_point(luxels, i), 1.0f / GLOW_STEP);
		brighten(&level->light[luxels->first + i],
			 indirect_at(baker, luxels->first + i, lattice_blend(glow, bounced, at)));
	}
}

/* Well off the mesh, or its own flat triangles would shade what is meant to be round. */
static struct spot spot_of_vertex(const tl_level *level, const struct prop_vertex *vertex)
{
	tl_vec3 at = vec3_step(vertex->position, vertex->inward, level->scale.inset);
	return (struct spot){ .at = vec3_step(at, vertex->normal, 2 * level->scale.inset),
			      .normal = vertex->normal };
}

static void light_vertex(const struct baker *baker, size_t number)
{
	const tl_level *level = baker->level;
	const struct prop_vertex *vertex = &baker->plan->vertices.items[number];
	const struct piece *piece = &level->pieces.items[vertex->piece];
	struct spot spot = spot_of_vertex(level, vertex);
	struct luxel *light = level_vertex_light(level, number);
	tl_vec3 direct = spot_direct(&spot, level);
	tl_vec3 color =
		vec3_times(rgb_of_color(piece->material.color), rgb_of_color(vertex->color));
	light[0] = luxel_of(direct);
	light[1] = glow_of(piece, vec3_times(color, mipmap_average(piece->texture.mipmap)), direct);
	baker->openness[light - level->light] = spot_openness(&spot, level, &ANY_SUSPECT);
}

static void bounce_onto_vertex(const struct baker *baker, size_t number)
{
	const tl_level *level = baker->level;
	struct spot spot = spot_of_vertex(level, &baker->plan->vertices.items[number]);
	baker->indirect[number] =
		indirect_at(baker, level_vertex_light(level, number) - level->light,
			    spot_bounced(&spot, level));
}

static void visit_vertices(const struct baker *baker, size_t run,
			   void (*visit)(const struct baker *, size_t))
{
	const struct plan *plan = baker->plan;
	for (size_t i = run * VERTICES_A_JOB;
	     i < MIN((run + 1) * VERTICES_A_JOB, plan->vertices.count); i++)
		if (!plan->level->pieces.items[plan->vertices.items[i].piece].material.unlit)
			visit(baker, i);
}

static void light_job(void *data, int worker, int index)
{
	const struct baker *baker = data;
	size_t surfaces = baker->level->surfaces.count;
	if ((size_t)index < surfaces)
		light_surface(baker, &baker->level->surfaces.items[index], baker->spots[worker]);
	else
		visit_vertices(baker, index - surfaces, light_vertex);
}

static void bounce_job(void *data, int worker, int index)
{
	const struct baker *baker = data;
	size_t surfaces = baker->level->surfaces.count;
	if ((size_t)index < surfaces)
		bounce_onto_surface(baker, &baker->level->surfaces.items[index]);
	else
		visit_vertices(baker, index - surfaces, bounce_onto_vertex);
}

bool plan_bake(struct plan *plan, int threads)
{
	tl_level *level = plan->level;
	struct workers *workers = workers_create(threads ? threads : workers_default_count());
	if (!workers)
		return false;
	struct baker baker = { plan, level, allocate(level->light_count + 1, sizeof(float)),
			       allocate(workers_count(workers), sizeof *baker.spots),
			       allocate(plan->vertices.count + 1, sizeof *baker.indirect) };
	bool made = baker.openness && baker.spots && baker.indirect;
	if (made) {
		int jobs = (int)level->surfaces.count +
			   divide_up((int)plan->vertices.count, VERTICES_A_JOB);
		workers_run(workers, light_job, &baker, jobs, 2);
		workers_run(workers, bounce_job, &baker, jobs, 2);
		made = plan_smooth(plan, baker.indirect);
	}
	for (size_t i = 0; made && i < plan->vertices.count; i++)
		brighten(level_vertex_light(level, i), baker.indirect[i]);
	free(baker.indirect);
	free(baker.openness);
	free(baker.spots);
	workers_destroy(workers);
	return made;
}
