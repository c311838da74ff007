/*
 * A saved bake, little-endian:
 *
 *   8 bytes   "TLBAKE\r\n"
 *   4         the version, which goes up whenever the baker's results change
 *   4         how many luxels follow
 *   8         a hash of all that they were worked out from
 *   the rest  zlib: six planes, of the low and high bytes of three numbers a luxel. They are its
 *             step in green from the one before, and how far its steps in red and blue differ
 */
#pragma once

#include "mesh/lightmaps/level.h"

/* Fills in the level's light, if those bytes are a whole bake of this very level. Else says why. */
bool bake_file_decode(tl_level *level, const uint8_t *bytes, size_t size);
/* A file that is read but cannot be used is logged. */
bool bake_file_read(tl_level *level, const tl_app *app, const char *path);
