/*
 * Tearless: a game engine for Linux machines without a desktop. This header is all of libtearless.
 * The other libraries have their own: audio.h; net.h and rollback.h; video.h; and level.h for all
 * of 3D.
 */
#ifndef TEARLESS_H
#define TEARLESS_H

#include "camera.h"
#include "collision.h"
#include "color.h"
#include "debug.h"
#include "draw.h"
#include "error.h"
#include "game.h"
#include "geometry.h"
#include "image.h"
#include "input.h"
#include "kiosk.h"
#include "light.h"
#include "live.h"
#include "loader.h"
#include "map.h"
#include "mask.h"
#include "particles.h"
#include "path.h"
#include "pick.h"
#include "properties.h"
#include "random.h"
#include "save.h"
#include "scene.h"
#include "shapes.h"
#include "sheet.h"
#include "space.h"
#include "surface.h"
#include "text.h"
#include "tween.h"
#include "ui.h"
#include "view.h"

#endif
