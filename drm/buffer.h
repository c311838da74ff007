/* A dumb buffer, mapped and ready to scan out. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct kms_buffer {
	int width, height;
	uint32_t format, handle, fb_id, pitch;
	void *pixels;
	size_t size;
};

/* It starts black. Returns 0 or -errno; after a failure there is nothing to finish. */
int kms_buffer_init(struct kms_buffer *buffer, int fd, int width, int height, uint32_t format);
/* Leaves it zero. A zero buffer may be finished. */
void kms_buffer_finish(struct kms_buffer *buffer, int fd);
