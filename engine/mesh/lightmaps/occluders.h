/* What is wholly behind one of the few largest faces in view need not be sent to be drawn. */
#pragma once

#include <tearless/draw3d.h>

#include "mesh/lightmaps/convex.h"

#define OCCLUDER_MAX_CORNERS 6
#define MOST_BLINDS 16

struct occluder {
	tl_bounds3d bounds;
	tl_vec3 normal;
	float area;
	bool two_sided;
	int corner_count;
	tl_vec3 corners[OCCLUDER_MAX_CORNERS];
};

struct occluders {
	ARRAY(struct occluder) all;
};

/* Of an opaque face. It is left out if it is small or has many corners. */
bool occluders_add(struct occluders *occluders, const struct convex *face, tl_vec3 normal,
		   bool two_sided, float luxel);
void occluders_finish(struct occluders *occluders);

/* The space that an occluder hides: in front of all these, which are measured from the eye. */
struct blind {
	int side_count;
	struct blind_side {
		tl_vec3 normal;
		float offset;
	} sides[OCCLUDER_MAX_CORNERS + 1];
};

struct blinds {
	tl_vec3 eye;
	int count;
	struct blind items[MOST_BLINDS]; /* the largest first */
};

/* `margin` is more than a face's corners may have moved. */
void blinds_find(struct blinds *blinds, const struct occluders *occluders, const tl_pass *pass,
		 float margin);
bool blinds_hide(const struct blinds *blinds, tl_bounds3d box);
