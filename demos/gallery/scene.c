#include "scene.h"

#include <math.h>
#include <stdio.h>
#include <tearless/tearless.h>

#include "keeper.h"
#include "lights.h"
#include "trimmings.h"

#define LUXEL_SIZE 0.2f
#define GLOOM TL_RGB(170, 172, 195)
#define HAZE TL_RGB(226, 204, 166)

struct path {
	char text[4096];
};

static struct path path_of(const char *folder, const char *file)
{
	struct path path;
	snprintf(path.text, sizeof path.text, "%s%s%s", folder ? folder : "", folder ? "/" : "",
		 file);
	return path;
}

static bool load_models(struct scene *scene, tl_app *app, const char *folder)
{
	for (int i = 0; i < EXHIBITS; i++) {
		scene->exhibits[i] = tl_model_load(app, path_of(folder, catalogue[i].file).text);
		if (!scene->exhibits[i])
			return false;
	}
	scene->sky = tl_model_load(app, path_of(folder, "sky.glb").text);
	scene->museum = tl_model_load(app, path_of(folder, "museum.glb").text);
	return scene->sky && scene->museum;
}

static bool load_billboards(struct scene *scene, tl_app *app, const char *folder)
{
	static const char *const files[] = { [TREE] = "tree.png",
					     [GLOW] = "glow.png",
					     [NOTE] = "note.png",
					     [SHADOW] = "shadow.png" };
	for (int i = 0; i < BILLBOARDS; i++) {
		tl_image *image = tl_image_load(app, path_of(folder, files[i]).text);
		scene->billboards[i] = image ? tl_texture_create(image) : NULL;
		tl_image_destroy(image);
		if (!scene->billboards[i])
			return false;
	}
	scene->shadow = tl_mesh_create_plane(tl_xy(1.1f, 1.1f), tl_xy(1, 1));
	return scene->shadow != NULL;
}

static bool light_rooms(struct scene *scene, const tl_app *app, const char *folder)
{
	scene->level = tl_level_create();
	tl_level_add_model(scene->level, scene->museum, tl_mat4_identity(), NULL);
	lights_fit(scene->level);
	struct path baked = path_of(folder, "museum.light");
	return tl_level_bake_with(scene->level, &(tl_bake_options){ .luxel_size = LUXEL_SIZE,
								    .occlusion = 0.7f,
								    .file = baked.text,
								    .app = app });
}

bool scene_init(struct scene *scene, tl_app *app, const char *folder)
{
	*scene = (struct scene){ 0 };
	if (load_models(scene, app, folder) && load_billboards(scene, app, folder) &&
	    light_rooms(scene, app, folder))
		return true;
	scene_finish(scene);
	return false;
}

void scene_finish(struct scene *scene)
{
	tl_level_destroy(scene->level);
	tl_model_destroy(scene->museum);
	tl_model_destroy(scene->sky);
	for (int i = 0; i < EXHIBITS; i++)
		tl_model_destroy(scene->exhibits[i]);
	for (int i = 0; i < BILLBOARDS; i++)
		tl_texture_destroy(scene->billboards[i]);
	tl_mesh_destroy(scene->shadow);
	*scene = (struct scene){ 0 };
}

tl_mat4 scene_place(const struct moment *moment, enum exhibit exhibit)
{
	return exhibit == KEEPER ? keeper_place(moment) : tl_mat4_identity();
}

/* To stir an exhibit is to run its clip through once more, so it ends where it would have been. */
tl_pose scene_pose(const struct scene *scene, const struct moment *moment, enum exhibit exhibit)
{
	const tl_model *model = scene->exhibits[exhibit];
	if (exhibit == KEEPER)
		return keeper_pose(model, moment);
	float rate = catalogue[exhibit].idle_rate, stirred = moment->stirred[exhibit];
	double laps =
		moment->time * rate + (rate > 0 ? tl_ease(TL_EASE_IN_OUT_SINE, stirred) : stirred);
	tl_pose pose = { 0 };
	tl_pose_play(&pose, model, "play", TL_PLAY_LOOP, 0);
	tl_pose_seek(&pose, model,
		     (float)(laps - floor(laps)) * tl_model_clip_duration(model, "play"));
	return pose;
}

void scene_draw(tl_canvas *canvas, const struct scene *scene, const struct moment *moment)
{
	tl_clear(canvas, HAZE);
	tl_pass *pass = tl_draw_3d(canvas, &moment->camera);
	tl_add_fog(pass, HAZE, 7, 64);
	lights_add(pass);
	tl_draw_level(pass, scene->level);
	tl_draw_model(pass, scene->sky, tl_mat4_identity(), NULL);
	for (int i = 0; i < EXHIBITS; i++) {
		tl_pose pose = scene_pose(scene, moment, i);
		float gloom = i == CRYSTAL ? 0 : lights_gloom(moment_heart(moment, i));
		tl_color tint = tl_color_mix(TL_WHITE, GLOOM, gloom);
		tl_draw_model_with(pass, scene->exhibits[i], scene_place(moment, i), &pose,
				   &(tl_draw_model_options){ .color = tint });
	}
	trimmings_draw(pass, scene, moment);
}

/* How far along the ray it meets an exhibit, or failing that passes close by. Else 0. */
static float distance_to(const struct scene *scene, const struct moment *moment,
			 enum exhibit exhibit, tl_ray3d ray)
{
	tl_pose pose = scene_pose(scene, moment, exhibit);
	tl_hit3d hit;
	if (tl_model_raycast(scene->exhibits[exhibit], scene_place(moment, exhibit), &pose, ray,
			     &hit))
		return hit.distance;
	/* The orrery is mostly air, and a finger is blunt. */
	tl_vec3 way = tl_vec3_unit(ray.direction), heart = moment_heart(moment, exhibit);
	float along = tl_vec3_dot(tl_vec3_sub(heart, ray.from), way);
	tl_vec3 nearest = tl_vec3_add(ray.from, tl_vec3_scale(way, along));
	return along < ray.reach && tl_vec3_distance(nearest, heart) < catalogue[exhibit].radius
		       ? along
		       : 0;
}

enum exhibit scene_pick(const struct scene *scene, const struct moment *moment, tl_ray3d ray)
{
	tl_hit3d wall;
	if (tl_level_raycast(scene->level, ray, &wall))
		ray.reach = wall.distance;
	enum exhibit picked = NO_EXHIBIT;
	for (int i = 0; i < EXHIBITS; i++) {
		float distance = distance_to(scene, moment, i, ray);
		if (distance > 0) {
			picked = i;
			ray.reach = distance;
		}
	}
	return picked;
}
