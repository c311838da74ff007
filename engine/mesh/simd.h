/* 3D uses the same instruction set as 2D does. */
#pragma once

#include <string.h>

#include "raster/kernels.h"

static inline bool kernels_use_simd(const struct kernels *flat)
{
	return strcmp(flat->name, "C") != 0;
}

/* The address of FAMILY_c, or of the one for this processor. */
#if defined(__x86_64__)
#define KERNELS_OF(family, simd) ((simd) ? &family##_avx2 : &family##_c)
#elif defined(__aarch64__)
#define KERNELS_OF(family, simd) ((simd) ? &family##_neon : &family##_c)
#else
#define KERNELS_OF(family, simd) (&family##_c)
#endif
