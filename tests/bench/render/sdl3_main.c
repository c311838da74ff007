/* One round with SDL3, for bench-render. Writes the median and the last frame, as they are in
 * memory. */
#include <stdio.h>
#include <unistd.h>

#include "round.h"

int main(int argc, char **argv)
{
	if (argc != 3 || isatty(STDOUT_FILENO))
		errx(2, "this is a part of bench-render. Run that instead.");
	struct round round = { .scene = scene_create(recipe_find(argv[1])),
			       .rle = strcmp(argv[2], "rle") == 0,
			       .picture = screen_create() };
	play_sdl(&round);
	fwrite(&round.median_ms, sizeof round.median_ms, 1, stdout);
	fwrite(round.picture, sizeof *round.picture, SCREEN_PIXELS, stdout);
	free(round.picture);
	scene_destroy(round.scene);
	return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
