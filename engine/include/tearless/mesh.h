/* Triangles, and what they are made of. Part of libtearless-3d. */
#ifndef TEARLESS_MESH_H
#define TEARLESS_MESH_H

#include "color.h"
#include "geometry3d.h"

#define TL_MESH_MAX_TRIANGLES (1 << 24)
#define TL_MESH_MAX_VERTICES (1 << 24)

typedef struct tl_mesh tl_mesh;
typedef struct tl_texture tl_texture;

/* Only the positions are needed. A triangle's corners go anticlockwise, seen from its front. */
typedef struct tl_mesh_options {
	const tl_vec3 *positions;
	const tl_vec3 *normals;	 /* default: smooth across triangles that share a vertex */
	const tl_vec2 *uvs;	 /* (0, 0) is the texture's top left, (1, 1) its bottom right */
	const tl_color *colors;	 /* they multiply the material's */
	const uint32_t *indices; /* three a triangle. Default: each three vertices are one */
	int vertex_count;
	int index_count;
} tl_mesh_options;

/* Copies the arrays. */
TL_API tl_mesh *tl_mesh_create_sized(const tl_mesh_options *options, size_t options_size);
static inline tl_mesh *tl_mesh_create(const tl_mesh_options *options)
{
	return tl_mesh_create_sized(options, sizeof *options);
}

/* These are centred on the origin, with y as their axis. `segments` round it: 0 gives 32. */
TL_API tl_mesh *tl_mesh_create_box(tl_vec3 size);
/* It faces up. The texture is laid `repeats` times along x and along z. */
TL_API tl_mesh *tl_mesh_create_plane(tl_vec2 size, tl_vec2 repeats);
TL_API tl_mesh *tl_mesh_create_sphere(float radius, int segments);
/* With its ends closed. A top radius of 0 makes a cone. */
TL_API tl_mesh *tl_mesh_create_cylinder(float bottom_radius, float top_radius, float height,
					int segments);
TL_API tl_mesh *tl_mesh_create_torus(float radius, float tube_radius, int segments);

/* Safe at any time: a draw call that was already made still shows the mesh. */
TL_API void tl_mesh_destroy(tl_mesh *mesh);
TL_API tl_bounds3d tl_mesh_bounds(const tl_mesh *mesh);
TL_API int tl_mesh_triangle_count(const tl_mesh *mesh);

typedef enum tl_wrap {
	TL_WRAP_REPEAT,
	TL_WRAP_CLAMP,
	TL_WRAP_MIRROR,
} tl_wrap;

typedef struct tl_texture_options {
	tl_wrap wrap_u, wrap_v;
	bool nearest;	 /* square texels. Default: bilinear */
	bool no_mipmaps; /* sharper from afar, but it shimmers and is slower */
	bool reserved[2];
} tl_texture_options;

/* Copies the image, of any size, and makes its smaller levels. */
TL_API tl_texture *tl_texture_create_sized(const tl_image *image, const tl_texture_options *options,
					   size_t options_size);
static inline tl_texture *tl_texture_create_with(const tl_image *image,
						 const tl_texture_options *options)
{
	return tl_texture_create_sized(image, options, sizeof *options);
}
static inline tl_texture *tl_texture_create(const tl_image *image)
{
	return tl_texture_create_with(image, NULL);
}
/* Takes another picture, such as a film's next. A draw call already made shows the old one. */
TL_API bool tl_texture_set_image(tl_texture *texture, const tl_image *image);
/* Safe at any time. */
TL_API void tl_texture_destroy(tl_texture *texture);

/*
 * An options struct: all zeros is matt white. A material is translucent if its colour, its texture
 * or the mesh's colours are, unless `opaque` or `alpha_cutoff` is set.
 */
typedef struct tl_material {
	const tl_texture *texture;
	const tl_texture *emissive_texture; /* multiplies `emissive` */
	tl_color color;			    /* multiplies the texture. Default white */
	tl_color specular;		    /* of highlights. Default: none */
	tl_color emissive;		    /* added, whatever the light. Default: none */
	float shininess;		    /* 1 is dull, 200 polished. Default 32 */
	float alpha_cutoff; /* above 0: what has less alpha is not drawn, and the rest is opaque */
	tl_blend blend;	    /* TL_BLEND_OVER, or TL_BLEND_ADD for glows */
	bool two_sided;	    /* default: a triangle's back is not drawn */
	bool unlit;	    /* shown at full brightness */
	bool opaque;	    /* ignore alpha */
	bool reserved[5];
} tl_material;

#endif
