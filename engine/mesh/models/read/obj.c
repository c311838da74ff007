/*
 * OBJ and MTL are rewritten line by line. assimp would skip, without a word, a line that is
 * indented or follows a byte order mark, a library that is missing, and the options of a texture.
 */
#include <stdlib.h>

#include "assets/beside.h"
#include "assets/tiled/document.h"
#include "mesh/models/read/reader.h"

#define SPACES " \t"

struct rewriter {
	struct reader *reader;
	const char *path;
	FILE *out;
	json_t *libraries;	/* the names that have been met */
	json_t *defined, *used; /* the names of materials */
	bool has_opacity;	/* the material has had a `d` */
};

/* `rest` is what follows the keyword. */
typedef bool line_function(struct rewriter *rewriter, const char *keyword, char *rest);

static char *trim(char *text)
{
	text += strspn(text, SPACES);
	for (size_t length = strlen(text); length && strchr(SPACES, text[length - 1]);)
		text[--length] = '\0';
	return text;
}

/* Cuts off the first word, and moves on to the next. */
static char *take_word(char **text)
{
	char *word = *text, *end = word + strcspn(word, SPACES);
	*text = end + strspn(end, SPACES);
	*end = '\0';
	return word;
}

/* Makes one line of those that end in a backslash. */
static void join_lines(char *text)
{
	for (; (text = strchr(text, '\\')); text++) {
		size_t ending = text[1] == '\r' && text[2] == '\n' ? 2 : text[1] == '\n';
		if (ending)
			memset(text, ' ', 1 + ending);
	}
}

/* In a name, a '#' starts a comment only if it stands alone: 3ds Max has "Material #25". */
static void cut_comment(const char *keyword, char *rest)
{
	bool named = strstr(keyword, "mtl") || !strncasecmp(keyword, "map_", 4) ||
		     !strcmp(keyword, "o") || !strcmp(keyword, "g");
	char *comment = strstr(rest, named ? " # " : "#");
	if (comment)
		*comment = '\0';
}

/* NOLINTBEGIN(clang-analyzer-unix.Malloc): the names of textures stay in the copy */
static bool rewrite(struct rewriter *rewriter, struct bytes *file, line_function *each)
{
	struct bytes given = without_bom(*file);
	/* Some programs end a file with a 0, or as DOS did. */
	while (given.size && (!given.data[given.size - 1] || given.data[given.size - 1] == '\x1a'))
		given.size--;
	if (memchr(given.data, 0, given.size))
		return tl_fail("is not plain text. If it is in UTF-16, save it as UTF-8.");
	char *text = strndup((const char *)given.data, given.size), *result;
	rewriter->out = text ? open_memstream(&result, &file->size) : NULL;
	if (!rewriter->out)
		return tl_fail("out of memory.");
	join_lines(text);
	for (char *line; (line = strsep(&text, "\r\n"));) {
		line = trim(line);
		if (!*line || *line == '#')
			continue;
		const char *keyword = take_word(&line);
		cut_comment(keyword, line);
		if (!each(rewriter, keyword, trim(line))) {
			fclose(rewriter->out);
			return false;
		}
	}
	/* assimp refuses a file that is shorter than this. */
	fputs("# the end of the file\n", rewriter->out);
	if (fclose(rewriter->out) != 0)
		return tl_fail("out of memory.");
	file->data = (const uint8_t *)result;
	return true;
}
/* NOLINTEND(clang-analyzer-unix.Malloc) */

/* Up to three, for as long as whole words are numbers. */
static void take_numbers(char **text, float numbers[3])
{
	for (int i = 0; i < 3; i++) {
		const char *after = *text;
		double number;
		if (!parse_number(&after, &number) || !*after || !strchr(SPACES, *after))
			return;
		numbers[i] = (float)number;
		take_word(text);
	}
}

static bool rewrite_map(struct rewriter *rewriter, const char *keyword, char *rest)
{
	float scale[3] = { 1, 1, 1 }, offset[3] = { 0 }, unused[3];
	bool clamp = false;
	while (*rest == '-' && strpbrk(rest, SPACES)) {
		const char *option = take_word(&rest) + 1;
		if (!strcmp(option, "s") || !strcmp(option, "o"))
			take_numbers(&rest, *option == 's' ? scale : offset);
		else if (!strcmp(option, "t") || !strcmp(option, "mm"))
			take_numbers(&rest, unused);
		else if (!strcasecmp(take_word(&rest), "on"))
			clamp |= !strcmp(option, "clamp");
	}
	if (*rest == '"')
		*strchrnul(++rest, '"') = '\0';
	if (!*rest)
		return true;
	struct mtl_map *map = ARRAY_ADD(&rewriter->reader->maps);
	if (!map)
		return false;
	/* The file's v runs up. */
	struct mapping mapping = { .across = { scale[0], 0, offset[0] },
				   .down = { 0, scale[1], 1 - scale[1] - offset[1] } };
	*map = (struct mtl_map){ rewriter->path, rest, mapping, clamp };
	fprintf(rewriter->out, "%s %zu\n", keyword, rewriter->reader->maps.count - 1);
	return true;
}

/* Some programs write Tr as opacity, some as transparency. None means a surface to be unseen. */
static bool is_credible_transparency(const struct rewriter *rewriter, const char *text)
{
	double value;
	return !rewriter->has_opacity && parse_number(&text, &value) && value < 1;
}

static bool rewrite_mtl_line(struct rewriter *rewriter, const char *keyword, char *rest)
{
	static const char *const used[] = { "Kd", "Ks", "Ke", "Ns", "d", "Tr", "illum" };
	if (!strcasecmp(keyword, "map_Kd") || !strcasecmp(keyword, "map_d"))
		return rewrite_map(rewriter, keyword, rest);
	if (!strcasecmp(keyword, "newmtl")) {
		rewriter->has_opacity = false;
		json_object_set_new_nocheck(rewriter->defined, rest, json_true());
		fprintf(rewriter->out, "newmtl %s\nKd 1 1 1\nillum 2\n", rest);
	}
	if (!strcasecmp(keyword, "Tr") && !is_credible_transparency(rewriter, rest))
		return true;
	rewriter->has_opacity |= !strcasecmp(keyword, "d");
	for (size_t i = 0; i < LENGTH(used); i++)
		if (!strcasecmp(keyword, used[i]))
			fprintf(rewriter->out, "%s %s\n", used[i], rest);
	return true;
}

/* An OBJ and its MTL are often renamed together, and then the OBJ has the old name in it. */
static const char *library_for(const char *obj, const char *name)
{
	const char *base = basename(obj), *dot = strrchr(base, '.');
	char *twin;
	if (beside_search(obj, name) || !dot ||
	    asprintf(&twin, "%.*s.mtl", (int)(dot - base), base) < 0)
		return name;
	return beside_search(obj, twin) ? twin : name;
}

static bool add_library(struct rewriter *obj, const char *name)
{
	struct rewriter mtl = { .reader = obj->reader, .defined = obj->defined };
	struct bytes file;
	if (!reader_open(obj->reader, obj->path, library_for(obj->path, name), &file, &mtl.path))
		return false;
	if (!rewrite(&mtl, &file, rewrite_mtl_line))
		return tl_fail("%s: %s", mtl.path, tl_error());
	int number = reader_serve(obj->reader, file);
	fprintf(obj->out, "mtllib *%d.mtl\n", number);
	return number >= 0;
}

/* The format lists names between spaces, but most programs write one name, spaces and all. */
static bool add_libraries(struct rewriter *obj, char *names)
{
	if (*names == '"' && strchr(names + 1, '"') == names + strlen(names) - 1)
		*strchr(++names, '"') = '\0';
	if (!*names || json_object_get(obj->libraries, names))
		return true;
	json_object_set_new_nocheck(obj->libraries, names, json_true());
	bool several = strcasestr(names, ".mtl ") != NULL;
	while (*names) {
		if (!add_library(obj, several ? take_word(&names) : names)) {
			tl_fail("material library %s", tl_error());
			if (!reader_do_without(obj->reader))
				return false;
		}
		if (!several)
			break;
	}
	return true;
}

/*
 * assimp drops a vertex, and so renumbers the rest, unless it has 3, 4 or 6 numbers that each start
 * with a digit, a sign, "nan" or "inf".
 */
static bool rewrite_vertex(struct rewriter *rewriter, const char *keyword, char *rest)
{
	const char *words[6] = { NULL, "0" };
	int count = 0;
	while (*rest && count < (int)LENGTH(words))
		words[count++] = take_word(&rest);
	bool is_uv = !strcmp(keyword, "vt");
	if (count < (is_uv ? 1 : 3))
		return tl_fail("is damaged: a \"%s\" line has too few numbers. Export it again.",
			       keyword);
	int kept = is_uv ? 2 : !strcmp(keyword, "v") && count != 5 ? count : 3;
	fputs(keyword, rewriter->out);
	for (int i = 0; i < kept; i++) {
		if (!strchr("0123456789+-.", *words[i]) && strncasecmp(words[i], "nan", 3) != 0 &&
		    strncasecmp(words[i], "inf", 3) != 0)
			return tl_fail("is damaged: a \"%s\" line has \"%.20s\" for a number. "
				       "Export it again.",
				       keyword, words[i]);
		fprintf(rewriter->out, " %s%s", *words[i] == '.' ? "0" : "", words[i]);
	}
	return fputc('\n', rewriter->out) != EOF || tl_fail("out of memory.");
}

static bool rewrite_obj_line(struct rewriter *rewriter, const char *keyword, char *rest)
{
	static const char *const vertices[] = { "v", "vt", "vn" };
	static const char *const used[] = { "f", "o", "g", "usemtl" };
	for (size_t i = 0; i < LENGTH(vertices); i++)
		if (!strcasecmp(keyword, vertices[i]))
			return rewrite_vertex(rewriter, vertices[i], rest);
	if (!strcasecmp(keyword, "mtllib"))
		return add_libraries(rewriter, rest);
	if (!strcasecmp(keyword, "usemtl"))
		json_object_set_new_nocheck(rewriter->used, rest, json_true());
	for (size_t i = 0; i < LENGTH(used); i++)
		if (!strcasecmp(keyword, used[i]))
			return fprintf(rewriter->out, "%s %s\n", used[i], rest) > 0 ||
			       tl_fail("out of memory.");
	return true;
}

/* Blender writes "(null)" for none. */
static bool warn_of_undefined(struct rewriter *obj)
{
	if (!json_object_size(obj->libraries) || obj->reader->draft->warnings.count)
		return true;
	const char *name;
	json_t *value;
	json_object_foreach(obj->used, name, value)
	{
		if (*name && strcmp(name, "(null)") != 0 && !json_object_get(obj->defined, name)) {
			tl_fail("material \"%s\" is not in its MTL, so it is grey. Export both "
				"again.",
				name);
			return reader_warn(obj->reader);
		}
	}
	return true;
}

bool obj_prepare(struct reader *reader, struct bytes *file)
{
	struct rewriter obj = {
		.reader = reader,
		.path = reader->source->path,
		.libraries = json_object(),
		.defined = json_object(),
		.used = json_object(),
	};
	return rewrite(&obj, file, rewrite_obj_line) && warn_of_undefined(&obj);
}
