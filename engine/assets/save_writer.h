/* Writes saves on a thread of its own, since a memory card can take many frames to sync. */
#pragma once

#include "assets/saves.h"

struct save_writer;

/* For saves that were read from that path, which must outlast it. NULL, with a message. */
struct save_writer *save_writer_create(const char *path, const struct saves *saves);
/* Waits for what is being written. */
void save_writer_destroy(struct save_writer *writer);

/* Takes a copy, which replaces any that still waits for the disk. Failures are logged. */
bool save_writer_send(struct save_writer *writer, const struct saves *saves);
/* Whether the last copy reached the disk. If it had failed before, it is tried once more. */
bool save_writer_wait(struct save_writer *writer);
