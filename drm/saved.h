/* What a card showed before we came, to put back when we go. */
#pragma once

#include "drm/inventory.h"

struct kms_saved;

/* Unless it fails, the inventory is now its to finish. */
struct kms_saved *kms_saved_create(int fd, const struct kms_inventory *inventory);
void kms_saved_destroy(struct kms_saved *saved);

/* As far as it can: the earlier picture's owner may have gone, and taken its buffer along. */
void kms_saved_restore(const struct kms_saved *saved, int fd);
