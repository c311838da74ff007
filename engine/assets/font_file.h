/* Font files. `index` chooses within a collection. A failure's message names the file. */
#pragma once

#include <tearless/text.h>

tl_font *font_file_load(const char *path, int index);
