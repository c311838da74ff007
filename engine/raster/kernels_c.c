#include "raster/chunk_c.h"

#include "raster/loops.h"

const struct kernels kernels_c = KERNELS("C");
