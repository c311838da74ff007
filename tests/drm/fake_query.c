/* The fake's answers to questions, and a udev that knows only this card. */
#include <errno.h>
#include <libudev.h>
#include <xf86drm.h>

#include "base/util.h"
#include "drm/choose.h"
#include "fake_card.h"
#include "support/test.h"
#include "support/wrap.h"

#define COPY(type, ...) fake_copy((type[]){ __VA_ARGS__ }, sizeof((type[]){ __VA_ARGS__ }))

__typeof__(malloc) __real_malloc; /* which no test refuses */

void *fake_copy(const void *data, size_t size)
{
	void *copy = __real_malloc(size);
	if (!copy)
		abort();
	return memcpy(copy, data, size);
}

WRAP(int, drmIsMaster, int fd)
{
	return !fake.held;
}

WRAP(int, drmSetClientCap, int fd, uint64_t capability, uint64_t value)
{
	if (capability == DRM_CLIENT_CAP_ATOMIC &&
	    (fake.no_atomic || (fake.takes_us_for_xorg && value == 1)))
		return -1;
	if (capability == DRM_CLIENT_CAP_ATOMIC || capability == DRM_CLIENT_CAP_ASPECT_RATIO)
		fake.lists_aspect_ratios = value;
	return 0;
}

WRAP(int, drmCrtcGetSequence, int fd, uint32_t crtc, uint64_t *sequence, uint64_t *time_ns)
{
	return fake.no_vblank ? -1 : 0;
}

WRAP(drmModeRes *, drmModeGetResources, int fd)
{
	return COPY(drmModeRes, { .count_connectors = 2,
				  .connectors = COPY(uint32_t, CONNECTOR, OTHER_CONNECTOR),
				  .count_crtcs = 2,
				  .crtcs = COPY(uint32_t, CRTC, OTHER_CRTC) });
}

WRAP(drmModePlaneRes *, drmModeGetPlaneResources, int fd)
{
	return COPY(drmModePlaneRes, { 3, COPY(uint32_t, PLANE, OTHER_PLANE, OVERLAY) });
}

/* A connector's encoder has the connector's own id. */
WRAP(drmModeConnector *, drmModeGetConnector, int fd, uint32_t id)
{
	if (id == fake.vanished) {
		errno = ENOENT;
		return NULL;
	}
	return COPY(drmModeConnector,
		    { .connector_type = DRM_MODE_CONNECTOR_HDMIA,
		      .connector_type_id = id,
		      .connection = fake.unplugged ? DRM_MODE_DISCONNECTED : DRM_MODE_CONNECTED,
		      .count_modes = LENGTH(fake.modes),
		      .modes = fake_copy(fake.modes, sizeof fake.modes),
		      .encoder_id = id,
		      .count_encoders = 1,
		      .encoders = COPY(uint32_t, id) });
}

WRAP(drmModeEncoder *, drmModeGetEncoder, int fd, uint32_t id)
{
	return COPY(drmModeEncoder, { .encoder_id = id,
				      .crtc_id = fake.values[id][CRTC_ID],
				      .possible_crtcs = 1 << (id - CONNECTOR) });
}

WRAP(drmModeCrtc *, drmModeGetCrtc, int fd, uint32_t id)
{
	return COPY(drmModeCrtc, { .crtc_id = id,
				   .buffer_id = fake.values[PLANE + id - CRTC][FB_ID],
				   .mode_valid = fake.values[id][MODE_ID] != 0,
				   .mode.hdisplay = fake.values[id][MODE_ID],
				   .gamma_size = FAKE_GAMMA_SIZE });
}

WRAP(drmModePlane *, drmModeGetPlane, int fd, uint32_t id)
{
	return COPY(drmModePlane, { .count_formats = 1,
				    .formats = COPY(uint32_t, fake.format),
				    .crtc_id = fake.values[id][CRTC_ID],
				    .possible_crtcs = id == OVERLAY ? 3 : 1 << (id - PLANE) });
}

/* Every object has every property. */
WRAP(drmModeObjectProperties *, drmModeObjectGetProperties, int fd, uint32_t id, uint32_t type)
{
	uint32_t ids[FAKE_PROPERTIES - 1];
	for (size_t i = 0; i < LENGTH(ids); i++)
		ids[i] = i + 1;
	return COPY(drmModeObjectProperties,
		    { LENGTH(ids), fake_copy(ids, sizeof ids),
		      fake_copy(&fake.values[id][1], LENGTH(ids) * sizeof(uint64_t)) });
}

WRAP(drmModePropertyRes *, drmModeGetProperty, int fd, uint32_t id)
{
	static const char *const names[] = {
		"",	   "type",   "FB_ID",	    "CRTC_ID",		 "FB_DAMAGE_CLIPS",
		"MODE_ID", "ACTIVE", "link-status", "panel orientation", "CTM",
		"DPMS"
	};
	drmModePropertyRes property = { .flags = id == CTM ? DRM_MODE_PROP_BLOB : 0 };
	snprintf(property.name, sizeof property.name, "%s", names[id]);
	if (id == PANEL_ORIENTATION) {
		property.count_enums = 4;
		property.enums =
			COPY(struct drm_mode_property_enum, { 0, "Normal" }, { 1, "Upside Down" },
			     { 2, "Left Side Up" }, { 3, "Right Side Up" });
	}
	return fake_copy(&property, sizeof property);
}

WRAP(drmModePropertyBlobRes *, drmModeGetPropertyBlob, int fd, uint32_t id)
{
	const drmModePropertyBlobRes *blob = &fake.blobs[id];
	return COPY(drmModePropertyBlobRes,
		    { id, blob->length, fake_copy(blob->data, blob->length) });
}

WRAP(int, drmModeCrtcGetGamma, int fd, uint32_t crtc, uint32_t size, uint16_t *red, uint16_t *green,
     uint16_t *blue)
{
	memcpy(blue, fake.gamma, sizeof fake.gamma);
	return 0;
}

WRAP(bool, kms_list_cards, const struct kms_request *request, struct kms_cards *cards,
     struct kms_problem *problem)
{
	*cards = fake.listed;
	kms_rank_cards(cards);
	return cards->count > 0;
}

WRAP(struct udev_monitor *, udev_monitor_new_from_netlink, struct udev *udev, const char *name)
{
	return (struct udev_monitor *)&fake;
}

WRAP(int, udev_monitor_filter_add_match_subsystem_devtype, struct udev_monitor *monitor,
     const char *subsystem, const char *type)
{
	return 0;
}

WRAP(int, udev_monitor_enable_receiving, struct udev_monitor *monitor)
{
	return 0;
}

WRAP(int, udev_monitor_get_fd, struct udev_monitor *monitor)
{
	return FAKE_HOTPLUG_FD;
}

WRAP(struct udev_device *, udev_monitor_receive_device, struct udev_monitor *monitor)
{
	return NULL;
}

WRAP(struct udev_monitor *, udev_monitor_unref, struct udev_monitor *monitor)
{
	return NULL;
}
