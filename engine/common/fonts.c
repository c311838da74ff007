#include "common/fonts.h"

#include <fontconfig/fontconfig.h>
#include <string.h>

#define MOST_FONTS 8

static FcCharSet *characters_of(const char *text)
{
	FcCharSet *set = FcCharSetCreate();
	for (int left = (int)strlen(text), size; set && left > 0; text += size, left -= size) {
		FcChar32 character;
		size = FcUtf8ToUcs4((const FcChar8 *)text, &character, left);
		if (size > 0 && character >= ' ')
			FcCharSetAddChar(set, character);
		size = size > 0 ? size : 1;
	}
	return set;
}

/* Loads it if it has any of the missing characters, which then are missing no more. */
static tl_font *load_if_useful(const FcPattern *pattern, FcCharSet **missing)
{
	FcCharSet *offered;
	FcChar8 *path;
	int index = 0;
	if (FcPatternGetCharSet(pattern, FC_CHARSET, 0, &offered) != FcResultMatch ||
	    FcPatternGetString(pattern, FC_FILE, 0, &path) != FcResultMatch ||
	    FcCharSetIntersectCount(*missing, offered) == 0)
		return NULL;
	FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
	/* The upper half names an instance of a variable font. */
	tl_font *font = tl_font_load_with(NULL, (const char *)path,
					  &(tl_font_options){ .index = index & 0xffff });
	FcCharSet *rest = font ? FcCharSetSubtract(*missing, offered) : NULL;
	if (rest) {
		FcCharSetDestroy(*missing);
		*missing = rest;
	}
	return font;
}

static tl_font *load_chain(const FcFontSet *best_first, const char *text)
{
	tl_font *first = NULL;
	FcCharSet *missing = characters_of(text);
	for (int i = 0, count = 0; missing && i < best_first->nfont && count < MOST_FONTS; i++) {
		tl_font *font = load_if_useful(best_first->fonts[i], &missing);
		count += font != NULL;
		if (!first) {
			first = font;
		} else if (font) {
			tl_font_add_fallback(first, font);
			tl_font_destroy(font);
		}
	}
	FcCharSetDestroy(missing);
	return first;
}

tl_font *font_for_text(const char *text)
{
	FcPattern *wish = FcInit() ? FcNameParse((const FcChar8 *)"sans-serif") : NULL;
	if (!wish)
		return NULL;
	FcConfigSubstitute(NULL, wish, FcMatchPattern);
	FcDefaultSubstitute(wish);
	FcResult result;
	FcFontSet *sorted = FcFontSort(NULL, wish, FcTrue, NULL, &result);
	tl_font *font = sorted ? load_chain(sorted, text) : NULL;
	if (sorted)
		FcFontSetDestroy(sorted);
	FcPatternDestroy(wish);
	/* Nothing is kept, so a font that is installed later is found. */
	FcFini();
	return font;
}
