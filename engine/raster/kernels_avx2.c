#include "raster/chunk_avx2.h"

#include "raster/loops.h"

const struct kernels kernels_avx2 = KERNELS("AVX2");
