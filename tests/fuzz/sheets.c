/* A sprite sheet is refused by its name and line, or can be drawn, played, hit and reloaded. */
#include "fuzz/assets.h"
#include "world/sprites/sheet.h"

/* Of each kind of thing, so many are tried. */
#define FEW 6

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	fuzz_picture();
	return 0;
}

static void draw(const tl_sheet *sheet)
{
	tl_surface *surface = tl_surface_create(24, 16);
	tl_canvas *canvas = tl_surface_begin(surface);
	for (int i = 0; i < MIN(tl_sheet_frame_count(sheet), FEW); i++) {
		tl_draw_frame(canvas, sheet, i, tl_xy(4, 4));
		tl_draw_frame_with(canvas, sheet, i, tl_xy(8, 8),
				   &(tl_image_options){ .angle = 1,
							.flip_x = true,
							.filter = TL_FILTER_BILINEAR });
	}
	for (size_t i = 0; i < MIN(sheet->contents->slices.count, FEW); i++)
		tl_draw_slice(canvas, sheet, sheet->contents->slices.items[i].name,
			      (tl_rect){ 1, 1, 20, 12 });
	require(tl_surface_end(surface));
	tl_surface_destroy(surface);
}

static void collide(const tl_sheet *sheet, int frame)
{
	tl_figure plain = { .sheet = sheet, .frame = frame }, flipped = plain;
	flipped.flip_y = true;
	require(tl_figures_overlap(plain, flipped) == tl_figures_overlap(flipped, plain));
	require(tl_figure_boxes(plain, NULL, NULL, 0) ||
		!tl_figure_hits(plain, NULL, plain, NULL, NULL));
	require(tl_figure_alpha(flipped, tl_xy(1, 1)) <= 255);
}

static void play(const tl_sheet *sheet, const char *clip, unsigned way)
{
	static const float steps[] = { 1.0f / 60, 0.25f, 31536000, 0.001f };
	tl_animation animation = { 0 };
	require(tl_animation_play(&animation, sheet, clip, way));
	for (size_t i = 0; i < LENGTH(steps); i++) {
		tl_animation_update(&animation, sheet, steps[i]);
		require(sheet_frame(sheet, animation.frame));
		require(tl_animation_entered(&animation, sheet, 0) >= 0);
	}
}

static void play_all(const tl_sheet *sheet)
{
	play(sheet, NULL, TL_PLAY_PING_PONG);
	for (size_t i = 0; i < MIN(sheet->contents->clips.count, FEW); i++)
		play(sheet, sheet->contents->clips.items[i].name, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	tl_sheet *sheet = tl_sheet_load(NULL, fuzz_file("s.json", data, size));
	if (!sheet) {
		require(strncmp(tl_error(), "s.json:", 7) == 0);
		return 0;
	}
	require(tl_sheet_frame_count(sheet) > 0);
	draw(sheet);
	for (int i = 0; i < MIN(tl_sheet_frame_count(sheet), FEW); i++)
		collide(sheet, i);
	play_all(sheet);
	require(sheet_replace(sheet, tl_sheet_load_grid(NULL, "p.png", 16, 16)));
	play_all(sheet);
	tl_sheet_destroy(sheet);
	return 0;
}
