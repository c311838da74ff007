/* One screen of a huge map, against one of a small map that has the same tiles under the camera. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <tearless/tearless.h>

#include "contest.h"

#define CELL 16
#define SMALL 128
#define FRAMES 41
#define ROUNDS 9

struct side {
	tl_map *map;
	tl_surface *surface;
	int cells;
	int frame;
};

/* 8 by 8 tiles of noise. Those of the lower half have a round hole. */
static bool write_sheet(const char *path)
{
	enum {
		SIDE = 8 * CELL
	};
	static tl_color colors[SIDE * SIDE];
	tl_random random = { 1 };
	for (int i = 0; i < SIDE * SIDE; i++) {
		int x = i % CELL - CELL / 2, y = i / SIDE % CELL - CELL / 2;
		bool hole = i >= SIDE * SIDE / 2 && x * x + y * y < 30;
		colors[i] = hole ? 0 : tl_random_bits(&random) | TL_BLACK;
	}
	tl_image *sheet = tl_image_create(SIDE, SIDE, colors);
	bool saved = sheet && tl_image_save_png(sheet, path);
	tl_image_destroy(sheet);
	return saved;
}

/* A full layer, and one with a quarter of its cells. Both repeat the small map's. */
static void write_layer(FILE *text, int cells, bool upper)
{
	static char rows[SMALL][SMALL * 3 + 1];
	tl_random random = { upper };
	for (int i = 0; i < SMALL * SMALL; i++) {
		uint32_t bits = tl_random_bits(&random);
		sprintf(&rows[i / SMALL][i % SMALL * 3], "%2u,",
			!upper	     ? 1 + bits % 32
			: bits >> 30 ? 0
				     : 33 + bits % 32);
	}
	fputs("<layer><data encoding='csv'>", text);
	for (int i = 0; i < cells * (cells / SMALL); i++)
		fputs(rows[i / (cells / SMALL) % SMALL], text);
	fputs("</data></layer>", text);
}

static bool side_init(struct side *side, int cells, const char *sheet)
{
	char *bytes;
	size_t size;
	FILE *text = open_memstream(&bytes, &size);
	if (!text)
		return tl_fail("out of memory");
	fprintf(text,
		"<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' "
		"tileheight='16'>"
		"<tileset firstgid='1' tilewidth='16' tileheight='16'><image "
		"source='%s'/></tileset>",
		cells, cells, sheet);
	write_layer(text, cells, false);
	write_layer(text, cells, true);
	fputs("</map>", text);
	fclose(text);
	*side = (struct side){ .map = tl_map_decode(bytes, size, NULL), .cells = cells };
	free(bytes);
	side->surface = side->map ? tl_surface_create(1920, 1080) : NULL;
	return side->surface != NULL;
}

/* The ratio is near 1, so time that other programs take would drown it. */
static double thread_ms(void)
{
	struct timespec now;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* In the huge map, each frame is also in another part, so that its cells are never in the cache. */
static double time_frames(void *data)
{
	struct side *side = data;
	double times_ms[FRAMES];
	for (int i = 0; i < FRAMES; i++, side->frame++) {
		int copies = side->cells / SMALL, copy = side->frame * 37 % (copies * copies);
		int x = copy % copies * SMALL * CELL + side->frame * 3 % 128;
		int y = copy / copies * SMALL * CELL + side->frame * 5 % 960;
		double start_ms = thread_ms();
		tl_view_options view = { .camera = { (float)x, (float)y } };
		tl_draw_map(tl_view(tl_surface_begin(side->surface), &view), side->map);
		tl_surface_end(side->surface);
		times_ms[i] = thread_ms() - start_ms;
	}
	return median(times_ms, FRAMES);
}

static bool pictures_agree(const struct side sides[2])
{
	const tl_image *a = tl_surface_image(sides[0].surface),
		       *b = tl_surface_image(sides[1].surface);
	for (int y = 0; y < 1080; y++)
		for (int x = 0; x < 1920; x++)
			if (tl_image_pixel(a, x, y) != tl_image_pixel(b, x, y) ||
			    !tl_image_pixel(a, x, y))
				return tl_fail("the pictures are wrong at (%d, %d)", x, y);
	return true;
}

bool scene_big_map(void)
{
	char sheet[] = "/tmp/tearless-sheet-XXXXXX";
	int file = mkstemp(sheet);
	if (file < 0)
		return tl_fail("cannot create %s", sheet);
	close(file);
	struct side sides[2] = { 0 };
	bool good = write_sheet(sheet) && side_init(&sides[0], 4096, sheet) &&
		    side_init(&sides[1], SMALL, sheet);
	unlink(sheet);
	double best_ms[2];
	if (good)
		contest_run((struct entrant[]){ { time_frames, &sides[0] },
						{ time_frames, &sides[1] } },
			    2, ROUNDS, best_ms);
	good = good && pictures_agree(sides);
	if (good)
		contest_report(&(struct standing){ .scene = "big-map",
						   .peer = "128x128 map",
						   .ours_ms = best_ms[0],
						   .peer_ms = best_ms[1],
						   .target = 1 / 1.2 });
	for (int i = 0; i < 2; i++) {
		tl_surface_destroy(sides[i].surface);
		tl_map_destroy(sides[i].map);
	}
	return good;
}
