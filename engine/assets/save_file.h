/* The file of a game's saves: where it is, what it holds, and how it is replaced. */
#pragma once

#include "assets/saves.h"

/* In `folder`, or for NULL in the user's state folder. To be freed; NULL, with a message. */
char *save_file_path(const char *folder, const char *game);
/* No file is no values. One that cannot be used fails with a message, and gives none either. */
bool save_file_read(const char *path, struct saves *saves);
/* A file's content, to be freed. */
char *save_file_encode(const struct saves *saves, size_t *size);
/*
 * Waits for the disk. The old file is kept under another name if save_file_read would refuse it, or
 * if `*unread` says that it did: what stopped it may have passed. That is then cleared.
 */
bool save_file_write(const char *path, const char *content, size_t size, bool *unread);
