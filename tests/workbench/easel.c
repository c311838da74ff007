/* Shows one asset of each kind, from the current folder. */
#include <stdio.h>
#include <unistd.h>

#include <tearless/tearless.h>

struct easel {
	tl_image *image, *late;
	tl_font *font, *relies;
	tl_sheet *sheet, *grid;
	tl_map *map;
	const tl_map_layer *first_layer;
	tl_animation walk, spin;
	tl_space *space;
	bool solid;
};

static const char *here(const char *name)
{
	static char folder[2048], path[4096];
	snprintf(path, sizeof path, "%s/%s", getcwd(folder, sizeof folder), name);
	return path;
}

static bool start(tl_app *app, void *data)
{
	struct easel *e = data;
	tl_loader *loader = tl_loader_create(app);
	tl_loader_add_image(loader, here("image.png"), &e->late);
	tl_image_destroy(tl_image_load(app, here("image.png")));
	e->image = tl_image_load(app, here("image.png"));
	e->grid = tl_sheet_load_grid(app, here("image.png"), 8, 8);
	e->font = tl_font_load(app, here("font.ttf"));
	e->relies = tl_font_load(app, here("latin.otf"));
	e->sheet = tl_sheet_load(app, here("sheet.json"));
	e->map = tl_map_load(app, here("map.tmx"));
	e->first_layer = tl_map_get_layer(e->map, 0);
	e->space = tl_space_create();
	return tl_loader_wait(loader) && tl_image_color_key(e->image, TL_RGB(255, 0, 255)) &&
	       tl_font_add_fallback(e->relies, e->font) &&
	       tl_sheet_add_clip(e->grid, "spin", 1, 1) &&
	       tl_sheet_set_pivot(e->grid, 1, tl_xy(0.5f, 0.5f)) &&
	       tl_sheet_add_box(e->grid, 1, "hit", (tl_rect){ 0, 0, 4, 4 }) &&
	       tl_animation_play(&e->spin, e->grid, "spin", 0) &&
	       tl_animation_play(&e->walk, e->sheet, "walk", 0) &&
	       tl_space_add_tiles(e->space, e->map, 0, true);
}

static void update(tl_app *app, void *data, float dt)
{
	struct easel *e = data;
	if (tl_app_tick(app) == 0)
		fputs("ready\n", stderr);
	if (tl_reloaded(app, e->map))
		fprintf(stderr, "the map is new, and its old layer was \"%s\"\n",
			e->first_layer->name);
	tl_animation_update(&e->walk, e->sheet, dt);
	tl_animation_update(&e->spin, e->grid, dt);
	e->solid = tl_space_body_at(e->space, tl_xy(12, 4));
	tl_idle(app, 1000);
	usleep(2000);
}

static void draw(tl_canvas *canvas, void *data)
{
	const struct easel *e = data;
	tl_clear(canvas, e->solid ? TL_RGB(0, 0, 60) : TL_RGB(0, 60, 0));
	tl_canvas *low = tl_view(canvas, &(tl_view_options){ .anchor = { 0, 100 }, .layer = 5 });
	tl_draw_map(low, e->map);
	if (tl_overlay_shown(canvas, "collision"))
		tl_draw_space(low, e->space, TL_WHITE);
	tl_draw_image(low, e->image, tl_xy(40, 0));
	tl_draw_image(low, e->late, tl_xy(80, 0));
	tl_draw_frame(low, e->grid, e->spin.frame, tl_xy(120, 8));
	tl_draw_frame(low, e->sheet, e->walk.frame, tl_xy(140, 0));
	tl_draw_text_with(low, "Text", tl_xy(160, 0), TL_WHITE,
			  &(tl_text_options){ .font = e->font });
	tl_draw_text_with(low, "a\xe2\x88\xaf", tl_xy(200, 0), TL_WHITE,
			  &(tl_text_options){ .font = e->relies });
	/* What the engine draws must be in front even of this. */
	tl_draw_rect(low, (tl_rect){ 0, -100, 320, 20 }, TL_BLACK);
}

static void stop(tl_app *app, void *data)
{
	tl_space_destroy(((struct easel *)data)->space);
}

int main(int argc, char **argv)
{
	return tl_run(argc, argv,
		      &(tl_game){ .name = "easel",
				  .width = 320,
				  .height = 180,
				  .data = &(struct easel){ 0 },
				  .start = start,
				  .update = update,
				  .draw = draw,
				  .stop = stop });
}
