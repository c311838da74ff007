/* Just past each limit, a refusal that takes little memory. */
#include <unistd.h>

#include <tearless/tearless.h>

#include "assets/movingai.h"
#include "assets/save_file.h"
#include "assets/sheets/reader.h"
#include "assets/tiled/reader.h"
#include "support/allocations.h"
#include "support/scratch.h"
#include "support/test.h"
#include "world/map/map.h"

static bool load_map(void *path)
{
	tl_map *map = tl_map_load(NULL, path);
	tl_space *space = tl_space_create();
	bool done = map && tl_space_add_tiles(space, map, 0, true);
	tl_space_destroy(space);
	tl_map_destroy(map);
	return done;
}

static bool load_sheet(void *path)
{
	return tl_sheet_load(NULL, path);
}

static bool load_font(void *path)
{
	return tl_font_load(NULL, path);
}

static bool load_saves(void *path)
{
	return save_file_read(path, &(struct saves){ 0 });
}

static bool load_moving_ai(void *path)
{
	return movingai_read_map(path, &(struct movingai_map){ 0 });
}

static void a_file_that_is_too_large_is_refused_unread(void **state)
{
	static const struct {
		bool (*load)(void *path);
		int megabytes;
	} cases[] = {
		{ load_map, 256 }, { load_sheet, 64 },	    { load_font, 128 },
		{ load_saves, 8 }, { load_moving_ai, 256 },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		write_file("big", "", 0);
		assert_int_equal(truncate("big", (cases[i].megabytes << 20) + 1), 0);
		char message[64];
		snprintf(message, sizeof message, "big: is larger than the limit of %d MiB",
			 cases[i].megabytes);
		assert_refused_within(1, message, cases[i].load, (char[]){ "big" });
	}
}

/* Writes the file "f". */
static void write_repeated(const char *start, const char *middle, int times, const char *finish)
{
	FILE *file = fopen("f", "w");
	assert_non_null(file);
	fputs(start, file);
	while (times--)
		fputs(middle, file);
	fputs(finish, file);
	fclose(file);
}

static void write_clear_picture(const char *path, int width, int height)
{
	tl_image *image = tl_image_create(width, height, NULL);
	assert_true(tl_image_save_png(image, path));
	tl_image_destroy(image);
}

#define MAP "<map orientation='orthogonal' tilewidth='1' tileheight='1' infinite='1'>"
#define ONE_TILE MAP "<tileset firstgid='1'><tile id='0'>"

static void a_map_that_asks_for_too_much_is_refused(void **state)
{
	write_clear_picture("p.png", 1025, 1);
	static const struct {
		const char *start, *middle, *finish, *message;
		int times, megabytes;
	} cases[] = {
		{ MAP "<layer width='16385' height='8192'><data>0</data></layer>", "", "</map>",
		  "more than 134217728 cells", 0, 1 },
		{ MAP
		  "<layer><data><chunk x='16777216' width='1' height='1'>0</chunk></data></layer>",
		  "", "</map>", "more than 16777216 cells from the origin", 0, 1 },
		{ MAP "<tileset firstgid='268435455'><tile id='1'/></tileset>", "", "</map>",
		  "gids go past 268435455", 0, 1 },
		{ MAP,
		  "<tileset firstgid='1' tilewidth='1' tileheight='1'><image "
		  "source='p.png'/></tileset>",
		  "</map>", "more than 1048576 tiles", 1024, 160 },
		{ MAP, "<group/>", "</map>", "more than 65536 layers", 65537, 128 },
		{ ONE_TILE "<animation>", "<frame/>", "</animation></tile></tileset></map>",
		  "more than 4096 frames", 4097, 8 },
		{ ONE_TILE "<objectgroup><object><polygon points='", "0,0 ",
		  "'/></object></objectgroup></tile></tileset><layer/></map>",
		  "513 points, and the limit is 512", 513, 1 },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		write_repeated(cases[i].start, cases[i].middle, cases[i].times, cases[i].finish);
		assert_refused_within(cases[i].megabytes, cases[i].message, load_map,
				      (char[]){ "f" });
	}
}

static void a_map_with_all_its_squares_takes_tiles_only_in_those(void **state)
{
	write_repeated(ONE_TILE "</tile></tileset><layer/></map>", "", 0, "");
	tl_map *map = tl_map_load(NULL, "f");
	map->contents->block_count = MAP_MAX_BLOCKS - 1;
	assert_true(tl_map_set(map, 0, tl_cell_xy(0, 0), 1));
	assert_false(tl_map_set(map, 0, tl_cell_xy(16, 0), 1));
	assert_contains(tl_error(), "more than 524288 squares");
	assert_true(tl_map_set(map, 0, tl_cell_xy(15, 15), 1));
	tl_map_destroy(map);
}

/* To get there with real pictures and polygons would take gigabytes. */
static void the_pixels_and_points_of_a_file_are_counted_in_all(void **state)
{
	struct document doc;
	struct reader map = { 0 };
	assert_true(document_parse(&doc, "m", "{}", 2, "map"));
	const json_t *root = doc.file.root;
	assert_true(reader_spend(&map, &doc, root, BUDGET_PIXELS, 268435456));
	assert_true(reader_spend(&map, &doc, root, BUDGET_POINTS, 16777216));
	assert_false(reader_spend(&map, &doc, root, BUDGET_PIXELS, 1));
	assert_contains(tl_error(), "m:1: the map has more than 268435456 pixels");
	doc.failed = false;
	assert_false(reader_spend(&map, &doc, root, BUDGET_POINTS, 1));
	assert_contains(tl_error(), "m:1: the map has more than 16777216 points");

	struct sheet_reader sheet = { .file = doc.file };
	assert_true(sheet_count_pixels(&sheet, root, (struct box){ 0, 0, 16384, 8192 }));
	assert_false(sheet_count_pixels(&sheet, root, (struct box){ 0, 0, 1, 1 }));
	assert_contains(tl_error(), "134 million pixels");
	document_finish(&doc);
}

struct overview {
	const tl_map *map;
	float side; /* of what is in view, in the map's pixels */
};

static bool draw_overview(void *data)
{
	const struct overview *view = data;
	tl_surface *surface = tl_surface_create(16, 16);
	tl_canvas *canvas = tl_surface_begin(surface);
	tl_draw_map(tl_view(canvas, &(tl_view_options){ .zoom = 16 / view->side }), view->map);
	bool drawn = tl_surface_end(surface);
	tl_surface_destroy(surface);
	return drawn;
}

static void a_frame_with_too_much_of_a_map_in_view_is_refused(void **state)
{
	write_clear_picture("p.png", 1, 1);
	write_repeated(ONE_TILE "<image source='p.png'/></tile></tileset><layer/></map>", "", 0,
		       "");
	tl_map *map = tl_map_load(NULL, "f");
	assert_true(tl_map_set(map, 0, tl_cell_xy(0, 0), 1) &&
		    tl_map_set(map, 0, tl_cell_xy(8192, 8192), 1));
	assert_refused_within(8, "67,108,864 cells", draw_overview,
			      &(struct overview){ map, 8200 });
	tl_map_destroy(map);

	write_repeated(MAP "<layer repeatx='1' repeaty='1'><data>"
			   "<chunk width='1' height='1'>1</chunk></data></layer>"
			   "<tileset firstgid='1'><tile id='0'><image source='p.png'/></tile>",
		       "", 0, "</tileset></map>");
	map = tl_map_load(NULL, "f");
	assert_refused_within(8, "1,048,576 copies", draw_overview,
			      &(struct overview){ map, 16400 });
	tl_map_destroy(map);
}

static bool cut_into_pixels(void *path)
{
	return tl_sheet_load_grid(NULL, path, 1, 1);
}

static void a_sheet_that_asks_for_too_much_is_refused(void **state)
{
	write_clear_picture("p.png", 257, 256);
	assert_refused_within(32, "more than 65536 frames", cut_into_pixels, (char[]){ "p.png" });
	write_repeated("{\"frames\": [{\"frame\": {\"w\":1, \"h\":1}}], "
		       "\"meta\": {\"image\": \"p.png\", \"slices\": [{\"name\": \"",
		       "a", 256, "\"}]}}");
	assert_refused_within(2, "over 255 bytes", load_sheet, (char[]){ "f" });

	static const struct {
		int duration, repeat;
		const char *message;
	} cases[] = { { 86400000, 65535, NULL },
		      { 86400001, 65535, "0 to 86400000 milliseconds" },
		      { 86400000, 65536, "from 0 to 65535" } };
	for (size_t i = 0; i < LENGTH(cases); i++) {
		char text[256];
		int size =
			sprintf(text,
				"{\"frames\": [{\"frame\": {\"w\":1, \"h\":1}, \"duration\": %d}], "
				"\"meta\": {\"image\": \"p.png\", \"frameTags\": "
				"[{\"name\": \"a\", \"from\": 0, \"to\": 0, \"repeat\": %d}]}}",
				cases[i].duration, cases[i].repeat);
		write_file("f", text, size);
		tl_sheet *sheet = tl_sheet_load(NULL, "f");
		assert_int_equal(sheet == NULL, cases[i].message != NULL);
		if (cases[i].message)
			assert_contains(tl_error(), cases[i].message);
		tl_sheet_destroy(sheet);
	}
}

static bool make_grid(void *size)
{
	return tl_path_grid_create(((tl_cell *)size)->x, ((tl_cell *)size)->y);
}

static bool make_mask(void *size)
{
	return tl_mask_create_clear(((tl_cell *)size)->x, ((tl_cell *)size)->y);
}

static void no_links(tl_graph *graph, int node, void *data)
{
}

static bool make_graph(void *data)
{
	return tl_graph_create(TL_PATH_MAX_CELLS + 1, &(tl_graph_options){ .links = no_links });
}

static bool add_outline(void *space)
{
	return tl_space_add_outline(space, &(tl_vec2){ 0 }, (1 << 24) + 1, TL_OUTLINE_OPEN,
				    tl_xy(0, 0));
}

static void a_grid_mask_graph_or_outline_that_is_too_large_is_refused(void **state)
{
	assert_refused_within(1, "16385 by 1", make_grid, &(tl_cell){ 16385, 1 });
	assert_refused_within(1, "4097 by 4096", make_grid, &(tl_cell){ 4097, 4096 });
	assert_refused_within(1, "16384", make_mask, &(tl_cell){ 8193, 8192 });
	assert_refused_within(1, "16777216 nodes", make_graph, NULL);
	tl_space *space = tl_space_create();
	assert_refused_within(1, "2 to 16777216 points", add_outline, space);
	tl_space_destroy(space);
	write_repeated("height 4097\nwidth 4096\nmap\n", "", 0, "");
	assert_refused_within(1, "limit of 16777216 cells", load_moving_ai, (char[]){ "f" });
}

static void a_sheet_takes_65536_boxes_and_clips(void **state)
{
	write_clear_picture("p.png", 1, 1);
	tl_sheet *sheet = tl_sheet_load_grid(NULL, "p.png", 1, 1);
	for (int i = 0; i <= 65536; i++)
		assert_int_equal(tl_sheet_add_box(sheet, 0, "a", (tl_rect){ 0, 0, 1, 1 }),
				 i < 65536);
	assert_contains(tl_error(), "more than 65536 boxes");
	/* As a file adds them, with no search for a clip of that name. */
	for (int i = 1; i < 65536; i++)
		assert_true(sheet_add_clip(sheet->contents, (struct clip){ 0 }, "a"));
	assert_true(tl_sheet_add_clip(sheet, "b", 0, 1));
	assert_false(tl_sheet_add_clip(sheet, "c", 0, 1));
	assert_contains(tl_error(), "more than 65536 clips");
	tl_sheet_destroy(sheet);
}

static bool find_pairs(void *space)
{
	return tl_space_pairs(space, NULL) > 0;
}

static void a_space_refuses_too_many_pairs_and_finds_them_once_they_are_few(void **state)
{
	tl_space *space = tl_space_create();
	tl_shape box = tl_shape_rect((tl_rect){ 0, 0, 8, 8 });
	/* The fewest that make more than 2^24 pairs. */
	static tl_body bodies[5794];
	for (size_t i = 0; i < LENGTH(bodies); i++)
		bodies[i] = tl_space_add(space, box, tl_xy(0, 0));
	/* Two lists of 128 MiB, and each step of their growth counts. */
	assert_refused_within(1200, "more than 16777216 pairs", find_pairs, space);
	for (size_t i = 3; i < LENGTH(bodies); i++)
		tl_space_remove(space, bodies[i]);
	assert_int_equal(tl_space_pairs(space, NULL), 3);

	tl_body grid =
		tl_space_add_grid(space, &(tl_grid){ (uint16_t[]){ 1 }, 1, 1, 8, 8 }, tl_xy(0, 0));
	assert_true(tl_body_set_tile(space, grid, 65535, box, false));
	assert_false(tl_body_set_tile(space, grid, 65536, box, false));
	assert_contains(tl_error(), "from 1 to 65535");
	tl_space_destroy(space);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_file_that_is_too_large_is_refused_unread),
		cmocka_unit_test(a_map_that_asks_for_too_much_is_refused),
		cmocka_unit_test(a_map_with_all_its_squares_takes_tiles_only_in_those),
		cmocka_unit_test(the_pixels_and_points_of_a_file_are_counted_in_all),
		cmocka_unit_test(a_frame_with_too_much_of_a_map_in_view_is_refused),
		cmocka_unit_test(a_sheet_that_asks_for_too_much_is_refused),
		cmocka_unit_test(a_grid_mask_graph_or_outline_that_is_too_large_is_refused),
		cmocka_unit_test(a_sheet_takes_65536_boxes_and_clips),
		cmocka_unit_test(a_space_refuses_too_many_pairs_and_finds_them_once_they_are_few),
	};
	return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
