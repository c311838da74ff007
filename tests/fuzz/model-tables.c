/* Whatever a model's reader sends is refused, or can be played, drawn, picked and baked. */
#include <tearless/level.h>
#include <tearless/tearless.h>

#include "fuzz/fuzz.h"
#include "mesh/models/model.h"
#include "mesh/vectors.h"

#define SIDE 32
#define MOST_CLIPS 3

static tl_surface *surface;

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	surface = tl_surface_create_with(SIDE, SIDE, &(tl_surface_options){ .threads = 1 });
	return 0;
}

static void ask_of_nodes(tl_model *model, const tl_pose *pose)
{
	for (int node = 0; node < tl_model_node_count(model); node++) {
		require(tl_model_node_parent(model, node) < node);
		require(tl_model_find_node(model, tl_model_node_name(model, node)) <= node);
		tl_model_show_node(model, node, node % 7 != 6);
		tl_light3d light;
		if (tl_model_node_light(model, node, pose, &light))
			require(isfinite(light.strength + light.range + light.spread +
					 light.softness));
	}
}

static void show(const tl_model *model, const tl_pose *pose, const tl_level *level)
{
	tl_bounds3d box = tl_model_bounds(model, pose);
	tl_camera3d camera = { .eye = tl_vec3_add(box.high, tl_xyz(0, 0, 1)),
			       .target = bounds_centre(box) };
	tl_pass *pass = tl_draw_3d(tl_surface_begin(surface), &camera);
	tl_light3d light;
	for (int node = 0; node < MIN(tl_model_node_count(model), TL_PASS_MAX_LIGHTS); node++)
		if (tl_model_node_light(model, node, pose, &light))
			tl_add_light3d(pass, &light);
	tl_draw_level(pass, level);
	if (!level)
		tl_draw_model(pass, model, tl_mat4_identity(), pose);
	require(tl_surface_end(surface));

	tl_ray3d ray = tl_camera3d_ray(&camera, tl_xy(2, 2), tl_xy(1, 1));
	tl_hit3d hit;
	if (level ? tl_level_raycast(level, ray, &hit)
		  : tl_model_raycast(model, tl_mat4_identity(), pose, ray, &hit))
		require(hit.distance >= 0 &&
			hit.triangle < tl_mesh_triangle_count(
					       tl_model_get_part(model, hit.model_part)->mesh));
}

/* With so few luxels that it is quick, whatever the model's size. */
static void bake(const tl_model *model)
{
	tl_bounds3d box = tl_model_bounds(model, NULL);
	float luxel = (tl_vec3_length(box.low) + tl_vec3_length(box.high)) / 6;
	tl_level *level = tl_level_create();
	tl_level_set_cache_size(level, 64 << 10);
	tl_level_add_model(level, model, tl_mat4_identity(), NULL);
	tl_level_add_light(level, &(tl_light3d){ .at = box.high, .range = 9 * luxel }, 0.1f);
	if (luxel > 0 && tl_level_bake_with(level, &(tl_bake_options){ luxel, .threads = 1 })) {
		show(model, NULL, level);
		tl_level_slide(level, box.high, luxel, tl_vec3_scale(box.high, -0.2f));
	}
	tl_level_destroy(level);
}

static void use(tl_model *model)
{
	tl_pose pose = { 0 };
	ask_of_nodes(model, &pose);
	show(model, &pose, NULL);
	for (int i = 0; i < MIN(tl_model_clip_count(model), MOST_CLIPS); i++) {
		const char *clip = tl_model_clip_name(model, i);
		require(i == 1 ? tl_pose_blend(&pose, model, clip, tl_model_clip_name(model, 0),
					       0.3f, 1)
			       : tl_pose_play(&pose, model, clip, TL_PLAY_PING_PONG, 1));
		tl_pose_update(&pose, model, 0.4f);
		require(isfinite(tl_pose_time(&pose, model)));
		show(model, &pose, NULL);
	}
	bake(model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	FILE *from = fmemopen((void *)data, size, "r");
	require(from);
	struct draft draft = { 0 };
	tl_model model = { 0 };
	if (draft_receive(&draft, from) && draft_check(&draft))
		model.contents = model_contents_create(&draft, "a.glb");
	if (model.contents)
		use(&model);
	model_contents_destroy(model.contents);
	draft_finish(&draft);
	fclose(from);
	return 0;
}
