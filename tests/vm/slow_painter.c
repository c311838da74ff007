/*
 * Linked into display_game.c with --wrap. vkms looks at a buffer only once a vblank, and a quick
 * fill seldom meets that moment. So this leaves each buffer half painted for longer than a refresh.
 * With PAINT_VISIBLE set, it also commits the fault that the tearing test must catch.
 */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "drm/display.h"

#define ROWS_PAINTED 16
#define PAUSE_US 25000

bool __real_kms_display_acquire(struct kms_display *display, struct kms_frame *frame);
bool __wrap_kms_display_acquire(struct kms_display *display, struct kms_frame *frame);

bool __wrap_kms_display_acquire(struct kms_display *display, struct kms_frame *frame)
{
	static void *last_presented;
	if (!__real_kms_display_acquire(display, frame))
		return false;
	void *free_buffer = frame->pixels;
	if (last_presented && getenv("PAINT_VISIBLE"))
		frame->pixels = last_presented;
	last_presented = free_buffer;

	memset(frame->pixels, 0x80, ROWS_PAINTED * frame->pitch);
	frame->age = 0;
	usleep(PAUSE_US);
	return true;
}
