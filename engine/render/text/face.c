#include "render/text/face.h"

#include <endian.h>
#include <stdlib.h>

#include FT_MODULE_H
#include <utf8proc.h>

#include <tearless/error.h>

#include "base/array.h"
#include "base/util.h"

/* Far more than a sound font asks for at once. A damaged one may ask for gigabytes. */
#define LARGEST_BLOCK (64 << 20)

static void *block_resize(FT_Memory memory, long old_size, long size, void *block)
{
	if (size > LARGEST_BLOCK)
		return NULL;
	struct face *face = memory->user;
	void *resized = realloc(block, size);
	face->refusals += !resized;
	return resized;
}

static void *block_allocate(FT_Memory memory, long size)
{
	return block_resize(memory, 0, size, NULL);
}

static void block_free(FT_Memory memory, void *block)
{
	free(block);
}

static bool check_memory(const struct face *face)
{
	return !face->refusals || tl_fail("cannot be opened: out of memory.");
}

/* Not FT_Init_FreeType, which lets $FREETYPE_PROPERTIES change the pixels. */
static bool start_freetype(struct face *face)
{
	face->memory = (struct FT_MemoryRec_){
		.user = face, .alloc = block_allocate, .realloc = block_resize, .free = block_free
	};
	if (FT_New_Library(&face->memory, &face->library) == 0)
		FT_Add_Default_Modules(face->library);
	return check_memory(face);
}

static bool damaged(void)
{
	return tl_fail("is damaged or cut short. Download or export it again.");
}

static bool check_format(const char *bytes, size_t size)
{
	static const char tags[][5] = { "\0\1\0\0", "OTTO", "true", "ttcf" };
	for (size_t i = 0; size >= 4 && i < LENGTH(tags); i++)
		if (!memcmp(bytes, tags[i], 4))
			return true;
	if (size >= 4 && !memcmp(bytes, "wOF", 3))
		return tl_fail("is a web font (WOFF). Convert it to .ttf or .otf.");
	return tl_fail("is not a TrueType or OpenType font. Use a .ttf, .otf or .ttc.");
}

static bool open_shaper(struct face *face, size_t size, int index)
{
	hb_blob_t *blob = hb_blob_create(face->bytes, size, HB_MEMORY_MODE_READONLY, NULL, NULL);
	int count = (int)hb_face_count(blob);
	hb_face_t *tables = hb_face_create(blob, index);
	face->shaper = hb_font_create(tables);
	face->units_per_em = hb_face_get_upem(tables);
	hb_face_destroy(tables);
	hb_blob_destroy(blob);
	if (count == 0)
		return damaged();
	if (index < 0 || index >= count)
		return tl_fail("has no font at index %d. The last is %d.", index, count - 1);
	return true;
}

/* Big-endian, and 0 past the end of the file. */
static uint64_t read_word(const char *bytes, size_t size, uint64_t at)
{
	uint32_t word = 0;
	if (at + sizeof word <= size)
		memcpy(&word, bytes + at, sizeof word);
	return be32toh(word);
}

/* Both libraries make do without a table that runs off the end, and the text comes out wrong. */
static bool check_tables(const char *bytes, size_t size, int index)
{
	uint64_t header =
		memcmp(bytes, "ttcf", 4) != 0 ? 0 : read_word(bytes, size, 12 + 4 * index);
	uint64_t count = read_word(bytes, size, header + 4) >> 16;
	for (uint64_t i = 0; i < count; i++) {
		uint64_t record = header + 12 + 16 * i;
		if (read_word(bytes, size, record + 8) + read_word(bytes, size, record + 12) > size)
			return damaged();
	}
	return true;
}

static bool open_glyphs(struct face *face, size_t size, int index)
{
	FT_Error error = FT_New_Memory_Face(face->library, (FT_Byte *)face->bytes, (FT_Long)size,
					    index, &face->glyphs);
	if (!check_memory(face))
		return false;
	if (error)
		return damaged();
	if (!FT_IS_SCALABLE(face->glyphs) &&
	    !(FT_HAS_COLOR(face->glyphs) && FT_HAS_FIXED_SIZES(face->glyphs)))
		return tl_fail("has no outlines. Export it as a scalable font.");
	return true;
}

static struct metrics read_metrics(const struct face *face)
{
	hb_font_extents_t extents;
	hb_font_get_extents_for_direction(face->shaper, HB_DIRECTION_LTR, &extents);
	double em = face->units_per_em, height = extents.ascender - extents.descender;
	if (height <= 0) {
		height = em;
		extents.ascender = (int)(em * 0.8);
	}
	hb_codepoint_t glyph;
	double space = hb_font_get_nominal_glyph(face->shaper, ' ', &glyph)
			       ? hb_font_get_glyph_h_advance(face->shaper, glyph)
			       : 0;
	FT_BBox ink = face->glyphs->bbox;
	double reach = (double)MAX(MAX(-ink.xMin, ink.xMax), MAX(-ink.yMin, ink.yMax)) / em;
	return (struct metrics){
		.ascent = extents.ascender / em,
		.height = height / em,
		.pitch = (height + MAX(extents.line_gap, 0)) / em,
		.space = space > 0 ? space / em : 0.25,
		.reach = CLAMP(reach, 2, 32),
	};
}

struct face *face_create(char *bytes, size_t size, int index)
{
	struct face *face = allocate(1, sizeof *face);
	if (!face) {
		free(bytes);
		return NULL;
	}
	face->references = 1;
	face->bytes = bytes;
	if (!check_format(bytes, size) || !open_shaper(face, size, index) ||
	    !check_tables(bytes, size, index) || !start_freetype(face) ||
	    !open_glyphs(face, size, index)) {
		face_release(face);
		return NULL;
	}
	face->metrics = read_metrics(face);
	return face;
}

void face_release(struct face *face)
{
	if (!face || --face->references > 0)
		return;
	hb_font_destroy(face->shaper);
	FT_Done_Library(face->library);
	free(face->bytes);
	free(face);
}

bool character_is_invisible(uint32_t code)
{
	return code >= 0xad && utf8proc_get_property((int32_t)code)->ignorable;
}

/* A character comes apart into another that may come apart too, and at most one mark. */
static bool has_character(const struct face *face, uint32_t code)
{
	hb_codepoint_t glyph, mark;
	while (!hb_font_get_nominal_glyph(face->shaper, code, &glyph))
		if (!hb_unicode_decompose(hb_unicode_funcs_get_default(), code, &code, &mark) ||
		    (mark && !hb_font_get_nominal_glyph(face->shaper, mark, &glyph)))
			return false;
	return true;
}

bool face_covers(const struct face *face, const uint32_t *codes, size_t count)
{
	for (size_t i = 0; i < count;) {
		hb_codepoint_t code = codes[i++], composed;
		while (i < count && hb_unicode_compose(hb_unicode_funcs_get_default(), code,
						       codes[i], &composed)) {
			code = composed;
			i++;
		}
		if (!character_is_invisible(code) && !has_character(face, code))
			return false;
	}
	return true;
}
