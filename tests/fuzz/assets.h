/* For the fuzzers of files that name other files. Link with --wrap=beside_find. */
#pragma once

#include <tearless/tearless.h>

#include "assets/beside.h"
#include "fuzz/fuzz.h"
#include "support/wrap.h"

__typeof__(beside_find) __real_beside_find;

/* Whatever an input names, nothing outside the fuzzer's own folder is opened. */
WRAP(char *, beside_find, const char *referrer, const char *name)
{
	if (!strpbrk(name, "/\\"))
		return __real_beside_find(referrer, name);
	tl_fail("is in another folder.");
	return NULL;
}

/* p.png is 32 by 16 pixels: opaque above, and of every alpha below. */
static inline void fuzz_picture(void)
{
	tl_color colors[32 * 16];
	tl_random random = { 1 };
	for (int i = 0; i < 32 * 16; i++)
		colors[i] = tl_random_bits(&random) | (i < 32 * 8 ? TL_BLACK : 0);
	tl_image *image = tl_image_create(32, 16, colors);
	require(tl_image_save_png(image, "p.png"));
	tl_image_destroy(image);
}
