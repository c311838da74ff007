/* Tearless: a game engine for Linux machines without a desktop. This header is all of it. */
#ifndef TEARLESS_H
#define TEARLESS_H

#include "color.h"
#include "draw.h"
#include "error.h"
#include "game.h"
#include "geometry.h"
#include "image.h"
#include "input.h"
#include "light.h"
#include "loader.h"
#include "particles.h"
#include "random.h"
#include "shapes.h"
#include "surface.h"
#include "text.h"
#include "view.h"

#endif
