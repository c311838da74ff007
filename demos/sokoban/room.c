#include "room.h"

#include <math.h>
#include <stdio.h>

#define ART_SIDE 128
#define KEEPER_HEIGHT 160
#define FRAMES_A_ROW 20

enum tile {
	TILE_FLOOR = 0,	     /* four of them */
	TILE_WALL = 4,	     /* two */
	TILE_WALL_FRONT = 6, /* two */
	TILE_GOAL = 8,
	TILE_BOX,
	TILE_BOX_HOME,
	TILE_SHADE_BELOW_WALL,
	TILE_SHADE_BESIDE_WALL,
	TILE_SHADOW,
};

enum pose {
	STAND,
	WALK,
	PUSH
};

static const char *const clips[][3] = {
	[LEFT] = { "stand-left", "walk-left", "push-left" },
	[RIGHT] = { "stand-right", "walk-right", "push-right" },
	[UP] = { "stand-up", "walk-up", "push-up" },
	[DOWN] = { "stand-down", "walk-down", "push-down" },
};

static bool add_clips(tl_sheet *sheet)
{
	static const float blink[] = { 2.6f, 0.12f };
	const tl_clip_options stand = { .durations = blink }, move = { .seconds = 0.07f };
	for (enum direction way = LEFT; way < NOWHERE; way++) {
		int first = (int)way * FRAMES_A_ROW;
		if (!tl_sheet_add_clip_with(sheet, clips[way][STAND], first, 2, &stand) ||
		    !tl_sheet_add_clip_with(sheet, clips[way][WALK], first + 2, 6, &move) ||
		    !tl_sheet_add_clip_with(sheet, clips[way][PUSH], first + 8, 6, &move))
			return false;
	}
	return tl_sheet_add_clip_with(sheet, "cheer", DOWN * FRAMES_A_ROW + 14, 6, &move);
}

/* Particles live among cells of ART_SIDE, whatever the size on the screen. */
static tl_emitter *create_burst(tl_color color, tl_emitter_options options)
{
	const tl_particle_stage stages[] = { { 0, color, 1 },
					     { 0.6f, color, 1 },
					     { 1, tl_color_opacity(color, 0), 0.6f } };
	options.stages = stages;
	options.stage_count = 3;
	options.seed = color;
	return tl_emitter_create(&options);
}

static bool create_particles(struct room *room)
{
	static const tl_color colors[] = { 0xffffd23c, 0xffff6a5c, 0xff5ce0c0 };
	room->dust = create_burst(0x70fff4dc, (tl_emitter_options){ .shape = TL_PARTICLE_PUFF,
								    .area = { 50, 8 },
								    .life = { 0.3f, 0.5f },
								    .size = { 30, 50 },
								    .speed = { 20, 70 } });
	room->sparks = create_burst(0xffd0ffe0, (tl_emitter_options){ .life = { 0.3f, 0.6f },
								      .size = { 14, 26 },
								      .speed = { 250, 480 },
								      .drag = 4,
								      .blend = TL_BLEND_ADD });
	tl_image *paper = tl_image_create(2, 1, (tl_color[]){ TL_WHITE, TL_WHITE });
	bool made = room->dust && room->sparks && paper;
	for (int i = 0; i < CONFETTI_COLORS; i++) {
		room->confetti[i] = create_burst(
			colors[i], (tl_emitter_options){ .image = paper,
							 .life = { 1.2f, 2 },
							 .size = { 14, 24 },
							 .speed = { 400, 1300 },
							 .direction = { -2.7f, -0.45f },
							 .spin = { -12, 12 },
							 .gravity = { 0, 700 },
							 .drag = 2.2f });
		made &= room->confetti[i] != NULL;
	}
	tl_image_destroy(paper);
	return made;
}

bool room_load(struct room *room, tl_app *app)
{
	for (int i = 0; i < ART_SIZES; i++) {
		char name[32];
		snprintf(name, sizeof name, "tiles-%d.png", ART_SIDE >> i);
		room->tiles[i] = tl_image_load(app, name);
		snprintf(name, sizeof name, "keeper-%d.png", ART_SIDE >> i);
		room->keepers[i] = tl_sheet_load_grid(app, name, ART_SIDE >> i, KEEPER_HEIGHT >> i);
		if (!room->tiles[i] || !room->keepers[i] || !add_clips(room->keepers[i]))
			return false;
	}
	return create_particles(room);
}

void room_finish(struct room *room)
{
	tl_emitter_destroy(room->dust);
	tl_emitter_destroy(room->sparks);
	for (int i = 0; i < CONFETTI_COLORS; i++)
		tl_emitter_destroy(room->confetti[i]);
}

static tl_vec2 point_of(const struct level *level, int place)
{
	tl_cell cell = level_cell(level, place);
	return tl_xy((float)cell.x, (float)cell.y);
}

static void fit(struct room *room, tl_rect space)
{
	tl_vec2 cells = tl_xy((float)room->level->width, (float)room->level->height);
	float side = fminf(space.width / cells.x, space.height / cells.y);
	side = fminf(side, fmaxf(space.width, space.height) / 7);
	room->side = side > 4 ? floorf(side) : fmaxf(side, 0.01f);
	tl_vec2 corner = tl_vec2_sub(tl_rect_center(space), tl_vec2_scale(cells, room->side / 2));
	room->corner = tl_xy(floorf(corner.x), floorf(corner.y));
}

static void celebrate_push(struct room *room, const struct keeper *keeper)
{
	int box = keeper->puzzle.keeper + level_offset(room->level, keeper->facing);
	tl_vec2 middle = tl_vec2_add(point_of(room->level, box), tl_xy(0.5f, 0.4f));
	middle = tl_vec2_scale(middle, ART_SIDE);
	tl_emitter_burst(room->dust, tl_xy(middle.x, middle.y + ART_SIDE / 2.0f), 5);
	if (keeper->puzzle.cells[box] & GOAL)
		tl_emitter_burst(room->sparks, middle, 24);
	for (int i = 0; i < CONFETTI_COLORS && keeper_has_won(keeper); i++)
		tl_emitter_burst(room->confetti[i], middle, 45);
}

void room_update(struct room *room, const struct keeper *keeper, tl_rect space, float dt)
{
	if (room->level && room->level != keeper->puzzle.level)
		room->arrival =
			(tl_tween){ .from = 1, .seconds = 0.3f, .easing = TL_EASE_OUT_QUAD };
	room->level = keeper->puzzle.level;
	fit(room, space);
	tl_tween_update(&room->arrival, dt);

	enum pose pose = !keeper->walking ? STAND : keeper->pushing ? PUSH : WALK;
	tl_animation_update(&room->animation, room->keepers[0], dt);
	tl_animation_play(&room->animation, room->keepers[0],
			  keeper_has_won(keeper) ? "cheer" : clips[keeper->facing][pose], 0);

	if (keeper->set_down)
		celebrate_push(room, keeper);
	tl_emitter_update(room->dust, tl_xy(0, 0), dt);
	tl_emitter_update(room->sparks, tl_xy(0, 0), dt);
	for (int i = 0; i < CONFETTI_COLORS; i++)
		tl_emitter_update(room->confetti[i], tl_xy(0, 0), dt);
}

int room_place_at(const struct room *room, tl_vec2 point)
{
	const struct level *level = room->level;
	tl_vec2 cell = tl_vec2_scale(tl_vec2_sub(point, room->corner), 1 / room->side);
	if (!tl_rect_contains((tl_rect){ 0, 0, (float)level->width, (float)level->height }, cell))
		return -1;
	return (int)cell.y * level->width + (int)cell.x;
}

/* The smallest that need not be enlarged. */
static int art_size(const struct room *room)
{
	int size = 0;
	while (size + 1 < ART_SIZES && (float)(ART_SIDE >> (size + 1)) >= room->side)
		size++;
	return size;
}

static tl_vec2 to_screen(const struct room *room, tl_vec2 point)
{
	return tl_vec2_add(room->corner, tl_vec2_scale(point, room->side));
}

static void draw_tile(tl_canvas *canvas, const struct room *room, int tile, tl_vec2 point)
{
	int size = art_size(room);
	float side = (float)(ART_SIDE >> size);
	tl_vec2 at = to_screen(room, point);
	tl_draw_image_in_with(canvas, room->tiles[size],
			      (tl_rect){ at.x, at.y, room->side, room->side },
			      &(tl_image_options){ .source = { (float)tile * side, 0, side, side },
						   .filter = TL_FILTER_BILINEAR });
}

static void draw_ground(tl_canvas *canvas, const struct room *room, int place)
{
	const struct level *level = room->level;
	const uint8_t *cell = &level->cells[place];
	tl_cell at = level_cell(level, place);
	tl_vec2 point = point_of(level, place);
	int checker = (at.x + at.y) % 2;
	if (*cell & WALL) {
		bool hidden = at.y + 1 < level->height && cell[level->width] & WALL;
		draw_tile(canvas, room, (hidden ? TILE_WALL : TILE_WALL_FRONT) + checker, point);
	} else if (*cell & FLOOR) {
		draw_tile(canvas, room, TILE_FLOOR + checker + at.y % 2 * 2, point);
		if (*cell & GOAL)
			draw_tile(canvas, room, TILE_GOAL, point);
		if (cell[-level->width] & WALL)
			draw_tile(canvas, room, TILE_SHADE_BELOW_WALL, point);
		if (cell[-1] & WALL)
			draw_tile(canvas, room, TILE_SHADE_BESIDE_WALL, point);
	}
	if (at.y && !*cell && cell[-level->width] & WALL)
		draw_tile(canvas, room, TILE_SHADE_BELOW_WALL, point);
}

static void draw_route(tl_canvas *canvas, const struct room *room, const struct keeper *keeper)
{
	int place = keeper->puzzle.keeper;
	for (int i = keeper->route_done; keeper->route_is_one_move && i < keeper->route_length;
	     i++) {
		place += level_offset(room->level, keeper->route[i]);
		tl_vec2 middle = tl_vec2_add(point_of(room->level, place), tl_xy(0.5f, 0.5f));
		float radius = room->side * (i + 1 == keeper->route_length ? 0.13f : 0.06f);
		tl_draw_circle(canvas, to_screen(room, middle), radius, TL_RGBA(244, 114, 44, 170));
	}
}

static void draw_keeper(tl_canvas *canvas, const struct room *room, tl_vec2 point)
{
	int size = art_size(room);
	float scale = room->side / (float)(ART_SIDE >> size);
	draw_tile(canvas, room, TILE_SHADOW, tl_xy(point.x, point.y + 0.27f));
	tl_draw_frame_with(
		canvas, room->keepers[size], room->animation.frame,
		to_screen(room, tl_xy(point.x, point.y - 0.28f)),
		&(tl_image_options){ .scale = { scale, scale }, .filter = TL_FILTER_BILINEAR });
}

static void draw_pieces(tl_canvas *canvas, const struct room *room, const struct keeper *keeper)
{
	static const tl_vec2 backwards[] = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } };
	const struct level *level = room->level;
	const struct puzzle *puzzle = &keeper->puzzle;
	float lag = tl_tween_between(&keeper->stride, tl_tick_fraction(canvas));
	tl_vec2 behind = tl_vec2_scale(backwards[keeper->facing], lag);
	int pushed = keeper->pushing ? puzzle->keeper + level_offset(level, keeper->facing) : -1;
	for (int i = 0; i < level->width * level->height; i++) {
		if (!(puzzle->cells[i] & BOX))
			continue;
		bool home = puzzle->cells[i == pushed && lag > 0.2f ? puzzle->keeper : i] & GOAL;
		draw_tile(canvas, room, home ? TILE_BOX_HOME : TILE_BOX,
			  tl_vec2_add(point_of(level, i), i == pushed ? behind : tl_xy(0, 0)));
	}
	draw_keeper(canvas, room, tl_vec2_add(point_of(level, puzzle->keeper), behind));
}

void room_draw(tl_canvas *canvas, const struct room *room, const struct keeper *keeper)
{
	const tl_color night = TL_RGB(14, 22, 38);
	tl_vec2 size = tl_canvas_size(canvas);
	tl_draw_rect_with(canvas, (tl_rect){ 0, 0, size.x, size.y }, TL_RGB(40, 78, 100),
			  &(tl_paint_options){ .gradient = TL_GRADIENT_RADIAL,
					       .from = tl_vec2_scale(size, 0.5f),
					       .to_color = night });
	for (int i = 0; i < room->level->width * room->level->height; i++)
		draw_ground(canvas, room, i);
	draw_route(canvas, room, keeper);
	draw_pieces(canvas, room, keeper);

	tl_canvas *air = tl_view(canvas, &(tl_view_options){ .anchor = room->corner,
							     .zoom = room->side / ART_SIDE });
	tl_draw_emitter(air, room->dust);
	tl_draw_emitter(air, room->sparks);
	for (int i = 0; i < CONFETTI_COLORS; i++)
		tl_draw_emitter(air, room->confetti[i]);
	tl_draw_fade(canvas, night, tl_tween_between(&room->arrival, tl_tick_fraction(canvas)));
}
