#include "raster/kernels.h"

const struct kernels *kernels_choose(bool simd)
{
#if defined(__x86_64__)
	if (simd && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
	    __builtin_cpu_supports("bmi2"))
		return &kernels_avx2;
#elif defined(__aarch64__)
	if (simd)
		return &kernels_neon;
#endif
	return &kernels_c;
}
