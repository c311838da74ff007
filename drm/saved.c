#include "drm/saved.h"

#include <stdlib.h>

#include "drm/leftovers.h"

#define MAX_SETTINGS 64
#define MAX_CRTCS 32 /* the kernel's own limit */
#define MAX_CLONES 8

struct setting {
	const struct kms_object *object;
	const struct kms_property *property;
	drmModePropertyBlobRes *blob; /* a copy: the kernel frees its own when we replace it */
};

struct kms_saved {
	struct kms_inventory inventory;
	struct setting settings[MAX_SETTINGS];
	int setting_count;
	uint16_t *gamma[MAX_CRTCS]; /* all red, then green, then blue */
};

static void save_leftovers(struct kms_saved *saved, int fd, const struct kms_object *object)
{
	for (int i = 0; i < object->property_count && saved->setting_count < MAX_SETTINGS; i++) {
		const struct kms_property *property = &object->properties[i];
		uint64_t neutral;
		if (!kms_is_leftover(property, &neutral))
			continue;
		saved->settings[saved->setting_count++] = (struct setting){
			object,
			property,
			property->is_blob ? drmModeGetPropertyBlob(fd, property->value) : NULL,
		};
	}
}

static uint16_t *read_gamma(int fd, const struct kms_crtc *crtc)
{
	int size = kms_legacy_gamma_size(crtc);
	uint16_t *table = size ? calloc(size, 3 * sizeof *table) : NULL;
	if (table &&
	    drmModeCrtcGetGamma(fd, crtc->object.id, size, table, table + size, table + 2 * size)) {
		free(table);
		return NULL;
	}
	return table;
}

struct kms_saved *kms_saved_create(int fd, const struct kms_inventory *inventory)
{
	struct kms_saved *saved = calloc(1, sizeof *saved);
	if (!saved)
		return NULL;
	saved->inventory = *inventory;
	for (int i = 0; i < inventory->connector_count; i++)
		save_leftovers(saved, fd, &inventory->connectors[i].object);
	for (int i = 0; i < inventory->plane_count; i++)
		save_leftovers(saved, fd, &inventory->planes[i].object);
	for (int i = 0; i < inventory->crtc_count; i++) {
		save_leftovers(saved, fd, &inventory->crtcs[i].object);
		saved->gamma[i] = read_gamma(fd, &inventory->crtcs[i]);
	}
	return saved;
}

void kms_saved_destroy(struct kms_saved *saved)
{
	if (!saved)
		return;
	for (int i = 0; i < saved->setting_count; i++)
		drmModeFreePropertyBlob(saved->settings[i].blob);
	for (int i = 0; i < MAX_CRTCS; i++)
		free(saved->gamma[i]);
	kms_inventory_finish(&saved->inventory);
	free(saved);
}

static void restore_setting(int fd, const struct setting *setting)
{
	const drmModePropertyBlobRes *blob = setting->blob;
	uint32_t blob_id = 0;
	if (blob && drmModeCreatePropertyBlob(fd, blob->data, blob->length, &blob_id))
		return;
	drmModeObjectSetProperty(fd, setting->object->id, setting->object->type,
				 setting->property->id, blob ? blob_id : setting->property->value);
	if (blob)
		drmModeDestroyPropertyBlob(fd, blob_id);
}

static void restore_picture(int fd, const struct kms_inventory *inventory, drmModeCrtc state)
{
	uint32_t connectors[MAX_CLONES];
	int count = 0;
	for (int i = 0; i < inventory->connector_count && count < MAX_CLONES; i++)
		if (inventory->connectors[i].crtc_id == state.crtc_id)
			connectors[count++] = inventory->connectors[i].object.id;
	drmModeSetCrtc(fd, state.crtc_id, state.buffer_id, state.x, state.y, connectors, count,
		       &state.mode);
}

void kms_saved_restore(const struct kms_saved *saved, int fd)
{
	const struct kms_inventory *inventory = &saved->inventory;
	for (int i = 0; i < inventory->crtc_count; i++)
		if (!inventory->crtcs[i].state.mode_valid)
			drmModeSetCrtc(fd, inventory->crtcs[i].object.id, 0, 0, 0, NULL, 0, NULL);

	for (int i = 0; i < inventory->crtc_count; i++) {
		const struct kms_crtc *crtc = &inventory->crtcs[i];
		if (crtc->state.mode_valid)
			restore_picture(fd, inventory, crtc->state);
		uint16_t *table = saved->gamma[i];
		int size = crtc->state.gamma_size;
		if (table)
			drmModeCrtcSetGamma(fd, crtc->object.id, size, table, table + size,
					    table + 2 * size);
	}
	for (int i = 0; i < saved->setting_count; i++)
		restore_setting(fd, &saved->settings[i]);
}
