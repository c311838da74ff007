#include "night.h"

#include <string.h>

#define SUNSET 17.5f
#define FLAME TL_RGB(255, 164, 64)

float night_darkness(float hour)
{
	return tl_clamp((hour - 18.3f) / 2, 0, 1);
}

/* They come on one by one. */
bool night_is_lit(const struct day *day, int thing)
{
	const tl_property *properties = day->town->things[thing].object->properties;
	return tl_property_find(properties, "light") &&
	       day->hour > 18.3f + (float)(thing * 7 % 16) / 20;
}

tl_vec2 thing_point(const struct thing *thing, tl_vec2 point)
{
	tl_vec2 bottom = tl_vec2_add(thing->object->at, thing->tile->tileset->offset);
	return tl_xy(bottom.x - thing->tile->source.width / 2 + point.x,
		     bottom.y - thing->tile->source.height + point.y);
}

static tl_color ambient(float hour)
{
	static const tl_color hours[] = { TL_WHITE, TL_RGB(255, 226, 196), TL_RGB(176, 134, 190),
					  TL_RGB(84, 88, 180), TL_RGB(66, 76, 168) };
	float since = tl_clamp(hour - SUNSET, 0, 3.999f);
	int whole = (int)since;
	return tl_color_mix(hours[whole], hours[whole + 1], since - (float)whole);
}

void draw_glow(tl_canvas *canvas, tl_vec2 at, float radius, tl_color color)
{
	tl_color_stop knee = { 0.35f, tl_color_opacity(color, 0.35f) };
	tl_draw_circle_with(canvas, at, radius, color,
			    &(tl_paint_options){ .blend = TL_BLEND_ADD,
						 .gradient = TL_GRADIENT_RADIAL,
						 .from = at,
						 .to = { at.x + radius, at.y },
						 .to_color = tl_color_opacity(color, 0),
						 .stops = &knee,
						 .stop_count = 1 });
}

static void shine(tl_canvas *world, tl_lighting *lighting, const struct thing *thing, float dark)
{
	float radius = tl_property_float(thing->object->properties, "light", 0);
	tl_color color = tl_color_opacity(FLAME, dark * (thing_is(thing, "lamp") ? 0.85f : 0.55f));
	const tl_map_object *mark;
	for (int i = 0; (mark = tl_map_tile_shape(thing->tile, i)); i++) {
		tl_vec2 at = thing_point(thing, mark->at);
		if (strcmp(mark->class_name, "light") == 0)
			tl_add_light(lighting, at, radius, color);
		else if (strcmp(mark->class_name, "flame") == 0)
			draw_glow(world, at, 24, color);
	}
}

void night_draw(tl_canvas *world, const struct day *day, tl_vec2 hero, float phase)
{
	if (day->hour <= SUNSET)
		return;
	float dark = night_darkness(day->hour);
	tl_lighting *lighting = tl_draw_lighting(world, ambient(day->hour));
	for (int i = 0; i < day->town->thing_count; i++)
		if (night_is_lit(day, i))
			shine(world, lighting, &day->town->things[i], dark);
	float flicker = 3 * tl_sin(phase * 11) + 2 * tl_sin(phase * 17);
	tl_add_light(lighting, tl_xy(hero.x, hero.y - 14), 125 + flicker,
		     tl_color_opacity(TL_RGB(255, 190, 110), dark));
}
