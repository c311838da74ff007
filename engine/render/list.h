/* The display list: one frame's draw calls, in the target's pixels, ready to be drawn later. */
#pragma once

#include "base/array.h"
#include "render/bitmap.h"

#define LIST_MAX_COMMANDS (1 << 22)
#define LIST_MAX_DETAIL_BYTES (1 << 29)
#define LIST_NO_MEMORY "memory ran out"

enum command_kind {
	COMMAND_FILL, /* a colour in whole pixels */
	COMMAND_BLIT, /* a bitmap, pixel for pixel */
	/* The rest have a detail, and a `struct command_ops`. */
	COMMAND_WARP,	  /* a bitmap, scaled or turned */
	COMMAND_GRID,	  /* many cells of a bitmap, pixel for pixel */
	COMMAND_BOX,	  /* a rectangle at any angle, perhaps rounded */
	COMMAND_POLYGON,  /* any other shape */
	COMMAND_GLYPHS,	  /* a line of small text */
	COMMAND_LIGHTING, /* darkness, and a chain of lights */
	COMMAND_GUEST,	  /* a pass of 3D: see guest.h */
};

struct command {
	int16_t x0, y0, x1, y1; /* it changes nothing outside; clipped, and not empty */
	uint32_t color;		/* premultiplied; with a bitmap, the tint */
	uint8_t kind, blend;
	bool replaces_box; /* nothing under its box shows */
	bool has_gradient; /* at the start of its detail */
	union {
		struct {
			int16_t left, top; /* BLIT: where the bitmap's corner is */
		};
		uint32_t detail; /* where the rest is, in the list's `details` */
	};
	float layer;
	const struct bitmap *bitmap;
};

struct list {
	ARRAY(struct command) commands;
	/* Each follows a word with its size. It is hashed, so it has no padding or pointer. */
	ARRAY(uint64_t) details;
	ARRAY(struct bitmap *) held;
	ARRAY(struct command) sorted; /* scratch, for list_sort */
	bool layered;
	struct picking *picking; /* NULL for a frame that is to be shown */
	struct guest *guest;	 /* or NULL */
	uint64_t id;
	const char *failure; /* why a draw call was lost, if one was */
};

/* Empties the list for another frame, and lets go of its bitmaps. A zeroed list needs this too. */
void list_reset(struct list *list);
void list_finish(struct list *list);

bool list_grow(struct list *list);
bool list_hold(struct list *list, struct bitmap *bitmap);
/* Puts the commands in the order of their layers, and otherwise leaves it. */
bool list_sort(struct list *list);
/* Room for a detail, which moves when another is added: keep its place, which is 0 if it fails. */
uint32_t list_reserve(struct list *list, size_t size);
/* The same for the last command, which is taken back if there is no room. */
void *list_add_detail(struct list *list, size_t size);

/* The list must have room for it. NULL if its bitmap cannot be held. */
static inline struct command *list_add(struct list *list, enum command_kind kind, struct box box,
				       struct bitmap *bitmap, uint32_t color, int blend)
{
	if (bitmap && bitmap->held_by != list->id && !list_hold(list, bitmap))
		return NULL;
	struct command *command = &list->commands.items[list->commands.count++];
	*command = (struct command){
		.x0 = (int16_t)box.x0,
		.y0 = (int16_t)box.y0,
		.x1 = (int16_t)box.x1,
		.y1 = (int16_t)box.y1,
		.color = color,
		.kind = kind,
		.blend = (uint8_t)blend,
		.bitmap = bitmap,
	};
	return command;
}

static inline struct box command_box(const struct command *command)
{
	return (struct box){ command->x0, command->y0, command->x1, command->y1 };
}

static inline bool command_has_detail(const struct command *command)
{
	return command->kind > COMMAND_BLIT;
}

static inline size_t command_detail_size(const struct list *list, const struct command *command)
{
	return list->details.items[command->detail - 1];
}

static inline const void *command_detail(const struct list *list, const struct command *command)
{
	return list->details.items + command->detail;
}
