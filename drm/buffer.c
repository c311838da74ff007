#include "drm/buffer.h"

#include <drm_fourcc.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <xf86drmMode.h>

int kms_buffer_init(struct kms_buffer *buffer, int fd, int width, int height, uint32_t format)
{
	*buffer = (struct kms_buffer){ .width = width, .height = height, .format = format };
	uint32_t bits = format == DRM_FORMAT_RGB565 ? 16 : 32;
	uint64_t size, offset;
	if (drmModeCreateDumbBuffer(fd, width, height, bits, 0, &buffer->handle, &buffer->pitch,
				    &size))
		goto fail;

	const uint32_t handles[4] = { buffer->handle }, pitches[4] = { buffer->pitch };
	const uint32_t offsets[4] = { 0 };
	if (drmModeAddFB2(fd, width, height, format, handles, pitches, offsets, &buffer->fb_id,
			  0) ||
	    drmModeMapDumbBuffer(fd, buffer->handle, &offset))
		goto fail;

	void *pixels = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, (off_t)offset);
	if (pixels == MAP_FAILED)
		goto fail;
	buffer->pixels = pixels;
	buffer->size = size;
	memset(pixels, 0, size); /* video memory may hold another program's picture */
	return 0;

fail:;
	int error = errno;
	kms_buffer_finish(buffer, fd);
	return -error;
}

void kms_buffer_finish(struct kms_buffer *buffer, int fd)
{
	if (buffer->pixels)
		munmap(buffer->pixels, buffer->size);
	if (buffer->fb_id)
		drmModeRmFB(fd, buffer->fb_id);
	if (buffer->handle)
		drmModeDestroyDumbBuffer(fd, buffer->handle);
	*buffer = (struct kms_buffer){ 0 };
}
