#include "render/text/builtin_font.h"

#include <stdbool.h>
#include <uchar.h>

#include "base/util.h"

#define INK_WIDTH 5
#define CAPITAL_TOP 2
#define STRIP_GLYPHS 13
#define STRIP_ROWS 9

struct strip {
	char16_t characters[STRIP_GLYPHS + 1];
	char rows[STRIP_ROWS][STRIP_GLYPHS * BUILTIN_FONT_WIDTH + 1];
};

/* Seven rows down to the baseline, and two below it. */
static const struct strip strips[] = {
	{ u"□ !\"#$%&'()*+",
	  { "#####         #    # #          #   ##  #  ##     #      #   #      #        ",
	    "#   #         #    # #   # #   #### ##  # #  #    #     #     #   # # #      ",
	    "#   #         #    # #  ##### # #      #  #       #    #       #   ###    #  ",
	    "#   #         #          # #  ####    #    ## #        #       #  # # #   #  ",
	    "#   #         #          # #    # #  #    #  #         #       #    #   #####",
	    "#   #                   #####   # # #  ## #  #         #       #          #  ",
	    "#####         #          # #  ####  #  ##  ## #         #     #           #  ",
	    "                                #                        #   #               ",
	    "                                                                             " } },
	{ u",-./012345678",
	  { "                      #  ###    #   ####  ####  #     #####  ###  #####  ### ",
	    "                     #  #   # ###       #     # #  #  #     #         # #   #",
	    "                     #  #   #   #       #     # #  #  #     #         # #   #",
	    "                    #   # # #   #    ###   ###  #  #  ####  ####     #   ### ",
	    "       ###          #   #   #   #   #         # #####     # #   #   #   #   #",
	    "                   #    #   #   #   #         #    #      # #   #   #   #   #",
	    "  #           #    #     ###  ##### ##### ####     #  ####   ###    #    ### ",
	    "  #               #                                                          ",
	    " #                                                                           " } },
	{ u"9:;<=>?@ABCDE",
	  { " ###                                ####   ###    ##  ###     ### ####   ####",
	    "#   #                                   # #   #  #  # #  #   #    #   # #    ",
	    "#   #   #     #      ##       ##        # #  ## #   # #  #  #     #   # #    ",
	    " ####              ##   #####   ##   ###  # # # #   # ####  #     #   # #### ",
	    "    #             #               #  #    # # # ##### #   # #     #   # #    ",
	    "    #              ##   #####   ##        #  ## #   # #   # #     #  #  #    ",
	    " ###    #     #      ##       ##     #    #     #   # ####   #### ###   #####",
	    "              #                            ###                               ",
	    "             #                                                               " } },
	{ u"FGHIJKLMNOPQR",
	  { " ####   ### #   # #####   ### #   # #     #   # #   #  ###  ####   ###  #### ",
	    "#      #    #   #   #       # #   # #     ## ## ##  # #   # #   # #   # #   #",
	    "#     #     #   #   #       # #  #  #     # # # # # # #   # #   # #   # #   #",
	    "####  #  ## #####   #       # ###   #     # # # #  ## #   # #   # #   # #   #",
	    "#     #   # #   #   #       # #  #  #     #   # #   # #   # ####  #   # #### ",
	    "#     #   # #   #   #   #   # #   # #     #   # #   # #   # #     # # # #  # ",
	    "#      #### #   # #####  ###  #   # ##### #   # #   #  ###  #      ###  #   #",
	    "                                                                     ##      ",
	    "                                                                             " } },
	{ u"STUVWXYZ[\\]^_",
	  { " #### ##### #   # #   # #   # #   # #   # #####  ###  #      ###    #        ",
	    "#       #   #   # #   # #   # #   # #   #     #  #     #       #   # #       ",
	    "#       #   #   # #   # #   #  # #  #   #    #   #     #       #  #   #      ",
	    " ###    #   #   # #   # # # #   #    ###    #    #      #      #             ",
	    "    #   #   #   #  # #  # # #  # #    #    #     #      #      #             ",
	    "    #   #   #   #  # #  ## ## #   #   #   #      #       #     #             ",
	    "####    #    ###    #   #   # #   #   #   #####  #       #     #             ",
	    "                                                 ###      #  ###        #####",
	    "                                                                             " } },
	{ u"`abcdefghijkl",
	  { " #          #               #         ###       #       #      #  #     ###  ",
	    "  #         #               #        #          #                 #       #  ",
	    "       #### ####   ####  ####  ###   #     #### ####  ###    ###  #   #   #  ",
	    "      #   # #   # #     #   # #   # ####  #   # #   #   #      #  #  #    #  ",
	    "      #   # #   # #     #   # #####  #    #   # #   #   #      #  ###     #  ",
	    "      #  ## #   # #     #   # #      #    #   # #   #   #      #  #  #    #  ",
	    "       ## # ####   ####  ####  ####  #     #### #   # #####    #  #   #    ##",
	    "                                              #                #             ",
	    "                                          ####              ###              " } },
	{ u"mnopqrstuvwxy",
	  { "                                           #                                 ",
	    "                                           #                                 ",
	    "####  ####   ###  ####   #### # ###  #### ##### #   # #   # #   # #   # #   #",
	    "# # # #   # #   # #   # #   # ##    #      #    #   # #   # # # #  # #  #   #",
	    "# # # #   # #   # #   # #   # #      ###   #    #   #  # #  # # #   #   #   #",
	    "# # # #   # #   # #   # #   # #         #  #    #   #  # #  # # #  # #  #   #",
	    "# # # #   #  ###  ####   #### #     ####    ###  ####   #    # #  #   #  ####",
	    "                  #         #                                               #",
	    "                  #         #                                           #### " } },
	{ u"z{|}~¡¢£¤¥¦§¨",
	  { "         ##   #   ##                        ###       #   #   #    ####  # # ",
	    "        #     #     #                 #    #    #   #  # #    #   #          ",
	    "#####   #     #     #           #    ####  #     ###    #     #    ###       ",
	    "   #  ##      #      ##  #          # #   ####   # #  #####       #   #      ",
	    "  #     #     #     #   # # #   #   # #    #     ###    #         #   #      ",
	    " #      #     #     #      #    #   # #    #    #   # #####   #    ###       ",
	    "#####   #     #     #           #    #### #####         #     #       #      ",
	    "         ##   #   ##            #     #                       #   ####       ",
	    "                                #                                            " } },
	{ u"©ª«¬®¯°±²³´µ¶",
	  { " ###   ###               ###  #####  ##     #    ##    ###     #         ####",
	    "#   # #  #              #   #       #  #    #      #    ##    #         ### #",
	    "  ##  #  #    # #         ##        #  #  #####   #      #        #  #  ### #",
	    " #     ###   # #  #####  #           ##     #    ###   ##         #  #   ## #",
	    "  ##        # #       #  #                  #                     #  #    # #",
	    "#   # ####   # #      # #   #                                     #  #    # #",
	    " ###          # #        ###              #####                   ### #   # #",
	    "                                                                  #       # #",
	    "                                                                  #          " } },
	{ u"·¸¹º»¼½¾¿ÆÐ×Ø",
	  { "              #    ##         #     #     ##           #### ####         ## #",
	    "             ##   #  #        #   # #   #  ##         # #    #  #       #  # ",
	    "              #   #  #  # #   #  #  #  #   #  #    #  # #    #  #       #  ##",
	    "              #    ##    # #    #     #   ## #        ##### ### #  # #  # # #",
	    "  #                       # #  #     # ##   #      #  # #    #  #   #   ##  #",
	    "                  ####   # #  # # # #   #  #     ###  # #    #  #  # #   #  #",
	    "                        # #     ###    #    # # #     # ### ####        # ## ",
	    "         #                        #    ##   ### #                            ",
	    "       ##                                     #  ####                        " } },
	{ u"Þßæð÷øþıŒœ–—‘",
	  { "#      ##          ## #             #            ####                      # ",
	    "####  #  #           #            # #           # #                       #  ",
	    "#   # #  #  ## #    # #   #    ###  ####  ###   # #    # #                ## ",
	    "#   # # ##    # #  ####       #  ## #   #   #   # ### # # #                  ",
	    "#   # #   # ##### #   # ##### # # # #   #   #   # #   # ### ####  #####      ",
	    "####  #   # # #   #   #       ##  # #   #   #   # #   # #                    ",
	    "#     # ##   # ##  ###    #    ###  ####  #####  ####  # ##                  ",
	    "                              #     #                                        ",
	    "                                    #                                        " } },
	{ u"’“”•…€←↑→↓★♥",
	  { " ##    #  # ## ##               ###         #           #     #        ",
	    "  #   #  #   #  #              #      #    ###    #     #     #    # # ",
	    " #    ## ## #  #              ####   #    # # #    #    #   ##### #####",
	    "                   ###         #    #####   #   #####   #    ###  #####",
	    "                   ###        ####   #      #      #  # # #  ###  #####",
	    "                   ###         #      #     #     #    ###  ## ##  ### ",
	    "                        # # #   ###         #           #   #   #   #  ",
	    "                                                                       ",
	    "                                                                       " } },
};

#define DRAWN_COUNT ((int)LENGTH(strips) * STRIP_GLYPHS - 1)

enum accent {
	GRAVE,
	ACUTE,
	CIRCUMFLEX,
	TILDE,
	DIAERESIS,
	RING,
	CEDILLA
};

#define ACCENT_ROWS 3

static const char *const accent_rows[ACCENT_ROWS] = {
	" #       #    #    ## #         #      # ",
	"  #     #    # #  # ##   # #   # #   ##  ",
	"                                #        ",
};

/* Letters that are put together from a drawn letter and an accent, a column each. */
/* clang-format off */
static const char16_t composed[] = u"ÀÈÌÒÙàèìòùÁÉÍÓÚÝáéíóúýÂÊÎÔÛâêîôûÃÑÕãñõÄËÏÖÜŸäëïöüÿÅåÇç";
static const char16_t base_of[] =  u"AEIOUaeıouAEIOUYaeıouyAEIOUaeıouANOanoAEIOUYaeıouyAaCc";
static const char accent_of[] =     "000000000011111111111122222222223333334444444444445566";
/* clang-format on */

#define COMPOSED_COUNT ((int)LENGTH(composed) - 1)

static uint8_t row_bits(const char *picture, int cell)
{
	uint8_t bits = 0;
	for (int x = 0; x < INK_WIDTH; x++)
		bits |= (picture[cell * BUILTIN_FONT_WIDTH + x] == '#') << x;
	return bits;
}

static uint32_t character_of(int glyph)
{
	if (glyph >= DRAWN_COUNT)
		return composed[glyph - DRAWN_COUNT];
	return strips[glyph / STRIP_GLYPHS].characters[glyph % STRIP_GLYPHS];
}

static void copy_drawn(int glyph, uint8_t rows[BUILTIN_FONT_HEIGHT])
{
	const struct strip *strip = &strips[glyph / STRIP_GLYPHS];
	for (int y = 0; y < STRIP_ROWS; y++)
		rows[CAPITAL_TOP + y] = row_bits(strip->rows[y], glyph % STRIP_GLYPHS);
}

/* Makes room for an accent, by leaving out the first row that repeats the one above it. */
static void shorten_capital(uint8_t rows[BUILTIN_FONT_HEIGHT])
{
	int repeat = CAPITAL_TOP + 1;
	while (repeat < BUILTIN_FONT_HEIGHT - 1 && rows[repeat] != rows[repeat - 1])
		repeat++;
	memmove(rows + 1, rows, repeat);
}

static void add_accent(enum accent accent, uint8_t rows[BUILTIN_FONT_HEIGHT])
{
	bool capital = rows[CAPITAL_TOP] != 0;
	int top = capital || accent == RING ? 0 : 1;
	if (accent == CEDILLA)
		top = CAPITAL_TOP + 7;
	else if (capital)
		shorten_capital(rows);
	for (int y = 0; y < ACCENT_ROWS; y++)
		rows[top + y] |= row_bits(accent_rows[y], accent);
}

int builtin_font_glyph_count(void)
{
	return DRAWN_COUNT + COMPOSED_COUNT;
}

int builtin_font_find(uint32_t codepoint)
{
	if (codepoint == 0xa0) /* no-break space */
		codepoint = ' ';
	if (codepoint == 0xad || codepoint == 0x2212) /* soft hyphen, minus */
		codepoint = '-';
	if (codepoint >= ' ' && codepoint <= '~')
		return 1 + (int)codepoint - ' ';
	for (int glyph = 2 + '~' - ' '; glyph < builtin_font_glyph_count(); glyph++)
		if (character_of(glyph) == codepoint)
			return glyph;
	return 0;
}

void builtin_font_rows(int glyph, uint8_t rows[BUILTIN_FONT_HEIGHT])
{
	memset(rows, 0, BUILTIN_FONT_HEIGHT);
	if (glyph < DRAWN_COUNT) {
		copy_drawn(glyph, rows);
		return;
	}
	copy_drawn(builtin_font_find(base_of[glyph - DRAWN_COUNT]), rows);
	add_accent(accent_of[glyph - DRAWN_COUNT] - '0', rows);
}
