#include "host/gauges.h"

#include <math.h>
#include <string.h>

#include <tearless/error.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyz"

static bool is_a_name(const char *name)
{
	size_t length = strnlen(name, TL_LIVE_MAX_NAME + 1);
	return length <= TL_LIVE_MAX_NAME && strspn(name, LETTERS) &&
	       strspn(name, LETTERS "0123456789_") == length;
}

/* Or the count, if there is none. */
static uint32_t place_of(const struct gauges *gauges, const char *name)
{
	uint32_t place = 0;
	while (place < gauges->count && strcmp(gauges->all[place].name, name) != 0)
		place++;
	return place;
}

bool gauges_set(struct gauges *gauges, const char *name, double value, bool *changed)
{
	if (!name || !is_a_name(name))
		return tl_fail("\"%.80s\" cannot name a gauge. Use up to %d of a-z, 0-9 and _, and "
			       "start with a letter.",
			       name ? name : "", TL_LIVE_MAX_NAME);
	if (isinf(value))
		return tl_fail("the gauge \"%s\" cannot be infinite.", name);
	uint32_t place = place_of(gauges, name);
	struct gauge *gauge = gauges->all + place;
	bool known = place < gauges->count;
	if (known ? gauge->value == value : isnan(value))
		return true;
	if (place == TL_KIOSK_MAX_GAUGES)
		return tl_fail("cannot add the gauge \"%s\": a game has at most %d.", name,
			       TL_KIOSK_MAX_GAUGES);
	if (isnan(value)) {
		memmove(gauge, gauge + 1, (--gauges->count - place) * sizeof *gauge);
	} else {
		memcpy(gauge->name, name, strlen(name) + 1);
		gauge->value = value;
		gauges->count += !known;
	}
	return *changed = true;
}

bool gauges_are_valid(const struct gauges *gauges)
{
	if (gauges->count > TL_KIOSK_MAX_GAUGES)
		return false;
	for (uint32_t i = 0; i < gauges->count; i++) {
		const struct gauge *gauge = &gauges->all[i];
		if (!is_a_name(gauge->name) || !isfinite(gauge->value) ||
		    place_of(gauges, gauge->name) != i)
			return false;
	}
	return true;
}
