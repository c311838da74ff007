#include "stage.h"

#include "fighter.h"

#define MAX_BOXES 4

bool art_load(struct art *art, tl_app *app)
{
	art->roster.sheets[0] = tl_sheet_load(app, "tiger.json");
	art->roster.sheets[1] = tl_sheet_load(app, "wolf.json");
	art->signs = tl_sheet_load(app, "signs.json");
	art->sky = tl_image_load(app, "sky.png");
	art->mountains = tl_image_load(app, "mountains.png");
	art->terrace = tl_image_load(app, "terrace.png");
	art->font = tl_font_load(app, "round.ttf");
	return art->font && art->roster.sheets[0] && art->roster.sheets[1] && art->signs &&
	       art->sky && art->mountains && art->terrace;
}

static void draw_figure(tl_canvas *world, tl_figure figure, tl_image_options options)
{
	options.flip_x = figure.flip_x;
	tl_draw_frame_with(world, figure.sheet, figure.frame, figure.at, &options);
}

/* The sun is behind them, so a shadow is the same frame, flattened towards us. */
static void draw_shadow(tl_canvas *world, tl_figure figure)
{
	figure.at.y = FLOOR - 6 + (FLOOR - figure.at.y) * 0.2f;
	draw_figure(world, figure,
		    (tl_image_options){ .scale = { 1, -0.2f }, .tint = TL_BLACK, .fade = 0.62f });
}

static void draw_fighter(tl_canvas *world, tl_figure figure, const struct side_effects *attacker,
			 int freeze)
{
	bool struck = attacker->blow_age < FLASH_TICKS && attacker->blow.outcome != CLASHED;
	if (struck && freeze > 0)
		figure.at.x += freeze % 2 ? 3 : -3;
	draw_figure(world, figure, (tl_image_options){ 0 });
	if (attacker->blow.outcome == HIT && attacker->blow_age < 4)
		draw_figure(world, figure,
			    (tl_image_options){ .blend = TL_BLEND_ADD, .fade = 0.3f });
}

static void draw_flash(tl_canvas *world, const struct art *art, const struct side_effects *side,
		       tl_color aura)
{
	float age = (float)side->blow_age / FLASH_TICKS, growth = tl_ease(TL_EASE_OUT_CUBIC, age);
	if (age >= 1)
		return;
	bool blocked = side->blow.outcome == BLOCKED;
	tl_draw_circle_with(world, side->blow.at, 24 + 46 * growth,
			    tl_color_opacity(blocked ? TL_WHITE : aura, 1 - age),
			    &(tl_paint_options){ .outline = 8 - 6 * age, .blend = TL_BLEND_ADD });
	if (blocked)
		return;
	float size = (0.5f + 0.5f * growth) * moves[side->blow.action].freeze / 8;
	tl_draw_frame_with(world, art->signs, tl_sheet_find_frame(art->signs, "burst"),
			   side->blow.at,
			   &(tl_image_options){
				   .scale = { size, size },
				   .angle = side->blow.at.x,
				   .fade = age * age,
				   .tint = tl_color_mix(TL_WHITE, aura, age),
				   .filter = TL_FILTER_BILINEAR,
			   });
}

static void draw_boxes(tl_canvas *world, tl_figure figure, const char *kind, tl_color color)
{
	tl_rect boxes[MAX_BOXES];
	int count = tl_figure_boxes(figure, kind, boxes, MAX_BOXES);
	for (int i = 0; i < count && i < MAX_BOXES; i++) {
		tl_draw_rect(world, boxes[i], tl_color_opacity(color, 0.1f));
		tl_draw_rect_with(world, boxes[i], color, &(tl_paint_options){ .outline = 2 });
	}
}

static void draw_side(tl_canvas *world, const struct art *art, const struct fight *fight,
		      const struct effects *effects, int side, bool boxes)
{
	const struct fighter *fighter = &fight->fighters[side];
	const struct side_effects *looks = &effects->sides[side];
	tl_figure body = fighter_figure(fighter, art->roster.sheets[side]);
	tl_figure orb = orb_figure(&fighter->orb, body.sheet);
	body.at = tl_vec2_lerp(looks->was_at, looks->at, tl_tick_fraction(world));

	/* Whoever attacks is in front. */
	float layer = moves[fighter->action].damage ? 2 : 1;
	tl_canvas *front = tl_view(world, &(tl_view_options){ .layer = 3 });
	draw_shadow(world, body);
	draw_fighter(tl_view(world, &(tl_view_options){ .layer = layer }), body,
		     &effects->sides[!side], fight->freeze);
	tl_draw_emitter(front, looks->trail);
	if (fighter->orb.speed != 0)
		draw_figure(front, orb, (tl_image_options){ 0 });
	draw_flash(front, art, looks, aura_colors[side]);
	tl_draw_emitter(front, looks->sparks);
	if (!boxes)
		return;
	draw_boxes(front, body, "hurt", TL_RGB(60, 255, 120));
	draw_boxes(front, body, "hit", TL_RGB(255, 40, 40));
	if (fighter->orb.speed != 0)
		draw_boxes(front, orb, "hit", TL_RGB(255, 40, 40));
}

void stage_draw(tl_canvas *canvas, const struct art *art, const struct fight *fight,
		const struct effects *effects, bool boxes)
{
	tl_canvas *world = tl_camera_view(canvas, &effects->camera);
	tl_clear(canvas, TL_RGB(110, 64, 108));
	tl_draw_image(canvas, art->sky, tl_xy(0, 0));
	tl_draw_image(tl_camera_parallax(canvas, &effects->camera, tl_xy(0.4f, 1)), art->mountains,
		      tl_xy(-2, 0));
	tl_draw_image(world, art->terrace, tl_xy(0, 0));
	for (int side = 0; fight && side < 2; side++)
		draw_side(world, art, fight, effects, side, boxes);
	tl_canvas *front = tl_view(world, &(tl_view_options){ .layer = 3 });
	tl_draw_emitter(front, effects->dust);
	tl_draw_emitter(front, effects->petals);
}
