/* Each loader and constructor, with each of its allocations refused in turn. */
#include <tearless/tearless.h>

#include "assets/movingai.h"
#include "assets/save_file.h"
#include "support/allocations.h"
#include "support/scratch.h"
#include "support/test.h"

static void write_text(const char *path, const char *text)
{
	write_file(path, text, strlen(text));
}

/* p.png is 16 by 8, and partly translucent. */
static int enter(void **state)
{
	tl_color colors[16 * 8];
	for (int i = 0; i < 16 * 8; i++)
		colors[i] = (tl_color)i << 25 | 0x4080c0;
	tl_image *image = tl_image_create(16, 8, colors);
	bool ready = scratch_enter(state) == 0 && tl_image_save_png(image, "p.png");
	tl_image_destroy(image);
	return ready ? 0 : -1;
}

static bool copy_image(void *path)
{
	tl_image *image = tl_image_load(NULL, path);
	bool done =
		image && tl_image_color_key(image, TL_BLACK) && tl_image_save_png(image, "q.png");
	tl_image_destroy(image);
	return done;
}

static bool load_in_the_background(void *data)
{
	tl_image *images[2];
	tl_loader *loader = tl_loader_create(NULL);
	if (!loader)
		return false;
	for (int i = 0; i < 2; i++)
		tl_loader_add_image(loader, "p.png", &images[i]);
	bool done = tl_loader_wait(loader);
	assert_true(done == (images[0] && images[1]));
	tl_loader_destroy(loader);
	for (int i = 0; i < 2; i++)
		tl_image_destroy(images[i]);
	return done;
}

static void images_and_the_background_loader_fail_cleanly(void **state)
{
	refuse_each_allocation(copy_image, (char[]){ "p.png" });
	refuse_each_allocation(load_in_the_background, NULL);
}

static bool load_sheets(void *data)
{
	tl_sheet *sheet = tl_sheet_load(NULL, "s.json");
	tl_sheet *grid = sheet ? tl_sheet_load_grid(NULL, "p.png", 4, 4) : NULL;
	bool done = grid && tl_sheet_add_clip(grid, "go", 0, 2) &&
		    tl_sheet_add_box(grid, 0, "hit", (tl_rect){ 0, 0, 1, 1 });
	if (sheet)
		assert_int_equal(
			tl_figure_boxes(tl_frame_figure(sheet, 1, tl_xy(0, 0)), "k", NULL, 0), 1);
	tl_sheet_destroy(grid);
	tl_sheet_destroy(sheet);
	return done;
}

static void sheets_fail_cleanly(void **state)
{
	char text[] =
		"{'frames': {'a': {'frame': {'w':8,'h':8}, 'borders': {'left':1}},"
		" 'b': {'frame': {'w':4,'h':6}, 'rotated': true}}, 'animations': {'go': ['b']},"
		" 'meta': {'image': 'p.png', 'frameTags': [{'name': 't', 'from':0, 'to':1}],"
		" 'slices': [{'name': 's', 'data': 'k',"
		" 'keys': [{'frame':0, 'bounds': {'w':2,'h':2}}]}]}}";
	for (char *quote = text; (quote = strchr(quote, '\''));)
		*quote = '"';
	write_text("s.json", text);
	refuse_each_allocation(load_sheets, NULL);
}

static bool use_map(void *data)
{
	tl_map *map = tl_map_load(NULL, "m.tmx");
	tl_space *space = map ? tl_space_create() : NULL;
	tl_path_grid *grid = space ? tl_path_grid_create_from_map(map) : NULL;
	bool done = grid && tl_space_add_tiles(space, map, 0, true) &&
		    tl_space_add_objects(space, map, 1) && tl_map_set(map, 0, tl_cell_xy(99, 0), 1);
	if (map) {
		assert_int_equal(tl_map_get(map, 0, tl_cell_xy(0, 0)), 2);
		assert_string_equal(tl_map_object_by_id(map, 1)->name, "box");
		assert_string_equal(tl_property_text(tl_map_get_info(map)->properties, "next", ""),
				    "n");
	}
	tl_path_grid_destroy(grid);
	tl_space_destroy(space);
	tl_map_destroy(map);
	return done;
}

static void maps_and_what_is_made_of_them_fail_cleanly(void **state)
{
	write_text("t.tsx",
		   "<tileset tilewidth='8' tileheight='8'><image source='p.png' trans='000000'/>"
		   "<tile id='1'><objectgroup><object><polygon points='0,0 8,0 4,2 0,8'/>"
		   "</object></objectgroup><animation><frame tileid='0' duration='9'/>"
		   "</animation></tile></tileset>");
	write_text("o.tj", "{\"tileset\": {\"source\": \"t.tsx\"}, \"object\": {\"gid\": 2, "
			   "\"name\": \"box\"}}");
	write_text("m.tmx",
		   "<map orientation='orthogonal' tilewidth='8' tileheight='8' infinite='1'>"
		   "<properties><property name='next' type='file' value='n'/></properties>"
		   "<tileset firstgid='1' source='t.tsx'/><layer id='1' tintcolor='#804020'>"
		   "<data encoding='base64'><chunk width='1' "
		   "height='1'>AgAAAA==</chunk></data></layer>"
		   "<objectgroup><object id='1' template='o.tj'/>"
		   "<object><polyline points='0,0 9,1'/></object></objectgroup>"
		   "<imagelayer><image source='p.png'/></imagelayer></map>");
	refuse_each_allocation(use_map, NULL);
}

static bool read_saves(void *data)
{
	struct saves saves = { 0 };
	bool read = save_file_read(FORMATS "/saves/1/game.saves", &saves);
	assert_int_equal(saves.all.count, read ? 11 : 0);
	saves_finish(&saves);
	return read;
}

static bool read_moving_ai(void *data)
{
	struct movingai_map map;
	movingai_scenarios scenarios = { 0 };
	bool read = movingai_read_map("a.map", &map) &&
		    movingai_read_scenarios("a.scen", map.size, &scenarios);
	free(map.costs);
	free(scenarios.items);
	return read;
}

static void saves_and_benchmark_files_fail_cleanly(void **state)
{
	refuse_each_allocation(read_saves, NULL);
	write_text("a.map", "height 1\nwidth 2\nmap\n..\n");
	write_text("a.scen", "0 a.map 2 1 0 0 1 0 1\n");
	refuse_each_allocation(read_moving_ai, NULL);
}

static void no_links(tl_graph *graph, int node, void *data)
{
}

static bool make_paths(void *data)
{
	tl_path_grid *grid = tl_path_grid_create(5, 5);
	tl_path_search *search = grid ? tl_path_search_create(grid) : NULL;
	tl_flow *flow = search ? tl_flow_create(grid) : NULL;
	tl_graph *graph =
		flow ? tl_graph_create(3, &(tl_graph_options){ .links = no_links }) : NULL;
	bool done = graph && tl_path_grid_prepare(grid);
	if (grid)
		assert_int_equal(
			tl_path_find(grid, tl_cell_xy(0, 0), tl_cell_xy(4, 0), NULL, 0).total, 5);
	tl_graph_destroy(graph);
	tl_flow_destroy(flow);
	tl_path_search_destroy(search);
	tl_path_grid_destroy(grid);
	return done;
}

/* More bodies than an array starts with, each overlapping the next. */
static bool crowd(tl_space *space)
{
	for (int i = 0; i < 20; i++)
		if (!tl_space_add(space, tl_shape_circle(tl_xy(0, 0), 3), tl_xy(5.0f * i, -50)))
			return false;
	int count = tl_space_contacts(space, NULL);
	assert_true(count == 19 || count == 0);
	return count;
}

static bool make_space(void *data)
{
	static char bytes[8000];
	const tl_vec2 origin = { 0, 0 };
	const tl_grid cells = { .cells = (uint16_t[]){ 1 },
				.columns = 1,
				.rows = 1,
				.cell_width = 8,
				.cell_height = 8 };
	tl_mask *mask = tl_mask_create_clear(70, 3);
	tl_space *space = mask ? tl_space_create() : NULL,
		 *other = space ? tl_space_create() : NULL;
	bool done = other && crowd(space) &&
		    tl_space_restore(other, bytes, tl_space_save(space, bytes, sizeof bytes));
	tl_body level = done ? tl_space_add_grid(space, &cells, origin) : 0;
	done = level && tl_body_set_tile(space, level, 1, (tl_shape){ 0 }, false) &&
	       tl_space_add_mask(space, mask, 1, origin);
	tl_space_destroy(other);
	tl_space_destroy(space);
	tl_mask_destroy(mask);
	return done;
}

static bool make_scene(void *data)
{
	static char bytes[8000];
	tl_scene *scene = tl_scene_create(), *other = scene ? tl_scene_create() : NULL;
	bool done = other;
	for (int i = 0; done && i < 20; i++)
		done = tl_scene_add(scene, &(tl_sprite){ 0 });
	done = done && tl_scene_restore(other, bytes, tl_scene_save(scene, bytes, sizeof bytes));
	assert_int_equal(tl_scene_count(other), done ? 20 : 0);
	tl_scene_destroy(other);
	tl_scene_destroy(scene);
	return done;
}

static void grids_spaces_masks_and_scenes_fail_cleanly(void **state)
{
	refuse_each_allocation(make_paths, NULL);
	refuse_each_allocation(make_space, NULL);
	refuse_each_allocation(make_scene, NULL);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(images_and_the_background_loader_fail_cleanly),
		cmocka_unit_test(sheets_fail_cleanly),
		cmocka_unit_test(maps_and_what_is_made_of_them_fail_cleanly),
		cmocka_unit_test(saves_and_benchmark_files_fail_cleanly),
		cmocka_unit_test(grids_spaces_masks_and_scenes_fail_cleanly),
	};
	return cmocka_run_group_tests(tests, enter, scratch_leave);
}
