/* Set TEST_PICTURES to a folder to see both renderers' pictures. */
#include <tearless/surface.h>

#include "likeness.h"
#include "opengl.h"
#include "scenes.h"
#include "support/test.h"

/* Mesa keeps some memory until the process ends. */
const char *__asan_default_options(void);
const char *__asan_default_options(void)
{
	return "detect_leaks=0";
}

/* What differs is where a mip level ends, and pixels whose centre is almost on an edge. */
static bool agree(struct likeness likeness)
{
	return likeness.mean < 0.6 && likeness.share_past_8 < 0.015 &&
	       likeness.share_past_48 < 0.002;
}

static struct likeness compare(struct opengl *gl, const char *name, const struct stage *ours,
			       const struct stage *theirs)
{
	tl_surface *surface = tl_surface_create(SCENE_WIDTH, SCENE_HEIGHT);
	stage_draw(ours, tl_surface_begin(surface));
	assert_true(tl_surface_end(surface));
	opengl_prepare(gl, theirs);
	opengl_draw(gl);
	const uint32_t *pixels = opengl_read(gl);
	struct likeness likeness = likeness_of(tl_surface_image(surface), pixels);
	print_message("# %s: mean %.2f, %.2f%% past 8, %.3f%% past 48\n", name, likeness.mean,
		      100 * likeness.share_past_8, 100 * likeness.share_past_48);
	const char *folder = getenv("TEST_PICTURES");
	if (folder)
		likeness_save(folder, name, tl_surface_image(surface), pixels);
	tl_surface_destroy(surface);
	return likeness;
}

static void every_scene_agrees_with_opengl_but_not_once_the_camera_has_turned(void **state)
{
	struct opengl *gl = opengl_create(SCENE_WIDTH, SCENE_HEIGHT);
	assert_non_null(gl);
	struct props props = props_create();
	int failures = 0;
	for (int i = 0; i < scene_count; i++) {
		struct stage stage = scene_stage(&scenes[i], &props), turned = stage;
		failures += !agree(compare(gl, scenes[i].name, &stage, &stage));
		turned.camera.target.y += 0.025f; /* about a pixel */
		failures += agree(compare(gl, "turned", &stage, &turned));
	}
	assert_int_equal(failures, 0);
	props_destroy(&props);
	opengl_destroy(gl);
}

int main(void)
{
	setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_scene_agrees_with_opengl_but_not_once_the_camera_has_turned),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
