/* Figures against each other: by their named boxes, and by their pixels. */
#include "render/image.h"
#include "world/sprites/figure.h"

#define SOLID_ALPHA 128
/* A wider or taller overlap is sampled at this many places, so that no scale can stall a game. */
#define MOST_SAMPLES 2048

/* Goes through a figure's boxes of one kind. */
struct box_walk {
	struct figure figure;
	const struct slice *next, *end;
	const char *kind;
	int frame;
};

static struct box_walk walk_boxes(const tl_figure *figure, const char *kind)
{
	struct box_walk walk = { .kind = kind, .frame = figure->frame };
	if (figure_init(&walk.figure, figure) && figure->sheet &&
	    figure->sheet->contents->slices.count) {
		walk.next = figure->sheet->contents->slices.items;
		walk.end = walk.next + figure->sheet->contents->slices.count;
	}
	return walk;
}

static bool next_box(struct box_walk *walk, struct corners *corners)
{
	while (walk->next != walk->end) {
		const struct slice *slice = walk->next++;
		if (walk->frame < slice->first || walk->frame > slice->last ||
		    !slice_is_of_kind(slice, walk->kind))
			continue;
		struct box place = walk->figure.frame->place;
		*corners = figure_corners(&walk->figure, (double)place.x0 + slice->box.x,
					  (double)place.y0 + slice->box.y, slice->box.width,
					  slice->box.height);
		return true;
	}
	return false;
}

int tl_figure_boxes(tl_figure figure, const char *kind, tl_rect *boxes, int most)
{
	struct box_walk walk = walk_boxes(&figure, kind);
	int count = 0;
	for (struct corners corners; next_box(&walk, &corners); count++)
		if (boxes && count < most)
			boxes[count] = rect_between(corners.low, corners.high);
	return count;
}

static bool overlap_along(const struct corners *a, const struct corners *b, struct point axis)
{
	double low[2] = { INFINITY, INFINITY }, high[2] = { -INFINITY, -INFINITY };
	for (int i = 0; i < 8; i++) {
		struct point p = (i & 1 ? a : b)->at[i / 2];
		double along = p.x * axis.x + p.y * axis.y;
		low[i & 1] = MIN(low[i & 1], along);
		high[i & 1] = MAX(high[i & 1], along);
	}
	return MAX(low[0], low[1]) < MIN(high[0], high[1]);
}

/* Two rectangles are apart only if they are so along a side of one of them. */
static bool overlap_on_sides(const struct corners *a, const struct corners *b, struct point axis)
{
	return overlap_along(a, b, axis) && overlap_along(a, b, (struct point){ -axis.y, axis.x });
}

static void common_bounds(const struct corners *a, const struct corners *b, struct point *low,
			  struct point *high)
{
	*low = (struct point){ MAX(a->low.x, b->low.x), MAX(a->low.y, b->low.y) };
	*high = (struct point){ MIN(a->high.x, b->high.x), MIN(a->high.y, b->high.y) };
}

bool tl_figure_hits(tl_figure attacker, const char *hit, tl_figure victim, const char *hurt,
		    tl_rect *where)
{
	struct box_walk hits = walk_boxes(&attacker, hit), all_hurts = walk_boxes(&victim, hurt);
	for (struct corners a, b; next_box(&hits, &a);) {
		for (struct box_walk hurts = all_hurts; next_box(&hurts, &b);) {
			if (!overlap_on_sides(&a, &b, hits.figure.pose.axis) ||
			    !overlap_on_sides(&a, &b, hurts.figure.pose.axis))
				continue;
			struct point low, high;
			common_bounds(&a, &b, &low, &high);
			if (where)
				*where = rect_between(low, high);
			return true;
		}
	}
	return false;
}

/* NULL unless it is a whole frame that is drawn pixel for pixel. */
static const tl_mask *mask_of(const struct figure *figure)
{
	struct point scale = figure->pose.scale;
	if (!figure->frame || !box_equals(figure->part, figure->frame->place) || figure->bilinear ||
	    figure->pose.axis.x != 1 || fabs(scale.x) != 1 || fabs(scale.y) != 1)
		return NULL;
	tl_mask **mask = &figure->frame->masks[(scale.x < 0) + 2 * (scale.y < 0)];
	struct box source = figure_source(figure);
	if (!*mask)
		*mask = tl_mask_create_with(
			&(tl_image){ .bitmap = figure->bitmap },
			&(tl_mask_options){ .min_alpha = SOLID_ALPHA,
					    .source = { source.x0, source.y0, box_width(source),
							box_height(source) },
					    .flip_x = scale.x < 0,
					    .flip_y = scale.y < 0 });
	return *mask;
}

static bool touch_by_samples(const struct figure *a, const struct figure *b, struct box box)
{
	int across = divide_up(box_width(box), MOST_SAMPLES);
	int down = divide_up(box_height(box), MOST_SAMPLES);
	for (int y = box.y0; y < box.y1; y += down) {
		for (int x = box.x0; x < box.x1; x += across) {
			struct point centre = { x + 0.5, y + 0.5 };
			if (figure_alpha(a, centre) >= SOLID_ALPHA &&
			    figure_alpha(b, centre) >= SOLID_ALPHA)
				return true;
		}
	}
	return false;
}

static tl_vec2 top_left_pixel(const struct corners *corners)
{
	return tl_xy((float)pixel_at_edge(corners->low.x), (float)pixel_at_edge(corners->low.y));
}

bool tl_figures_overlap(tl_figure a, tl_figure b)
{
	struct figure one, other;
	if (!figure_init(&one, &a) || !figure_init(&other, &b))
		return false;
	struct corners ones = figure_corners_of(&one, figure_source(&one));
	struct corners others = figure_corners_of(&other, figure_source(&other));
	struct point low, high;
	common_bounds(&ones, &others, &low, &high);
	struct box shared = { pixel_at_edge(low.x), pixel_at_edge(low.y), pixel_at_edge(high.x),
			      pixel_at_edge(high.y) };
	if (box_is_empty(shared))
		return false;
	const tl_mask *mask = mask_of(&one), *other_mask = mask ? mask_of(&other) : NULL;
	return other_mask ? tl_masks_overlap(mask, top_left_pixel(&ones), other_mask,
					     top_left_pixel(&others), NULL)
			  : touch_by_samples(&one, &other, shared);
}
