#include "render/text/paragraph.h"

#include <pthread.h>

#include <fribidi.h>
#include <linebreak.h>
#include <utf8proc.h>

#include "base/util.h"
#include "render/text/builtin_font.h"

#define REPLACEMENT 0xfffd
#define BYTE_ORDER_MARK 0xfeff
#define EMOJI_STYLE 0xfe0f
#define FIRST_COMBINING 0x300
#define FIRST_RIGHT_TO_LEFT 0x590

/* FriBiDi's time can grow as the square of its input, so it gets at most this much at once. */
#define BIDI_PIECE 2048
/* So can HarfBuzz's, with marks and invisible characters in a row. No language needs more. */
#define MOST_MARKS 32

struct metrics faces_metrics(const struct faces *faces)
{
	if (faces->count)
		return faces->items[0]->metrics;
	return (struct metrics){ .ascent = (double)BUILTIN_FONT_ASCENT / BUILTIN_FONT_HEIGHT,
				 .height = 1,
				 .pitch = 1,
				 .space = (double)BUILTIN_FONT_WIDTH / BUILTIN_FONT_HEIGHT,
				 .reach = 1 };
}

/* Returns the bytes taken. */
static size_t decode(const char *text, size_t length, int32_t *code)
{
	*code = (uint8_t)*text;
	if (*code < 0x80)
		return 1;
	utf8proc_ssize_t taken = utf8proc_iterate((const uint8_t *)text, (ssize_t)length, code);
	if (taken < 1)
		*code = REPLACEMENT;
	return MAX(taken, 1);
}

size_t paragraph_length(const char *text, size_t length, size_t *ending)
{
	for (size_t at = 0; at < length; at += *ending) {
		int32_t code;
		*ending = decode(text + at, length - at, &code);
		if (code == '\r' && at + 1 < length && text[at + 1] == '\n')
			*ending = 2;
		if ((code >= '\n' && code <= '\r') || code == 0x85 || code == 0x2028 ||
		    code == 0x2029)
			return at;
	}
	*ending = 0;
	return length;
}

static void read_clusters(struct paragraph *paragraph, const char *text, size_t length)
{
	int32_t code, before = 0, state = 0;
	int count = 0, marks = 0;
	for (size_t at = 0; at < length;) {
		at += decode(text + at, length - at, &code);
		if (code == BYTE_ORDER_MARK)
			continue;
		bool starts = count == 0 || MAX(before, code) < FIRST_COMBINING;
		if (starts)
			state = 0;
		else
			starts = utf8proc_grapheme_break_stateful(before, code, &state);
		marks = starts && !character_is_invisible(code) ? 0 : marks + 1;
		if (marks > MOST_MARKS)
			continue;
		paragraph->letters[count] = (struct letter){ .starts_cluster = starts };
		paragraph->codes[count++] = before = code;
	}
	paragraph->count = count;
}

/* Digits, punctuation and marks go with the script before them, or at the start with the first. */
static void find_scripts(struct paragraph *paragraph)
{
	hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
	hb_script_t current = HB_SCRIPT_COMMON;
	for (int i = 0; i < paragraph->count; i++) {
		hb_script_t script = hb_unicode_script(unicode, paragraph->codes[i]);
		if (paragraph->letters[i].starts_cluster && script != HB_SCRIPT_COMMON &&
		    script != HB_SCRIPT_INHERITED && script != HB_SCRIPT_UNKNOWN) {
			for (int j = 0; current == HB_SCRIPT_COMMON && j < i; j++)
				paragraph->letters[j].script = script;
			current = script;
		}
		paragraph->letters[i].script = current;
	}
}

static int choose_face(const struct faces *faces, const uint32_t *codes, int count, int before)
{
	if (character_is_invisible(codes[0]))
		return before;
	for (int i = 0; count > 1 && codes[1] == EMOJI_STYLE && i < faces->count; i++)
		if (FT_HAS_COLOR(faces->items[i]->glyphs) &&
		    face_covers(faces->items[i], codes, count))
			return i;
	for (int i = 0; i < faces->count; i++)
		if (face_covers(faces->items[i], codes, count))
			return i;
	for (int i = 0; i < faces->count; i++)
		if (face_covers(faces->items[i], codes, 1))
			return i;
	return 0;
}

static void find_faces(struct paragraph *paragraph, const struct faces *faces)
{
	for (int start = 0, face = 0; start < paragraph->count;) {
		int end = start + 1;
		while (end < paragraph->count && !paragraph->letters[end].starts_cluster)
			end++;
		face = choose_face(faces, paragraph->codes + start, end - start, face);
		while (start < end)
			paragraph->letters[start++].face = face;
	}
}

static bool has_right_to_left(const struct paragraph *paragraph)
{
	for (int i = 0; i < paragraph->count; i++)
		if (paragraph->codes[i] >= FIRST_RIGHT_TO_LEFT &&
		    fribidi_get_bidi_type(paragraph->codes[i]) &
			    (FRIBIDI_MASK_RTL | FRIBIDI_MASK_ARABIC))
			return true;
	return false;
}

/* A cut between two letters of one direction changes no level, outside brackets and embeddings. */
static int piece_length(const FriBidiCharType *types)
{
	for (int i = BIDI_PIECE - 1; i > BIDI_PIECE / 2; i--)
		if (FRIBIDI_IS_LETTER(types[i]) && types[i] == types[i - 1])
			return i;
	return BIDI_PIECE;
}

static bool find_levels(struct paragraph *paragraph)
{
	FriBidiCharType types[BIDI_PIECE];
	FriBidiBracketType brackets[BIDI_PIECE];
	FriBidiLevel levels[BIDI_PIECE];
	FriBidiParType direction = FRIBIDI_PAR_ON;
	for (int start = 0, count; start < paragraph->count; start += count) {
		count = MIN(paragraph->count - start, BIDI_PIECE);
		fribidi_get_bidi_types(paragraph->codes + start, count, types);
		if (start + count < paragraph->count)
			count = piece_length(types);
		fribidi_get_bracket_types(paragraph->codes + start, count, types, brackets);
		if (!fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction,
							 levels))
			return false;
		for (int i = 0; i < count; i++)
			paragraph->letters[start + i].level = levels[i];
	}
	return true;
}

bool paragraph_read(struct paragraph *paragraph, const char *text, size_t length,
		    const struct faces *faces)
{
	_Static_assert(2 * sizeof(uint32_t) + sizeof(char) <= sizeof(struct letter),
		       "the other arrays fit after the letters");
	if (!ARRAY_RESERVE(&paragraph->memory, PARAGRAPH_MEMORY(length)))
		return false;
	paragraph->letters = paragraph->memory.items;
	paragraph->codes = (uint32_t *)(paragraph->letters + length);
	paragraph->stand_ins = paragraph->codes + length;
	paragraph->breaks = (char *)(paragraph->stand_ins + length);

	read_clusters(paragraph, text, length);
	if (faces->count == 0)
		return true;
	find_scripts(paragraph);
	if (faces->count > 1)
		find_faces(paragraph, faces);
	return !has_right_to_left(paragraph) || find_levels(paragraph);
}

/* Emoji break as ideographs do. libunibreak 1.1 knows few of them, and aborts on a flag. */
static uint32_t stand_in(uint32_t code)
{
	return code >= 0x1f1e6 && code <= 0x1faff ? U'一' : code;
}

void paragraph_find_breaks(struct paragraph *paragraph)
{
	/* libunibreak indexes its own tables, once for the process. */
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	pthread_once(&once, init_linebreak);
	for (int i = 0; i < paragraph->count; i++)
		paragraph->stand_ins[i] = stand_in(paragraph->codes[i]);
	set_linebreaks_utf32(paragraph->stand_ins, paragraph->count, NULL, paragraph->breaks);
	for (int i = 1; i < paragraph->count; i++)
		paragraph->letters[i].may_start_line =
			paragraph->letters[i].starts_cluster &&
			paragraph->breaks[i - 1] == LINEBREAK_ALLOWBREAK;
}
