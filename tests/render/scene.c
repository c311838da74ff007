#include "render/scene.h"

#include <float.h>

struct dice {
	tl_random random;
	const struct scene *scene;
};

static int roll(struct dice *dice, int sides)
{
	return tl_random_int(&dice->random, 0, sides - 1);
}

/* Often whole, since whole numbers take paths of their own. */
static float number(struct dice *dice, float low, float high)
{
	static const float wild[] = { NAN,    INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 1e30f,
				      -1e30f, 3e9f,	-3e9f,	   70000,   -70000,   1e-30f,
				      -0.0f,  -5,	1e-4f,	   32768,   FLT_MIN };
	if (dice->scene->wild && roll(dice, 6) == 0)
		return wild[roll(dice, LENGTH(wild))];
	float value = tl_random_float(&dice->random, low, high);
	return roll(dice, 2) ? floorf(value) : value;
}

static float maybe(struct dice *dice, float low, float high)
{
	return roll(dice, 3) ? 0 : number(dice, low, high);
}

static tl_vec2 point(struct dice *dice)
{
	return tl_xy(number(dice, -40, SCENE_WIDTH + 10), number(dice, -40, SCENE_HEIGHT + 10));
}

static tl_rect rect(struct dice *dice)
{
	tl_vec2 at = point(dice);
	return (tl_rect){ at.x, at.y, number(dice, 1, 190), number(dice, 1, 190) };
}

static tl_color color(struct dice *dice)
{
	return tl_random_bits(&dice->random) | (roll(dice, 2) ? TL_BLACK : 0);
}

static tl_blend blend(struct dice *dice)
{
	return roll(dice, 2) ? TL_BLEND_OVER : (tl_blend)roll(dice, TL_BLEND_COPY + 1);
}

static tl_image_options image_options(struct dice *dice)
{
	tl_image_options options = { .blend = blend(dice), .filter = (tl_filter)roll(dice, 2) };
	if (roll(dice, 3) == 0)
		options.source = (tl_rect){ number(dice, -3, 20), number(dice, -3, 20),
					    number(dice, 1, 70), number(dice, 1, 90) };
	if (roll(dice, 2))
		options.scale = tl_xy(number(dice, -3, 5), number(dice, -3, 5));
	options.origin = tl_xy(maybe(dice, 0, 1), maybe(dice, 0, 1));
	options.angle = roll(dice, 4) ? maybe(dice, -7, 7) : TL_PI / 2 * (float)roll(dice, 4);
	options.fade = maybe(dice, 0, 1);
	options.tint = roll(dice, 3) ? 0 : color(dice);
	options.flip_x = roll(dice, 5) == 0;
	options.flip_y = roll(dice, 5) == 0;
	return options;
}

static void draw_grid(struct dice *dice, tl_canvas *canvas, const tl_image *image)
{
	uint16_t cells[14 * 12];
	int gaps = roll(dice, 3);
	for (size_t i = 0; i < LENGTH(cells); i++)
		cells[i] = roll(dice, 3) < gaps ? 0 : 1 + roll(dice, 6);
	int width = roll(dice, 2) ? 8 + 8 * roll(dice, 3) : 1 + roll(dice, 20);
	tl_draw_grid(canvas, image, point(dice),
		     &(tl_grid){ cells, 14, 12, width, 4 + roll(dice, 16) });
}

static void draw_picture(struct dice *dice, tl_canvas *canvas)
{
	const tl_image *image = dice->scene->images[roll(dice, SCENE_IMAGES)];
	tl_image_options options = image_options(dice);
	int kind = roll(dice, 10);
	if (kind < 3)
		tl_draw_image(canvas, image, point(dice));
	else if (kind < 6)
		tl_draw_image_with(canvas, image, point(dice), &options);
	else if (kind == 6)
		tl_draw_image_in_with(canvas, image, rect(dice), &options);
	else if (kind == 7)
		tl_draw_tiled_with(canvas, image, rect(dice), point(dice), &options);
	else if (kind == 8)
		tl_draw_nine_slice_with(canvas, image, rect(dice),
					(tl_rect){ 3, 4, number(dice, 0, 20), 9 }, &options);
	else
		draw_grid(dice, canvas, image);
}

static void draw_shape(struct dice *dice, tl_canvas *canvas)
{
	tl_color_stop stops[] = { { number(dice, 0, 1), color(dice) }, { 0.7f, color(dice) } };
	tl_paint_options options = {
		.blend = blend(dice),
		.outline = maybe(dice, 0, 9),
		.radius = maybe(dice, 0, 40),
		.gradient = roll(dice, 2) ? TL_GRADIENT_NONE : (tl_gradient)roll(dice, 3),
		.from = point(dice),
		.to = point(dice),
		.to_color = color(dice),
		.stops = stops,
		.stop_count = roll(dice, 3),
	};
	tl_vec2 points[7];
	for (size_t i = 0; i < LENGTH(points); i++)
		points[i] = point(dice);
	int kind = roll(dice, 6);
	if (kind < 2)
		tl_draw_rect_with(canvas, rect(dice), color(dice), &options);
	else if (kind == 2)
		tl_draw_line_with(canvas, points[0], points[1], number(dice, 0, 30), color(dice),
				  &options);
	else if (kind == 3)
		tl_draw_circle_with(canvas, points[0], number(dice, 0, 90), color(dice), &options);
	else if (kind == 4)
		tl_draw_arc_with(canvas, points[0], number(dice, 0, 90), number(dice, -7, 7),
				 number(dice, -7, 7), color(dice), &options);
	else
		tl_draw_polygon_with(canvas, points, roll(dice, 8), color(dice), &options);
}

static void draw_lights(struct dice *dice, tl_canvas *canvas)
{
	tl_wall walls[4];
	for (size_t i = 0; i < LENGTH(walls); i++)
		walls[i] = (tl_wall){ point(dice), point(dice) };
	tl_lighting *lighting = tl_draw_lighting(canvas, color(dice) | 0x404040);
	for (int lights = roll(dice, 4); lights > 0; lights--)
		tl_add_light_with(lighting, point(dice), number(dice, 5, 160), color(dice),
				  &(tl_light_options){ walls, roll(dice, 5), maybe(dice, 0, 0.4f),
						       number(dice, 0, 7), maybe(dice, 0, 7) });
}

static tl_canvas *look_through(struct dice *dice, tl_canvas *canvas)
{
	tl_view_options view = {
		.camera = { maybe(dice, -30, 30), maybe(dice, -30, 30) },
		.anchor = { maybe(dice, -30, 60), maybe(dice, -30, 60) },
		.zoom = maybe(dice, 0.4f, 3),
		.angle = maybe(dice, -1, 1),
		.layer = dice->scene->flat ? 0 : maybe(dice, -2, 3),
	};
	if (roll(dice, 2))
		view.clip = rect(dice);
	return tl_view(canvas, &view);
}

void scene_draw_call(const struct scene *scene, tl_canvas *canvas, int index)
{
	struct dice dice = { { scene->calls[index] }, scene };
	while (roll(&dice, 4) == 0)
		canvas = look_through(&dice, canvas);
	int kind = roll(&dice, 60);
	if (kind < 34)
		draw_picture(&dice, canvas);
	else if (kind < 53)
		draw_shape(&dice, canvas);
	else if (kind < 56)
		tl_draw_text_with(
			canvas, "Sphinx of\nblack quartz", point(&dice), color(&dice),
			&(tl_text_options){ .size = maybe(&dice, 0, 50), .blend = blend(&dice) });
	else if (kind < 58)
		draw_lights(&dice, canvas);
	else if (kind == 58)
		tl_draw_fade(canvas, color(&dice), number(&dice, 0, 1));
	else
		tl_clear(canvas, color(&dice));
}

void scene_draw(const struct scene *scene, tl_surface *surface)
{
	tl_canvas *canvas = tl_surface_begin(surface);
	for (int i = 0; i < scene->count; i++)
		scene_draw_call(scene, canvas, i);
	end_frame(surface);
}

/* An opaque middle, a soft edge and clear corners, like a sprite; some have a clear rim too. */
static tl_image *blob(tl_random *random, int width, int height, float reach)
{
	tl_color *colors = calloc((size_t)width * height, sizeof *colors);
	for (int y = 0; y < height; y++) {
		for (int x = 0; x < width; x++) {
			float out = tl_vec2_length(tl_xy(2 * (x + 0.5f) / (float)width - 1,
							 2 * (y + 0.5f) / (float)height - 1));
			colors[y * width + x] = tl_color_opacity(tl_random_bits(random) | TL_BLACK,
								 (reach - out) * 8);
		}
	}
	tl_image *image = tl_image_create(width, height, colors);
	free(colors);
	return image;
}

static tl_image *make_image(tl_random *random, int kind)
{
	int width = tl_random_int(random, 1, 100), height = tl_random_int(random, 1, 150);
	if (kind < 4)
		return blob(random, width, height, kind == 0 ? 0.8f : 1.15f);
	return noise_image(random, width, height, kind == 4 ? 0 : TL_BLACK);
}

void scene_init(struct scene *scene, uint64_t seed)
{
	*scene = (struct scene){ .random = { seed } };
	for (int i = 0; i < SCENE_IMAGES; i++)
		scene->images[i] = make_image(&scene->random, i);
	scene->count = tl_random_int(&scene->random, 4, SCENE_MOST_CALLS);
	for (int i = 0; i < scene->count; i++)
		scene->calls[i] = tl_random_bits(&scene->random);
}

void scene_finish(struct scene *scene)
{
	for (int i = 0; i < SCENE_IMAGES; i++)
		tl_image_destroy(scene->images[i]);
}

void scene_step(struct scene *scene)
{
	tl_random *random = &scene->random;
	int a = tl_random_int(random, 0, scene->count - 1);
	int b = tl_random_int(random, 0, scene->count - 1);
	int image = tl_random_int(random, 0, SCENE_IMAGES - 1),
	    change = tl_random_int(random, 0, 4);
	uint64_t was = scene->calls[a];
	if (change == 0) {
		scene->calls[a] = tl_random_bits(random);
	} else if (change == 1) {
		scene->calls[a] = scene->calls[b];
		scene->calls[b] = was;
	} else if (change == 2 && scene->count > 1) {
		scene->count--;
	} else if (change == 3) {
		/* The new one will very likely have the old one's address. */
		tl_image_destroy(scene->images[image]);
		scene->images[image] = make_image(random, image);
	} else {
		tl_color column[150];
		int height = (int)tl_image_size(scene->images[image]).y;
		for (int y = 0; y < height; y++)
			column[y] = tl_random_bits(random);
		assert_true(tl_image_set_pixels_with(
			scene->images[image], column,
			&(tl_pixel_options){ .width = 1, .height = height }));
	}
}
