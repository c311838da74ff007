#include "raster/chunk_neon.h"

#include "raster/loops.h"

const struct kernels kernels_neon = KERNELS("NEON");
