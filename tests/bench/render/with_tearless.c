#include <stdio.h>
#include <unistd.h>

#include "round.h"

struct player {
	struct round *round;
	tl_image **images, *sheet;
	tl_font *font;
	tl_surface *surface;

	/* As a game. */
	int frame;
	double start_ms, times_ms[MOST_FRAMES];
};

/* The cells in one column, so that their colours simply follow each other. */
static tl_image *create_sheet(const struct scene *scene)
{
	tl_color colors[CELL_KINDS][CELL * CELL];
	for (int i = 0; i < CELL_KINDS; i++)
		memcpy(colors[i], scene->pictures[i].colors, sizeof colors[i]);
	return must(tl_image_create(CELL, CELL_KINDS * CELL, (const tl_color *)colors), "a sheet");
}

static void load(struct player *player, const struct scene *scene)
{
	player->images = zeroed(scene->picture_count, sizeof(tl_image *));
	for (int i = 0; i < scene->picture_count; i++) {
		const struct picture *picture = &scene->pictures[i];
		player->images[i] =
			must(tl_image_create(picture->width, picture->height, picture->colors),
			     "an image");
	}
	if (scene->recipe->job == JOB_LAYERS)
		player->sheet = create_sheet(scene);
	if (scene->recipe->job == JOB_TEXT)
		player->font = must(tl_font_load(NULL, FONT_PATH), "the font");
}

static void unload(struct player *player, const struct scene *scene)
{
	for (int i = 0; i < scene->picture_count; i++)
		tl_image_destroy(player->images[i]);
	free(player->images);
	tl_image_destroy(player->sheet);
	tl_font_destroy(player->font);
}

static void draw_items(tl_canvas *canvas, const struct player *player, const struct scene *scene)
{
	for (const struct item *item = scene->items; item < scene->items + scene->item_count;
	     item++)
		tl_draw_image(canvas, player->images[item->picture], tl_xy(item->x, item->y));
}

static void draw_rotated(tl_canvas *canvas, const struct player *player, const struct scene *scene,
			 tl_filter filter)
{
	for (const struct item *item = scene->items; item < scene->items + scene->item_count;
	     item++) {
		float half = (float)scene->pictures[item->picture].width / 2;
		tl_draw_image_with(canvas, player->images[item->picture],
				   tl_xy(item->x + half, item->y + half),
				   &(tl_image_options){ .origin = { 0.5f, 0.5f },
							.angle = item->angle,
							.filter = filter });
	}
}

static void draw_layers(tl_canvas *canvas, const struct player *player, const struct scene *scene)
{
	for (const struct layer *layer = scene->layers; layer < scene->layers + LAYERS; layer++)
		tl_draw_grid(canvas, player->sheet, tl_xy(layer->x, layer->y),
			     &(tl_grid){ .cells = layer->cells,
					 .columns = layer->columns,
					 .rows = layer->rows,
					 .cell_width = CELL,
					 .cell_height = CELL });
}

static void draw_lines(tl_canvas *canvas, const struct player *player, const struct scene *scene)
{
	for (const struct line *line = scene->lines; line < scene->lines + LINES; line++)
		tl_draw_text_with(canvas, line->text, tl_xy(line->x, line->y), TEXT_COLOR,
				  &(tl_text_options){ .font = player->font, .size = FONT_SIZE });
}

static void draw_on_surface(void *data, const struct scene *scene)
{
	const struct player *player = data;
	const tl_image *first = player->images[scene->items[0].picture];
	tl_canvas *canvas = tl_surface_begin(player->surface);
	if (scene->clears)
		tl_clear(canvas, CLEAR_COLOR);
	switch (scene->recipe->job) {
	case JOB_BLIT:
		draw_items(canvas, player, scene);
		break;
	case JOB_ROTATE:
		draw_rotated(canvas, player, scene, TL_FILTER_NEAREST);
		break;
	case JOB_ROTATE_SMOOTH:
		draw_rotated(canvas, player, scene, TL_FILTER_BILINEAR);
		break;
	case JOB_LAYERS:
		draw_layers(canvas, player, scene);
		break;
	case JOB_TEXT:
		draw_lines(canvas, player, scene);
		break;
	case JOB_UPSCALE:
		tl_draw_image_with(canvas, first, tl_xy(0, 0),
				   &(tl_image_options){ .scale = { UPSCALE, UPSCALE } });
		break;
	case JOB_TURN:
		tl_draw_image_with(canvas, first, tl_xy(SCREEN_WIDTH, 0),
				   &(tl_image_options){ .angle = TL_PI / 2 });
		break;
	}
	if (!tl_surface_end(player->surface))
		errx(EXIT_FAILURE, "%s", tl_error());
}

static void read_picture(uint32_t *picture, const tl_image *image)
{
	for (int y = 0; y < SCREEN_HEIGHT; y++)
		for (int x = 0; x < SCREEN_WIDTH; x++)
			*picture++ = tl_image_pixel(image, x, y);
}

static void play_on_surface(struct player *player, struct round *round)
{
	tl_surface_options options = { .threads = round->threads };
	player->surface =
		must(tl_surface_create_with(SCREEN_WIDTH, SCREEN_HEIGHT, &options), "a surface");
	round_time(round, draw_on_surface, player);
	if (round->picture)
		read_picture(round->picture, tl_surface_image(player->surface));
	tl_surface_destroy(player->surface);
}

/* By now the frame before is in the screen's buffer. The last update only stops the clock. */
static void update_game(tl_app *app, void *data, float dt)
{
	struct player *player = data;
	if (player->frame > 0)
		player->times_ms[player->frame - 1] = now_ms() - player->start_ms;
	if (player->frame == WARM_FRAMES + player->round->scene->recipe->frames)
		tl_quit(app, EXIT_SUCCESS);
	else
		scene_seek(player->round->scene, player->frame++);
}

static void draw_game(tl_canvas *canvas, void *data)
{
	struct player *player = data;
	player->start_ms = now_ms();
	draw_items(canvas, player, player->round->scene);
}

static void run_game(struct player *player, const char *screenshot)
{
	const struct scene *scene = player->round->scene;
	char threads[16];
	snprintf(threads, sizeof threads, "%d", player->round->threads);
	const char *rotation = scene->recipe->job == JOB_TURN ? "90" : "0";
	const char *words[] = { "bench-render", "--backend",	"headless", "--mode",
				"1920x1080",	"--rotate",	rotation,   "--threads",
				threads,	"--screenshot", screenshot, NULL };
	int count = (int)LENGTH(words) - (screenshot ? 1 : 3);
	words[count] = NULL;
	tl_game game = { .width = scene->pictures[0].width,
			 .height = scene->pictures[0].height,
			 .update = update_game,
			 .draw = draw_game,
			 .data = player };
	if (tl_run(count, (char **)words, &game) != EXIT_SUCCESS ||
	    player->frame < WARM_FRAMES + scene->recipe->frames)
		errx(EXIT_FAILURE, "%s: the game ended early.", scene->recipe->name);
	player->round->median_ms = median(player->times_ms + WARM_FRAMES, scene->recipe->frames);
}

static void play_as_game(struct player *player, struct round *round)
{
	if (!round->picture) {
		run_game(player, NULL);
		return;
	}
	char path[] = P_tmpdir "/bench-render-XXXXXX.png";
	int fd = mkstemps(path, (int)strlen(".png"));
	if (fd < 0)
		err(EXIT_FAILURE, "cannot make %s", path);
	close(fd);
	run_game(player, path);
	tl_image *shot = tl_image_load(NULL, path);
	unlink(path);
	read_picture(round->picture, must(shot, "a screenshot"));
	tl_image_destroy(shot);
}

void play_tearless(struct round *round)
{
	struct player player = { .round = round };
	load(&player, round->scene);
	if (round->scene->recipe->as_game)
		play_as_game(&player, round);
	else
		play_on_surface(&player, round);
	unload(&player, round->scene);
}
