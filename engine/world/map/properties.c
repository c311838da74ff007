#include "world/map/properties.h"

#include <limits.h>

#include "base/util.h"
#include "render/canvas.h"

const struct property no_properties = {
	.public = { .name = "", .type_name = "", .text = "", .type = TL_PROPERTY_CLASS },
};

/* Level 0 is the property's own members, and 1 and 2 those of its bases. */
#define LEVELS 3

static const struct property *level_of(const tl_property *parent, int level)
{
	const struct property *own = (const struct property *)parent;
	const tl_property *found = own && level ? own->bases[level - 1] : parent;
	return found ? (const struct property *)found : &no_properties;
}

const tl_property *tl_property_find(const tl_property *parent, const char *name)
{
	for (int level = 0; name && level < LEVELS; level++) {
		const struct property *set = level_of(parent, level);
		for (int i = set->member_count - 1; i >= 0; i--)
			if (!strcmp(set->members[i].public.name, name))
				return &set->members[i].public;
	}
	return NULL;
}

const tl_property *tl_property_get(const tl_property *parent, int index)
{
	const struct property *own = level_of(parent, 0);
	if (index < own->member_count)
		return index < 0 ? NULL : &own->members[index].public;
	index -= own->member_count;
	for (int level = 1; level < LEVELS; level++) {
		const struct property *set = level_of(parent, level);
		for (int i = 0; i < set->member_count; i++) {
			const tl_property *member = &set->members[i].public;
			if (tl_property_find(parent, member->name) == member && index-- == 0)
				return member;
		}
	}
	return NULL;
}

/* `types` has a bit for each that will do. */
static const tl_property *find_typed(const tl_property *parent, const char *name, unsigned types)
{
	const tl_property *found = tl_property_find(parent, name);
	return found && types >> found->type & 1 ? found : NULL;
}

#define NUMBERS \
	(1 << TL_PROPERTY_INT | 1 << TL_PROPERTY_FLOAT | 1 << TL_PROPERTY_BOOL | \
	 1 << TL_PROPERTY_OBJECT)

int tl_property_int(const tl_property *parent, const char *name, int fallback)
{
	const tl_property *found = find_typed(parent, name, NUMBERS);
	return found ? (int)CLAMP(found->number, INT_MIN, INT_MAX) : fallback;
}

float tl_property_float(const tl_property *parent, const char *name, float fallback)
{
	const tl_property *found = find_typed(parent, name, NUMBERS);
	return found ? to_float(found->number) : fallback;
}

bool tl_property_bool(const tl_property *parent, const char *name, bool fallback)
{
	const tl_property *found = find_typed(parent, name, NUMBERS);
	return found ? found->number != 0 : fallback;
}

/* JSON does not say that a member of a class is a colour, so text that reads as one counts. */
tl_color tl_property_color(const tl_property *parent, const char *name, tl_color fallback)
{
	const tl_property *found = tl_property_find(parent, name);
	return found && (found->type == TL_PROPERTY_COLOR || found->color) ? found->color
									   : fallback;
}

const char *tl_property_text(const tl_property *parent, const char *name, const char *fallback)
{
	const tl_property *found =
		find_typed(parent, name, 1 << TL_PROPERTY_TEXT | 1 << TL_PROPERTY_FILE);
	return found ? found->text : fallback;
}
