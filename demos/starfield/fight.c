#include "fight.h"

#include <math.h>

#include "foes.h"

struct view {
	tl_canvas *canvas;
	const struct art *art;
	tl_vec2 shake;
	float tick_fraction, time;
};

static tl_vec2 locate(const struct view *view, const struct body *body)
{
	return tl_vec2_add(tl_vec2_lerp(body->was, body->at, view->tick_fraction), view->shake);
}

/* The angle by which to turn a picture that points up. */
static float heading(const struct body *body)
{
	return tl_atan2(body->velocity.x, -body->velocity.y);
}

static float foe_angle(const struct foe *foe)
{
	if (foe->formation == SNAKE || foe->formation == SWOOP)
		return heading(&foe->body) + TL_PI;
	if (foe->kind == SPINNER)
		return foe->age * 4;
	if (foe->kind == ROCK)
		return foe->age + (float)foe->rank;
	return foe->kind == UFO ? foe->body.velocity.y * 0.003f : 0;
}

static void draw_foe(const struct view *view, const struct foe *foe)
{
	const tl_image *image = view->art->foes[foe->kind];
	tl_vec2 at = locate(view, &foe->body);
	tl_image_options look = { .angle = foe_angle(foe),
				  .fade = 0.25f * (1 - foe_presence(foe)) };
	if (foe->kind == DART || foe->kind == WASP) {
		tl_vec2 exhaust = tl_vec2_add(at, tl_vec2_rotate(tl_xy(0, -28), look.angle));
		float length = 0.7f + 0.1f * tl_sin(foe->age * 40);
		draw_light(view->canvas, view->art->glow, exhaust,
			   (tl_image_options){ .scale = { 0.2f, length },
					       .angle = look.angle,
					       .tint = TL_RGB(255, 140, 60) });
	}
	draw_sprite(view->canvas, image, at, look);
	if (foe->kind == UFO) {
		look.fade = 1 - 0.7f * foe_presence(foe);
		draw_light(view->canvas, image, at, look);
	}
	if (foe->kind == BOSS)
		draw_glow(view->canvas, view->art, at, 1.7f + 0.3f * tl_sin(foe->age * 6),
			  TL_RGB(200, 50, 160));
	if (foe->flash > 0) {
		/* Under steady fire, a boss that flashed as brightly would strobe. */
		look.fade = 1 - foe->flash * (foe->kind == BOSS ? 2.5f : 10);
		draw_light(view->canvas, image, at, look);
	}
}

static void draw_ship(const struct view *view, const struct ship *ship)
{
	const struct art *art = view->art;
	tl_vec2 at = locate(view, &ship->body);
	tl_vec2 effort = tl_vec2_scale(ship->body.velocity, 1.0f / SHIP_SPEED);
	float angle = effort.x * 0.14f, width = 1 - 0.18f * fabsf(effort.x);

	for (int side = -1; side <= 1; side += 2) {
		float length = 1 - 0.4f * effort.y + 0.1f * tl_sin(view->time * 47 + (float)side);
		tl_vec2 flame = tl_xy((float)side * 11 * width, 28 + 32 * length);
		draw_light(view->canvas, art->flame, tl_vec2_add(at, tl_vec2_rotate(flame, angle)),
			   (tl_image_options){ .scale = { 1.2f, length }, .angle = angle });
	}
	draw_glow(view->canvas, view->art, tl_xy(at.x, at.y + 36), 1.6f, TL_RGB(20, 70, 150));
	draw_sprite(view->canvas, art->ship, at,
		    (tl_image_options){ .scale = { width, 1 }, .angle = angle });
	draw_glow(view->canvas, view->art, tl_xy(at.x, at.y - 38), 0.01f + ship->reload * 7,
		  TL_RGB(90, 190, 255));
	if (ship->shield > 0) {
		float strength = fminf(ship->shield, 1) * (0.85f + 0.15f * tl_sin(view->time * 14));
		draw_light(view->canvas, art->shield, at,
			   (tl_image_options){ .fade = 1 - strength });
	}
}

static void draw_gift(const struct view *view, const struct gift *gift)
{
	const tl_image *sheet = view->art->gifts;
	float size = 1 + 0.08f * tl_sin(view->time * 8);
	draw_sprite(view->canvas, sheet, locate(view, &gift->body),
		    (tl_image_options){ .source = sheet_cell(sheet, gift->kind),
					.scale = { size, size } });
}

void fight_draw(tl_canvas *canvas, const struct art *art, const struct world *world,
		const struct effects *effects, float tick_fraction)
{
	struct view view = { canvas, art, effects->shake, tick_fraction, world->wave_time };
	/* The largest kinds come last in the list, and go underneath. */
	for (int kind = FOE_KINDS - 1; kind >= 0; kind--)
		for (int i = 0; i < world->foe_count; i++)
			if ((int)world->foes[i].kind == kind)
				draw_foe(&view, &world->foes[i]);
	for (int i = 0; i < world->gift_count; i++)
		draw_gift(&view, &world->gifts[i]);
	for (int i = 0; i < world->lasers.count; i++) {
		const struct body *laser = &world->lasers.all[i];
		draw_light(canvas, art->laser, locate(&view, laser),
			   (tl_image_options){ .angle = heading(laser) });
	}
	if (world->ship.lives > 0)
		draw_ship(&view, &world->ship);
	effects_draw(canvas, art, effects, tick_fraction);
	/* Nothing may hide a bullet. */
	for (int i = 0; i < world->bullets.count; i++)
		draw_sprite(canvas, art->bullet, locate(&view, &world->bullets.all[i]),
			    (tl_image_options){ 0 });
}
