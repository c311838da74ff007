/* What models and light maps need of a pass. All is for the game's thread, unless it says not. */
#pragma once

#include "mesh/camera.h"
#include "mesh/light3d.h"
#include "mesh/mesh.h"
#include "mesh/texture.h"
#include "render/workers.h"

#define FACET_MAX_CORNERS 32

/* NULL if the pass is NULL or can show nothing. The rest of these need one that can. */
const struct camera *pass_camera(const tl_pass *pass);
/* Those added so far, ambient ones too, in the world's coordinates. */
const struct light3d *pass_lights(const tl_pass *pass, int *count);
/* How many of the target's pixels one unit covers, when it is that far ahead of the eye. */
float pass_pixels_per_unit(const tl_pass *pass, float distance);
/* False if all of it is outside the frustum, or the canvas's clip. */
bool pass_may_show(const tl_pass *pass, tl_bounds3d bounds);
/* The same for all the passes of a frame, and for no other frame of any surface. */
uint64_t pass_frame_id(const tl_pass *pass);
int pass_worker_count(const tl_pass *pass);
bool pass_uses_simd(const tl_pass *pass);
/* The frame will not be drawn. Returns false. */
bool pass_fail(tl_pass *pass, const char *why);

/*
 * As tl_draw_mesh, but a vertex is first moved by its joints, of which there are
 * mesh->joint_count. They are copied. With NULL, the mesh is drawn as it was made.
 */
void pass_draw_skinned(tl_pass *pass, const tl_mesh *mesh, const tl_mat4 *transform,
		       const tl_material *material, const tl_mat4 *joints);

#define PRELIT_RANGE 2

/*
 * A mesh that is in the world's coordinates, and whose colours are the baked light at its vertices,
 * from 0 to PRELIT_RANGE. Lights that are not `baked` add to that. Unlit, it is as any other.
 */
void pass_draw_prelit(tl_pass *pass, const tl_mesh *mesh, const tl_material *material);

/*
 * Premultiplied pixels, at most 16384 a side, whose edge goes on for ever. Sampling also reads, and
 * ignores, one pixel past the end of each row and one row past the last.
 */
struct texels {
	const uint32_t *pixels;
	int width, height, stride;
};

/* A flat, convex polygon with texels laid evenly on it. They show as they are, but for fog. */
struct facet {
	const tl_vec3 *corners; /* in the world; anticlockwise from the front */
	const tl_vec2 *uvs;	/* in texels: the middle of the first is (0.5, 0.5) */
	int corner_count;
	struct texels texels; /* they must last until the frame is over: see pass_hold */
	uint64_t id;	      /* the same only for the same pixels; their address is not hashed */
	bool nearest;
	bool translucent;   /* else, with no cutoff, all the texels must be opaque */
	float alpha_cutoff; /* as a material's */
	/*
	 * Optional. Called just before the texels are read, so never for a facet that is hidden or
	 * whose tiles have not changed. Any worker may call it, many times and several at once. It
	 * gives the texels' pixels, which need last only until that worker's next call.
	 */
	const uint32_t *(*need)(void *data, int worker);
	void *data;
};

/* Copies all but the texels. Facets that share corners exactly leave no gap. */
void pass_draw_facet(tl_pass *pass, const struct facet *facet);

/* Takes a reference until the frame is painted or dropped. If this fails, so does the frame. */
bool pass_hold(tl_pass *pass, struct shared *shared);
/* Has `add` called when the frame ends, unless it is dropped. It can draw, and see every light. */
void pass_defer(tl_pass *pass, void (*add)(tl_pass *pass, void *data), void *data);
