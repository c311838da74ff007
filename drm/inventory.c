#include "drm/inventory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xf86drm.h>

bool kms_enable_atomic(int fd)
{
	/* The kernel takes any program whose name starts with X for Xorg, unless it asks with 2. */
	if (drmSetClientCap(fd, DRM_CLIENT_CAP_ATOMIC, 1) != 0 &&
	    drmSetClientCap(fd, DRM_CLIENT_CAP_ATOMIC, 2) != 0)
		return false;
	/* This came with it, and lists a television's modes again for each way to stretch them. */
	drmSetClientCap(fd, DRM_CLIENT_CAP_ASPECT_RATIO, 0);
	return true;
}

const struct kms_property *kms_property(const struct kms_object *object, const char *name)
{
	for (int i = 0; i < object->property_count; i++)
		if (strcmp(object->properties[i].name, name) == 0)
			return &object->properties[i];
	return NULL;
}

uint64_t kms_property_value(const struct kms_object *object, const char *name)
{
	const struct kms_property *property = kms_property(object, name);
	return property ? property->value : 0;
}

/* An empty array is not NULL, which is left to mean failure. */
static void *new_array(size_t count, size_t item_size, const void *contents)
{
	void *array = calloc(count + 1, item_size);
	if (array && contents)
		memcpy(array, contents, count * item_size);
	return array;
}

static bool read_property(struct kms_property *property, int fd, uint32_t id, uint64_t value)
{
	drmModePropertyRes *raw = drmModeGetProperty(fd, id);
	if (!raw)
		return false;
	*property = (struct kms_property){ .id = id,
					   .value = value,
					   .is_blob = raw->flags & DRM_MODE_PROP_BLOB };
	memcpy(property->name, raw->name, sizeof property->name - 1);
	for (int i = 0; i < raw->count_enums; i++)
		if (raw->enums[i].value == value)
			memcpy(property->value_name, raw->enums[i].name, DRM_PROP_NAME_LEN - 1);
	drmModeFreeProperty(raw);
	return true;
}

static bool read_object(struct kms_object *object, int fd, uint32_t id, uint32_t type)
{
	*object = (struct kms_object){ .id = id, .type = type };
	drmModeObjectProperties *raw = drmModeObjectGetProperties(fd, id, type);
	if (!raw)
		return true; /* older drivers give some objects none */
	object->properties = new_array(raw->count_props, sizeof *object->properties, NULL);
	bool ok = object->properties;
	for (uint32_t i = 0; ok && i < raw->count_props; i++)
		ok = read_property(&object->properties[object->property_count++], fd, raw->props[i],
				   raw->prop_values[i]);
	drmModeFreeObjectProperties(raw);
	return ok;
}

static void read_encoders(struct kms_connector *connector, int fd, const drmModeConnector *raw)
{
	for (int i = 0; i < raw->count_encoders; i++) {
		drmModeEncoder *encoder = drmModeGetEncoder(fd, raw->encoders[i]);
		if (!encoder)
			continue;
		connector->possible_crtcs |= encoder->possible_crtcs;
		if (encoder->encoder_id == raw->encoder_id)
			connector->crtc_id = encoder->crtc_id;
		drmModeFreeEncoder(encoder);
	}
}

static bool add_connector(struct kms_inventory *inventory, int fd, uint32_t id)
{
	drmModeConnector *raw = drmModeGetConnector(fd, id);
	if (!raw)
		return errno == ENOENT; /* a dock's connectors go with the dock */

	struct kms_connector *connector = &inventory->connectors[inventory->connector_count++];
	const char *type = drmModeGetConnectorTypeName(raw->connector_type);
	snprintf(connector->name, sizeof connector->name, "%s-%u", type ? type : "Unknown",
		 raw->connector_type_id);
	connector->monitor = raw->connection == DRM_MODE_CONNECTED	? KMS_CONNECTED
			     : raw->connection == DRM_MODE_DISCONNECTED ? KMS_DISCONNECTED
									: KMS_PERHAPS_CONNECTED;
	connector->modes = new_array(raw->count_modes, sizeof *raw->modes, raw->modes);
	connector->mode_count = raw->count_modes;
	read_encoders(connector, fd, raw);
	drmModeFreeConnector(raw);
	return connector->modes &&
	       read_object(&connector->object, fd, id, DRM_MODE_OBJECT_CONNECTOR);
}

static bool add_crtc(struct kms_inventory *inventory, int fd, uint32_t id)
{
	drmModeCrtc *raw = drmModeGetCrtc(fd, id);
	if (!raw)
		return false;
	struct kms_crtc *crtc = &inventory->crtcs[inventory->crtc_count++];
	crtc->state = *raw;
	drmModeFreeCrtc(raw);
	return read_object(&crtc->object, fd, id, DRM_MODE_OBJECT_CRTC);
}

static bool add_plane(struct kms_inventory *inventory, int fd, uint32_t id)
{
	drmModePlane *raw = drmModeGetPlane(fd, id);
	if (!raw)
		return false;
	struct kms_plane *plane = &inventory->planes[inventory->plane_count++];
	plane->crtc_id = raw->crtc_id;
	plane->possible_crtcs = raw->possible_crtcs;
	plane->formats = new_array(raw->count_formats, sizeof *raw->formats, raw->formats);
	plane->format_count = (int)raw->count_formats;
	drmModeFreePlane(raw);
	if (!plane->formats || !read_object(&plane->object, fd, id, DRM_MODE_OBJECT_PLANE))
		return false;
	plane->primary = kms_property_value(&plane->object, "type") == DRM_PLANE_TYPE_PRIMARY;
	return true;
}

static bool add_all(struct kms_inventory *inventory, int fd, const drmModeRes *resources,
		    const drmModePlaneRes *planes)
{
	inventory->connectors =
		new_array(resources->count_connectors, sizeof *inventory->connectors, NULL);
	inventory->crtcs = new_array(resources->count_crtcs, sizeof *inventory->crtcs, NULL);
	inventory->planes = new_array(planes->count_planes, sizeof *inventory->planes, NULL);

	bool ok = inventory->connectors && inventory->crtcs && inventory->planes;
	for (int i = 0; ok && i < resources->count_connectors; i++)
		ok = add_connector(inventory, fd, resources->connectors[i]);
	for (int i = 0; ok && i < resources->count_crtcs; i++)
		ok = add_crtc(inventory, fd, resources->crtcs[i]);
	for (uint32_t i = 0; ok && i < planes->count_planes; i++)
		ok = add_plane(inventory, fd, planes->planes[i]);
	return ok;
}

bool kms_inventory_init(struct kms_inventory *inventory, int fd)
{
	*inventory = (struct kms_inventory){ 0 };
	drmSetClientCap(fd, DRM_CLIENT_CAP_UNIVERSAL_PLANES, 1);
	drmModeRes *resources = drmModeGetResources(fd);
	drmModePlaneRes *planes = resources ? drmModeGetPlaneResources(fd) : NULL;
	bool ok = planes && add_all(inventory, fd, resources, planes);

	int error = errno;
	drmModeFreePlaneResources(planes);
	drmModeFreeResources(resources);
	if (!ok)
		kms_inventory_finish(inventory);
	errno = error;
	return ok;
}

void kms_inventory_finish(struct kms_inventory *inventory)
{
	for (int i = 0; i < inventory->connector_count; i++) {
		free(inventory->connectors[i].object.properties);
		free(inventory->connectors[i].modes);
	}
	for (int i = 0; i < inventory->crtc_count; i++)
		free(inventory->crtcs[i].object.properties);
	for (int i = 0; i < inventory->plane_count; i++) {
		free(inventory->planes[i].object.properties);
		free(inventory->planes[i].formats);
	}
	free(inventory->connectors);
	free(inventory->crtcs);
	free(inventory->planes);
	*inventory = (struct kms_inventory){ 0 };
}
