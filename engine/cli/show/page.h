/* One slide, drawn at the screen's size by a job: so no frame waits for a file or a font. */
#pragma once

#include <limits.h>

#include <tearless/geometry.h>
#include <tearless/live.h>
#include <tearless/surface.h>

#include "cli/show/playlist.h"

/* All that the job needs. Of a film, it draws only the caption. Paths may be empty. */
struct page_order {
	enum kind kind;
	char path[PATH_MAX], text_path[PATH_MAX], font_path[PATH_MAX];
	char text[SCRIPT_MAX_TEXT + 1]; /* unless there is a text_path */
	tl_vec2 size;
	tl_color background, text_color;
	bool fill;
	bool quiet; /* what is wrong with its caption or font has been told */
};

/* For tl_job_make: a tl_surface, from a page_order. */
void *page_make(tl_job *job, const void *input);
void page_destroy(void *page);

/* In the middle of a screen whose left edge is at x. */
void page_draw_picture(tl_canvas *canvas, const tl_image *picture, float x, bool fill, float fade);
/* Where that puts it, for an x of 0. */
tl_rect page_picture_rect(tl_vec2 picture, tl_vec2 screen, bool fill);
