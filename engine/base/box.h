#pragma once

#include <stdbool.h>

#include "base/util.h"

/* Whole pixels from (x0, y0) up to, but not including, (x1, y1). */
struct box {
	int x0, y0, x1, y1;
};

static inline int box_width(struct box box)
{
	return box.x1 - box.x0;
}

static inline int box_height(struct box box)
{
	return box.y1 - box.y0;
}

static inline bool box_is_empty(struct box box)
{
	return box.x0 >= box.x1 || box.y0 >= box.y1;
}

static inline bool box_equals(struct box a, struct box b)
{
	return a.x0 == b.x0 && a.y0 == b.y0 && a.x1 == b.x1 && a.y1 == b.y1;
}

static inline bool box_contains(struct box outer, struct box inner)
{
	return outer.x0 <= inner.x0 && outer.y0 <= inner.y0 && outer.x1 >= inner.x1 &&
	       outer.y1 >= inner.y1;
}

static inline struct box box_intersect(struct box a, struct box b)
{
	return (struct box){ MAX(a.x0, b.x0), MAX(a.y0, b.y0), MIN(a.x1, b.x1), MIN(a.y1, b.y1) };
}

/* The smallest box around two that are not empty. */
static inline struct box box_union(struct box a, struct box b)
{
	return (struct box){ MIN(a.x0, b.x0), MIN(a.y0, b.y0), MAX(a.x1, b.x1), MAX(a.y1, b.y1) };
}

static inline struct box box_move(struct box box, int dx, int dy)
{
	return (struct box){ box.x0 + dx, box.y0 + dy, box.x1 + dx, box.y1 + dy };
}
