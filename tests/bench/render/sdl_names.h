/* SDL2 under the names of SDL3, so that one file draws with both. */
#pragma once

#ifdef WITH_SDL3

#include <SDL3/SDL.h>

#define SDL_BlitNearest(from, to) SDL_BlitSurfaceScaled(from, NULL, to, NULL, SDL_SCALEMODE_NEAREST)

#else

#include <SDL.h>

#define SDL_BlitNearest(from, to) SDL_BlitScaled(from, NULL, to, NULL)
#define SDL_CreateSurfaceFrom(width, height, format, pixels, pitch) \
	SDL_CreateRGBSurfaceWithFormatFrom(pixels, width, height, 32, pitch, format)
#define SDL_DestroySurface SDL_FreeSurface
#define SDL_FillSurfaceRect SDL_FillRect
#define SDL_FlushRenderer SDL_RenderFlush
#define SDL_RenderTextureRotated SDL_RenderCopyExF
#define SDL_SCALEMODE_LINEAR SDL_ScaleModeLinear
#define SDL_SCALEMODE_NEAREST SDL_ScaleModeNearest

#endif
