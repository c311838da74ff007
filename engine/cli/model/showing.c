/* What render and view share: the model, where it is seen from, and its lights. */
#include <math.h>

#include <tearless/error.h>

#include "base/log.h"
#include "cli/commands.h"
#include "cli/model/viewer.h"
#include "cli/picture_flags.h"

bool parse_finite(const char *text, float *number)
{
	if (!text)
		return true;
	char *end;
	*number = strtof(text, &end);
	return *text && !*end && isfinite(*number);
}

static int read_request(struct showing *showing, const char *command, const struct request *request)
{
	float turn = 35, tilt = 25;
	if (request->background && !picture_parse_color(request->background, &showing->background))
		return usage_error(command, "--background takes RRGGBB, not", request->background);
	if (!parse_finite(request->turn, &turn))
		return usage_error(command, "--turn takes degrees, not", request->turn);
	if (!parse_finite(request->tilt, &tilt) || fabsf(tilt) > 90)
		return usage_error(command, "--tilt takes degrees from -90 to 90, not",
				   request->tilt);
	showing->orbit.first_turn = fmodf(turn, 360) * DEGREE;
	showing->orbit.first_tilt = tilt * DEGREE;
	orbit_reset(&showing->orbit);
	return EXIT_SUCCESS;
}

int showing_init(struct showing *showing, const char *command, const struct request *request)
{
	int status = read_request(showing, command, request);
	if (status != EXIT_SUCCESS)
		return status;
	showing->model =
		tl_model_load_with(NULL, request->path,
				   &(tl_model_options){ .allow_missing = request->allow_missing });
	if (!showing->model) {
		bool lacks = strstr(tl_error(), ": texture ") ||
			     strstr(tl_error(), ": material library ");
		log_line("%s%s", tl_error(),
			 lacks ? "\nTo do without it, add --allow-missing." : "");
		return EXIT_FAILURE;
	}
	if (!tl_pose_play(&showing->pose, showing->model, request->clip, TL_PLAY_LOOP, 0)) {
		log_line("%s: %s", request->path, tl_error());
		return EXIT_FAILURE;
	}
	return EXIT_SUCCESS;
}

/* It shines from so far to the camera's right, above it, and behind it. */
static void add_lamp(tl_pass *pass, const tl_camera3d *camera, tl_vec3 from, tl_color color,
		     float strength)
{
	tl_vec3 back = tl_vec3_unit(tl_vec3_sub(camera->eye, camera->target));
	tl_vec3 toward = tl_vec3_add(
		tl_vec3_scale(tl_vec3_cross(camera->up, back), from.x),
		tl_vec3_add(tl_vec3_scale(camera->up, from.y), tl_vec3_scale(back, from.z)));
	tl_add_light3d(pass, &(tl_light3d){ .type = TL_LIGHT_DIRECTIONAL,
					    .color = color,
					    .strength = strength,
					    .direction = tl_vec3_scale(toward, -1) });
}

/* A photographer's lamps, which go round with the camera: no side of the model is in the dark. */
void showing_draw(const struct showing *showing, tl_canvas *canvas, tl_vec2 screen)
{
	tl_clear(canvas, showing->background);
	tl_camera3d camera = orbit_camera(&showing->orbit, screen);
	tl_pass *pass = tl_draw_3d(canvas, &camera);
	tl_add_light3d(pass, &(tl_light3d){ .type = TL_LIGHT_AMBIENT, .strength = 0.42f });
	add_lamp(pass, &camera, tl_xyz(-0.4f, 0.75f, 0.6f), TL_RGB(255, 250, 240), 0.7f);
	add_lamp(pass, &camera, tl_xyz(0.9f, -0.1f, 0.25f), TL_RGB(230, 238, 255), 0.2f);
	tl_draw_model(pass, showing->model, tl_mat4_identity(), &showing->pose);
}
