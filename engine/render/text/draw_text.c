/* A layout onto a canvas. A glyph is a white bitmap, made at its size on the target, tinted. */
#include <tearless/error.h>
#include <tearless/shapes.h>

#include "raster/pixel.h"
#include "render/surface.h"
#include "render/text/builtin_font.h"
#include "render/text/font.h"
#include "render/text/glyph_run.h"

#define DEFAULT_SIZE 12
/* In ems. The plate of a single line has round ends. */
#define PLATE_MARGIN_X 0.75
#define PLATE_MARGIN_Y 0.25
#define PLATE_RADIUS 0.875

struct pen {
	tl_canvas *canvas;
	tl_font *font;
	struct point at;
	double size, target_size; /* per em: in the canvas's units, and in the target's pixels */
	int raster_size;	  /* in quarters of a pixel */
	uint32_t tint;
	tl_blend blend;
};

static bool is_builtin(const tl_font *font)
{
	return !font || font->typesetter.faces.count == 0;
}

static bool is_length(float value)
{
	return value >= 0 && value < INFINITY;
}

static double nearest_builtin_size(double size)
{
	return MAX(floor(size / BUILTIN_FONT_HEIGHT + 0.5), 1) * BUILTIN_FONT_HEIGHT;
}

/* Returns the size of an em, or 0 if there is nothing to lay out. */
static double read_passage(struct passage *passage, const char *text, const tl_text_options *o)
{
	if (!text || !*text || !is_length(o->size) || !is_length(o->wrap_width) ||
	    !is_length(o->line_spacing))
		return 0;
	double size = o->size > 0 ? o->size : DEFAULT_SIZE;
	if (!o->font)
		size = nearest_builtin_size(size);
	*passage = (struct passage){
		.text = text,
		.length = strnlen(text, TL_TEXT_MAX_BYTES + 1),
		.style = { .wrap_width = o->wrap_width / size,
			   .line_spacing = o->line_spacing > 0 ? o->line_spacing : 1,
			   .align =
				   o->align == TL_ALIGN_CENTER ? 0.5 : o->align == TL_ALIGN_RIGHT },
	};
	if (passage->length <= TL_TEXT_MAX_BYTES)
		return size;
	tl_fail("a text is past the limit of %d bytes. Draw it in parts.", TL_TEXT_MAX_BYTES);
	return 0;
}

tl_vec2 tl_text_measure_sized(const char *text, const tl_text_options *options, size_t options_size)
{
	tl_text_options o;
	options_read(&o, sizeof o, options, options_size);
	struct passage passage;
	double size = read_passage(&passage, text, &o);
	struct point ems = { 0 };
	if (size > 0 && !o.font) {
		ems = measure_builtin(&passage);
	} else if (size > 0) {
		const struct layout *layout = font_lay_out(o.font, &passage);
		ems = layout ? layout->size : ems;
	}
	return tl_xy((float)(ems.x * size), (float)(ems.y * size));
}

/* In pixels per em, with a pixel to spare for rounding. */
static double reach_of(const struct pen *pen, const struct glyph *glyph)
{
	const struct face *face = pen->font->typesetter.faces.items[glyph->face];
	return (face ? face->metrics.reach : 1) * pen->target_size + 2;
}

static struct raster raster_of(const struct pen *pen, const struct glyph *glyph, int shift)
{
	struct raster_key key = { pen->raster_size, glyph->index, glyph->face, shift };
	return glyph_cache_get(&pen->font->glyphs, &pen->font->typesetter.faces, key);
}

/* A coloured glyph takes only the opacity of the text's colour. */
static uint32_t tint_of(uint32_t tint, bool colored)
{
	return colored ? (tint >> 24) * 0x01010101 : tint;
}

/* Rounded, and far enough from overflow to add a size and an origin to. */
static int to_whole(double value)
{
	return (int)floor(CLAMP(value, -0x1p29, 0x1p29) + 0.5);
}

/* Gives each glyph a box that its ink must be in, so that only those in view are rasterised. */
static void place_roughly(const struct pen *pen, struct layout *layout)
{
	for (struct glyph *glyph = layout->glyphs; glyph < layout->glyphs + layout->count;
	     glyph++) {
		int reach = MIN((int)reach_of(pen, glyph), INT16_MAX / 2);
		glyph->x = to_whole(glyph->origin.x * pen->target_size) - reach;
		glyph->y = to_whole(glyph->origin.y * pen->target_size) - reach;
		glyph->width = glyph->height = (int16_t)(2 * reach);
		glyph->bitmap = NULL;
	}
	layout->placed_size = pen->target_size;
	layout->placed_era = pen->font->glyphs.era;
}

static void place_exactly(const struct pen *pen, struct glyph *glyph)
{
	double x = glyph->origin.x * pen->target_size;
	bool shifts = pen->target_size <= LARGEST_SMALL && !is_builtin(pen->font);
	int quarters = shifts ? to_whole(x * QUARTERS) : to_whole(x) * QUARTERS;
	int shift = quarters & (QUARTERS - 1);
	struct raster raster = raster_of(pen, glyph, shift);
	struct box ink = raster.bitmap ? raster.bitmap->inked : (struct box){ 0 };
	glyph->x = (quarters - shift) / QUARTERS + raster.left + ink.x0;
	glyph->y = to_whole(glyph->origin.y * pen->target_size) + raster.top + ink.y0;
	glyph->width = (int16_t)box_width(ink);
	glyph->height = (int16_t)box_height(ink);
	glyph->bitmap = raster.bitmap;
	glyph->colored = raster.colored;
}

static inline struct box glyph_box(const struct glyph *glyph, int x, int y)
{
	x += glyph->x;
	y += glyph->y;
	return (struct box){ x, y, x + glyph->width, y + glyph->height };
}

static void blit_glyph(const struct pen *pen, const struct glyph *glyph, struct box ink)
{
	struct command *command =
		canvas_add(pen->canvas, COMMAND_BLIT, box_intersect(ink, pen->canvas->clip),
			   glyph->bitmap, tint_of(pen->tint, glyph->colored), pen->blend);
	if (!command)
		return;
	command->left = (int16_t)(ink.x0 - glyph->bitmap->inked.x0);
	command->top = (int16_t)(ink.y0 - glyph->bitmap->inked.y0);
	command->replaces_box = pen->blend == TL_BLEND_COPY;
}

/* Pixel for pixel. The text starts on a whole pixel, so its glyphs stay the same as it moves. */
static void draw_upright(const struct pen *pen, struct layout *layout)
{
	struct point origin = transform_apply(&pen->canvas->transform, pen->at.x, pen->at.y);
	if (!(fabs(origin.x) < FAR_AWAY && fabs(origin.y) < FAR_AWAY))
		return;
	if (layout->placed_size != pen->target_size || layout->placed_era != pen->font->glyphs.era)
		place_roughly(pen, layout);

	const int x = pixel_at_edge(origin.x), y = pixel_at_edge(origin.y);
	const struct box clip = pen->canvas->clip;
	struct glyph_run run;
	glyph_run_begin(&run, pen->canvas, pen->tint, pen->blend);
	double line_y = 0;
	for (struct glyph *glyph = layout->glyphs, *end = glyph + layout->count; glyph < end;
	     glyph++) {
		if (!glyph->bitmap && !box_is_empty(box_intersect(glyph_box(glyph, x, y), clip)))
			place_exactly(pen, glyph);
		struct box ink = glyph_box(glyph, x, y);
		if (!glyph->bitmap || box_is_empty(box_intersect(ink, clip)))
			continue;
		bool joins = glyph->bitmap->patches && pen->blend != TL_BLEND_COPY;
		if (!joins || fabs(glyph->origin.y - line_y) > 0.75) {
			glyph_run_flush(&run);
			line_y = glyph->origin.y;
		}
		if (joins)
			glyph_run_add(&run, glyph->bitmap, ink);
		else
			blit_glyph(pen, glyph, ink);
	}
	glyph_run_flush(&run);
}

static bool may_be_in_view(const struct pen *pen, const struct glyph *glyph, struct point origin)
{
	struct point at = transform_apply(&pen->canvas->transform, origin.x, origin.y);
	struct box clip = pen->canvas->clip;
	double reach = 1.5 * reach_of(pen, glyph); /* more than the diagonal, for any angle */
	return at.x + reach > clip.x0 && at.x - reach < clip.x1 && at.y + reach > clip.y0 &&
	       at.y - reach < clip.y1;
}

static void draw_warped(const struct pen *pen, const struct layout *layout, bool bilinear)
{
	double texel = pen->size * QUARTERS / pen->raster_size;
	for (size_t i = 0; i < layout->count; i++) {
		const struct glyph *glyph = &layout->glyphs[i];
		struct point origin = { pen->at.x + glyph->origin.x * pen->size,
					pen->at.y + glyph->origin.y * pen->size };
		if (!may_be_in_view(pen, glyph, origin))
			continue;
		struct raster raster = raster_of(pen, glyph, 0);
		if (!raster.bitmap)
			continue;
		struct placement placement = {
			.bitmap = raster.bitmap,
			.source = bitmap_box(raster.bitmap),
			.at = origin,
			.offset = { raster.left * texel, raster.top * texel },
			.axis = { 1, 0 },
			.size = { raster.bitmap->width * texel, raster.bitmap->height * texel },
			.tint = tint_of(pen->tint, raster.colored),
			.blend = pen->blend,
			.bilinear = bilinear,
		};
		canvas_place(pen->canvas, &placement);
	}
}

/* The built-in font exists only at multiples of its size, and keeps hard edges unless turned. */
static void draw_layout(struct pen *pen, struct layout *layout)
{
	bool turned = pen->canvas->transform.axis.x != 1, builtin = is_builtin(pen->font);
	double size = CLAMP(pen->target_size, 1, LARGEST_RASTER);
	if (builtin)
		size = turned || size == nearest_builtin_size(size) ? nearest_builtin_size(size)
								    : BUILTIN_FONT_HEIGHT;
	pen->raster_size = to_whole(size * QUARTERS);
	if (!turned && size == pen->target_size)
		draw_upright(pen, layout);
	else
		draw_warped(pen, layout, turned || !builtin);
}

static tl_font *builtin_font_of(tl_surface *surface)
{
	if (!surface->builtin_font)
		surface->builtin_font = font_create_builtin();
	return surface->builtin_font;
}

static void draw_plate(const struct pen *pen, struct point ems, double align, tl_color color)
{
	tl_rect rect = { (float)(pen->at.x - (ems.x * align + PLATE_MARGIN_X) * pen->size),
			 (float)(pen->at.y - PLATE_MARGIN_Y * pen->size),
			 (float)((ems.x + 2 * PLATE_MARGIN_X) * pen->size),
			 (float)((ems.y + 2 * PLATE_MARGIN_Y) * pen->size) };
	tl_draw_rect_with(pen->canvas, rect, color,
			  &(tl_paint_options){ .radius = (float)(PLATE_RADIUS * pen->size) });
}

void tl_draw_text_sized(tl_canvas *canvas, const char *text, tl_vec2 at, tl_color color,
			const tl_text_options *options, size_t options_size)
{
	tl_text_options o;
	options_read(&o, sizeof o, options, options_size);
	struct passage passage = { 0 };
	struct pen pen = {
		.canvas = canvas,
		.at = { at.x, at.y },
		.size = read_passage(&passage, text, &o),
		.blend = blend_or_default(o.blend),
	};
	pen.target_size = pen.size * canvas->transform.scale;
	if (!(pen.target_size > 0) || box_is_empty(canvas->clip))
		return;
	pen.font = o.font ? o.font : builtin_font_of(canvas->surface);
	struct layout *layout = pen.font ? font_lay_out(pen.font, &passage) : NULL;
	if (!layout)
		canvas->list->failure = LIST_NO_MEMORY;
	if (!layout || !layout->count)
		return;
	/* Glyphs' boxes overlap. To copy, clear all first, or each would cut its neighbour. */
	if (o.plate)
		draw_plate(&pen, layout->size, passage.style.align, o.plate);
	else if (pen.blend == TL_BLEND_COPY)
		draw_layout(&pen, layout);
	if (pen.blend == TL_BLEND_COPY)
		pen.blend = TL_BLEND_OVER;
	pen.tint = pixel_from_color(color);
	if (pen.tint)
		draw_layout(&pen, layout);
	if (pen.font->glyphs.starved)
		canvas->list->failure = LIST_NO_MEMORY;
	if (pen.font->glyphs.starved || pen.font->glyphs.bytes > pen.font->glyphs.limit)
		glyph_cache_clear(&pen.font->glyphs);
}
