#include "stage.h"

static const char legend[] = ".#/\\<>-_";

tl_shape stage_tile(int number)
{
	const tl_shape tiles[] = {
		{ .count = 0 },
		box(16, 16),
		{ { { 0, 16 }, { 16, 0 }, { 16, 16 } }, 3, 0 },
		{ { { 0, 0 }, { 0, 16 }, { 16, 16 } }, 3, 0 },
		{ { { 8, 16 }, { 16, 0 }, { 16, 16 } }, 3, 0 },
		{ { { 0, 0 }, { 0, 16 }, { 8, 16 } }, 3, 0 },
		box(16, 4),
		tl_shape_rect((tl_rect){ 0, 12, 16, 4 }),
	};
	return tiles[number];
}

struct stage *stage_create(const char *text, tl_vec2 at)
{
	struct stage *stage = calloc(1, sizeof *stage);
	for (int x = 0, y = 0; *text; text++) {
		if (*text == '\n') {
			x = 0;
			y++;
		} else {
			stage->cells[y * STAGE_SIDE + x++] = strchr(legend, *text) - legend;
		}
	}
	stage->space = tl_space_create();
	stage->level = tl_space_add_grid(
		stage->space, &(tl_grid){ stage->cells, STAGE_SIDE, STAGE_SIDE, 16, 16 }, at);
	for (int number = 2; legend[number]; number++)
		assert_true(tl_body_set_tile(stage->space, stage->level, number, stage_tile(number),
					     legend[number] == '-'));
	return stage;
}

void stage_destroy(struct stage *stage)
{
	tl_space_destroy(stage->space);
	free(stage);
}

tl_shape hero_shape(int kind)
{
	const tl_shape shapes[HERO_KINDS] = {
		tl_shape_rect((tl_rect){ -6, -14, 12, 14 }),
		tl_shape_circle(tl_xy(0, -6), 6),
		tl_shape_capsule(tl_xy(0, -6), tl_xy(0, -9), 6),
		{ { { 0, 0 }, { -6, -10 }, { 6, -10 }, { 0, -14 } }, 4, 0 },
		tl_shape_point(ORIGIN),
	};
	return shapes[kind];
}

void stage_enter(struct stage *stage, tl_shape shape, tl_vec2 at)
{
	tl_space_remove(stage->space, stage->hero);
	stage->hero = tl_space_add(stage->space, shape, at);
	stage->slide = (tl_slide){ .at = at };
}

tl_slide stage_run(struct stage *stage, float speed)
{
	tl_vec2 velocity = { speed, stage->slide.velocity.y + GRAVITY * TICK };
	return stage->slide = tl_body_move_with(stage->space, stage->hero, velocity, TICK,
						&stage->options);
}

tl_slide stage_run_for(struct stage *stage, float speed, int ticks)
{
	while (ticks--)
		stage_run(stage, speed);
	return stage->slide;
}
