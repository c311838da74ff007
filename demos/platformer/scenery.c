#include "scenery.h"

#define CRATE_PICTURE_SIZE 64.0f
#define VANISHING_TICKS 30

bool art_load(struct art *art, tl_app *app, const char *level)
{
	return (art->map = tl_map_load(app, level)) &&
	       (art->fox = tl_sheet_load(app, "fox.json")) &&
	       (art->things = tl_sheet_load(app, "things.json")) &&
	       (art->words = tl_sheet_load(app, "words.json")) &&
	       (art->font = tl_font_load(app, "round.ttf"));
}

/* Things keep no animation of their own: a clip's frame follows from the time. */
static int frame_at(const tl_sheet *sheet, const char *clip, unsigned play, int ticks)
{
	tl_animation animation = { 0 };
	tl_animation_play(&animation, sheet, clip, play);
	tl_animation_update(&animation, sheet, ticks * TICK);
	return animation.frame;
}

static void draw_thing(tl_canvas *view, const tl_sheet *sheet, const struct thing *thing, int ticks,
		       float fraction)
{
	int since = ticks - thing->touched;
	int frame = frame_at(sheet, kind_name(thing->kind), 0, ticks + (int)thing->from.x / 12);
	tl_vec2 at = tl_vec2_lerp(thing->was_at, thing->at, fraction);
	tl_image_options options = { .flip_x = kind_is_foe(thing->kind) && thing->facing < 0 };
	if (thing->touched && thing->kind == CHECKPOINT) {
		frame = frame_at(sheet, "lit", 0, since);
	} else if (thing->touched && thing->kind == TOADSTOOL) {
		frame = frame_at(sheet, "bounce", TL_PLAY_ONCE, since);
	} else if (thing->touched && thing->kind >= COIN) {
		if (since >= VANISHING_TICKS)
			return;
		options.fade = (float)since / VANISHING_TICKS;
		if (thing->kind == COIN)
			at.y -= 60 * tl_ease(TL_EASE_OUT_CUBIC, options.fade);
		else
			options.scale = tl_xy(1.3f, 0.35f);
	}
	tl_draw_frame_with(view, sheet, frame, at, &options);
}

static void draw_crate(tl_canvas *view, const tl_sheet *sheet, const struct crate *crate,
		       float fraction)
{
	float scale = crate->size / CRATE_PICTURE_SIZE;
	tl_draw_frame_with(view, sheet, tl_sheet_find_frame(sheet, "crate"),
			   tl_vec2_lerp(crate->was_at, crate->at, fraction),
			   &(tl_image_options){ .scale = { scale, scale },
						.angle = crate->angle,
						.filter = TL_FILTER_BILINEAR });
}

static void draw_fox(tl_canvas *view, const tl_sheet *sheet, const struct world *world,
		     const struct effects *effects, float fraction)
{
	const struct hero *hero = &world->hero;
	tl_draw_frame_with(
		view, sheet, effects->fox.frame,
		tl_vec2_lerp(hero->was_at, hero->slide.at, fraction),
		&(tl_image_options){
			.flip_x = hero->facing < 0,
			.scale = { 1 - effects->stretch, 1 + effects->stretch },
			.filter = effects->stretch != 0 ? TL_FILTER_BILINEAR : TL_FILTER_NEAREST,
			.fade = world->safe_ticks & 4 ? 0.6f : 0,
		});
}

void scenery_draw(tl_canvas *canvas, const struct art *art, const struct world *world,
		  const struct effects *effects, float fraction)
{
	tl_canvas *view = tl_camera_view(canvas, &effects->camera);
	tl_map_options now = { .time = world->ticks * TICK };
	tl_draw_map_layer_with(view, art->map, tl_map_find_layer(art->map, "behind"), &now);
	for (int i = 0; i < world->thing_count; i++)
		draw_thing(view, art->things, &world->things[i], world->ticks, fraction);
	for (int i = 0; i < world->crates.count; i++)
		draw_crate(view, art->things, &world->crates.all[i], fraction);
	draw_fox(view, art->fox, world, effects, fraction);
	tl_draw_map_layer_with(view, art->map, tl_map_find_layer(art->map, "water"), &now);
	for (int i = 0; i < SPRAY_COUNT; i++)
		tl_draw_emitter(view, effects->sprays[i]);
	tl_draw_fade(canvas, TL_RGB(20, 24, 60), effects->darkness);
}
