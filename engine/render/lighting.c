/*
 * There is no light map the size of the screen. Each tile adds up the lights that reach it, in the
 * painter's scratch tile, and multiplies itself by that.
 */
#include <tearless/light.h>

#include "base/hash.h"
#include "raster/pixel.h"
#include "render/painter.h"
#include "render/view.h"

/* The share of a spotlight's half-angle over which its edge fades. */
#define SPOT_FADE 0.35f

struct lighting {
	uint32_t ambient;
	uint32_t newest; /* the place of a light among the details, or 0 */
};

struct light {
	uint64_t hash; /* of all from `at` on */
	uint64_t next;
	struct point at;
	double radius;
	struct box box;
	struct beam beam;
	uint32_t pixel;
	uint64_t wedge_count;
	struct wedge wedges[];
};

tl_lighting *tl_draw_lighting(tl_canvas *canvas, tl_color ambient)
{
	struct view *view = view_create(canvas);
	struct command *command = box_is_empty(view->canvas.clip)
					  ? NULL
					  : canvas_add(canvas, COMMAND_LIGHTING, canvas->clip, NULL,
						       0, TL_BLEND_MULTIPLY);
	struct lighting *lighting =
		command ? list_add_detail(canvas->list, sizeof *lighting) : NULL;
	if (lighting) {
		*lighting = (struct lighting){ pixel_from_color(ambient) | PIXEL_ALPHA, 0 };
		view->lighting = command->detail;
	}
	return (tl_lighting *)view;
}

static struct ray ray_to(struct point p)
{
	double length = sqrt(p.x * p.x + p.y * p.y);
	return (struct ray){ (float)(p.x / length), (float)(p.y / length), to_float(length) };
}

/* False if the wall is out of reach, or edge-on. */
static bool cast(struct wedge *wedge, const struct light *light, const struct transform *transform,
		 tl_wall wall, float softness)
{
	struct point a = transform_apply(transform, wall.from.x, wall.from.y);
	struct point b = transform_apply(transform, wall.to.x, wall.to.y);
	a = (struct point){ a.x - light->at.x, a.y - light->at.y };
	b = (struct point){ b.x - light->at.x, b.y - light->at.y };
	double turn = a.x * b.y - a.y * b.x;
	if (!isfinite(turn) || turn == 0)
		return false;

	struct point run = { b.x - a.x, b.y - a.y };
	double square = run.x * run.x + run.y * run.y;
	double share = CLAMP(-(a.x * run.x + a.y * run.y) / square, 0, 1);
	struct point nearest = { a.x + share * run.x, a.y + share * run.y };
	if (!(nearest.x * nearest.x + nearest.y * nearest.y < light->radius * light->radius))
		return false;

	double length = copysign(sqrt(square), turn);
	*wedge = (struct wedge){
		.first = ray_to(turn > 0 ? a : b),
		.second = ray_to(turn > 0 ? b : a),
		.normal = { (float)(run.y / length), (float)(-run.x / length),
			    to_float(turn / length) },
		.softness = softness,
	};
	return true;
}

static struct beam aim(const struct transform *transform, double radius,
		       const tl_light_options *options)
{
	struct beam beam = { .per_radius = to_float(1 / radius) };
	if (options->spread > 0 && options->spread < 2 * TL_PI) {
		struct point toward =
			point_turn(axis_of_angle(options->direction), transform->axis);
		float half = options->spread / 2;
		beam.toward_x = (float)toward.x;
		beam.toward_y = (float)toward.y;
		beam.edge_cosine = tl_cos(half);
		beam.edge_rate = 1 / MAX(tl_cos(half * (1 - SPOT_FADE)) - beam.edge_cosine, 1e-6f);
	}
	return beam;
}

/* With `wedges` NULL, it only counts. */
static size_t cast_all(struct wedge *wedges, const struct light *light,
		       const struct transform *transform, const tl_light_options *options)
{
	size_t count = 0;
	struct wedge unused;
	for (int i = 0; options->walls && i < options->wall_count; i++)
		count += cast(wedges ? &wedges[count] : &unused, light, transform,
			      options->walls[i], tl_clamp(options->softness, 0, 1));
	return count;
}

void tl_add_light_sized(tl_lighting *lighting, tl_vec2 at, float radius, tl_color color,
			const tl_light_options *options, size_t options_size)
{
	tl_light_options o;
	options_read(&o, sizeof o, options, options_size);
	const struct view *view = (const struct view *)lighting;
	const struct transform *transform = &view->canvas.transform;
	struct point centre = transform_apply(transform, at.x, at.y);
	double reach = radius * transform->scale;
	struct light light = {
		.at = centre,
		.radius = reach,
		.box = box_intersect(view->canvas.clip,
				     (struct box){ pixel_at_edge(centre.x - reach),
						   pixel_at_edge(centre.y - reach),
						   pixel_at_edge(centre.x + reach),
						   pixel_at_edge(centre.y + reach) }),
		.pixel = pixel_from_color(color),
	};
	if (!view->lighting || box_is_empty(light.box) ||
	    !isfinite(centre.x + centre.y + reach + o.direction + o.spread))
		return;
	light.beam = aim(transform, reach, &o);
	light.wedge_count = cast_all(NULL, &light, transform, &o);

	struct list *list = view->canvas.list;
	size_t size = sizeof light + light.wedge_count * sizeof(struct wedge);
	uint32_t place = list_reserve(list, size);
	if (!place)
		return;
	struct lighting *owner = (struct lighting *)(list->details.items + view->lighting);
	struct light *stored = (struct light *)(list->details.items + place);
	*stored = light;
	cast_all(stored->wedges, &light, transform, &o);
	stored->hash = hash_bytes(&stored->at, size - offsetof(struct light, at));
	stored->next = owner->newest;
	owner->newest = place;
}

/* The first light from `place` on that reaches the tile at (x, y). */
static const struct light *find_light(const struct list *list, uint64_t place, int x, int y)
{
	while (place) {
		const struct light *light = (const struct light *)(list->details.items + place);
		double dx = CLAMP(light->at.x, x, x + TILE) - light->at.x;
		double dy = CLAMP(light->at.y, y, y + TILE) - light->at.y;
		if (dx * dx + dy * dy < light->radius * light->radius &&
		    !box_is_empty(
			    box_intersect(light->box, (struct box){ x, y, x + TILE, y + TILE })))
			return light;
		place = light->next;
	}
	return NULL;
}

static uint64_t hash_tile(const struct list *list, const struct command *command, int x, int y)
{
	const struct lighting *lighting = command_detail(list, command);
	uint64_t hash = 0;
	for (const struct light *light = find_light(list, lighting->newest, x, y); light;
	     light = find_light(list, light->next, x, y))
		hash = hash_then(hash, light->hash);
	return hash | 1;
}

enum shade {
	SHADE_NONE,
	SHADE_SOME,
	SHADE_ALL
};

/* Judged at the tile's middle, allowing for how far each edge can reach from there. */
static enum shade shade_of_tile(const struct wedge *wedge, const struct beam *beam)
{
	const float half_diagonal = TILE * 0.71f;
	float x = beam->x + TILE / 2.0f, y = beam->y + TILE / 2.0f;
	float blur = 0.5f * (1 + wedge->softness * (sqrtf(x * x + y * y) + half_diagonal));
	float behind = wedge->normal.x * x + wedge->normal.y * y - wedge->normal.to_wall;
	float between = MIN(wedge->first.x * y - wedge->first.y * x,
			    wedge->second.y * x - wedge->second.x * y);
	if (behind < -half_diagonal - 0.5f || between < -half_diagonal - blur)
		return SHADE_NONE;
	return behind > half_diagonal + 0.5f && between > half_diagonal + blur ? SHADE_ALL
									       : SHADE_SOME;
}

static void shine(struct painter *painter, const struct light *light, const struct stencil *shows)
{
	struct beam beam = light->beam;
	beam.x = to_float(painter->x + 0.5 - light->at.x);
	beam.y = to_float(painter->y + 0.5 - light->at.y);
	for (size_t i = 0; i < light->wedge_count; i++)
		if (shade_of_tile(&light->wedges[i], &beam) == SHADE_ALL)
			return;

	struct box box = painter_part(painter, light->box);
	struct stencil where = stencil_of_box(box);
	FOR_EACH_COLUMN (column, &where)
		where.rows[column] &= shows->rows[column];
	const struct kernels *kernels = painter->kernels;
	mask_clear(&painter->mask, box);
	for (size_t i = 0; i < light->wedge_count; i++)
		if (shade_of_tile(&light->wedges[i], &beam) == SHADE_SOME)
			kernels->cover_wedge(&painter->mask, &where, &beam, &light->wedges[i]);
	kernels->cover_beam(&painter->mask, &where, &beam);
	kernels->composite(painter->scratch, &where,
			   &(struct ink){ .mask = &painter->mask,
					  .color = light->pixel,
					  .blend = TL_BLEND_ADD });
}

static void paint(struct painter *painter, const struct command *command,
		  const struct stencil *where)
{
	const struct list *list = painter->list;
	const struct lighting *lighting = command_detail(list, command);
	painter->kernels->composite(
		painter->scratch, where,
		&(struct ink){ .color = lighting->ambient, .blend = TL_BLEND_COPY });
	for (const struct light *light = find_light(list, lighting->newest, painter->x, painter->y);
	     light; light = find_light(list, light->next, painter->x, painter->y))
		shine(painter, light, where);
	struct ink ink = painter_scratch_ink(painter, PIXEL_WHITE, command->blend);
	painter->kernels->composite(painter->tile, where, &ink);
}

const struct command_ops lighting_ops = {
	.paint = paint,
	.hash_tile = hash_tile,
	.hashed_bytes = offsetof(struct lighting, newest),
};
