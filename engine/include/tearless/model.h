/* Models from files: their nodes, materials and clips. Part of libtearless-3d. */
#ifndef TEARLESS_MODEL_H
#define TEARLESS_MODEL_H

#include "draw3d.h"
#include "loader.h"
#include "sheet.h"

#define TL_MODEL_MAX_BYTES (256 << 20)	 /* in each of its files */
#define TL_MODEL_MAX_TRIANGLES (1 << 22) /* counting each use of a mesh */
#define TL_MODEL_MAX_TEXELS (1 << 27)	 /* in all of its textures */
#define TL_MODEL_MAX_ITEMS 65536	 /* nodes, parts, materials, textures or clips */

/* It belongs to one thread at a time. What it hands out by pointer lasts as long as it does. */
typedef struct tl_model tl_model;

/* Reads glTF, GLB, OBJ, DirectX .x or 3DS, and the files that it names. See tl_image_load. */
TL_API tl_model *tl_model_load(tl_app *app, const char *path);

typedef struct tl_model_options {
	bool allow_missing; /* do without a texture or an MTL that cannot be read, and log why */
	bool reserved[3];
} tl_model_options;

TL_API tl_model *tl_model_load_sized(tl_app *app, const char *path, const tl_model_options *options,
				     size_t options_size);
static inline tl_model *tl_model_load_with(tl_app *app, const char *path,
					   const tl_model_options *options)
{
	return tl_model_load_sized(app, path, options, sizeof *options);
}

/* From a file's bytes. `path` is where it would be, for its format and the files that it names. */
TL_API tl_model *tl_model_decode(const void *bytes, size_t size, const char *path);
/* As tl_loader_add_image. */
TL_API void tl_loader_add_model(tl_loader *loader, const char *path, tl_model **into);
/* Safe at any time: a draw call that was already made still shows the model. */
TL_API void tl_model_destroy(tl_model *model);

/* Clips, from 0. No two have the same name. */
TL_API int tl_model_clip_count(const tl_model *model);
/* NULL if there is no such clip. */
TL_API const char *tl_model_clip_name(const tl_model *model, int clip);
/* 0 if there is no such clip. */
TL_API float tl_model_clip_duration(const tl_model *model, const char *clip);

/*
 * The clips that one copy of a model is playing. A plain value: a copy carries on the same. Zero,
 * like NULL where a call only reads it, is the model at rest.
 */
typedef struct tl_pose {
	float speed; /* yours to set. Default 1 */
	bool paused; /* yours to set */

	bool ended;
	uint8_t events; /* TL_ANIMATION_LOOPED and TL_ANIMATION_ENDED, of the last update */
	uint8_t reserved[17];

	int64_t inner[17];
} tl_pose;

/*
 * Fades into a clip over `fade_seconds`, unless it is on that clip in that way already: so call it
 * as often as you like. `play` is TL_PLAY_..., and 0 loops. NULL names the model at rest. False,
 * with no change, if there is no such clip.
 */
TL_API bool tl_pose_play(tl_pose *pose, const tl_model *model, const char *clip, unsigned play,
			 float fade_seconds);
/*
 * The same for a loop that is `share` of the way (0 to 1) from one clip to another, such as a walk
 * and a run. They keep in step, and `share` may change in every tick.
 */
TL_API bool tl_pose_blend(tl_pose *pose, const tl_model *model, const char *from, const char *to,
			  float share, float fade_seconds);
/* One tick. Returns its `events`. */
TL_API unsigned tl_pose_update(tl_pose *pose, const tl_model *model, float dt);
/* How long the clip has been playing since it last began. Seek to 0 to play it again. */
TL_API float tl_pose_time(const tl_pose *pose, const tl_model *model);
TL_API void tl_pose_seek(tl_pose *pose, const tl_model *model, float seconds);

TL_API void tl_draw_model(tl_pass *pass, const tl_model *model, tl_mat4 transform,
			  const tl_pose *pose);

typedef struct tl_draw_model_options {
	tl_color color; /* multiplies each material's colour, and can make it translucent */
	tl_color glow;	/* added to each material's emissive colour: to mark what is chosen, say */
	int node;	/* only this one and those under it, where they are in the model */
} tl_draw_model_options;

TL_API void tl_draw_model_sized(tl_pass *pass, const tl_model *model, tl_mat4 transform,
				const tl_pose *pose, const tl_draw_model_options *options,
				size_t options_size);
static inline void tl_draw_model_with(tl_pass *pass, const tl_model *model, tl_mat4 transform,
				      const tl_pose *pose, const tl_draw_model_options *options)
{
	tl_draw_model_sized(pass, model, transform, pose, options, sizeof *options);
}

/* Nodes, from 0, which is the root of all the others. Each comes after its parent. */
TL_API int tl_model_node_count(const tl_model *model);
/* The first that has this name, or -1. */
TL_API int tl_model_find_node(const tl_model *model, const char *name);
/* "" if it has none, or there is no such node. */
TL_API const char *tl_model_node_name(const tl_model *model, int node);
/* -1 for the root. */
TL_API int tl_model_node_parent(const tl_model *model, int node);
/* From the node's space into the model's. The identity if there is no such node. */
TL_API tl_mat4 tl_model_node_transform(const tl_model *model, int node, const tl_pose *pose);
/* A node that is hidden is not drawn, and nor are those under it. */
TL_API void tl_model_show_node(tl_model *model, int node, bool visible);

/*
 * The smallest upright box, in the model's space, around the meshes of a node and of those under
 * it, hidden or not. If they have none, the node's own point. It may look at every vertex.
 */
TL_API tl_bounds3d tl_model_node_bounds(const tl_model *model, int node, const tl_pose *pose);
static inline tl_bounds3d tl_model_bounds(const tl_model *model, const tl_pose *pose)
{
	return tl_model_node_bounds(model, 0, pose);
}

/* The light that a glTF file puts on a node, in the model's space. False if it has none. */
TL_API bool tl_model_node_light_sized(const tl_model *model, int node, const tl_pose *pose,
				      tl_light3d *light, size_t light_size);
static inline bool tl_model_node_light(const tl_model *model, int node, const tl_pose *pose,
				       tl_light3d *light)
{
	return tl_model_node_light_sized(model, node, pose, light, sizeof *light);
}

/* A mesh of one material, on a node. Only the engine makes these, so that they can gain fields. */
typedef struct tl_model_part {
	const tl_mesh *mesh;
	const tl_material *material;
	const char *material_name;
	int node;
	bool skinned; /* joints move it, and its node does not */
} tl_model_part;

/* Parts, from 0, in the order of their nodes. NULL past the last. */
TL_API int tl_model_part_count(const tl_model *model);
TL_API const tl_model_part *tl_model_get_part(const tl_model *model, int part);
/* The first material that has this name, or NULL. It is yours to change. */
TL_API tl_material *tl_model_find_material(tl_model *model, const char *name);

#endif
