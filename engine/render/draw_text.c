/* Text in the built-in font. Each glyph is a part of one white bitmap, tinted. */
#include <utf8proc.h>

#include <tearless/text.h>

#include "raster/pixel.h"
#include "render/builtin_font.h"
#include "render/surface.h"

#define TAB_COLUMNS 4

static struct bitmap *create_sheet(void)
{
	int count = builtin_font_glyph_count();
	struct bitmap *sheet = bitmap_create(BUILTIN_FONT_WIDTH, count * BUILTIN_FONT_HEIGHT);
	for (int glyph = 0; sheet && glyph < count; glyph++) {
		uint8_t rows[BUILTIN_FONT_HEIGHT];
		builtin_font_rows(glyph, rows);
		for (int y = 0; y < BUILTIN_FONT_HEIGHT; y++)
			for (int x = 0; x < BUILTIN_FONT_WIDTH; x++)
				bitmap_row(sheet, glyph * BUILTIN_FONT_HEIGHT + y)[x] =
					rows[y] >> x & 1 ? PIXEL_WHITE : 0;
	}
	if (sheet)
		bitmap_analyse(sheet);
	return sheet;
}

/* Steps over one character, and moves `column` past it. A byte that is not UTF-8 is U+FFFD. */
static int32_t read_character(const char **text, size_t *column)
{
	int32_t codepoint;
	utf8proc_ssize_t length =
		utf8proc_iterate((const uint8_t *)*text, (ssize_t)strnlen(*text, 4), &codepoint);
	*text += MAX(length, 1);
	if (length < 1)
		codepoint = 0xfffd;
	if (codepoint == '\t')
		*column += TAB_COLUMNS - *column % TAB_COLUMNS;
	else if (codepoint != '\r' && codepoint != 0xfeff)
		++*column;
	else
		return ' ';
	return codepoint == '\t' ? ' ' : codepoint;
}

static size_t line_columns(const char *text)
{
	size_t columns = 0;
	while (*text && *text != '\n')
		read_character(&text, &columns);
	return columns;
}

/* 0 for a size that makes no sense. */
static double pixel_size(const tl_text_options *options)
{
	if (!(options->size >= 0) || isinf(options->size))
		return 0;
	return MAX(floor(options->size / BUILTIN_FONT_HEIGHT + 0.5), 1);
}

tl_vec2 tl_text_measure_sized(const char *text, const tl_text_options *options, size_t options_size)
{
	tl_text_options o;
	options_read(&o, sizeof o, options, options_size);
	size_t widest = 0, lines = 0;
	for (const char *line = text && *text ? text : NULL; line; lines++) {
		size_t columns = line_columns(line);
		widest = MAX(widest, columns);
		line = strchr(line, '\n');
		line = line ? line + 1 : NULL;
	}
	return tl_xy((float)(pixel_size(&o) * BUILTIN_FONT_WIDTH * (double)widest),
		     (float)(pixel_size(&o) * BUILTIN_FONT_HEIGHT * (double)lines));
}

/* Returns the end of the line. */
static const char *draw_line(tl_canvas *canvas, const char *text, struct placement *glyph,
			     tl_align align)
{
	double share = align == TL_ALIGN_CENTER ? 0.5 : align == TL_ALIGN_RIGHT;
	double left = -share * (double)line_columns(text);
	for (size_t column = 0; *text && *text != '\n';) {
		glyph->offset.x = (left + (double)column) * glyph->size.x;
		int32_t codepoint = read_character(&text, &column);
		if (codepoint == ' ')
			continue;
		int top = builtin_font_find(codepoint) * BUILTIN_FONT_HEIGHT;
		glyph->source =
			(struct box){ 0, top, BUILTIN_FONT_WIDTH, top + BUILTIN_FONT_HEIGHT };
		canvas_place(canvas, glyph);
	}
	return text;
}

void tl_draw_text_sized(tl_canvas *canvas, const char *text, tl_vec2 at, tl_color color,
			const tl_text_options *options, size_t options_size)
{
	tl_text_options o;
	options_read(&o, sizeof o, options, options_size);
	if (!canvas->surface->builtin_font)
		canvas->surface->builtin_font = create_sheet();
	if (!text || !canvas->surface->builtin_font)
		return;

	struct placement glyph = {
		.bitmap = canvas->surface->builtin_font,
		.at = { at.x, at.y },
		.axis = { 1, 0 },
		.size = { pixel_size(&o) * BUILTIN_FONT_WIDTH,
			  pixel_size(&o) * BUILTIN_FONT_HEIGHT },
		.tint = pixel_from_color(color),
		.blend = blend_or_default(o.blend),
	};
	while (*(text = draw_line(canvas, text, &glyph, o.align))) {
		text++;
		glyph.offset.y += glyph.size.y;
	}
}
