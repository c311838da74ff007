/*
 * A level: meshes and lights that never move, with their light and shadow baked once. Add its
 * parts, bake it, then draw it, pick in it and walk through it. Part of libtearless-3d.
 */
#ifndef TEARLESS_LEVEL_H
#define TEARLESS_LEVEL_H

#include "ray.h"

#define TL_LEVEL_MAX_TRIANGLES (1 << 20)
#define TL_LEVEL_MAX_LIGHTS 1024
#define TL_LEVEL_MAX_LUXELS (1 << 24)

typedef struct tl_level tl_level;

TL_API tl_level *tl_level_create(void);
/* Safe at any time. */
TL_API void tl_level_destroy(tl_level *level);

/*
 * Returns the part's number, counting from 0, or -1. The mesh and the material's textures may be
 * destroyed afterwards. If any addition fails, so does the bake: it is enough to check that.
 */
TL_API int tl_level_add_mesh_sized(tl_level *level, const tl_mesh *mesh, tl_mat4 transform,
				   const tl_material *material, size_t material_size);
static inline int tl_level_add_mesh(tl_level *level, const tl_mesh *mesh, tl_mat4 transform,
				    const tl_material *material)
{
	return tl_level_add_mesh_sized(level, mesh, transform, material, sizeof *material);
}

/* All of it that is not hidden, as one part. Its lights are not added: see tl_model_node_light. */
TL_API int tl_level_add_model(tl_level *level, const tl_model *model, tl_mat4 transform,
			      const tl_pose *pose);

/*
 * The larger its `radius`, the softer its shadows: try 0.15. For a directional light, that is the
 * radius at a distance of 1: try 0.02. Unlit and translucent things cast none.
 */
TL_API bool tl_level_add_light_sized(tl_level *level, const tl_light3d *light, size_t light_size,
				     float radius);
static inline bool tl_level_add_light(tl_level *level, const tl_light3d *light, float radius)
{
	return tl_level_add_light_sized(level, light, sizeof *light, radius);
}

/* The defaults suit a level in metres. */
typedef struct tl_bake_options {
	float luxel_size; /* about how far apart light is worked out. Default 0.2 */
	float occlusion;  /* how far from a corner its shade reaches. Default 4 luxels; -1 none */
	float bounce;	  /* the strength of light that has bounced once. Default 1; -1 none */
	int threads;	  /* default: one a core. The result is the same */
	/*
	 * What tl_level_save_bake wrote, among the assets of `app` if that is set. It is read if it
	 * is there, and is of this very level with these options. Otherwise the level is baked,
	 * and a file that is there is left as it is.
	 */
	const char *file;
	const tl_app *app;
} tl_bake_options;

/* Once, after all has been added. Until then the calls below do nothing. */
TL_API bool tl_level_bake_sized(tl_level *level, const tl_bake_options *options,
				size_t options_size);
static inline bool tl_level_bake_with(tl_level *level, const tl_bake_options *options)
{
	return tl_level_bake_sized(level, options, sizeof *options);
}
static inline bool tl_level_bake(tl_level *level)
{
	return tl_level_bake_with(level, NULL);
}
TL_API bool tl_level_save_bake(const tl_level *level, const char *path);

/* The pass's lights add to the baked light, unless they are marked `baked`. */
TL_API void tl_draw_level(tl_pass *pass, const tl_level *level);

/* Whether the level casts shadows from the pass's lights too. Default: no, which is faster. */
TL_API void tl_level_set_moving_shadows(tl_level *level, bool on);

/* Lights the pass's meshes and models as the level's own light would, if they were at `point`. */
TL_API void tl_add_level_light(tl_pass *pass, const tl_level *level, tl_vec3 point);
/* Red, green and blue, on a matt surface that faces `normal`. 1 shows its own colour. */
TL_API tl_vec3 tl_level_light_at(const tl_level *level, tl_vec3 point, tl_vec3 normal);

/* As tl_model_raycast. It passes through glows (TL_BLEND_ADD) too. */
TL_API bool tl_level_raycast_sized(const tl_level *level, tl_ray3d ray, tl_hit3d *hit,
				   size_t hit_size);
static inline bool tl_level_raycast(const tl_level *level, tl_ray3d ray, tl_hit3d *hit)
{
	return tl_level_raycast_sized(level, ray, hit, sizeof *hit);
}

/*
 * Moves a sphere, and returns where its centre ends up. It slides along all that it meets, from
 * either side, and passes through nothing but glows (TL_BLEND_ADD).
 */
TL_API tl_vec3 tl_level_slide(const tl_level *level, tl_vec3 center, float radius, tl_vec3 motion);

/* The memory for lit textures. It empties the cache, and changes only the speed. Default 32 MiB. */
TL_API bool tl_level_set_cache_size(tl_level *level, size_t bytes);

/* It may gain fields. */
typedef struct tl_level_info {
	uint64_t cached_bytes; /* of lit textures, now */
	int luxels;	       /* of TL_LEVEL_MAX_LUXELS */
	bool read_from_file;   /* the `file` of tl_bake_options was used, so nothing was baked */
} tl_level_info;

/* Good until the next call with this level. Never NULL. */
TL_API const tl_level_info *tl_level_get_info(const tl_level *level);

#endif
