#pragma once

#include "scene.h"

/* Makes up the scene's lines, and a picture of each distinct glyph in them. */
void letter_lines(struct scene *scene);
