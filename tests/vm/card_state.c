/*
 * card-state CARD          prints its CRTCs and planes that are on
 * card-state CARD litter   first leaves a cursor, a rotation and a gamma table, as a careless
 *                          program would; then stays, no longer master, so that they stay too
 */
#include <drm_fourcc.h>
#include <fcntl.h>
#include <unistd.h>
#include <xf86drm.h>

#include "drm/buffer.h"
#include "drm/inventory.h"
#include "guest_only.h"

#define GAMMA_SIZE 256

static void check(int result, const char *what)
{
	if (result) {
		perror(what);
		exit(1);
	}
}

static void set(int fd, const struct kms_object *object, const char *name, uint64_t value)
{
	const struct kms_property *property = kms_property(object, name);
	check(!property ||
		      drmModeObjectSetProperty(fd, object->id, object->type, property->id, value),
	      name);
}

static void litter(int fd, const struct kms_inventory *inventory)
{
	const struct kms_object *crtc = &inventory->crtcs[0].object;
	struct kms_buffer cursor;
	check(kms_buffer_init(&cursor, fd, 32, 32, DRM_FORMAT_XRGB8888), "cursor buffer");
	memset(cursor.pixels, 0xff, cursor.size);
	check(drmModeSetCursor(fd, crtc->id, cursor.handle, 32, 32), "cursor");

	for (int i = 0; i < inventory->plane_count; i++)
		if (inventory->planes[i].primary)
			set(fd, &inventory->planes[i].object, "rotation", DRM_MODE_ROTATE_180);

	struct drm_color_lut dim[GAMMA_SIZE];
	for (int i = 0; i < GAMMA_SIZE; i++)
		dim[i] = (struct drm_color_lut){ i * 100, i * 100, i * 100, 0 };
	uint32_t blob;
	check(drmModeCreatePropertyBlob(fd, dim, sizeof dim, &blob), "gamma table");
	set(fd, crtc, "GAMMA_LUT", blob);
}

static void print_plane(int fd, const struct kms_plane *plane)
{
	printf("plane primary=%d rotation=%d fb=%d damage=", plane->primary,
	       (int)kms_property_value(&plane->object, "rotation"),
	       (int)kms_property_value(&plane->object, "FB_ID"));
	drmModePropertyBlobRes *blob =
		drmModeGetPropertyBlob(fd, kms_property_value(&plane->object, "FB_DAMAGE_CLIPS"));
	for (size_t i = 0; blob && i < blob->length / sizeof(struct drm_mode_rect); i++) {
		const struct drm_mode_rect *clip = (const struct drm_mode_rect *)blob->data + i;
		printf("(%d,%d,%d,%d)", clip->x1, clip->y1, clip->x2, clip->y2);
	}
	putchar('\n');
	drmModeFreePropertyBlob(blob);
}

static void print_state(int fd, const struct kms_inventory *inventory)
{
	for (int i = 0; i < inventory->crtc_count; i++) {
		const struct kms_crtc *crtc = &inventory->crtcs[i];
		if (kms_property_value(&crtc->object, "ACTIVE"))
			printf("crtc mode=%dx%d gamma=%d\n", crtc->state.mode.hdisplay,
			       crtc->state.mode.vdisplay,
			       kms_property_value(&crtc->object, "GAMMA_LUT") != 0);
	}
	for (int i = 0; i < inventory->plane_count; i++)
		if (inventory->planes[i].crtc_id)
			print_plane(fd, &inventory->planes[i]);
}

int main(int argc, char **argv)
{
	require_guest();
	if (argc < 2)
		return 2;
	bool litters = argc > 2;
	int fd = open(argv[1], O_RDWR | O_CLOEXEC);
	if (!litters)
		drmDropMaster(fd);
	struct kms_inventory inventory;
	check(drmSetClientCap(fd, DRM_CLIENT_CAP_ATOMIC, 1) || !kms_inventory_init(&inventory, fd),
	      argv[1]);
	if (litters) {
		litter(fd, &inventory);
		drmDropMaster(fd);
		puts("littered");
		fflush(stdout);
		pause();
	}
	print_state(fd, &inventory);
	kms_inventory_finish(&inventory);
	return 0;
}
