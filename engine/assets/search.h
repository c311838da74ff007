/* A game's files are found beside its executable, wherever that is installed. */
#pragma once

/* The path of an asset, to be freed. NULL, with a message that says where it looked. */
char *asset_find(const char *name);
/* As asset_find, but one that is not there yet is expected beside the program. */
char *asset_expect(const char *name);
