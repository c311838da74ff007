/* Drawing in 3D: a camera, lights, fog, meshes and billboards. Part of libtearless-3d. */
#ifndef TEARLESS_DRAW3D_H
#define TEARLESS_DRAW3D_H

#include "mesh.h"

#define TL_PASS_MAX_LIGHTS 64

/* All that one camera sees in one frame, with a depth buffer of its own. */
typedef struct tl_pass tl_pass;

/* An options struct. With `eye` at `target`, it looks along -z. */
typedef struct tl_camera3d {
	tl_vec3 eye, target;
	tl_vec3 up;	     /* default +y */
	float field_of_view; /* from top to bottom. Default: 60 degrees, in radians */
	float ortho_height;  /* above 0: no perspective, and this much is seen from top to bottom */
	float near_distance; /* nothing nearer is drawn. Default 0.05 */
	float far_distance;  /* default: no limit */
	tl_rect viewport;    /* in the canvas's coordinates. Default: all of its size */
} tl_camera3d;

/*
 * Starts a pass, which lies over what has been drawn on the canvas and under what will be. Add to
 * it in any order until the frame ends. Where it has nothing, the canvas shows. NULL if it can show
 * nothing, which needs no check: calls on NULL do nothing.
 */
TL_API tl_pass *tl_draw_3d_sized(tl_canvas *canvas, const tl_camera3d *camera, size_t camera_size);
static inline tl_pass *tl_draw_3d(tl_canvas *canvas, const tl_camera3d *camera)
{
	return tl_draw_3d_sized(canvas, camera, sizeof *camera);
}

/* Where a point is shown on a canvas of that size. False if it is nearer than the camera sees. */
TL_API bool tl_camera3d_project_sized(const tl_camera3d *camera, size_t camera_size,
				      tl_vec2 canvas_size, tl_vec3 point, tl_vec2 *shown_at);
static inline bool tl_camera3d_project(const tl_camera3d *camera, tl_vec2 canvas_size,
				       tl_vec3 point, tl_vec2 *shown_at)
{
	return tl_camera3d_project_sized(camera, sizeof *camera, canvas_size, point, shown_at);
}

typedef enum tl_light3d_type {
	TL_LIGHT_POINT,
	TL_LIGHT_SPOT,
	TL_LIGHT_DIRECTIONAL,
	TL_LIGHT_AMBIENT,
} tl_light3d_type;

/* An options struct. */
typedef struct tl_light3d {
	tl_light3d_type type;
	tl_color color;	   /* default white */
	float strength;	   /* multiplies the colour. Default 1; -1 none */
	tl_vec3 at;	   /* point and spot */
	float range;	   /* point and spot: it fades smoothly to nothing here. Default 10 */
	tl_vec3 direction; /* spot and directional: the way that it shines. Default: down */
	float spread;	   /* spot: the angle that it covers. Default: 60 degrees, in radians */
	float softness;	   /* spot: the share of that over which it fades. Default 0.3 */
	bool baked;	   /* light maps have it already, so it lights only meshes */
	bool reserved[3];
} tl_light3d;

/* It lights the whole pass, pixel by pixel. A pass with no light is lit from beside the camera. */
TL_API void tl_add_light3d_sized(tl_pass *pass, const tl_light3d *light, size_t light_size);
static inline void tl_add_light3d(tl_pass *pass, const tl_light3d *light)
{
	tl_add_light3d_sized(pass, light, sizeof *light);
}

/* Things turn into `color`, evenly, between these two distances ahead of the camera. */
TL_API void tl_add_fog(tl_pass *pass, tl_color color, float start, float end);

TL_API void tl_draw_mesh_sized(tl_pass *pass, const tl_mesh *mesh, tl_mat4 transform,
			       const tl_material *material, size_t material_size);
static inline void tl_draw_mesh(tl_pass *pass, const tl_mesh *mesh, tl_mat4 transform,
				const tl_material *material)
{
	tl_draw_mesh_sized(pass, mesh, transform, material, sizeof *material);
}

typedef struct tl_billboard_options {
	tl_rect source;	    /* in the texture's pixels. Default: all of it */
	tl_color color;	    /* multiplies the texture. Default white */
	tl_blend blend;	    /* TL_BLEND_OVER or TL_BLEND_ADD */
	float angle;	    /* clockwise, as the camera sees it */
	float alpha_cutoff; /* as a material's */
	bool upright;	    /* it turns only about y, as a tree should */
	bool lit;	    /* default: shown at full brightness */
	bool reserved[2];
} tl_billboard_options;

/* A rectangle centred on `at` that faces the camera. With no texture it is plain. */
TL_API void tl_draw_billboard_sized(tl_pass *pass, const tl_texture *texture, tl_vec3 at,
				    tl_vec2 size, const tl_billboard_options *options,
				    size_t options_size);
static inline void tl_draw_billboard_with(tl_pass *pass, const tl_texture *texture, tl_vec3 at,
					  tl_vec2 size, const tl_billboard_options *options)
{
	tl_draw_billboard_sized(pass, texture, at, size, options, sizeof *options);
}
static inline void tl_draw_billboard(tl_pass *pass, const tl_texture *texture, tl_vec3 at,
				     tl_vec2 size)
{
	tl_draw_billboard_with(pass, texture, at, size, NULL);
}

#endif
