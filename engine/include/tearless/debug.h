/* Help while a game is being made: --watch and --overlay. */
#ifndef TEARLESS_DEBUG_H
#define TEARLESS_DEBUG_H

#include "api.h"

/*
 * Whether --watch has read this image, font, sheet, map, sound or model again since the tick
 * before. If so, rebuild what the game made from it.
 */
TL_API bool tl_reloaded(const tl_app *app, const void *asset);

/*
 * Whether --overlay has this name. The engine draws "times" and "damage". Only the game knows its
 * camera, so it draws "collision" and "paths" itself, with tl_draw_space and tl_draw_path.
 */
TL_API bool tl_overlay_shown(const tl_canvas *canvas, const char *name);

#endif
