/* How far two renderers' pictures are apart, by each pixel's worst channel. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include <tearless/image.h>

#include "base/util.h"

struct likeness {
	double mean;	     /* of 255 */
	double share_past_8; /* of the pixels */
	double share_past_48;
};

static inline struct likeness likeness_of(const tl_image *ours, const uint32_t *theirs)
{
	int width = (int)tl_image_size(ours).x, count = width * (int)tl_image_size(ours).y;
	struct likeness likeness = { 0 };
	for (int i = 0; i < count; i++) {
		tl_color color = tl_image_pixel(ours, i % width, i / width);
		int worst = 0;
		for (int shift = 0; shift < 24; shift += 8)
			worst = MAX(worst, abs((int)(color >> shift & 255) -
					       (int)(theirs[i] >> shift & 255)));
		likeness.mean += (double)worst / count;
		likeness.share_past_8 += (double)(worst > 8) / count;
		likeness.share_past_48 += (double)(worst > 48) / count;
	}
	return likeness;
}

/* As FOLDER/NAME.png and FOLDER/NAME-opengl.png. */
static inline void likeness_save(const char *folder, const char *name, const tl_image *ours,
				 const uint32_t *theirs)
{
	char path[4096];
	snprintf(path, sizeof path, "%s/%s.png", folder, name);
	tl_image_save_png(ours, path);
	tl_vec2 size = tl_image_size(ours);
	tl_image *image = tl_image_create_with((int)size.x, (int)size.y, theirs,
					       &(tl_pixel_options){ .format = TL_PIXELS_XRGB8888 });
	snprintf(path, sizeof path, "%s/%s-opengl.png", folder, name);
	tl_image_save_png(image, path);
	tl_image_destroy(image);
}
