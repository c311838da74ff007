/* Where everything is in a frame. This is worked out before any renderer's clock starts. */
#include "scene.h"

#define LINE_HEIGHT 20

/* Goes back and forth from 0 to `most`. */
static int bounce(int travelled, int most)
{
	if (most == 0)
		return 0;
	int place = abs(travelled) % (2 * most);
	return place > most ? 2 * most - place : place;
}

/* Something of this size stays on the screen. */
static struct item move(const struct mover *mover, int frame, int width, int height)
{
	int room_x = SCREEN_WIDTH - width, room_y = SCREEN_HEIGHT - height;
	struct item item = mover->start;
	item.x = bounce(item.x * room_x / SCREEN_WIDTH + mover->dx * frame, room_x);
	item.y = bounce(item.y * room_y / SCREEN_HEIGHT + mover->dy * frame, room_y);
	item.angle += mover->spin * (float)frame;
	return item;
}

static void add_item(struct scene *scene, int picture, int x, int y)
{
	scene->items[scene->item_count++] = (struct item){ picture, x, y, 0 };
}

static void place_sprites(struct scene *scene, int frame)
{
	for (int i = 0; i < scene->mover_count; i++) {
		const struct picture *picture = &scene->pictures[scene->movers[i].start.picture];
		scene->items[scene->item_count++] =
			move(&scene->movers[i], frame, picture->width, picture->height);
	}
}

static void place_layer(struct scene *scene, struct layer *layer, int travelled)
{
	layer->x = -bounce(travelled, layer->columns * CELL - SCREEN_WIDTH);
	layer->y = -bounce(travelled / 3, layer->rows * CELL - SCREEN_HEIGHT);
	for (int row = -layer->y / CELL; layer->y + row * CELL < SCREEN_HEIGHT; row++)
		for (int column = -layer->x / CELL; layer->x + column * CELL < SCREEN_WIDTH;
		     column++) {
			int cell = layer->cells[row * layer->columns + column];
			if (cell)
				add_item(scene, cell - 1, layer->x + column * CELL,
					 layer->y + row * CELL);
		}
}

static void place_line(struct scene *scene, struct line *line, const struct mover *mover, int frame)
{
	struct item at = move(mover, frame, line->width, LINE_HEIGHT);
	line->x = at.x;
	line->y = at.y;
	for (const struct item *glyph = line->glyphs; glyph < line->glyphs + LINE_GLYPHS; glyph++)
		add_item(scene, glyph->picture, at.x + glyph->x, at.y + glyph->y);
}

void scene_seek(struct scene *scene, int frame)
{
	scene->item_count = 0;
	switch (scene->recipe->job) {
	case JOB_LAYERS:
		for (int depth = 0; depth < LAYERS; depth++)
			place_layer(scene, &scene->layers[depth], frame * (2 * depth + 1));
		break;
	case JOB_TEXT:
		for (int i = 0; i < LINES; i++)
			place_line(scene, &scene->lines[i], &scene->movers[i], frame);
		break;
	case JOB_UPSCALE:
	case JOB_TURN:
		add_item(scene, frame % 2, 0, 0);
		break;
	default:
		place_sprites(scene, frame);
	}
}

static bool is_on_screen(const struct scene *scene, const struct item *item)
{
	const struct picture *picture = &scene->pictures[item->picture];
	return item->x >= 0 && item->y >= 0 && item->x + picture->width <= SCREEN_WIDTH &&
	       item->y + picture->height <= SCREEN_HEIGHT;
}

void scene_drop_item(struct scene *scene)
{
	int last = --scene->item_count, i = last;
	while (i > 0 && !is_on_screen(scene, &scene->items[i]))
		i--;
	memmove(scene->items + i, scene->items + i + 1, (last - i) * sizeof *scene->items);
}
