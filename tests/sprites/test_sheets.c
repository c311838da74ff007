#include <glob.h>

#include <jansson.h>

#include "sprites/art.h"
#include "support/scratch.h"
#include "world/sprites/sheet.h"

static tl_sheet *load_text(const char *text)
{
	char *json = strdup(text);
	for (char *quote = json; (quote = strchr(quote, '\''));)
		*quote = '"';
	write_file("s.json", json, strlen(json));
	free(json);
	return tl_sheet_load(NULL, "s.json");
}

static tl_sheet *must_load(const char *text)
{
	tl_sheet *sheet = load_text(text);
	if (!sheet)
		fail_msg("%s", tl_error());
	return sheet;
}

static tl_image *save_noise(const char *path, int width, int height)
{
	tl_image *image = noise_image(&(tl_random){ width }, width, height, TL_BLACK);
	assert_true(tl_image_save_png(image, path));
	return image;
}

static float number(const json_t *entry, const char *key, const char *part)
{
	return (float)json_number_value(json_object_get(json_object_get(entry, key), part));
}

/* Cuts the frame out by drawing that part of the picture, turned back if need be. */
static tl_surface *unpack(const tl_image *picture, const json_t *entry)
{
	tl_surface *cut = surface_of((int)number(entry, "sourceSize", "w"),
				     (int)number(entry, "sourceSize", "h"));
	bool rotated = json_is_true(json_object_get(entry, "rotated"));
	float width = number(entry, "frame", "w"), height = number(entry, "frame", "h");
	tl_draw_image_with(tl_surface_begin(cut), picture,
			   tl_xy(number(entry, "spriteSourceSize", "x"),
				 number(entry, "spriteSourceSize", "y") + (rotated ? height : 0)),
			   &(tl_image_options){ .source = { number(entry, "frame", "x"),
							    number(entry, "frame", "y"),
							    rotated ? height : width,
							    rotated ? width : height },
						.angle = rotated ? -TL_PI / 2 : 0 });
	end_frame(cut);
	return cut;
}

static void assert_draws_like(const tl_sheet *sheet, int frame, const tl_image *whole)
{
	tl_surface *ours = surface_of(140, 140), *expected = surface_of(140, 140);
	tl_vec2 size = tl_sheet_frame_size(sheet, frame);
	assert_true(size.x == tl_image_size(whole).x && size.y == tl_image_size(whole).y);
	for (int i = 0; i < 32; i++) {
		tl_image_options o = { .origin = { 0.5f, 0.5f },
				       .flip_x = i & 1,
				       .flip_y = i & 2,
				       .angle = i & 4 ? TL_PI / 2 : 0,
				       .scale = { i & 8 ? -2 : 1, i & 8 ? 4 : 1 },
				       .filter = (i & 24) == 24 ? TL_FILTER_BILINEAR : 0 };
		if ((i & 24) == 16) {
			o.source = (tl_rect){ 1, 2, size.x - 2, size.y - 2 };
			o.tint = TL_RGB(255, 90, 0);
			o.fade = 0.25f;
		}
		tl_draw_frame_with(tl_surface_begin(ours), sheet, frame, tl_xy(70, 70), &o);
		tl_draw_image_with(tl_surface_begin(expected), whole, tl_xy(70, 70), &o);
		end_frame(ours);
		end_frame(expected);
		assert_true(count_inked(expected) > 0);
		assert_same_picture(ours, expected, frame * 100 + i);
	}
	tl_surface_destroy(ours);
	tl_surface_destroy(expected);
}

static void assert_frames_match_picture(const char *json_path, const char *picture_path)
{
	tl_sheet *sheet = tl_sheet_load(NULL, json_path);
	if (!sheet)
		fail_msg("%s", tl_error());
	tl_image *picture = tl_image_load(NULL, picture_path);
	json_t *root = json_load_file(json_path, 0, NULL),
	       *frames = json_object_get(root, "frames");
	int count = 0;
	for (void *i = json_object_iter(frames); i; i = json_object_iter_next(frames, i), count++) {
		assert_int_equal(tl_sheet_find_frame(sheet, json_object_iter_key(i)), count);
		tl_surface *cut = unpack(picture, json_object_iter_value(i));
		assert_draws_like(sheet, count, tl_surface_image(cut));
		tl_surface_destroy(cut);
	}
	assert_int_equal(tl_sheet_frame_count(sheet), count);
	json_decref(root);
	tl_image_destroy(picture);
	tl_sheet_destroy(sheet);
}

static void every_public_sheet_matches_an_independent_cut_of_its_picture(void **state)
{
	char path[4096];
	const char *data = getenv("TEST_PUBLIC_DATA");
	snprintf(path, sizeof path, "%s/sheets/*.json", data ? data : "");
	glob_t found;
	if (glob(path, 0, NULL, &found))
		skip_because("the public sheets are not in $TEST_PUBLIC_DATA");
	for (size_t i = 0; i < found.gl_pathc; i++) {
		const char *json = found.gl_pathv[i];
		snprintf(path, sizeof path, "%.*spng", (int)strlen(json) - 4, json);
		assert_frames_match_picture(json, path);
	}
	globfree(&found);
}

static void trimmed_and_rotated_frames_draw_as_they_were_before_packing(void **state)
{
	tl_image_destroy(save_noise("p.png", 32, 32));
	tl_sheet_destroy(must_load(
		"{'frames': {"
		"'z': {'frame': {'x':1,'y':2,'w':9,'h':5}, 'rotated': true,"
		" 'spriteSourceSize': {'x':3,'y':0,'w':9,'h':5}, 'sourceSize': {'w':16,'h':9}},"
		"'a': {'frame': {'x':20,'y':25,'w':12,'h':7},"
		" 'spriteSourceSize': {'x':0,'y':4,'w':12,'h':7}, 'sourceSize': {'w':13,'h':11}},"
		"'m': {'frame': {'x':26,'y':0,'w':20,'h':6}, 'rotated': true,"
		" 'spriteSourceSize': {'x':0,'y':0,'w':20,'h':6}, 'sourceSize': {'w':20,'h':6}}"
		"}, 'meta': {'image': 'p.png'}}"));
	assert_frames_match_picture("s.json", "p.png");
}

static void a_grid_honours_margin_and_spacing(void **state)
{
	tl_image *picture = save_noise("g.png", 29, 22);
	tl_sheet_options options = { .margin = 2, .spacing = 3 };
	tl_sheet *sheet = tl_sheet_load_grid_with(NULL, "g.png", 7, 5, &options);
	assert_int_equal(tl_sheet_frame_count(sheet), 3 * 2);
	for (int frame = 0; frame < 6; frame++) {
		tl_color cell[7 * 5];
		for (int i = 0; i < 7 * 5; i++)
			cell[i] = tl_image_pixel(picture, 2 + frame % 3 * 10 + i % 7,
						 2 + frame / 3 * 8 + i / 7);
		tl_image *whole = tl_image_create(7, 5, cell);
		assert_draws_like(sheet, frame, whole);
		tl_image_destroy(whole);
	}
	options.count = 7;
	assert_null(tl_sheet_load_grid_with(NULL, "g.png", 7, 5, &options));
	assert_contains(tl_error(), "g.png: a picture of 29x22 has 6 cells of 7x5, not 7");
	assert_null(tl_sheet_create(picture, 0, 5));
	tl_sheet_destroy(sheet);
	tl_image_destroy(picture);
}

#define FRAME(ms) \
	"{'filename': 'f" #ms "', 'frame': {'x':0,'y':0,'w':16,'h':16}, 'duration': " #ms "}"
#define FRAMES "'frames': [" FRAME(100) "," FRAME(200) "," FRAME(99.99) "," FRAME(300) "]"

/* A character for each tenth of a second: the frame, or a dot once it has ended. */
static void assert_plays(const tl_sheet *sheet, const char *clip, const char *expected)
{
	char played[32] = "";
	tl_animation animation = { 0 };
	assert_true(tl_animation_play(&animation, sheet, clip, 0));
	for (size_t i = 0; expected[i]; i++) {
		played[i] = (char)(animation.ended ? '.' : '0' + animation.frame);
		tl_animation_update(&animation, sheet, 0.1f);
	}
	assert_string_equal(played, expected);
}

static void tags_and_animations_play_in_their_direction_for_their_repeats(void **state)
{
	tl_image_destroy(save_noise("p.png", 32, 32));
	tl_sheet *sheet = must_load(
		"\xef\xbb\xbf{" FRAMES ",\r\n\r\n'animations': {'list': ['f300', 'f100', 'f100']},"
		"'meta': {'image': 'C:\\\\art\\\\p.png', 'frameTags': ["
		"{'name': 'on', 'from': 0, 'to': 1, 'direction': 'forward'},"
		"{'name': 'back', 'from': 0, 'to': 2, 'direction': 'reverse', 'repeat': '2'},"
		"{'name': 'swing', 'from': 0, 'to': 2, 'direction': 'pingpong', 'repeat': '3'},"
		"{'name': 'gniws', 'from': 1, 'to': 3, 'direction': 'pingpong_reverse'},"
		"{'name': 'old', 'from': 2, 'to': 2, 'repeat': 1}]}}");
	assert_plays(sheet, "on", "0110110");
	assert_plays(sheet, "back", "21102110..");
	assert_plays(sheet, "swing", "0112110112..");
	assert_plays(sheet, "gniws", "33321123332");
	assert_plays(sheet, "old", "2.");
	assert_plays(sheet, "list", "33300333");
	assert_plays(sheet, NULL, "01123330");
	assert_int_equal(sheet->contents->files.count, 2);
	assert_string_equal(sheet->contents->files.items[1], "p.png");
	tl_sheet_destroy(sheet);
}

static void frames_whose_keys_were_sorted_keep_their_numbers(void **state)
{
	tl_image_destroy(save_noise("p.png", 32, 32));
	tl_sheet *sheet = must_load("{'meta': {'image': 'p.png'}, 'frames': {"
				    "'16x16 10.ase': " FRAME(100) ", '16x16 8.ase': " FRAME(
					    200) ","
						 "'16x16 9.ase': " FRAME(300) "}}");
	assert_plays(sheet, NULL, "0011120");
	assert_int_equal(tl_sheet_find_frame(sheet, "16x16 10.ase"), 2);
	tl_sheet_destroy(sheet);
}

static void slices_are_boxes_from_one_key_to_the_next(void **state)
{
	tl_image_destroy(save_noise("p.png", 32, 32));
	tl_sheet *sheet = must_load(
		"{" FRAMES ", 'meta': {'image': 'p.png', 'slices': ["
		"{'name': 'hit', 'keys': [{'frame': 1, 'bounds': {'x':12,'y':2,'w':8,'h':3}},"
		" {'frame': 3, 'bounds': {'x':0,'y':0,'w':0,'h':0}}]},"
		"{'name': 'hit_2', 'keys': [{'frame': 2, 'bounds': {'x':1,'y':1,'w':1,'h':1}}]},"
		"{'name': 'hitch', 'data': 'hurt', 'keys': [{'frame': 0, 'pivot': {'x':2,'y':10},"
		" 'bounds': {'x':4,'y':6,'w':5,'h':10}}]}]}}");
	const int hits[] = { 0, 1, 2, 1 };
	for (int frame = 0; frame < 4; frame++) {
		tl_figure figure = { .sheet = sheet, .frame = frame };
		assert_int_equal(tl_figure_boxes(figure, "hit", NULL, 0), hits[frame]);
		assert_int_equal(tl_figure_boxes(figure, "hurt", NULL, 0), 1);
		assert_int_equal(tl_figure_boxes(figure, NULL, NULL, 0), hits[frame] + 1);
	}
	tl_rect box;
	tl_figure fighter = { .sheet = sheet, .frame = 2, .at = { 100, 50 } };
	tl_figure_boxes(fighter, "hit", &box, 1);
	assert_rect(box, 106, 36, 8, 3);
	fighter.flip_x = true;
	fighter.scale = tl_xy(2, 3);
	tl_figure_boxes(fighter, "hit", &box, 1);
	assert_rect(box, 72, 8, 16, 9);
	tl_sheet_destroy(sheet);
}

static void pages_anchors_and_nine_slices_are_read(void **state)
{
	tl_image *picture = save_noise("p.png", 32, 32);
	tl_image_destroy(save_noise("q.png", 8, 8));
	tl_sheet *sheet = must_load(
		"{'textures': [{'image': 'p.png', 'frames': {"
		"'pixi': {'frame': {'x':4,'y':5,'w':12,'h':10}, 'anchor': {'x':0.25,'y':1},"
		" 'borders': {'left':2,'top':3,'right':4,'bottom':1}},"
		"'phaser': {'frame': {'x':4,'y':5,'w':12,'h':10},"
		" 'scale9Borders': {'x':2,'y':3,'w':6,'h':6}},"
		"'all': {'frame': {'x':1,'y':1,'w':30,'h':30}}}},"
		"{'image': 'q.png', 'frames': {'q': {'frame': {'w':8,'h':8}, 'pivot': "
		"{'x':0.5,'y':0}}}}],"
		"'meta': {'slices': [{'name': 'aseprite', 'keys': [{'frame': 2,"
		" 'bounds': {'x':3,'y':4,'w':12,'h':10}, 'center': "
		"{'x':2,'y':3,'w':6,'h':6}}]}]}}");
	assert_rect(tl_figure_bounds((tl_figure){ .sheet = sheet }), -3, -10, 12, 10);
	assert_rect(tl_figure_bounds((tl_figure){ .sheet = sheet, .frame = 3 }), -4, 0, 8, 8);
	tl_surface *ours = surface_of(50, 50), *expected = surface_of(50, 50);
	const tl_rect rect = { 1, 2, 40, 30 };
	tl_draw_nine_slice_with(tl_surface_begin(expected), picture, rect, (tl_rect){ 2, 3, 6, 6 },
				&(tl_image_options){ .source = { 4, 5, 12, 10 } });
	end_frame(expected);
	const char *const names[] = { "pixi", "phaser", "aseprite" };
	for (int i = 0; i < 3; i++) {
		tl_draw_slice(tl_surface_begin(ours), sheet, names[i], rect);
		end_frame(ours);
		assert_same_picture(ours, expected, i);
	}
	tl_surface_destroy(ours);
	tl_surface_destroy(expected);
	tl_sheet_destroy(sheet);
	tl_image_destroy(picture);
}

#define META(rest) "{" FRAMES ", 'meta': {'image': 'p.png',\n" rest "}}"
#define ENTRY(text) "{'meta': {'image': 'p.png'}, 'frames': [\n" text "]}"

static void a_broken_sheet_gets_its_name_line_and_cause(void **state)
{
	tl_image_destroy(save_noise("p.png", 32, 32));
	const char *const cases[][2] = {
		{ "[1]", "s.json:1: has no \"frames\"" },
		{ "{" FRAMES "}", "s.json:1: no \"image\" is named" },
		{ "{" FRAMES ",'meta': {\n'image': 'P.png'}}",
		  "s.json:2: image \"P.png\" not found, but p.png differs only in letter case" },
		{ "{" FRAMES ",'meta': {\n'image': 's.json'}}", "s.json:2: image s.json:" },
		{ ENTRY("{'frame': {'w': 4, 'h': 4}, 'anchor': {'x': null, 'y': 1}}"),
		  "s.json:2: \"x\" is missing" },
		{ ENTRY("7"), "s.json:2: expected an object with \"frame\"" },
		{ ENTRY("{'frame': {'w': 4,\n'h': -1}}"),
		  "s.json:3: \"h\" must be a whole number" },
		{ ENTRY("{'frame': {'x': 20, 'w': 4, 'h': 13}, 'rotated': true}"),
		  "s.json:2: a frame of 13x4 at 20,0 is outside the picture, which is 32x32" },
		{ ENTRY("{'frame': {'w': 4, 'h': 4},\n'duration': -1}"), "s.json:3: \"duration\"" },
		{ META("'frameTags': [{'name': 'a', 'from': 0, 'to': 4}]"),
		  "s.json:2: tag \"a\" ends at frame 4, but the last is 3" },
		{ META("'frameTags': [{'name': 'a', 'from': 0, 'to': 1,\n'direction': 'up'}]"),
		  "s.json:3: direction \"up\"" },
		{ META("'frameTags': [{'name': 'a', 'from': 0, 'to': 1, 'repeat': '2x'}]"),
		  "s.json:2: \"repeat\" must be" },
		{ META("'slices': [{'name': 'a', 'keys': [{'frame': 2},\n{'frame': 1}]}]"),
		  "s.json:3: \"frame\" must be a whole number from 3" },
		{ META("'a': 0}, 'animations': {'run': ['f100',\n'f7']"),
		  "s.json:3: an animation names \"f7\"" },
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		assert_null(load_text(cases[i][0]));
		assert_contains(tl_error(), cases[i][1]);
	}
	tl_image *picture = tl_image_create(257, 256, NULL);
	assert_null(tl_sheet_create(picture, 1, 1));
	assert_contains(tl_error(), "more than 65536 frames");
	tl_image_destroy(picture);
}

static void the_inner_padding_of_aseprite_is_no_part_of_a_frame(void **state)
{
	tl_image *picture = save_noise("p.png", 32, 32);
	tl_sheet *sheet = must_load(ENTRY("{'frame': {'x':1,'y':3,'w':12,'h':10},"
					  " 'spriteSourceSize': {'x':5,'y':0,'w':8,'h':6},"
					  " 'sourceSize': {'w':16,'h':16}}"));
	tl_surface *ours = surface_of(16, 16), *expected = surface_of(16, 16);
	tl_draw_frame(tl_surface_begin(ours), sheet, 0, tl_xy(0, 0));
	end_frame(ours);
	tl_draw_image_with(tl_surface_begin(expected), picture, tl_xy(5, 0),
			   &(tl_image_options){ .source = { 3, 5, 8, 6 } });
	end_frame(expected);
	assert_same_picture(ours, expected, 0);
	tl_surface_destroy(ours);
	tl_surface_destroy(expected);
	tl_sheet_destroy(sheet);
	tl_image_destroy(picture);
}

static tl_sheet *sheet_with_clips(int first, int step)
{
	tl_sheet *sheet = sheet_create_empty();
	for (int i = 0; i < 50; i++) {
		char name[16];
		snprintf(name, sizeof name, "%d", first + i * step);
		assert_true(sheet_add_clip(sheet->contents, (struct clip){ .count = 1 }, name));
	}
	return sheet;
}

static void clips_keep_their_numbers_when_a_reload_reorders_them(void **state)
{
	tl_sheet *sheet = sheet_with_clips(0, 1);
	assert_true(sheet_replace(sheet, sheet_with_clips(59, -1)));
	for (int i = 0; i < 60; i++) {
		char name[16];
		snprintf(name, sizeof name, "%d", i);
		int found = sheet_find_clip(sheet, name);
		assert_true(i < 50 ? found == i : found >= 50);
		assert_string_equal(sheet->contents->clips.items[found].name, name);
	}
	assert_int_equal(sheet_find_clip(sheet, "60"), -1);
	tl_sheet_destroy(sheet);
}

static void a_reload_takes_the_first_of_two_clips_with_one_name(void **state)
{
	tl_image_destroy(save_noise("p.png", 32, 32));
	tl_sheet *sheet = sheet_with_clips(0, 1), *fresh = tl_sheet_load_grid(NULL, "p.png", 8, 8);
	static const char *const names[] = { "7", "new", "7", "new" };
	for (int i = 0; i < 4; i++)
		assert_true(sheet_add_clip(fresh->contents, (struct clip){ .first = i, .count = 1 },
					   names[i]));
	assert_true(sheet_replace(sheet, fresh));
	assert_int_equal(sheet->contents->clips.count, 51);
	for (int i = 0; i < 2; i++)
		assert_int_equal(
			sheet->contents->clips.items[sheet_find_clip(sheet, names[i])].first, i);
	tl_sheet_destroy(sheet);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_public_sheet_matches_an_independent_cut_of_its_picture),
		cmocka_unit_test(trimmed_and_rotated_frames_draw_as_they_were_before_packing),
		cmocka_unit_test(a_grid_honours_margin_and_spacing),
		cmocka_unit_test(tags_and_animations_play_in_their_direction_for_their_repeats),
		cmocka_unit_test(frames_whose_keys_were_sorted_keep_their_numbers),
		cmocka_unit_test(slices_are_boxes_from_one_key_to_the_next),
		cmocka_unit_test(pages_anchors_and_nine_slices_are_read),
		cmocka_unit_test(a_broken_sheet_gets_its_name_line_and_cause),
		cmocka_unit_test(the_inner_padding_of_aseprite_is_no_part_of_a_frame),
		cmocka_unit_test(clips_keep_their_numbers_when_a_reload_reorders_them),
		cmocka_unit_test(a_reload_takes_the_first_of_two_clips_with_one_name),
	};
	return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
