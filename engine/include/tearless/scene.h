/* A scene of sprites, which have parents, layers and animations. It needs no app. */
#ifndef TEARLESS_SCENE_H
#define TEARLESS_SCENE_H

#include "sheet.h"
#include "view.h"

#define TL_SCENE_MAX_SPRITES 1000000
/* The longest chain of sprites, each the parent of the next. */
#define TL_SCENE_MAX_DEPTH 64

typedef struct tl_scene tl_scene;

/* Zero is the default, as in tl_image_options. With no sheet and no image, it is only a parent. */
typedef struct tl_sprite {
	const tl_sheet *sheet; /* these two must outlive it */
	const tl_image *image;
	tl_animation animation;
	uint64_t tag; /* yours */
	int frame;    /* shown while no clip is played */
	tl_vec2 origin;
	tl_color tint;
	tl_blend blend;
	tl_filter filter;
	float foot; /* how far below `at` it stands, for `y_sort` */

	/* These are relative to its parent, and pass on to its children. */
	tl_vec2 at;
	tl_vec2 scale;
	float angle;
	float fade;
	float layer;
	bool flip_x, flip_y;
	bool hidden;
	bool unpickable;
	bool y_sort; /* adds the y of its foot, in the scene, to its layer */
	bool reserved[3];
} tl_sprite;

TL_API tl_scene *tl_scene_create(void);
TL_API void tl_scene_destroy(tl_scene *scene);

/* Copies the sprite, in front of the others in its layer. The id is never used again. 0 if full. */
TL_API tl_id tl_scene_add_sized(tl_scene *scene, const tl_sprite *sprite, size_t sprite_size);
static inline tl_id tl_scene_add(tl_scene *scene, const tl_sprite *sprite)
{
	return tl_scene_add_sized(scene, sprite, sizeof *sprite);
}
/* Its children go with it. */
TL_API void tl_scene_remove(tl_scene *scene, tl_id sprite);
/* To read and change, until the next add or restore. NULL if it has gone. */
TL_API tl_sprite *tl_scene_get(tl_scene *scene, tl_id sprite);
TL_API int tl_scene_count(const tl_scene *scene);
/* Goes through all of them, parents first: 0 gives the first, and the last gives 0. */
TL_API tl_id tl_scene_next(const tl_scene *scene, tl_id sprite);

/*
 * Makes it the last child of `parent`, or with 0 of nothing. Its `at` and the rest keep their
 * values. False if it would be its own ancestor, or too deep.
 */
TL_API bool tl_scene_attach(tl_scene *scene, tl_id sprite, tl_id parent);
TL_API tl_id tl_scene_parent(const tl_scene *scene, tl_id sprite);

/* tl_animation_play, on the sprite's own animation and sheet. */
TL_API bool tl_scene_play(tl_scene *scene, tl_id sprite, const char *clip, unsigned play);
/* Moves it, without showing it on the way. */
TL_API void tl_scene_teleport(tl_scene *scene, tl_id sprite, tl_vec2 at);
/* Each tick, before anything is moved. While the game is paused, pass a `dt` of 0. */
TL_API void tl_scene_update(tl_scene *scene, float dt);

/* Where it is in the scene, with all that it inherits: for its boxes, and for collisions. */
TL_API tl_figure tl_scene_figure(const tl_scene *scene, tl_id sprite);
/* The topmost sprite with at least this alpha at a point of the scene. 0 picks by box alone. */
TL_API tl_id tl_scene_pick(const tl_scene *scene, tl_vec2 point, int min_alpha);

/* Those in view, smoothly between ticks, each under its own id for tl_pick. */
TL_API void tl_draw_scene(tl_canvas *canvas, const tl_scene *scene);

/*
 * For rolling back. Returns how many bytes it takes, and writes them if `capacity` is enough. They
 * point at sheets and images, so any other run of the program refuses them.
 */
TL_API size_t tl_scene_save(const tl_scene *scene, void *bytes, size_t capacity);
/* Into any scene. Ids are as they were, and so are those still to come. */
TL_API bool tl_scene_restore(tl_scene *scene, const void *bytes, size_t size);

#endif
