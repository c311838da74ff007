/*
 * The peers have no text of their own, and must draw the very glyphs that Tearless draws, where it
 * draws them. So each line is drawn a letter longer at a time, and what appears is that glyph.
 */
#include "lettering.h"

/* Around a line, for what overhangs it. */
#define MARGIN 8
/* Enough to hold the last glyph of a line, from its end. */
#define WINDOW 40
/* Where two glyphs touch, the later one is known only this well. */
#define SAME_GLYPH 4

/* The coverage of a window whose left edge is at `x`. */
struct window {
	int x;
	uint8_t alpha[WINDOW][WINDOW];
};

static void make_up_text(char *text, tl_random *random)
{
	/* No f, whose ligatures would make one glyph of two letters. */
	static const char letters[] = "eeeetttaaaoooiiinnnsssrrhhllddcumpgwybvkxjqz";
	for (int glyphs = 0, word = 0; glyphs < LINE_GLYPHS; glyphs++, word++) {
		if (word >= 2 && tl_random_int(random, 0, 3) == 0) {
			*text++ = ' ';
			word = 0;
		}
		char letter = letters[tl_random_int(random, 0, sizeof letters - 2)];
		bool capital = word == 0 && tl_random_int(random, 0, 3) == 0;
		*text++ = (char)(capital ? letter - 'a' + 'A' : letter);
	}
}

static void read_window(struct window *window, const tl_surface *surface, int left)
{
	window->x = left;
	for (int y = 0; y < WINDOW; y++)
		for (int x = 0; x < WINDOW; x++)
			window->alpha[y][x] =
				tl_image_pixel(tl_surface_image(surface), left + x, y) >> 24;
}

/* Leaves in `after` the coverage that was laid over `before` to make it. */
static void subtract(struct window *after, const struct window *before)
{
	for (int y = 0; y < WINDOW; y++)
		for (int x = 0; x < WINDOW; x++) {
			int gained = after->alpha[y][x] - before->alpha[y][x];
			int room = 255 - before->alpha[y][x];
			after->alpha[y][x] = gained > 0 ? (gained * 255 + room / 2) / room : 0;
		}
}

static bool same_glyph(const struct picture *a, const struct picture *b)
{
	if (a->width != b->width || a->height != b->height)
		return false;
	for (int i = 0; i < a->width * a->height; i++)
		if (abs((int)(a->colors[i] >> 24) - (int)(b->colors[i] >> 24)) > SAME_GLYPH)
			return false;
	return true;
}

static int find_or_add(struct scene *scene, const struct picture *glyph)
{
	for (int i = 0; i < scene->picture_count; i++)
		if (same_glyph(&scene->pictures[i], glyph))
			return i;
	memcpy(scene_add_picture(scene, glyph->width, glyph->height)->colors, glyph->colors,
	       sizeof(tl_color) * glyph->width * glyph->height);
	return scene->picture_count - 1;
}

static struct item cut_glyph(struct scene *scene, const struct window *ink)
{
	int x0 = WINDOW, y0 = WINDOW, x1 = 0, y1 = 0;
	for (int y = 0; y < WINDOW; y++)
		for (int x = 0; x < WINDOW; x++)
			if (ink->alpha[y][x]) {
				x0 = MIN(x0, x);
				y0 = MIN(y0, y);
				x1 = MAX(x1, x + 1);
				y1 = y + 1;
			}
	if (x0 >= x1 || y0 >= y1)
		errx(EXIT_FAILURE, "text: a letter drew nothing.");

	tl_color colors[WINDOW * WINDOW] = { 0 }, *next = colors;
	for (int y = y0; y < y1; y++)
		for (int x = x0; x < x1; x++)
			*next++ = (tl_color)ink->alpha[y][x] << 24 | (TEXT_COLOR & 0xffffff);
	struct picture glyph = { x1 - x0, y1 - y0, colors, false };
	return (struct item){ .picture = find_or_add(scene, &glyph),
			      .x = ink->x + x0 - MARGIN,
			      .y = y0 - MARGIN };
}

static void draw_line(tl_surface *surface, const char *text, const tl_text_options *options)
{
	tl_draw_text_with(tl_surface_begin(surface), text, tl_xy(MARGIN, MARGIN), TL_WHITE,
			  options);
	if (!tl_surface_end(surface))
		errx(EXIT_FAILURE, "text: %s", tl_error());
}

static void find_glyphs(struct scene *scene, struct line *line, tl_surface *surface,
			const tl_text_options *options)
{
	char start[sizeof line->text] = "";
	draw_line(surface, start, options);
	for (int i = 0, glyphs = 0; line->text[i]; i++) {
		start[i] = line->text[i];
		if (start[i] == ' ')
			continue;
		line->width = (int)tl_text_measure_with(start, options).x;
		struct window before, after;
		read_window(&before, surface, line->width + 2 * MARGIN - WINDOW);
		draw_line(surface, start, options);
		read_window(&after, surface, before.x);
		subtract(&after, &before);
		line->glyphs[glyphs++] = cut_glyph(scene, &after);
	}
}

void letter_lines(struct scene *scene)
{
	tl_font *font = must(tl_font_load(NULL, FONT_PATH), "the font of fonts-dejavu-core");
	tl_surface *surface = must(tl_surface_create(SCREEN_WIDTH, WINDOW), "a surface");
	scene->lines = zeroed(LINES, sizeof *scene->lines);
	for (int i = 0; i < LINES; i++) {
		make_up_text(scene->lines[i].text, &scene->random);
		find_glyphs(scene, &scene->lines[i], surface,
			    &(tl_text_options){ .font = font, .size = FONT_SIZE });
	}
	tl_surface_destroy(surface);
	tl_font_destroy(font);
}
