/* The map and the space that the samples in tests/formats/ were saved from, as they began. */
#pragma once

#include <math.h>
#include <string.h>

#include <tearless/space.h>

/* Its last layer, and the last object there, have no ids. */
static inline tl_map *subject_map(void)
{
	static const char text[] =
		"<map orientation='orthogonal' tilewidth='8' tileheight='8' infinite='1'>"
		"<tileset firstgid='1'><tile id='0'/><tile id='1'/></tileset>"
		"<tileset firstgid='3'><tile id='0'/><tile id='5'/></tileset>"
		"<layer id='4'><data><chunk width='2' height='1'>1,2</chunk></data></layer>"
		"<layer id='2' visible='0'/>"
		"<objectgroup><object id='7'/><object id='9' visible='0'/><object/></objectgroup>"
		"</map>";
	return tl_map_decode(text, strlen(text), NULL);
}

enum {
	SUBJECT_DOOR = 5 /* the tag of the one body that has data */
};

/* A floor, and a door. */
static inline tl_space *subject_space(void)
{
	static char door;
	tl_space *space = tl_space_create();
	tl_space_add_outline(space, (tl_vec2[]){ { -50, 0 }, { 50, 0 } }, 2, TL_OUTLINE_OPEN,
			     tl_xy(0, 20));
	tl_space_add_with(space, tl_shape_rect((tl_rect){ 0, 0, 2, 20 }), tl_xy(40, 0),
			  &(tl_body_options){ .data = &door, .tag = SUBJECT_DOOR });
	return space;
}
