#include <errno.h>
#include <math.h>

#include <tearless/tearless.h>

#include "cli/model/viewer.h"
#include "cli/picture_flags.h"
#include "loop/settings.h"
#include "mesh/models/app_models.h"

#define SLATE TL_RGB(48, 52, 64)
#define FADE_SECONDS 0.25f
#define SCREENS_PER_SECOND 0.6f /* of dragging, for a key or a stick */
#define ZOOM_PER_NOTCH 1.2f
#define ZOOM_PER_SECOND 3
#define TAP_SHARE 0.02f /* of the screen: a touch that goes further is a drag */

struct viewer {
	struct showing showing;
	const char *path;
	bool adopted; /* the app has the model, and watches its files */
	int clip;     /* -1 at rest */
	tl_vec2 screen;

	tl_vec2 pointer, fingers[2];
	bool pinching;
	float travelled; /* since the pointer went down */
};

static void frame(struct viewer *viewer, const tl_app *app)
{
	const tl_model *model = viewer->showing.model;
	viewer->screen = tl_app_size(app);
	orbit_frame(&viewer->showing.orbit, model, tl_model_clip_name(model, viewer->clip),
		    viewer->screen);
}

static bool start(tl_app *app, void *data)
{
	struct viewer *viewer = data;
	frame(viewer, app);
	viewer->adopted = app_adopt_model(app, viewer->showing.model, viewer->path) != NULL;
	return true;
}

static void choose_clip(struct viewer *viewer, int clip)
{
	struct showing *showing = &viewer->showing;
	int choices = tl_model_clip_count(showing->model) + 1;
	viewer->clip = (clip + 1 + choices) % choices - 1;
	showing->pose.paused = false;
	tl_pose_play(&showing->pose, showing->model,
		     tl_model_clip_name(showing->model, viewer->clip), TL_PLAY_LOOP, FADE_SECONDS);
}

static bool follow_fingers(struct viewer *viewer, const tl_app *app)
{
	tl_vec2 *old = viewer->fingers,
		now[] = { tl_finger_position(app, 0), tl_finger_position(app, 1) };
	bool both = tl_finger_down(app, 0) && tl_finger_down(app, 1);
	if (both && viewer->pinching) {
		struct orbit *orbit = &viewer->showing.orbit;
		orbit_zoom(orbit, fmaxf(tl_vec2_distance(now[0], now[1]), 1) /
					  fmaxf(tl_vec2_distance(old[0], old[1]), 1));
		orbit_slide(orbit,
			    tl_vec2_sub(tl_vec2_lerp(now[0], now[1], 0.5f),
					tl_vec2_lerp(old[0], old[1], 0.5f)),
			    viewer->screen);
	}
	bool lately = both || viewer->pinching;
	memcpy(old, now, sizeof now);
	viewer->pinching = both;
	return lately;
}

static void follow_pointer(struct viewer *viewer, const tl_app *app)
{
	tl_vec2 at = tl_pointer_position(app), by = tl_vec2_sub(at, viewer->pointer);
	viewer->pointer = at;
	if (tl_pointer_pressed(app)) {
		viewer->travelled = 0;
		by = tl_xy(0, 0);
	}
	if (follow_fingers(viewer, app)) {
		viewer->travelled = INFINITY;
	} else if (tl_mouse_down(app, TL_MOUSE_RIGHT) || tl_mouse_down(app, TL_MOUSE_MIDDLE)) {
		orbit_slide(&viewer->showing.orbit, by, viewer->screen);
	} else if (tl_pointer_down(app) || tl_pointer_released(app)) {
		orbit_drag(&viewer->showing.orbit, by, viewer->screen);
		viewer->travelled += tl_vec2_length(by);
	}
	if (tl_pointer_released(app) && !tl_pointer_cancelled(app) &&
	    viewer->travelled < viewer->screen.y * TAP_SHARE)
		choose_clip(viewer, viewer->clip + 1);
}

static float pad_axis(const tl_app *app, tl_pad_control less, tl_pad_control more)
{
	return tl_pad_value(app, 0, more) - tl_pad_value(app, 0, less);
}

/* Returns whether something is held, and so will move it again. */
static bool follow_keys_and_pad(struct viewer *viewer, const tl_app *app, float dt)
{
	struct orbit *orbit = &viewer->showing.orbit;
	const char *typed = tl_typed_text(app);
	float pixels = fminf(viewer->screen.x, viewer->screen.y) * SCREENS_PER_SECOND * dt;
	tl_vec2 turn = tl_action_direction(app, 0);
	tl_vec2 slide = { pad_axis(app, TL_PAD_RIGHT_STICK_LEFT, TL_PAD_RIGHT_STICK_RIGHT),
			  pad_axis(app, TL_PAD_RIGHT_STICK_UP, TL_PAD_RIGHT_STICK_DOWN) };
	if (tl_key_down(app, TL_KEY_LEFT_SHIFT) || tl_key_down(app, TL_KEY_RIGHT_SHIFT)) {
		slide = turn;
		turn = tl_xy(0, 0);
	}
	float push = pad_axis(app, TL_PAD_LEFT_TRIGGER, TL_PAD_RIGHT_TRIGGER);
	float notches = (strpbrk(typed, "+=") != NULL) - (strchr(typed, '-') != NULL) -
			tl_mouse_wheel(app).y;
	orbit_drag(orbit, tl_vec2_scale(turn, pixels), viewer->screen);
	orbit_slide(orbit, tl_vec2_scale(slide, pixels), viewer->screen);
	orbit_zoom(orbit, tl_pow(ZOOM_PER_NOTCH, notches) * tl_pow(ZOOM_PER_SECOND, push * dt));
	if (strchr(typed, '0') || tl_pad_pressed(app, 0, TL_PAD_NORTH)) {
		frame(viewer, app);
		orbit_reset(orbit);
	}
	return tl_vec2_length(turn) + tl_vec2_length(slide) > 0 || push != 0;
}

/* Returns whether it is moving. */
static bool play(struct viewer *viewer, const tl_app *app, float dt)
{
	struct showing *showing = &viewer->showing;
	if (tl_reloaded(app, showing->model)) {
		choose_clip(viewer,
			    viewer->clip < tl_model_clip_count(showing->model) ? viewer->clip : -1);
		frame(viewer, app);
	}
	if (tl_key_pressed(app, TL_KEY_TAB) || tl_pad_pressed(app, 0, TL_PAD_RIGHT_SHOULDER))
		choose_clip(viewer, viewer->clip + 1);
	if (tl_pad_pressed(app, 0, TL_PAD_LEFT_SHOULDER))
		choose_clip(viewer, viewer->clip - 1);
	showing->pose.paused ^=
		tl_key_pressed(app, TL_KEY_SPACE) || tl_pad_pressed(app, 0, TL_PAD_SOUTH);
	tl_pose before = showing->pose;
	tl_pose_update(&showing->pose, showing->model, dt);
	return memcmp(before.inner, showing->pose.inner, sizeof before.inner) != 0;
}

static void update(tl_app *app, void *data, float dt)
{
	struct viewer *viewer = data;
	if (tl_vec2_distance(viewer->screen, tl_app_size(app)) > 0)
		frame(viewer, app);
	follow_pointer(viewer, app);
	bool held = follow_keys_and_pad(viewer, app, dt);
	/* Q by its place, and by its label on layouts that move it. */
	if (tl_key_pressed(app, TL_KEY_ESCAPE) || tl_key_pressed(app, TL_KEY_Q) ||
	    strpbrk(tl_typed_text(app), "qQ"))
		tl_quit(app, EXIT_SUCCESS);
	if (!play(viewer, app, dt) && !held)
		tl_idle(app, INFINITY);
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct viewer *viewer = data;
	const tl_model *model = viewer->showing.model;
	showing_draw(&viewer->showing, canvas, viewer->screen);
	if (!tl_model_clip_count(model))
		return;
	char caption[160];
	if (viewer->clip < 0)
		snprintf(caption, sizeof caption, "Tab or a tap plays a clip");
	else
		snprintf(caption, sizeof caption, "%d/%d %.100s%s", viewer->clip + 1,
			 tl_model_clip_count(model), tl_model_clip_name(model, viewer->clip),
			 viewer->showing.pose.paused ? " (paused)" : "");
	float size = 12 * fmaxf(floorf(fminf(viewer->screen.x, viewer->screen.y) / 360), 1);
	bool light = (viewer->showing.background >> 8 & 255) > 140;
	tl_draw_text_with(canvas, caption, tl_xy(size, viewer->screen.y - 2 * size),
			  light ? TL_BLACK : TL_RGB(210, 214, 224),
			  &(tl_text_options){ .size = size });
}

static int load(struct viewer *viewer, const tl_game *game, const struct settings *settings)
{
	struct request request = {
		.path = viewer->path = settings->arguments[0],
		.background = settings_game_flag(settings, game, "background"),
		.clip = settings_game_flag(settings, game, "clip"),
		.turn = settings_game_flag(settings, game, "turn"),
		.tilt = settings_game_flag(settings, game, "tilt"),
		.allow_missing = settings_game_flag(settings, game, "allow-missing"),
	};
	int status = showing_init(&viewer->showing, "view", &request);
	for (int i = 0; request.clip && i < tl_model_clip_count(viewer->showing.model); i++)
		if (!strcmp(tl_model_clip_name(viewer->showing.model, i), request.clip))
			viewer->clip = i;
	return status;
}

int model_view_main(int argc, char **argv)
{
	static char name[] = "tearless view";
	struct viewer viewer = { .showing.background = SLATE, .clip = -1 };
	tl_game game = {
		.name = name,
		.data = &viewer,
		.start = start,
		.update = update,
		.draw = draw,
		.flags = view_flags,
		.arguments = "FILE",
	};
	program_invocation_short_name = name;

	/* The file is read first, so that a bad one never takes the screen. */
	struct settings settings;
	int status = settings_parse(&settings, &game, argc, argv) ? load(&viewer, &game, &settings)
								  : EXIT_SUCCESS;
	settings_finish(&settings);
	if (status == EXIT_SUCCESS)
		status = tl_run(argc, argv, &game);
	if (!viewer.adopted)
		tl_model_destroy(viewer.showing.model);
	return status;
}
