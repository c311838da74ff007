#pragma once

#include <xf86drmMode.h>

enum {
	PREFERRED = 1,
	INTERLACED = 2,
	CONFIGURED = 4, /* by video= */
};

/* With blanking that makes its rate come out exact to a hundredth. */
static inline drmModeModeInfo mode(int width, int height, double hertz, int traits)
{
	int htotal = width + 280, vtotal = height + 45;
	double fields = traits & INTERLACED ? 2 : 1;
	return (drmModeModeInfo){
		.clock = (uint32_t)(htotal * vtotal * hertz / fields / 1000 + 0.5),
		.hdisplay = width,
		.vdisplay = height,
		.htotal = htotal,
		.vtotal = vtotal,
		.flags = traits & INTERLACED ? DRM_MODE_FLAG_INTERLACE : 0,
		.type = (traits & PREFERRED ? DRM_MODE_TYPE_PREFERRED : 0) |
			(traits & CONFIGURED ? DRM_MODE_TYPE_USERDEF : 0),
	};
}
