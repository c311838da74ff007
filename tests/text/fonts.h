/* Debian's fonts, and ways to look at what was made with them. */
#pragma once

#include <unistd.h>

#include "render/text/font.h"
#include "support/pictures.h"

#define SANS "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define CHINESE "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"
#define CFF "/usr/share/fonts/opentype/cantarell/Cantarell-Regular.otf"
#define EMOJI "/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf"

static inline void need_font(const char *path)
{
	if (access(path, R_OK) == 0)
		return;
	print_message("# %s is absent\n", path);
	skip_because("it needs fonts-dejavu-core, fonts-wqy-microhei, fonts-cantarell or "
		     "fonts-noto-color-emoji");
}

static inline tl_font *font_at(const char *path)
{
	need_font(path);
	tl_font *font = tl_font_load(NULL, path);
	if (!font) {
		fail_msg("%s", tl_error());
		__builtin_unreachable();
	}
	return font;
}

static inline tl_font *font_with_fallback(const char *path, const char *fallback_path)
{
	need_font(fallback_path);
	tl_font *font = font_at(path), *fallback = font_at(fallback_path);
	assert_true(tl_font_add_fallback(font, fallback));
	tl_font_destroy(fallback);
	return font;
}

static inline const struct layout *layout_of(tl_font *font, const char *text)
{
	const struct layout *layout =
		font_lay_out(font, &(struct passage){ text, strlen(text), { .line_spacing = 1 } });
	assert_non_null(layout);
	return layout;
}

static inline void draw_frame(tl_surface *surface, const char *text, tl_vec2 at,
			      const tl_text_options *options)
{
	tl_draw_text_with(tl_surface_begin(surface), text, at, TL_WHITE, options);
	end_frame(surface);
}

static inline void assert_drawn_alike(const char *text, const tl_text_options *options,
				      const char *other, const tl_text_options *other_options)
{
	tl_surface *a = surface_of(400, 300), *b = surface_of(400, 300);
	draw_frame(a, text, tl_xy(200, 4), options);
	draw_frame(b, other, tl_xy(200, 4), other_options);
	tl_vec2 size = tl_text_measure_with(text, options),
		other_size = tl_text_measure_with(other, other_options);
	if (size.x != other_size.x || size.y != other_size.y)
		fail_msg("\"%s\" is %g x %g, and \"%s\" is %g x %g", text, size.x, size.y, other,
			 other_size.x, other_size.y);
	assert_true(count_inked(a) > 0);
	assert_same_picture(a, b, 0);
	tl_surface_destroy(a);
	tl_surface_destroy(b);
}

static inline struct box ink_of(const tl_surface *surface)
{
	struct box ink = { 0 };
	for (int y = 0; y < surface->image->bitmap->height; y++)
		for (int x = 0; x < surface->image->bitmap->width; x++) {
			struct box pixel = { x, y, x + 1, y + 1 };
			if (surface_pixel(surface, x, y))
				ink = box_is_empty(ink) ? pixel : box_union(ink, pixel);
		}
	return ink;
}

/* From 0 up to, but not including, `count`. */
static inline size_t pick(tl_random *random, size_t count)
{
	return tl_random_bits(random) % count;
}

static inline void append(char *text, size_t size, const char *more, size_t length)
{
	size_t used = strlen(text);
	assert_true(used + length < size);
	memcpy(text + used, more, length);
	text[used + length] = '\0';
}

/* Appends `count` of the `pieces`, at random. */
static inline void make_up(char *text, size_t size, tl_random *random, const char *const *pieces,
			   size_t piece_count, size_t count)
{
	while (count--) {
		const char *piece = pieces[pick(random, piece_count)];
		append(text, size, piece, strlen(piece));
	}
}
