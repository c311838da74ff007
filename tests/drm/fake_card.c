/* The fake's side of the calls that change something. Those that only ask are in fake_query.c. */
#include "fake_card.h"

#include <drm_fourcc.h>
#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xf86drm.h>

#include "specimens.h"
#include "support/test.h"
#include "support/wrap.h"

/* The card is a sparse file: events are read from its start, and a buffer's id says where it is. */
#define BUFFER_SPACING (1 << 26)
#define CONSOLE_FB 999
#define PITCH_ALIGNMENT 256

struct fake_card fake;

static struct {
	uint32_t object, property;
	uint64_t value;
} staged[64];
static int staged_count;

void fake_reset(void)
{
	for (int i = 0; i < FAKE_MAX_BLOBS; i++)
		free(fake.blobs[i].data);
	fake = (struct fake_card){
		.format = DRM_FORMAT_XRGB8888,
		.max_clock = UINT32_MAX,
		.listed = { { { .path = "/fake/card0", .monitor = KMS_CONNECTED } }, 1 },
		.modes = { mode(1366, 768, 60, PREFERRED), mode(1024, 768, 60, 0),
			   mode(1280, 720, 60, 0) },
		.values = { [CONNECTOR][CRTC_ID] = CRTC,
			    [CRTC] = { [MODE_ID] = 1024, [ACTIVE] = 1 },
			    [PLANE] = { [TYPE] = DRM_PLANE_TYPE_PRIMARY,
					[CRTC_ID] = CRTC,
					[FB_ID] = CONSOLE_FB },
			    [OTHER_PLANE][TYPE] = DRM_PLANE_TYPE_PRIMARY },
	};
}

int fake_open(void *data, const char *path)
{
	fake.opens++;
	snprintf(fake.path, sizeof fake.path, "%s", path);
	fake.live_objects++;
	fake.fd = memfd_create("card", MFD_CLOEXEC);
	assert_return_code(ftruncate(fake.fd, (off_t)BUFFER_SPACING * 64), errno);
	return fake.fd;
}

void fake_close(void *data, int fd)
{
	fake.live_objects--;
	close(fd);
}

bool fake_vblank(int64_t time_ns)
{
	if (!fake.pending_fb)
		return false;
	fake.values[PLANE][FB_ID] = fake.pending_fb;
	fake.pending_fb = 0;
	struct drm_event_vblank event = {
		.base = { DRM_EVENT_FLIP_COMPLETE, sizeof event },
		.user_data = fake.pending_user_data,
		.tv_sec = time_ns / 1000000000,
		.tv_usec = time_ns % 1000000000 / 1000,
	};
	assert_int_equal(pwrite(fake.fd, &event, sizeof event, 0), sizeof event);
	lseek(fake.fd, 0, SEEK_SET);
	return !fake.loses_events;
}

uint32_t fake_scanout(void)
{
	uint32_t pixel;
	off_t at = (off_t)fake.values[PLANE][FB_ID] * BUFFER_SPACING;
	assert_int_equal(pread(fake.fd, &pixel, sizeof pixel, at), sizeof pixel);
	return pixel;
}

static int refuse(int error)
{
	errno = error;
	return -error;
}

WRAP(int, drmModeCreateDumbBuffer, int fd, uint32_t width, uint32_t height, uint32_t bits,
     uint32_t flags, uint32_t *handle, uint32_t *pitch, uint64_t *size)
{
	fake.live_objects++;
	*handle = ++fake.last_handle;
	*pitch = (width * bits / 8 + PITCH_ALIGNMENT - 1) / PITCH_ALIGNMENT * PITCH_ALIGNMENT;
	*size = (uint64_t)*pitch * height;
	return 0;
}

WRAP(int, drmModeMapDumbBuffer, int fd, uint32_t handle, uint64_t *offset)
{
	*offset = (uint64_t)handle * BUFFER_SPACING;
	return 0;
}

WRAP(int, drmModeAddFB2, int fd, uint32_t width, uint32_t height, uint32_t format,
     const uint32_t handles[4], const uint32_t pitches[4], const uint32_t offsets[4], uint32_t *id,
     uint32_t flags)
{
	assert_int_equal(format, fake.format);
	assert_int_equal(pitches[0] % PITCH_ALIGNMENT, 0);
	fake.live_objects++;
	*id = handles[0];
	return 0;
}

WRAP(int, drmModeRmFB, int fd, uint32_t id)
{
	fake.live_objects--;
	return 0;
}

WRAP(int, drmModeDestroyDumbBuffer, int fd, uint32_t handle)
{
	fake.live_objects--;
	return 0;
}

WRAP(int, drmModeCreatePropertyBlob, int fd, const void *data, size_t size, uint32_t *id)
{
	for (*id = 1; fake.blobs[*id].data; ++*id)
		assert_true(*id + 1 < FAKE_MAX_BLOBS);
	fake.blobs[*id] = (drmModePropertyBlobRes){ *id, size, fake_copy(data, size) };
	fake.live_objects++;
	return 0;
}

WRAP(int, drmModeDestroyPropertyBlob, int fd, uint32_t id)
{
	fake.live_objects--;
	return 0;
}

static int start_flip(uint32_t fb, void *user_data)
{
	if (fake.flip_error || fake.pending_fb)
		return refuse(fake.flip_error ? fake.flip_error : EBUSY);
	fake.flips++;
	fake.pending_fb = fb;
	fake.pending_user_data = (uintptr_t)user_data;
	return 0;
}

WRAP(int, drmModeAtomicAddProperty, drmModeAtomicReq *request, uint32_t object, uint32_t property,
     uint64_t value)
{
	staged[staged_count].object = object;
	staged[staged_count].property = property;
	staged[staged_count].value = value;
	return ++staged_count;
}

static int atomic_flip(int count, void *user_data)
{
	uint32_t fb = 0;
	fake.damage_count = 0;
	for (int i = 0; i < count; i++) {
		if (staged[i].property == FB_ID) {
			fb = staged[i].value;
		} else if (staged[i].property == FB_DAMAGE_CLIPS) {
			const drmModePropertyBlobRes *clips = &fake.blobs[staged[i].value];
			memcpy(fake.damage, clips->data, clips->length);
			fake.damage_count = (int)(clips->length / sizeof(struct drm_mode_rect));
		}
	}
	return start_flip(fb, user_data);
}

WRAP(int, drmModeAtomicCommit, int fd, drmModeAtomicReq *request, uint32_t flags, void *user_data)
{
	assert_false(fake.no_atomic);
	fake.atomic_commits++;
	int count = staged_count;
	staged_count = 0;
	if (!(flags & DRM_MODE_ATOMIC_ALLOW_MODESET)) {
		assert_int_equal(flags, DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT);
		return atomic_flip(count, user_data);
	}
	for (int i = 0; i < count; i++) {
		if (staged[i].property != MODE_ID || !staged[i].value)
			continue;
		const drmModeModeInfo *wanted = fake.blobs[staged[i].value].data;
		if (wanted->clock > fake.max_clock)
			return refuse(EINVAL);
		staged[i].value = wanted->hdisplay;
	}
	for (int i = 0; i < count; i++)
		fake.values[staged[i].object][staged[i].property] = staged[i].value;
	fake.modesets++;
	fake.pending_fb = 0;
	return 0;
}

WRAP(int, drmModeSetCrtc, int fd, uint32_t crtc, uint32_t fb, uint32_t x, uint32_t y,
     uint32_t *connectors, int count, drmModeModeInfo *wanted)
{
	if (wanted && wanted->clock > fake.max_clock)
		return refuse(EINVAL);
	uint64_t *connector = fake.values[CONNECTOR + crtc - CRTC],
		 *plane = fake.values[PLANE + crtc - CRTC];
	assert_true(!wanted || (count == 1 && connector == fake.values[connectors[0]]));
	connector[CRTC_ID] = plane[CRTC_ID] = wanted ? crtc : 0;
	connector[LINK_STATUS] = DRM_MODE_LINK_STATUS_GOOD;
	connector[DPMS] = DRM_MODE_DPMS_ON;
	plane[FB_ID] = fb;
	fake.values[crtc][ACTIVE] = wanted != NULL;
	fake.values[crtc][MODE_ID] = wanted ? wanted->hdisplay : 0;
	fake.modesets += wanted != NULL;
	fake.pending_fb = 0;
	return 0;
}

WRAP(int, drmModePageFlip, int fd, uint32_t crtc, uint32_t fb, uint32_t flags, void *user_data)
{
	assert_int_equal(flags, DRM_MODE_PAGE_FLIP_EVENT);
	return start_flip(fb, user_data);
}

WRAP(int, drmModeDirtyFB, int fd, uint32_t fb, drmModeClip *clips, uint32_t count)
{
	if (!fake.takes_dirty)
		return refuse(ENOSYS);
	assert_int_equal(fb, fake.values[PLANE][FB_ID]);
	fake.dirty_calls++;
	fake.damage_count = (int)count;
	for (uint32_t i = 0; i < count; i++)
		fake.damage[i] =
			(struct kms_box){ clips[i].x1, clips[i].y1, clips[i].x2, clips[i].y2 };
	return 0;
}

WRAP(int, drmModeSetPlane, int fd, uint32_t plane, uint32_t crtc, uint32_t fb, uint32_t flags,
     int32_t x, int32_t y, uint32_t width, uint32_t height, uint32_t source_x, uint32_t source_y,
     uint32_t source_width, uint32_t source_height)
{
	fake.values[plane][CRTC_ID] = crtc;
	fake.values[plane][FB_ID] = fb;
	return 0;
}

WRAP(int, drmModeSetCursor, int fd, uint32_t crtc, uint32_t handle, uint32_t width, uint32_t height)
{
	return refuse(ENXIO);
}

WRAP(int, drmModeObjectSetProperty, int fd, uint32_t object, uint32_t type, uint32_t property,
     uint64_t value)
{
	fake.values[object][property] = value;
	return 0;
}

/* The tables are const in some versions of libdrm, so the type is not checked. */
int __wrap_drmModeCrtcSetGamma(int fd, uint32_t crtc, uint32_t size, const uint16_t *red,
			       const uint16_t *green, const uint16_t *blue);
int __wrap_drmModeCrtcSetGamma(int fd, uint32_t crtc, uint32_t size, const uint16_t *red,
			       const uint16_t *green, const uint16_t *blue)
{
	if (crtc == CRTC)
		memcpy(fake.gamma, blue, sizeof fake.gamma);
	return 0;
}
