#include "scene.h"

#include <math.h>

#include "night.h"

#define POSES 5 /* standing, and four steps */
#define VILLAGER_LOOKS 20
#define STEPS_A_CELL 3

bool scene_load_art(struct scene *scene, tl_app *app)
{
	scene->people = tl_sheet_load_grid(app, "people.png", 32, 48);
	scene->keepsakes = tl_sheet_load_grid(app, "keepsakes.png", 32, 32);
	scene->font = tl_font_load(app, "round.ttf");
	return scene->people && scene->keepsakes && scene->font &&
	       tl_sheet_set_pivot(scene->people, TL_ALL_FRAMES, tl_xy(16, 42)) &&
	       tl_sheet_set_pivot(scene->keepsakes, TL_ALL_FRAMES, tl_xy(16, 17));
}

float scene_phase(const struct scene *scene)
{
	return (float)fmod(scene->time, 2 * M_PI);
}

static const struct walker *walker_of(const struct day *day, int id)
{
	return id ? &day->crowd.people[id - FIRST_VILLAGER].body : &day->hero.body;
}

tl_vec2 scene_feet(const tl_canvas *canvas, const struct scene *scene, const struct day *day,
		   int id)
{
	tl_vec2 at = day_position(day, id);
	if (id < FIRST_THING && !scene->paused)
		at = tl_vec2_lerp(walker_of(day, id)->was_at, at, tl_tick_fraction(canvas));
	return town_to_pixels(day->town, at);
}

static tl_canvas *standing(tl_canvas *world, tl_vec2 feet, tl_id id)
{
	return tl_view(world, &(tl_view_options){ .layer = feet.y, .id = id });
}

/* The options that draw a picture again, as light, if it is the highlighted one. */
static tl_image_options gleam(const struct scene *scene, int id, tl_image_options options)
{
	options.blend = TL_BLEND_ADD;
	options.fade = id && id == scene->highlight ? 0.55f : 1;
	return options;
}

static void draw_ring(tl_canvas *canvas, tl_vec2 at, float radius, tl_color color, float outline)
{
	tl_vec2 points[16];
	for (int i = 0; i < 16; i++) {
		tl_vec2 out = tl_vec2_rotate(tl_xy(radius, 0), (float)i * TL_PI / 8);
		points[i] = tl_xy(at.x + out.x, at.y + out.y / 2);
	}
	tl_draw_polygon_with(canvas, points, 16, color, &(tl_paint_options){ .outline = outline });
}

static void draw_person(tl_canvas *world, const struct scene *scene, const struct day *day, int id)
{
	tl_vec2 feet = scene_feet(world, scene, day, id);
	const struct walker *walker = walker_of(day, id);
	int look = id ? 1 + (id - FIRST_VILLAGER) % VILLAGER_LOOKS : 0;
	bool away = walker->heading.x + walker->heading.y < -0.01f;
	int pose = walker->walked > 0 ? 1 + (int)(walker->walked * STEPS_A_CELL) % 4 : 0;
	int frame = (2 * look + away) * POSES + pose;
	tl_image_options options = { .flip_x = walker->heading.x - walker->heading.y < -0.01f };

	tl_draw_rect_with(world, (tl_rect){ floorf(feet.x) - 6, floorf(feet.y) - 3, 16, 7 },
			  TL_RGBA(12, 24, 64, 64), &(tl_paint_options){ .radius = 3.5f });
	if (!id || id == scene->highlight)
		draw_ring(world, feet, 13, id ? TL_WHITE : TL_RGB(255, 226, 110), 1.5f);
	if (day_is_won(day) && pose == 0)
		feet.y -= 5 * fabsf(tl_sin(scene->effects.feast_time * 6 + (float)id));
	tl_canvas *place = standing(world, feet, id ? (tl_id)id : TL_UNPICKABLE);
	tl_draw_frame_with(place, scene->people, frame, feet, &options);
	tl_image_options again = gleam(scene, id, options);
	if (!id) {
		/* Faintly in front of all else, so that no house hides the hero. */
		place = standing(world, tl_xy(0, SKY_LAYER - 1), TL_UNPICKABLE);
		again = (tl_image_options){ .flip_x = options.flip_x, .fade = 0.6f };
	}
	tl_draw_frame_with(place, scene->people, frame, feet, &again);
}

/* In its tileset, a tile that lights up or opens is followed by the one that shows it so. */
static void draw_thing(tl_canvas *world, const struct scene *scene, const struct day *day, int i)
{
	const struct town *town = day->town;
	const struct thing *thing = &town->things[i];
	bool changed = i == town->gate ? town_gate_is_open(town) : night_is_lit(day, i);
	const tl_map_tile *tile = tl_map_get_tile(town->map, thing->tile->gid + changed);
	tile = tl_map_tile_frame(tile ? tile : thing->tile, scene->time);

	tl_canvas *place = standing(world, thing->object->at, (tl_id)FIRST_THING + (tl_id)i);
	tl_vec2 corner = thing_point(thing, tl_xy(0, 0));
	tl_image_options options = { .source = tile->source };
	tl_draw_image_with(place, tile->image, corner, &options);
	options = gleam(scene, FIRST_THING + i, options);
	tl_draw_image_with(place, tile->image, corner, &options);
}

static void draw_keepsake(tl_canvas *world, const struct scene *scene, const struct day *day, int i)
{
	int id = FIRST_KEEPSAKE + i;
	tl_vec2 feet = scene_feet(world, scene, day, id);
	float wave = tl_sin(scene_phase(scene) * 4 + (float)i);
	tl_vec2 at = { feet.x, feet.y - 14 + 2 * wave };
	draw_ring(world, feet, 15 + 2 * wave, TL_RGB(255, 240, 160), 1.5f);
	tl_canvas *place = standing(world, feet, (tl_id)id);
	tl_image_options again = gleam(scene, id, (tl_image_options){ 0 });
	tl_draw_frame(place, scene->keepsakes, i, at);
	tl_draw_frame_with(place, scene->keepsakes, i, at, &again);
	draw_glow(standing(world, tl_xy(0, SKY_LAYER + 1), TL_UNPICKABLE), at, 32,
		  TL_RGBA(255, 220, 120, 110));
}

/* Dots from the goal backwards, so that they stay where they are. */
static void draw_route(tl_canvas *world, const struct day *day)
{
	const struct hero *hero = &day->hero;
	for (int i = hero->next; i < hero->count; i++) {
		tl_vec2 from = i > hero->next ? center_of(hero->route[i - 1]) : hero->body.at;
		tl_vec2 dot = center_of(hero->route[i]);
		if (i == hero->count - 1)
			draw_ring(world, town_to_pixels(day->town, dot), 10, TL_WHITE, 1.5f);
		while (tl_vec2_distance(dot, from) > 0.3f) {
			tl_draw_circle(world, town_to_pixels(day->town, dot), 2,
				       TL_RGBA(255, 255, 255, 200));
			dot = tl_vec2_move_toward(dot, from, 0.6f);
		}
	}
}

void scene_draw(tl_canvas *canvas, const struct scene *scene, const struct day *day)
{
	const tl_map *map = day->town->map;
	tl_clear(canvas, tl_map_get_info(map)->background);
	tl_canvas *world = tl_camera_view(canvas, &scene->camera);
	int scenery = tl_map_find_layer(map, "scenery");
	for (int layer = 0; layer <= scenery; layer++)
		tl_draw_map_layer_with(
			world, map, layer,
			&(tl_map_options){ .time = scene->time, .y_sort = layer == scenery });
	draw_route(world, day);

	for (int i = 0; i < day->town->thing_count; i++)
		draw_thing(world, scene, day, i);
	for (int i = 0; i < day->errand_count; i++)
		if (day->errands[i].progress < CARRIED)
			draw_keepsake(world, scene, day, i);
	for (int who = 0; who < VILLAGERS; who++)
		if (!day->crowd.people[who].indoors)
			draw_person(world, scene, day, FIRST_VILLAGER + who);
	draw_person(world, scene, day, 0);

	tl_canvas *sky = standing(world, tl_xy(0, SKY_LAYER), TL_UNPICKABLE);
	tl_draw_emitter(sky, scene->effects.smoke);
	night_draw(sky, day, scene_feet(world, scene, day, 0), scene_phase(scene));
	effects_draw_bright(sky, &scene->effects, day);
	if (tl_overlay_shown(canvas, "paths")) {
		tl_draw_flow(sky, day->town->flows[MARKET], TL_RGBA(255, 255, 255, 170));
		tl_draw_path(sky, day->town->grid, day->hero.route, day->hero.count,
			     TL_RGB(255, 220, 0));
	}
}
