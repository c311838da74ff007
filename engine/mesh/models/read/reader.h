/*
 * What the readers of a model share. All of them run in the child process (see apart.h), so what
 * they allocate is not freed. Their messages give the cause, and the file's name is added later.
 */
#pragma once

#include <stdlib.h>

#include <assimp/scene.h>
#include <jansson.h>

#include <tearless/error.h>

#include "base/util.h"
#include "mesh/models/format.h"
#include "mesh/models/read/read.h"

/* From a mesh's texture coordinates to ours: u' = across . (u, v, 1), with v down. */
struct mapping {
	unsigned set;
	float across[3], down[3];
};

#define SAME_MAPPING ((struct mapping){ .across = { 1, 0, 0 }, .down = { 0, 1, 0 } })

/* A texture as an MTL file names it. */
struct mtl_map {
	const char *referrer, *name;
	struct mapping mapping;
	bool clamp;
};

/* What has become of one of assimp's materials. */
struct made_material {
	bool made;
	int index;
	struct mapping mapping;
};

struct reader {
	const struct model_source *source;
	enum model_format format;
	struct draft *draft;

	ARRAY(struct bytes) served; /* all that assimp can open: "*N", with any ending */
	ARRAY(struct mtl_map) maps; /* which assimp knows as "N" */
	json_t *gltf;
	json_t *images; /* the glTF's, which assimp knows as "N" */

	bool starved; /* there was no memory to open a file for assimp */
	const struct aiScene *scene;
	json_t *node_numbers;	 /* by assimp's name */
	json_t *texture_numbers; /* by where they came from */
	json_t *clip_names;
	struct made_material *materials;
};

/* files.c */
/* Finds and reads what `referrer` calls `name`. `path` gets where it was, unless NULL. */
bool reader_open(struct reader *reader, const char *referrer, const char *name, struct bytes *bytes,
		 const char **path);
/* Has the last failure's message logged, should the model be loaded all the same. */
bool reader_warn(struct reader *reader);
/* After a failure to get a texture or materials. True if the model may do without. */
bool reader_do_without(struct reader *reader);
/* Lets assimp open these bytes. Returns N, or -1. */
int reader_serve(struct reader *reader, struct bytes bytes);
bool reader_import(struct reader *reader, struct bytes model);

/* read.c: finds the format, and calls one of the three below. */
bool reader_prepare(struct reader *reader, struct bytes *file);
/* Each of these turns a file into one that assimp reads rightly. */
bool obj_prepare(struct reader *reader, struct bytes *file);
bool x_prepare(struct bytes *file);
bool gltf_prepare(struct reader *reader, struct bytes *file);

/* nodes.c */
bool read_nodes(struct reader *reader);
/* -1 if there is none. */
int reader_find_node(const struct reader *reader, const char *name);
tl_mat4 matrix_from_assimp(const struct aiMatrix4x4 *matrix);

/* meshes.c: adds it to the draft, unless it has no triangles. `node` is one that uses it. */
bool read_mesh(struct reader *reader, const struct aiMesh *mesh, int node);
/* skins.c: adds its joints to the draft, and fills one influence for each of its vertices. */
bool read_skin(struct reader *reader, const struct aiMesh *mesh, int node,
	       struct influence *influences, struct stretch *joints);
/* normals.c: one for each of the triangles' corners, smooth over edges that are blunt enough. */
tl_vec3 *make_normals(const tl_vec3 *positions, const uint32_t *corners, size_t count, bool smooth);
/* materials.c: adds it to the draft on first use. NULL fails. */
const struct made_material *read_material(struct reader *reader, unsigned index);

/* textures.c. The names are assimp's, or "". `*texture` is -1 if there is none to be had. */
bool read_texture(struct reader *reader, const char *color, const char *opacity,
		  struct sampling sampling, int *texture);
/* What such a name stands for, if the model is an OBJ. Else NULL. */
const struct mtl_map *obj_map(const struct reader *reader, const char *name);

struct picture {
	tl_color *pixels;
	int width, height;
};

/* pictures.c */
bool picture_decode(struct bytes file, struct picture *picture);

/* clips.c. A clip is added, then its tracks, and then it is ended. */
bool reader_add_clip(struct reader *reader, const char *name);
struct key *reader_add_track(struct reader *reader, int node, enum channel channel,
			     enum easing easing, size_t key_count);
void reader_end_clip(struct reader *reader);
bool read_clips(struct reader *reader);

/* A colour whose parts are from 0 to 1. glTF's are linear, and ours are as a screen shows them. */
tl_color color_from_floats(float red, float green, float blue, float alpha, bool linear);

/* The text after a UTF-8 byte order mark, if it has one. */
static inline struct bytes without_bom(struct bytes text)
{
	bool marked = text.size >= 3 && !memcmp(text.data, "\xef\xbb\xbf", 3);
	return marked ? (struct bytes){ text.data + 3, text.size - 3 } : text;
}

static inline uint32_t little_32(const uint8_t *at)
{
	return at[0] | at[1] << 8 | at[2] << 16 | (uint32_t)at[3] << 24;
}
