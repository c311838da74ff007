#include "render/polygon.h"

#include <stdlib.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include FT_STROKER_H

#include "render/surface.h"

/* FreeType counts in 64ths of a pixel, and keeps point numbers in a short. */
#define SUBPIXELS 64
#define MOST_POINTS 32767
#define WIDEST_STROKE 16384.0
#define MITRE_LIMIT 4

typedef ARRAY(struct point) point_array;

struct outliner {
	FT_Library library; /* rendering only reads it, so the workers share it */
	FT_Stroker stroker;
	point_array points, clipped;
	ARRAY(FT_Vector) fixed;
	char tags[MOST_POINTS]; /* all "on the curve": there are only straight edges */
};

struct polygon {
	int32_t point_count;
	int16_t contour_ends[2];
	FT_Vector points[];
};

void outliner_destroy(struct outliner *outliner)
{
	if (!outliner)
		return;
	FT_Stroker_Done(outliner->stroker);
	FT_Done_FreeType(outliner->library);
	free(outliner->points.items);
	free(outliner->clipped.items);
	free(outliner->fixed.items);
	free(outliner);
}

static struct outliner *outliner_create(void)
{
	struct outliner *outliner = allocate(1, sizeof *outliner);
	if (!outliner || FT_Init_FreeType(&outliner->library) ||
	    FT_Stroker_New(outliner->library, &outliner->stroker)) {
		outliner_destroy(outliner);
		return NULL;
	}
	memset(outliner->tags, FT_CURVE_TAG_ON, sizeof outliner->tags);
	return outliner;
}

struct point *polygon_begin(tl_canvas *canvas, int count)
{
	tl_surface *surface = canvas->surface;
	if (!surface->outliner)
		surface->outliner = outliner_create();
	if (!surface->outliner || !ARRAY_RESERVE(&surface->outliner->points, (size_t)count)) {
		canvas->list->failure = LIST_NO_MEMORY;
		return NULL;
	}
	surface->outliner->points.count = count;
	return surface->outliner->points.items;
}

/* Keeps what is at or past `limit` in x, then gives it a quarter turn: four calls clip to a box. */
static bool clip_and_turn(const point_array *from, point_array *to, double limit)
{
	to->count = 0;
	if (!ARRAY_RESERVE(to, 2 * from->count))
		return false;
	for (size_t i = 0; i < from->count; i++) {
		struct point a = from->items[i], b = from->items[(i + 1) % from->count];
		if (a.x >= limit)
			to->items[to->count++] = (struct point){ a.y, -a.x };
		if ((a.x >= limit) == (b.x >= limit))
			continue;
		/* Measured from the nearer end, since the other may be far enough to swamp it. */
		struct point near = fabs(a.x - limit) < fabs(b.x - limit) ? a : b;
		double y = near.y + (limit - near.x) / (b.x - a.x) * (b.y - a.y);
		to->items[to->count++] = (struct point){ y, -limit };
	}
	return true;
}

/* Cuts off what is far out of view, so that the rest fits FreeType's numbers. */
static bool fix_points(struct outliner *o, struct box clip, double reach)
{
	if (!clip_and_turn(&o->points, &o->clipped, clip.x0 - reach) ||
	    !clip_and_turn(&o->clipped, &o->points, clip.y0 - reach) ||
	    !clip_and_turn(&o->points, &o->clipped, -clip.x1 - reach) ||
	    !clip_and_turn(&o->clipped, &o->points, -clip.y1 - reach) ||
	    !ARRAY_RESERVE(&o->fixed, o->points.count))
		return false;
	o->fixed.count = o->points.count;
	for (size_t i = 0; i < o->points.count; i++) {
		struct point p = { CLAMP(o->points.items[i].x, clip.x0 - reach, clip.x1 + reach),
				   CLAMP(o->points.items[i].y, clip.y0 - reach, clip.y1 + reach) };
		o->fixed.items[i] = (FT_Vector){ (FT_Pos)floor(p.x * SUBPIXELS + 0.5),
						 (FT_Pos)floor(p.y * SUBPIXELS + 0.5) };
	}
	return true;
}

/* Replaces the outline by the two sides of its stroke. Mitres keep them free of curves. */
static bool stroke(tl_canvas *canvas, FT_Outline *outline, double width)
{
	struct outliner *o = canvas->surface->outliner;
	FT_UInt points = 0, contours = 0;
	FT_Stroker_Set(o->stroker, (FT_Fixed)(width * SUBPIXELS / 2 + 0.5), FT_STROKER_LINECAP_BUTT,
		       FT_STROKER_LINEJOIN_MITER_FIXED, MITRE_LIMIT << 16);
	FT_Error error = FT_Stroker_ParseOutline(o->stroker, outline, false);
	if (error == FT_Err_Out_Of_Memory)
		canvas->list->failure = LIST_NO_MEMORY;
	if (error || FT_Stroker_GetCounts(o->stroker, &points, &contours) || points > MOST_POINTS ||
	    contours != 2)
		return false;
	if (!ARRAY_RESERVE(&o->fixed, points)) {
		canvas->list->failure = LIST_NO_MEMORY;
		return false;
	}
	outline->points = o->fixed.items;
	outline->n_points = outline->n_contours = 0;
	FT_Stroker_Export(o->stroker, outline);
	return true;
}

static void add_outline(tl_canvas *canvas, const FT_Outline *outline,
			const struct shape_style *style)
{
	FT_BBox bounds;
	FT_Outline_Get_CBox(outline, &bounds);
	struct box box = { (int)(bounds.xMin / SUBPIXELS), (int)(bounds.yMin / SUBPIXELS),
			   (int)(bounds.xMax / SUBPIXELS) + 1, (int)(bounds.yMax / SUBPIXELS) + 1 };
	size_t size = outline->n_points * sizeof *outline->points;
	struct polygon *polygon =
		shape_add(canvas, COMMAND_POLYGON, box, style, sizeof *polygon + size);
	if (!polygon)
		return;
	*polygon = (struct polygon){ outline->n_points,
				     { (int16_t)outline->contours[0],
				       (int16_t)outline->contours[outline->n_contours - 1] } };
	memcpy(polygon->points, outline->points, size);
}

void polygon_add(tl_canvas *canvas, const struct shape_style *style)
{
	struct outliner *o = canvas->surface->outliner;
	for (size_t i = 0; i < o->points.count; i++)
		if (!isfinite(o->points.items[i].x + o->points.items[i].y))
			return;
	double width = MIN(style->outline, WIDEST_STROKE);
	if (box_is_empty(canvas->clip))
		return;
	if (!fix_points(o, canvas_window(canvas), 2 + width * MITRE_LIMIT / 2)) {
		canvas->list->failure = LIST_NO_MEMORY;
		return;
	}
	if (o->fixed.count < 2 || o->fixed.count > MOST_POINTS)
		return;

	int16_t ends[2] = { (int16_t)(o->fixed.count - 1) };
	FT_Outline outline = { .n_contours = 1,
			       .n_points = (int16_t)o->fixed.count,
			       .points = o->fixed.items,
			       .tags = (void *)o->tags,
			       .contours = (void *)ends };
	if (width == 0 || stroke(canvas, &outline, width))
		add_outline(canvas, &outline, style);
}

struct coverage {
	struct painter *painter;
	struct stencil touched;
};

static void cover_spans(int y, int count, const FT_Span *spans, void *data)
{
	struct coverage *coverage = data;
	y -= coverage->painter->y;
	for (const FT_Span *span = spans; span < spans + count; span++) {
		int x = span->x - coverage->painter->x;
		for (int end = x + span->len; x < end;) {
			int start = x / CHUNK * CHUNK, length = MIN(start + CHUNK, end) - x;
			uint8_t *chunk = coverage->painter->mask.coverage + mask_index(start, y);
			if (length == CHUNK)
				memset(chunk, span->coverage, CHUNK);
			else
				memset(chunk + x - start, span->coverage, length);
			coverage->touched.rows[x / CHUNK] |= UINT64_C(1) << y;
			x += length;
		}
	}
}

static void paint(struct painter *painter, const struct command *command,
		  const struct stencil *where)
{
	const struct polygon *polygon = shape_detail(painter->list, command);
	struct box tile = { painter->x, painter->y, painter->x + TILE, painter->y + TILE };
	struct box box = box_intersect(command_box(command), tile);
	FT_Outline outline = {
		.n_contours = polygon->contour_ends[0] == polygon->contour_ends[1] ? 1 : 2,
		.n_points = (int16_t)polygon->point_count,
		.points = (FT_Vector *)polygon->points,
		.tags = (void *)painter->outliner->tags,
		.contours = (void *)polygon->contour_ends,
	};
	struct coverage coverage = { painter, { .x0 = where->x0, .x1 = where->x1 } };
	FT_Raster_Params params = {
		.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
		.gray_spans = cover_spans,
		.user = &coverage,
		.clip_box = { box.x0, box.y0, box.x1, box.y1 },
	};
	mask_clear(&painter->mask, painter_box(painter, command));
	FT_Outline_Render(painter->outliner->library, &outline, &params);

	FOR_EACH_COLUMN (column, where)
		coverage.touched.rows[column] &= where->rows[column];
	struct ink ink = shape_ink(painter, command, &coverage.touched);
	ink.mask = &painter->mask;
	painter->kernels->composite(painter->tile, &coverage.touched, &ink);
}

const struct command_ops polygon_ops = { .paint = paint };
