/*
 * Chipmunk moves the crates, and the engine moves the hero. Each tick, what the hero touched
 * becomes forces in Chipmunk's space, and each crate's twin in the engine's space follows the
 * result. Chipmunk's results can differ between processors, and so can all that a crate has
 * touched.
 */
#include "crates.h"

#include <chipmunk/chipmunk.h>

#define SUBSTEPS 3
#define BEVEL 3 /* round corners slide over the seams between tiles */
#define DENSITY (1.0 / (48 * 48))
#define HERO_MASS 0.6
#define HERO_STRENGTH (6 * GRAVITY)
#define SHOVE_HEIGHT 26

static void add_tile(cpSpace *physics, const tl_map *map, int layer, int column, int row)
{
	const tl_map_tile *tile =
		tl_map_get_tile(map, tl_map_get(map, layer, tl_cell_xy(column, row)));
	const tl_map_object *outline;
	for (int i = 0; (outline = tl_map_tile_shape(tile, i)); i++) {
		cpVect corners[TL_SHAPE_MAX_POINTS];
		int count = 0;
		for (; count < outline->point_count && count < TL_SHAPE_MAX_POINTS; count++) {
			tl_vec2 at = tl_map_tile_point(map, layer, tl_cell_xy(column, row),
						       outline->points[count]);
			corners[count] = cpv(at.x, at.y);
		}
		cpShape *shape = cpPolyShapeNew(cpSpaceGetStaticBody(physics), count, corners,
						cpTransformIdentity, 0);
		cpShapeSetFriction(cpSpaceAddShape(physics, shape), 0.7);
	}
}

void crates_init(struct crates *crates, const tl_map *map, int ground)
{
	const tl_map_info *info = tl_map_get_info(map);
	*crates = (struct crates){ .physics = cpSpaceNew() };
	cpSpaceSetGravity(crates->physics, cpv(0, GRAVITY));
	cpSpaceSetSleepTimeThreshold(crates->physics, 0.5);
	cpSpaceSetIdleSpeedThreshold(crates->physics, 4);
	for (int row = 0; row < info->rows; row++)
		for (int column = 0; column < info->columns; column++)
			add_tile(crates->physics, map, ground, column, row);
}

static void free_shape(cpSpace *physics, void *shape, void *data)
{
	cpSpaceRemoveShape(physics, shape);
	cpShapeFree(shape);
}

/* A space cannot change while it is being walked. */
static void free_shape_later(cpShape *shape, void *physics)
{
	cpSpaceAddPostStepCallback(physics, free_shape, shape, NULL);
}

void crates_finish(struct crates *crates)
{
	if (!crates->physics)
		return;
	cpSpaceEachShape(crates->physics, free_shape_later, crates->physics);
	cpSpaceFree(crates->physics);
	for (int i = 0; i < crates->count; i++)
		cpBodyFree(crates->all[i].rigid);
	*crates = (struct crates){ 0 };
}

static tl_shape square(float size, float angle)
{
	return tl_shape_rotate(tl_shape_rect((tl_rect){ -size / 2, -size / 2, size, size }), angle);
}

bool crates_add(struct crates *crates, tl_space *space, tl_rect rect,
		const tl_body_options *options)
{
	float size = rect.width, core = size - 2 * BEVEL;
	if (crates->count == MAX_CRATES || core <= 0)
		return tl_fail("a level has at most %d crates, each over %d pixels wide.",
			       MAX_CRATES, 2 * BEVEL);
	tl_vec2 at = tl_rect_center(rect);
	cpBody *rigid = cpSpaceAddBody(crates->physics, cpBodyNew(0, 0));
	cpBodySetPosition(rigid, cpv(at.x, at.y));
	cpShape *shape = cpSpaceAddShape(crates->physics, cpBoxShapeNew(rigid, core, core, BEVEL));
	cpShapeSetDensity(shape, DENSITY);
	cpShapeSetFriction(shape, 0.6);
	tl_body twin = tl_space_add_with(space, square(size, 0), at, options);
	crates->all[crates->count++] = (struct crate){ rigid, twin, size, at, at, 0 };
	return twin;
}

static void feel_hero(const struct crate *crate, const struct hero *hero)
{
	const tl_slide *slide = &hero->slide;
	if (slide->on_floor && slide->floor.body == crate->twin)
		cpBodyApplyForceAtWorldPoint(crate->rigid, cpv(0, HERO_MASS * GRAVITY),
					     cpv(slide->floor.point.x, slide->floor.point.y));
	if (slide->on_wall && slide->wall.body == crate->twin) {
		double way = slide->wall.normal.x < 0 ? 1 : -1;
		cpVect paws = cpv(slide->wall.point.x, slide->at.y - SHOVE_HEIGHT);
		double speed = way * cpBodyGetVelocityAtWorldPoint(crate->rigid, paws).x;
		double effort = cpfclamp01(2 - 2 * speed / PUSH_SPEED);
		cpBodyApplyForceAtWorldPoint(crate->rigid, cpv(way * effort * HERO_STRENGTH, 0),
					     paws);
	}
}

static void move_twin(struct crate *crate, tl_space *space)
{
	cpVect at = cpBodyGetPosition(crate->rigid);
	crate->was_at = crate->at;
	crate->at = tl_xy((float)at.x, (float)at.y);
	crate->angle = (float)cpBodyGetAngle(crate->rigid);
	if (cpBodyIsSleeping(crate->rigid))
		return;
	tl_body_set_shape(space, crate->twin, square(crate->size, crate->angle));
	tl_body_push(space, crate->twin,
		     tl_vec2_sub(crate->at, tl_body_position(space, crate->twin)));
}

void crates_update(struct crates *crates, tl_space *space, const struct hero *hero)
{
	for (int step = 0; step < SUBSTEPS; step++) {
		for (int i = 0; i < crates->count; i++)
			feel_hero(&crates->all[i], hero);
		cpSpaceStep(crates->physics, TICK / SUBSTEPS);
	}
	for (int i = 0; i < crates->count; i++)
		move_twin(&crates->all[i], space);
}
