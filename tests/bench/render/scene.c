#include "scene.h"

#include "art.h"
#include "lettering.h"

#define SPRITE_KINDS 8
#define LAYER_COLUMNS 256
#define LAYER_ROWS 128
/* Three full layers, which is more than any scene draws. */
#define MOST_ITEMS (LAYERS * (SCREEN_WIDTH / CELL + 2) * (SCREEN_HEIGHT / CELL + 2))

struct picture *scene_add_picture(struct scene *scene, int width, int height)
{
	scene->pictures = must(
		reallocarray(scene->pictures, scene->picture_count + 1, sizeof *scene->pictures),
		"a picture");
	struct picture *picture = &scene->pictures[scene->picture_count++];
	*picture =
		(struct picture){ width, height, zeroed(width * height, sizeof(tl_color)), false };
	return picture;
}

/* Never 0. */
static int random_speed(tl_random *random)
{
	int speed = tl_random_int(random, -4, 3);
	return speed < 0 ? speed : speed + 1;
}

static void add_movers(struct scene *scene, int count)
{
	scene->movers = zeroed(count, sizeof *scene->movers);
	scene->mover_count = count;
	for (struct mover *mover = scene->movers; mover < scene->movers + count; mover++) {
		mover->start.picture = tl_random_int(&scene->random, 0, SPRITE_KINDS - 1);
		mover->start.x = tl_random_int(&scene->random, 0, SCREEN_WIDTH - 1);
		mover->start.y = tl_random_int(&scene->random, 0, SCREEN_HEIGHT - 1);
		mover->start.angle = tl_random_float(&scene->random, 0, 2 * TL_PI);
		mover->dx = random_speed(&scene->random);
		mover->dy = random_speed(&scene->random);
		mover->spin = 0.02f * (float)random_speed(&scene->random);
	}
}

static void add_sprites(struct scene *scene, int size, void (*paint)(struct picture *, int))
{
	for (int kind = 0; kind < SPRITE_KINDS; kind++)
		paint(scene_add_picture(scene, size, size), kind);
	add_movers(scene, scene->recipe->count);
	scene->clears = true;
}

static void small_discs(struct scene *scene)
{
	add_sprites(scene, 32, paint_disc);
}

static void large_discs(struct scene *scene)
{
	add_sprites(scene, 64, paint_disc);
}

static void puffs(struct scene *scene)
{
	add_sprites(scene, 64, paint_puff);
}

/* The first mover becomes the background, and only the last one moves. */
static void kiosk(struct scene *scene)
{
	large_discs(scene);
	paint_texture(scene_add_picture(scene, SCREEN_WIDTH, SCREEN_HEIGHT), 0);
	scene->clears = false;
	scene->movers[0].start = (struct item){ .picture = SPRITE_KINDS };
	for (int i = 0; i < scene->mover_count - 1; i++)
		scene->movers[i].dx = scene->movers[i].dy = 0;
}

static void layers(struct scene *scene)
{
	const int opaque_kinds = CELL_KINDS / 2;
	for (int kind = 0; kind < CELL_KINDS; kind++)
		(kind < opaque_kinds ? paint_texture
				     : paint_cutout)(scene_add_picture(scene, CELL, CELL), kind);
	for (int depth = 0; depth < LAYERS; depth++) {
		uint16_t *cells = zeroed(LAYER_COLUMNS * LAYER_ROWS, sizeof *cells);
		for (int i = 0; i < LAYER_COLUMNS * LAYER_ROWS; i++)
			if (tl_random_int(&scene->random, 1, 1 << depth) == 1)
				cells[i] = tl_random_int(&scene->random, 1,
							 depth ? CELL_KINDS : opaque_kinds);
		scene->layers[depth] = (struct layer){ cells, LAYER_COLUMNS, LAYER_ROWS, 0, 0 };
	}
}

static void text(struct scene *scene)
{
	letter_lines(scene);
	add_movers(scene, LINES);
	scene->clears = true;
}

static void small_frames(struct scene *scene)
{
	for (int i = 0; i < 2; i++)
		paint_texture(
			scene_add_picture(scene, SCREEN_WIDTH / UPSCALE, SCREEN_HEIGHT / UPSCALE),
			i);
}

static void portrait_frames(struct scene *scene)
{
	for (int i = 0; i < 2; i++)
		paint_texture(scene_add_picture(scene, SCREEN_HEIGHT, SCREEN_WIDTH), i);
}

/* SDL's blend rounds down, which adds up where many puffs overlap. */
static const struct tolerance darker = { .block = 15, .whole = 4.5, .shift = 3 };
/* SDL puts a turned picture on whole pixels, and so a little out of place. */
static const struct tolerance snapped = { .block = 70, .whole = 10, .shift = 3 };
static const struct tolerance blurred = { .block = 25, .whole = 3, .shift = 1 };

const struct recipe recipes[] = {
	{ "sprites", small_discs, JOB_BLIT, 10000, 21, false, { 2.5, 4.5 }, NULL },
	{ "sparse", small_discs, JOB_BLIT, 1000, 61, false, { 1.1, 1.8 }, NULL },
	{ "smoke", puffs, JOB_BLIT, 2000, 15, false, { 2.2, 4 }, &darker },
	{ "rotate", large_discs, JOB_ROTATE, 2000, 7, false, { 4, 7 }, &snapped },
	{ "rotate-smooth", large_discs, JOB_ROTATE_SMOOTH, 2000, 5, false, { 5, 9 }, &blurred },
	{ "parallax", layers, JOB_LAYERS, 0, 41, false, { 1.7, 2.5 }, NULL },
	{ "text", text, JOB_TEXT, 0, 41, false, { 1.5, 2.5 }, NULL },
	{ "upscale", small_frames, JOB_UPSCALE, 0, 61, true, { 2, 2 }, NULL },
	{ "turn", portrait_frames, JOB_TURN, 0, 21, false, { 2, 3 }, NULL },
	{ "kiosk", kiosk, JOB_BLIT, 1 + 200 + 1, 61, false, { 15, 15 }, NULL },
	{ "crowd", small_discs, JOB_BLIT, 100000, 5, false, { 0, 0 }, NULL },
	{ "upscale-image", small_frames, JOB_UPSCALE, 0, 61, false, { 0, 0 }, NULL },
	{ "turn-screen", portrait_frames, JOB_TURN, 0, 21, true, { 0, 0 }, NULL },
	{ 0 },
};

const struct recipe *recipe_find(const char *name)
{
	for (const struct recipe *recipe = recipes; recipe->name; recipe++)
		if (strcmp(recipe->name, name) == 0)
			return recipe;
	errx(2, "there is no scene \"%s\". --help lists them.", name);
}

struct scene *scene_create(const struct recipe *recipe)
{
	struct scene *scene = zeroed(1, sizeof *scene);
	scene->recipe = recipe;
	scene->random.state = 1;
	scene->items = zeroed(MOST_ITEMS + recipe->count, sizeof *scene->items);
	recipe->build(scene);
	return scene;
}

void scene_destroy(struct scene *scene)
{
	for (int i = 0; i < scene->picture_count; i++)
		free(scene->pictures[i].colors);
	for (int i = 0; i < LAYERS; i++)
		free(scene->layers[i].cells);
	free(scene->pictures);
	free(scene->movers);
	free(scene->items);
	free(scene->lines);
	free(scene);
}
