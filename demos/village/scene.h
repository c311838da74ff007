/* Draws the village, each thing under its id and on the layer of its feet. */
#pragma once

#include "effects.h"

/* Layers above the greatest y of the map. */
#define SKY_LAYER 10000
#define HUD_LAYER 20000

struct scene {
	tl_sheet *people, *keepsakes;
	tl_font *font;
	tl_camera camera;
	struct effects effects;
	int highlight; /* an id */
	bool paused;
	double time;
};

bool scene_load_art(struct scene *scene, tl_app *app);
/*
 * The time as an angle, for waves of a whole number of radians a second. It stays exact for years.
 */
float scene_phase(const struct scene *scene);
void scene_draw(tl_canvas *canvas, const struct scene *scene, const struct day *day);
/* The world's pixel where that id stands in this frame. 0 is the hero. */
tl_vec2 scene_feet(const tl_canvas *canvas, const struct scene *scene, const struct day *day,
		   int id);
