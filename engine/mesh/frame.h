/* The 3D side of a surface: the passes of its frame, what they hold, and the workers' memory. */
#pragma once

#include <tearless/image.h>

#include "mesh/pipeline/kernels.h"
#include "render/guest.h"

#define FRAME_MAX_PASSES 4096
#define PASS_MAX_DRAWS (1 << 20)

struct deferred {
	tl_pass *pass;
	void (*add)(tl_pass *pass, void *data);
	void *data;
};

struct frame3d {
	struct guest guest;
	tl_surface *surface;
	const struct kernels3d *kernels;
	struct tile3d *tiles; /* one a worker */
	/* They never move, and each serves the same turn of the next frame. */
	ARRAY(tl_pass *) passes;
	size_t used;
	ARRAY(struct shared *) held;
	ARRAY(struct deferred) deferred;
};

struct tl_pass {
	struct frame3d *frame;
	struct camera camera;
	struct record record;
	struct geometry geometry;
	struct light3d lights[TL_PASS_MAX_LIGHTS]; /* as they were added */
	int light_count;

	/* Filled in when the frame is prepared. */
	uint64_t hash;				   /* of what all tiles depend on */
	uint64_t light_hashes[TL_PASS_MAX_LIGHTS]; /* of the record's */
	/* A bit for each light that reaches that column, or that row, of tiles. */
	uint64_t column_lights[TL_IMAGE_MAX_SIDE / TILE], row_lights[TL_IMAGE_MAX_SIDE / TILE];
};

/* With a command in the list. It has what it had in the last frame. NULL if the frame failed. */
tl_pass *frame_add_pass(tl_canvas *canvas, struct box box);

/* Holds its textures, and adds `hash` to that of its look. NULL if the frame has failed. */
struct draw *pass_add_draw(tl_pass *pass, const struct look *look, const tl_material *material,
			   uint64_t hash);
/* Puts the lights in the camera's space, and finds what each reaches. */
void pass_prepare_lights(tl_pass *pass);
