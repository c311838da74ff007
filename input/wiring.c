#include "input/wiring.h"

#include <assert.h>
#include <math.h>

#include "input/pad_layout.h"

/* Far apart, so that an axis that wavers near either is not pushed again and again. */
#define PUSHED 0.6f
#define LET_GO 0.3f

static_assert(CABINET_MAX_DEVICES <= 32, "roles are bits");
static_assert(CABINET_MAX_WIRES <= PAD_MAX_BINDINGS, "one player may have every wire");

static int side_of(const struct wired_device *device, int code)
{
	float position = pad_axis_position(device->axes, code);
	if (position * (float)device->sides[code] > LET_GO)
		return device->sides[code];
	return fabsf(position) < PUSHED ? 0 : position < 0 ? -1 : 1;
}

void wiring_join(struct wiring *wiring, struct wired_device *device)
{
	struct wired_device **end = &wiring->first;
	while (*end)
		end = &(*end)->next;
	*end = device;
	device->wiring = wiring;
	for (int code = 0; device->axes && code < ABS_CNT; code++)
		device->sides[code] = (signed char)side_of(device, code);
}

static bool feeds(const struct wired_device *device, const struct cabinet_wire *wire)
{
	return wire->device == CABINET_ANY_KEYBOARD ? !device->claim
						    : device->roles >> wire->device & 1;
}

static void add_share(const struct wired_device *device, int player,
		      float values[HUB_PAD_CONTROL_COUNT])
{
	const struct cabinet *cabinet = &device->wiring->cabinet;
	struct pad_layout layout;
	layout.count = 0;
	for (int i = 0; i < cabinet->wire_count; i++) {
		const struct cabinet_wire *wire = &cabinet->wires[i];
		struct hub_switch from = wire->from;
		if (wire->player != player || !feeds(device, wire))
			continue;
		if (from.type == EV_KEY)
			pad_bind_button(&layout, wire->control, from.code);
		else if (from.type == EV_ABS && device->has_reported)
			pad_bind_axis(&layout, wire->control, from.code,
				      from.side ? (struct pad_span){ 0, (float)from.side }
						: (struct pad_span){ -1, 1 });
	}
	float share[HUB_PAD_CONTROL_COUNT];
	pad_layout_read(&layout, device->axes, device->down, share);
	for (int control = 0; control < HUB_PAD_CONTROL_COUNT; control++)
		values[control] = fmaxf(values[control], share[control]);
}

static void update_players(struct wiring *wiring)
{
	for (int player = 0; player < HUB_MAX_PLAYERS; player++) {
		if (!wiring->players->slots[player].wired)
			continue;
		float values[HUB_PAD_CONTROL_COUNT] = { 0 };
		for (const struct wired_device *device = wiring->first; device;
		     device = device->next)
			add_share(device, player, values);
		players_update_wired(wiring->players, player, values);
	}
}

void wiring_leave(struct wired_device *device)
{
	struct wiring *wiring = device->wiring;
	if (!wiring)
		return;
	struct wired_device **link = &wiring->first;
	while (*link != device)
		link = &(*link)->next;
	*link = device->next;
	*device = (struct wired_device){ 0 };
	update_players(wiring);
}

static struct wired_device *best_match(const struct wiring *wiring, int index)
{
	struct wired_device *best = NULL;
	enum cabinet_match best_match = CABINET_STRANGER;
	for (struct wired_device *device = wiring->first; device; device = device->next) {
		enum cabinet_match match = cabinet_match(&wiring->cabinet, index, &device->id);
		if (match > best_match) {
			best = device;
			best_match = match;
		}
	}
	return best;
}

/* A pad that has controls of the cabinet is no pad of its own, unless the cabinet says so. */
static int wish_of(const struct wired_device *device)
{
	const struct cabinet *cabinet = &device->wiring->cabinet;
	for (int i = 0; i < cabinet->wire_count; i++)
		if (cabinet->wires[i].control == CABINET_WHOLE_PAD &&
		    feeds(device, &cabinet->wires[i]))
			return cabinet->wires[i].player;
	return device->roles ? NO_PLAYER : ANY_PLAYER;
}

static void settle_player(struct wiring *wiring, int player, uint32_t roles_filled)
{
	bool reserved = false, wired = false;
	for (int i = 0; i < wiring->cabinet.wire_count; i++) {
		const struct cabinet_wire *wire = &wiring->cabinet.wires[i];
		if (wire->player != player)
			continue;
		bool named = wire->device != CABINET_ANY_KEYBOARD;
		reserved |= named;
		wired |= wire->control != CABINET_WHOLE_PAD &&
			 (!named || roles_filled >> wire->device & 1);
	}
	players_wire(wiring->players, player, reserved, wired);
}

void wiring_settle(struct wiring *wiring)
{
	uint32_t roles_filled = 0;
	for (struct wired_device *device = wiring->first; device; device = device->next)
		device->roles = 0;
	for (int index = 0; index < wiring->cabinet.device_count; index++) {
		struct wired_device *device = best_match(wiring, index);
		if (device) {
			device->roles |= 1U << index;
			roles_filled |= 1U << index;
		}
	}
	for (struct wired_device *device = wiring->first; device; device = device->next)
		if (device->claim)
			device->claim->wish = wish_of(device);
	for (int player = 0; player < HUB_MAX_PLAYERS; player++)
		settle_player(wiring, player, roles_filled);
	update_players(wiring);
}

static void tell_tap(const struct wired_device *device, struct hub_switch which, bool on)
{
	const struct hub_tap *tap = &device->wiring->tap;
	if (tap->switched)
		tap->switched(tap->data, &device->id, which, on);
}

bool wiring_take_key(struct wired_device *device, int code, bool down)
{
	if (!device->wiring)
		return false;
	struct hub_switch key = { EV_KEY, code, 0 };
	const struct cabinet *cabinet = &device->wiring->cabinet;
	bool bound = false;
	for (int i = 0; i < cabinet->wire_count && !bound; i++)
		bound = hub_same_switch(cabinet->wires[i].from, key) &&
			feeds(device, &cabinet->wires[i]);
	if (device->down[code] == down)
		return bound;
	device->down[code] = down;
	tell_tap(device, key, down);
	if (bound)
		update_players(device->wiring);
	return bound;
}

void wiring_take_report(struct wired_device *device)
{
	if (!device->wiring)
		return;
	device->has_reported = true;
	for (int code = 0; code < ABS_CNT; code++) {
		int was = (int)device->sides[code], side = side_of(device, code);
		device->sides[code] = (signed char)side;
		if (was && side != was)
			tell_tap(device, (struct hub_switch){ EV_ABS, code, was }, false);
		if (side && side != was)
			tell_tap(device, (struct hub_switch){ EV_ABS, code, side }, true);
	}
	if (device->roles)
		update_players(device->wiring);
}

bool wiring_serves(const struct wired_device *device, int player)
{
	for (int i = 0; device->wiring && i < device->wiring->cabinet.wire_count; i++) {
		const struct cabinet_wire *wire = &device->wiring->cabinet.wires[i];
		if (wire->player == player && feeds(device, wire))
			return true;
	}
	return false;
}
