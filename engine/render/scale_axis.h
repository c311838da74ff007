/* For one axis of a scaled picture: which source pixels each screen pixel is made of. */
#pragma once

#include "raster/kernels.h"

struct scale_axis {
	int from_size, to_size;
	int32_t *index; /* these go on for a chunk past the end */
	int16_t *weight;
	bool mixes; /* some weight is not 0 */
};

bool scale_axis_init(struct scale_axis *axis, int from_size, int to_size);
void scale_axis_finish(struct scale_axis *axis);
/* The first screen pixel that reads the source at or past `from`. */
int scale_axis_first_reader(const struct scale_axis *axis, int from);
/* The first that reads nothing before `from`. */
int scale_axis_first_past(const struct scale_axis *axis, int from);
