/* What `render` and `view` share: any file that the engine can read, as a picture. */
#pragma once

#include <tearless/image.h>

/* At the file's own size. NULL, with a message. */
tl_image *picture_of_file(const char *path, tl_color background);
bool picture_is_map(const char *path);
bool picture_is_model(const char *path);
/* Becomes the program that draws models, with a subcommand's arguments, or returns a failure. */
int picture_hand_over_model(const char *path, char **argv);
/* Says that a flag is only for models, and returns the status to exit with. */
int picture_refuse_flag(const char *command, const char *name);
