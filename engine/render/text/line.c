#include "render/text/line.h"

#include "render/text/builtin_font.h"

#define TAB_SPACES 4

double line_tab_stop(const struct typesetter *typesetter, double x)
{
	double step = TAB_SPACES * faces_metrics(&typesetter->faces).space;
	/* Four spaces reach a stop, whichever way their sum was rounded. */
	return (floor(x / step + 1e-9) + 1) * step;
}

static void add_glyph(struct typesetter *typesetter, int face, uint32_t index, struct point origin)
{
	if (typesetter->only_measures)
		return;
	struct glyph *glyph = ARRAY_ADD(&typesetter->glyphs);
	if (glyph)
		*glyph = (struct glyph){ .origin = origin, .index = index, .face = face };
	else
		typesetter->failed = true;
}

/* A cell for each cluster, which shows as much of it as composes into one character. */
static double shape_builtin(struct typesetter *typesetter, int start, int end)
{
	struct paragraph *paragraph = &typesetter->paragraph;
	double x = 0, cell = faces_metrics(&typesetter->faces).space;
	for (int i = start; i < end; i++) {
		hb_codepoint_t code = paragraph->codes[i], composed;
		if (!paragraph->letters[i].starts_cluster || character_is_invisible(code))
			continue;
		if (i + 1 < end && !paragraph->letters[i + 1].starts_cluster &&
		    hb_unicode_compose(hb_unicode_funcs_get_default(), code,
				       paragraph->codes[i + 1], &composed))
			code = composed;
		if (code != ' ')
			add_glyph(typesetter, 0, builtin_font_find(code), (struct point){ x, 0 });
		x += paragraph->letters[i].advance = cell;
	}
	return x;
}

/* A line may have to end inside a ligature, so each of its letters gets a share of the advance. */
static void share_advances(struct letter *letters, int start, int end)
{
	while (start < end) {
		int next = start + 1;
		while (next < end && letters[next].advance == 0)
			next++;
		double share = letters[start].advance / (next - start);
		while (start < next)
			letters[start++].advance = share;
	}
}

/* The rest of the line is context: Arabic joins across a change of face. */
static double shape_run(struct typesetter *typesetter, int line_start, int line_end, int start,
			int end)
{
	struct letter *letters = typesetter->paragraph.letters, first = letters[start];
	const struct face *face = typesetter->faces.items[first.face];
	hb_buffer_t *buffer = typesetter->buffer;
	hb_buffer_clear_contents(buffer);
	hb_buffer_add_codepoints(buffer, typesetter->paragraph.codes + line_start,
				 line_end - line_start, start - line_start, end - start);
	hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
	hb_buffer_set_direction(buffer, first.level & 1 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
	hb_buffer_set_script(buffer, first.script);
	hb_shape(face->shaper, buffer, NULL, 0);
	if (!hb_buffer_allocation_successful(buffer)) {
		typesetter->failed = true;
		return 0;
	}

	unsigned count;
	const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
	const hb_glyph_position_t *moves = hb_buffer_get_glyph_positions(buffer, NULL);
	double x = 0, em = face->units_per_em;
	for (unsigned i = 0; i < count; i++) {
		add_glyph(typesetter, first.face, glyphs[i].codepoint,
			  (struct point){ (x + moves[i].x_offset) / em, moves[i].y_offset / -em });
		letters[line_start + glyphs[i].cluster].advance += moves[i].x_advance / em;
		x += moves[i].x_advance;
	}
	share_advances(letters, start, end);
	return x / em;
}

static int run_end(const struct paragraph *paragraph, int start, int line_end)
{
	const struct letter *letters = paragraph->letters, *first = &letters[start];
	int end = start + 1;
	while (end < line_end && paragraph->codes[start] != '\t' && paragraph->codes[end] != '\t' &&
	       (!letters[end].starts_cluster ||
		(letters[end].face == first->face && letters[end].level == first->level &&
		 letters[end].script == first->script)))
		end++;
	return end;
}

static void add_run(struct typesetter *typesetter, struct run run)
{
	if (typesetter->only_measures)
		return;
	struct run *added = ARRAY_ADD(&typesetter->runs);
	if (added)
		*added = run;
	else
		typesetter->failed = true;
}

double line_shape(struct typesetter *typesetter, int start, int end)
{
	struct paragraph *paragraph = &typesetter->paragraph;
	for (int i = start; i < end; i++)
		paragraph->letters[i].advance = 0;
	typesetter->runs.count = 0;

	double x = 0;
	for (int from = start, to; from < end; from = to) {
		to = run_end(paragraph, from, end);
		struct run run = { .first_glyph = typesetter->glyphs.count,
				   .level = paragraph->letters[from].level };
		if (paragraph->codes[from] == '\t')
			run.width = line_tab_stop(typesetter, x) - x;
		else if (typesetter->faces.count)
			run.width = shape_run(typesetter, start, end, from, to);
		else
			run.width = shape_builtin(typesetter, from, to);
		run.end_glyph = typesetter->glyphs.count;
		add_run(typesetter, run);
		x += run.width;
	}
	return x;
}

static void reverse(struct run *runs, size_t count)
{
	for (size_t i = 0; i < count / 2; i++)
		SWAP(runs[i], runs[count - 1 - i]);
}

/* Rule L2 of Unicode's bidirectional algorithm. Within a run, HarfBuzz has done it. */
static void reorder(struct run *runs, size_t count)
{
	int highest = 0;
	for (size_t i = 0; i < count; i++)
		highest = MAX(highest, runs[i].level);
	for (int level = highest; level > 0; level--)
		for (size_t start = 0, end; start < count; start = end + 1) {
			for (end = start; end < count && runs[end].level >= level;)
				end++;
			reverse(runs + start, end - start);
		}
}

void line_place(struct typesetter *typesetter, struct point left)
{
	reorder(typesetter->runs.items, typesetter->runs.count);
	for (size_t i = 0; i < typesetter->runs.count; i++) {
		const struct run *run = &typesetter->runs.items[i];
		for (size_t j = run->first_glyph; j < run->end_glyph; j++) {
			typesetter->glyphs.items[j].origin.x += left.x;
			typesetter->glyphs.items[j].origin.y += left.y;
		}
		left.x += run->width;
	}
}
