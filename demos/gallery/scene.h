/* The museum in 3D: loaded, lit, drawn and picked. It knows nothing of input, sound or 2D. */
#pragma once

#include <tearless/level.h>
#include <tearless/model.h>

#include "moment.h"

enum billboard {
	TREE,
	GLOW,
	NOTE,
	SHADOW,
	BILLBOARDS
};

struct scene {
	tl_level *level;
	tl_model *museum, *sky, *exhibits[EXHIBITS];
	tl_texture *billboards[BILLBOARDS];
	tl_mesh *shadow;
};

/* From the assets of `app`, or else from `folder`. A failure leaves nothing to finish. */
bool scene_init(struct scene *scene, tl_app *app, const char *folder);
void scene_finish(struct scene *scene);

/* For the tour, pass moment_of_tour(seconds). */
void scene_draw(tl_canvas *canvas, const struct scene *scene, const struct moment *moment);
/* The nearest within the ray's reach, which must be set, that no wall hides. */
enum exhibit scene_pick(const struct scene *scene, const struct moment *moment, tl_ray3d ray);

tl_mat4 scene_place(const struct moment *moment, enum exhibit exhibit);
tl_pose scene_pose(const struct scene *scene, const struct moment *moment, enum exhibit exhibit);
