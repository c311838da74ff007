#pragma once

#include <tearless/text.h>

/*
 * The machine's usual sans-serif font, falling back to others for whatever the text has that it
 * lacks. NULL, which is the built-in font, on a machine with none.
 */
tl_font *font_for_text(const char *text);
