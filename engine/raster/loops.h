/* Every kernel, made from the chunk operations of the header that was included before this one. */
#pragma once

#include "raster/loops_composite.h"
#include "raster/loops_output.h"
#include "raster/loops_shade.h"

#define KERNELS(label) \
	{ \
		.name = (label), .composite = composite, .sample_nearest = sample_nearest, \
		.sample_bilinear = sample_bilinear, .cover_box = cover_box, \
		.store_tile = store_tile, .scale_row = scale_row, .mix_rows = mix_rows, \
		.reverse_row = reverse_row, .transpose = transpose, .pack_rgb565 = pack_rgb565, \
	}
