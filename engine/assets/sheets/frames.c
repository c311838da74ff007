/* The "frames" of a sheet. Those that were trimmed or rotated are cut out, upright, once. */
#include <stdlib.h>

#include "assets/sheets/reader.h"

#define LONGEST_MS 86400000
#define DIGITS "0123456789"

/* A frame as the file has it. */
struct packing {
	struct box packed; /* its corner in the picture, but its size when upright */
	struct box kept;   /* the same pixels, in the untrimmed frame */
	struct box whole;
	bool rotated; /* a quarter turn clockwise */
};

/* Aseprite counts its Inner Padding in the size of "frame", but not in "spriteSourceSize". */
static struct box without_padding(struct box packed, struct box kept)
{
	int extra = box_width(packed) - box_width(kept), rim = extra / 2;
	if (box_is_empty(kept) || extra <= 0 || extra % 2 ||
	    extra != box_height(packed) - box_height(kept))
		return packed;
	return (struct box){ packed.x0 + rim, packed.y0 + rim, packed.x1 - rim, packed.y1 - rim };
}

static bool read_packing(const struct sheet_reader *reader, const json_t *entry, struct packing *p)
{
	const struct json_file *file = &reader->file;
	*p = (struct packing){ 0 };
	if (!json_file_require(file, entry, "frame") ||
	    !sheet_read_box(reader, entry, "frame", &p->packed) ||
	    !json_file_bool(file, entry, "rotated", &p->rotated) ||
	    !sheet_read_box(reader, entry, "spriteSourceSize", &p->kept) ||
	    !sheet_read_box(reader, entry, "sourceSize", &p->whole))
		return false;
	p->packed = without_padding(p->packed, p->kept);
	p->kept = box_move(p->packed, p->kept.x0 - p->packed.x0, p->kept.y0 - p->packed.y0);
	if (box_is_empty(p->whole))
		p->whole = (struct box){ 0, 0, MAX(p->kept.x1, 0), MAX(p->kept.y1, 0) };
	return true;
}

static bool check_within(const struct sheet_reader *reader, const json_t *entry,
			 const struct packing *p, const struct bitmap *picture)
{
	struct box box = p->packed;
	if (p->rotated)
		box = (struct box){ box.x0, box.y0, box.x0 + box_height(box),
				    box.y0 + box_width(box) };
	return box_contains(bitmap_box(picture), box) ||
	       json_file_fail(&reader->file, entry, "frame",
			      "a frame of %dx%d at %d,%d is outside the picture, which is %dx%d. "
			      "Export the two together.",
			      box_width(box), box_height(box), box.x0, box.y0, picture->width,
			      picture->height);
}

/* With a clear rim where it was trimmed, so that filtering finds what the whole frame had there. */
static struct box box_to_cut(const struct packing *p)
{
	struct box kept = p->kept;
	struct box cut = box_intersect(
		(struct box){ kept.x0 - 1, kept.y0 - 1, kept.x1 + 1, kept.y1 + 1 }, p->whole);
	return box_is_empty(cut) ? (struct box){ 0, 0, 1, 1 } : cut;
}

static struct bitmap *cut_out(const struct bitmap *picture, const struct packing *p, struct box cut)
{
	struct bitmap *bitmap = bitmap_create(box_width(cut), box_height(cut));
	if (!bitmap)
		return NULL;
	struct box copied = box_intersect(p->kept, cut);
	for (int y = copied.y0; y < copied.y1; y++) {
		for (int x = copied.x0; x < copied.x1; x++) {
			int across = p->rotated ? p->kept.y1 - 1 - y : x - p->kept.x0;
			int down = p->rotated ? x - p->kept.x0 : y - p->kept.y0;
			bitmap_row(bitmap, y - cut.y0)[x - cut.x0] =
				bitmap_row(picture, p->packed.y0 + down)[p->packed.x0 + across];
		}
	}
	bitmap_analyse(bitmap);
	return bitmap;
}

static bool add_frame(struct sheet_reader *reader, const json_t *entry, struct frame frame,
		      const struct packing *p, const char *name)
{
	if (!p->rotated && box_equals(p->kept, p->whole)) {
		frame.place = p->packed;
		return sheet_add_frame(reader->contents, frame, name) || sheet_blame(reader, entry);
	}
	struct box cut = box_to_cut(p);
	if (!sheet_count_pixels(reader, entry, cut))
		return false;
	frame.bitmap = cut_out(frame.bitmap, p, cut);
	frame.place = box_move(p->whole, -cut.x0, -cut.y0);
	bool ok = frame.bitmap && sheet_add_frame(reader->contents, frame, name);
	bitmap_release(frame.bitmap);
	return ok || sheet_blame(reader, entry);
}

/* TexturePacker gives Phaser the middle, and Pixi the borders around it. */
static bool read_middle(struct sheet_reader *reader, const json_t *entry, struct box whole,
			const char *name)
{
	const struct json_file *file = &reader->file;
	json_t *borders = NULL;
	struct box middle = { 0 }, in = { 0 };
	if (!json_file_object(file, entry, "borders", &borders) ||
	    !json_file_int(file, borders, "left", 0, whole.x1, &in.x0) ||
	    !json_file_int(file, borders, "top", 0, whole.y1, &in.y0) ||
	    !json_file_int(file, borders, "right", 0, whole.x1, &in.x1) ||
	    !json_file_int(file, borders, "bottom", 0, whole.y1, &in.y1) ||
	    !sheet_read_box(reader, entry, "scale9Borders", &middle))
		return false;
	if (borders)
		middle = (struct box){ in.x0, in.y0, whole.x1 - in.x1, whole.y1 - in.y1 };
	if (!name || box_is_empty(middle))
		return true;
	int frame = (int)reader->contents->frames.count - 1;
	struct slice slice = { .first = frame,
			       .last = frame,
			       .box = box_to_rect(whole),
			       .middle = box_to_rect(middle) };
	return sheet_add_slice(reader->contents, slice, name, NULL) || sheet_blame(reader, entry);
}

static bool read_frame(struct sheet_reader *reader, const json_t *entry, const char *name,
		       struct bitmap *picture)
{
	struct packing p;
	struct frame frame = { .bitmap = picture };
	double ms = 0;
	if (!read_packing(reader, entry, &p) || !check_within(reader, entry, &p, picture) ||
	    (!name && !json_file_string(&reader->file, entry, "filename", &name)) ||
	    !json_file_double(&reader->file, entry, "duration", &ms) ||
	    !sheet_read_point(reader, entry, "pivot", &frame.pivot, &frame.has_pivot) ||
	    !sheet_read_point(reader, entry, "anchor", &frame.pivot, &frame.has_pivot))
		return false;
	if (ms < 0 || ms > LONGEST_MS)
		return json_file_fail(&reader->file, entry, "duration",
				      "\"duration\" must be from 0 to %d milliseconds.",
				      LONGEST_MS);
	frame.beats = (int64_t)(ms * (BEATS_PER_SECOND / 1000.0) + 0.5);
	if (!frame.beats)
		frame.beats = DEFAULT_FRAME_BEATS;
	frame.pivot = (struct point){ frame.pivot.x * p.whole.x1, frame.pivot.y * p.whole.y1 };
	json_int_t number = (json_int_t)reader->contents->frames.count;
	if (name && !json_object_get(reader->frame_numbers, name) &&
	    json_object_set_new(reader->frame_numbers, name, json_integer(number)))
		return json_file_fail(&reader->file, entry, NULL, "out of memory.");
	return add_frame(reader, entry, frame, &p, name) &&
	       read_middle(reader, entry, p.whole, name);
}

/* The last number in a name, as in "knight 12.aseprite". */
struct numbered {
	const char *name;
	size_t start, end;
	long number;
};

static struct numbered find_number(const char *name)
{
	struct numbered n = { .name = name };
	for (size_t at = 0; name[at += strcspn(name + at, DIGITS)]; at = n.end) {
		n.start = at;
		n.end = at + strspn(name + at, DIGITS);
	}
	n.number = n.end ? strtol(name + n.start, NULL, 10) : -1;
	return n;
}

static bool differ_only_in_number(const struct numbered *a, const struct numbered *b)
{
	return a->end && b->end && a->start == b->start && !memcmp(a->name, b->name, a->start) &&
	       !strcmp(a->name + a->end, b->name + b->end);
}

static int compare_numbers(const void *a, const void *b)
{
	const struct numbered *one = a, *other = b;
	return one->number == other->number
		       ? strcmp(one->name, other->name)
		       : (one->number > other->number) - (one->number < other->number);
}

/*
 * Aseprite's tags count frames by their place, but a tool that sorts keys puts "knight 10" before
 * "knight 2". So frames that have durations, as Aseprite's do, go by the numbers in their names.
 */
static bool read_named_frames(struct sheet_reader *reader, json_t *frames, struct bitmap *picture)
{
	struct numbered *names = allocate(json_object_size(frames), sizeof *names);
	if (!names)
		return sheet_blame(reader, frames);
	size_t count = 0;
	bool in_series = true, ok = true;
	for (void *i = json_object_iter(frames); i; i = json_object_iter_next(frames, i), count++) {
		names[count] = find_number(json_object_iter_key(i));
		in_series &= json_object_get(json_object_iter_value(i), "duration") &&
			     differ_only_in_number(&names[count], &names[count - (count > 0)]);
	}
	if (in_series)
		qsort(names, count, sizeof *names, compare_numbers);
	for (size_t i = 0; ok && i < count; i++)
		ok = read_frame(reader, json_object_get(frames, names[i].name), names[i].name,
				picture);
	free(names);
	return ok;
}

bool sheet_read_frames(struct sheet_reader *reader, json_t *frames, struct bitmap *picture)
{
	if (json_is_object(frames))
		return read_named_frames(reader, frames, picture);
	for (size_t i = 0; i < json_array_size(frames); i++)
		if (!read_frame(reader, json_array_get(frames, i), NULL, picture))
			return false;
	return true;
}
