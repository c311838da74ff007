#include "input/pad_sdl.h"

#include <string.h>

/* A GUID is eight little-endian words. Without a vendor and product, the name starts at VENDOR. */
enum guid_offset {
	GUID_BUS = 0,
	GUID_CRC = 2,
	GUID_VENDOR = 4,
	GUID_PRODUCT = 8,
	GUID_VERSION = 12,
};

#define GUID_NAME_LENGTH 11

static uint16_t get_word(const uint8_t *guid, int offset)
{
	return guid[offset] | guid[offset + 1] << 8;
}

static void put_word(uint8_t *guid, int offset, int word)
{
	guid[offset] = word & 0xff;
	guid[offset + 1] = word >> 8;
}

struct sdl_pad_id sdl_pad_id_from_guid(const uint8_t guid[16])
{
	struct sdl_pad_id id = { .name_crc = get_word(guid, GUID_CRC) };
	memcpy(id.model, guid, sizeof id.model);
	put_word(id.model, GUID_CRC, 0);

	bool holds_name = get_word(guid, GUID_VENDOR + 2) || get_word(guid, GUID_PRODUCT + 2);
	if (!holds_name) {
		id.version = get_word(guid, GUID_VERSION);
		put_word(id.model, GUID_VERSION, 0);
	}
	return id;
}

/* CRC-16/ARC. */
static uint16_t crc16(const char *text)
{
	uint16_t crc = 0;
	for (; *text; text++) {
		crc ^= (uint8_t)*text;
		for (int bit = 0; bit < 8; bit++)
			crc = crc & 1 ? crc >> 1 ^ 0xa001 : crc >> 1;
	}
	return crc;
}

struct sdl_pad_id sdl_pad_id_of(const struct libevdev *device)
{
	const char *name = libevdev_get_name(device);
	uint8_t guid[16] = { 0 };
	put_word(guid, GUID_BUS, libevdev_get_id_bustype(device));
	put_word(guid, GUID_CRC, crc16(name));
	if (libevdev_get_id_vendor(device) && libevdev_get_id_product(device)) {
		put_word(guid, GUID_VENDOR, libevdev_get_id_vendor(device));
		put_word(guid, GUID_PRODUCT, libevdev_get_id_product(device));
		put_word(guid, GUID_VERSION, libevdev_get_id_version(device));
	} else {
		memcpy(guid + GUID_VENDOR, name, strnlen(name, GUID_NAME_LENGTH));
	}
	return sdl_pad_id_from_guid(guid);
}

/* SDL counts from the joystick buttons up, and then the codes below them. */
static int nth_button(const struct libevdev *device, int index)
{
	for (int i = 0; i < KEY_MAX; i++) {
		int code = (BTN_JOYSTICK + i) % KEY_MAX;
		if (libevdev_has_event_code(device, EV_KEY, code) && index-- == 0)
			return code;
	}
	return -1;
}

static bool has_three_steps(const struct input_absinfo *axis)
{
	return !axis || (axis->minimum == -1 && axis->maximum == 1);
}

static bool is_unfiltered(const struct input_absinfo *axis)
{
	return !axis || (!axis->fuzz && !axis->flat && !axis->resolution);
}

/* A pair of hat axes that looks analogue counts as two axes instead. */
static bool belongs_to_hat(const struct libevdev *device, int code)
{
	if (code < ABS_HAT0X || code > ABS_HAT3Y)
		return false;
	const struct input_absinfo *x = libevdev_get_abs_info(device, code & ~1);
	const struct input_absinfo *y = libevdev_get_abs_info(device, code | 1);
	return (x || y) && ((has_three_steps(x) && has_three_steps(y)) ||
			    (is_unfiltered(x) && is_unfiltered(y)));
}

static int nth_axis(const struct libevdev *device, int index)
{
	for (int code = 0; code < ABS_MAX; code++)
		if (libevdev_has_event_code(device, EV_ABS, code) &&
		    !belongs_to_hat(device, code) && index-- == 0)
			return code;
	return -1;
}

static int nth_hat(const struct libevdev *device, int index)
{
	for (int code = ABS_HAT0X; code <= ABS_HAT3X; code += 2)
		if (belongs_to_hat(device, code) && index-- == 0)
			return code;
	return -1;
}

static void bind_hat(struct pad_layout *layout, enum hub_control control, int x_code, int mask)
{
	static const struct {
		int axis;
		float end;
	} ways[4] = { { 1, -1 }, { 0, 1 }, { 1, 1 }, { 0, -1 } };
	for (int way = 0; way < 4; way++)
		if (mask >> way & 1)
			pad_bind_axis(layout, control, x_code + ways[way].axis,
				      (struct pad_span){ 0, ways[way].end });
}

static void bind_field(struct pad_layout *layout, const struct libevdev *device,
		       const struct sdl_binding *binding)
{
	int code = binding->source == FROM_BUTTON ? nth_button(device, binding->index)
		   : binding->source == FROM_AXIS ? nth_axis(device, binding->index)
						  : nth_hat(device, binding->index);
	if (code < 0)
		return;

	/* What is only on or off pushes a whole stick axis right, or down. */
	enum hub_control pushed = binding->control + binding->both_ways;
	if (binding->source == FROM_BUTTON)
		pad_bind_button(layout, pushed, code);
	else if (binding->source == FROM_HAT)
		bind_hat(layout, pushed, code, binding->hat_mask);
	else if (binding->both_ways)
		pad_bind_both_ways(layout, binding->control, code, binding->span);
	else
		pad_bind_axis(layout, binding->control, code, binding->span);
}

void pad_layout_from_sdl(struct pad_layout *layout, const struct libevdev *device,
			 const struct sdl_binding *bindings, int count)
{
	*layout = (struct pad_layout){ 0 };
	for (int i = 0; i < count; i++)
		bind_field(layout, device, &bindings[i]);
}
