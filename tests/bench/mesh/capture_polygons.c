#include "capture_polygons.h"

#include <stdlib.h>

#include <tearless/image.h>

/* Both sides are powers of two, which llvmpipe samples fastest. */
#define ATLAS_WIDTH 2048

static struct texels texels_of(const struct draw *draw)
{
	return draw->mesh ? (struct texels){ 0 } : draw->polygon.texels;
}

/* On shelves. Returns how many rows they take. */
static int lay_out(tl_cell *places, const struct record *record)
{
	tl_cell next = { 0 };
	int rows = 1;
	for (size_t i = 0; i < record->draws.count; i++) {
		struct texels texels = texels_of(&record->draws.items[i]);
		if (next.x + texels.width > ATLAS_WIDTH)
			next = (tl_cell){ 0, rows };
		places[i] = next;
		next.x += texels.width;
		rows = MAX(rows, next.y + texels.height);
	}
	return 1 << (32 - __builtin_clz(rows));
}

struct atlas atlas_of(const struct record *record)
{
	tl_cell *places = calloc(record->draws.count, sizeof *places);
	int rows = lay_out(places, record);
	uint32_t *pixels = calloc(rows, ATLAS_WIDTH * sizeof *pixels);
	for (size_t i = 0; i < record->draws.count; i++) {
		const struct draw *draw = &record->draws.items[i];
		struct texels texels = texels_of(draw);
		if (texels.width && draw->polygon.need)
			texels.pixels = draw->polygon.need(draw->polygon.data, 0);
		for (int y = 0; y < texels.height; y++)
			memcpy(pixels + (places[i].y + y) * ATLAS_WIDTH + places[i].x,
			       texels.pixels + y * texels.stride, texels.width * sizeof *pixels);
	}
	tl_image *image =
		tl_image_create_with(ATLAS_WIDTH, rows, pixels,
				     &(tl_pixel_options){ .format = TL_PIXELS_PREMULTIPLIED });
	tl_texture *texture =
		tl_texture_create_with(image, &(tl_texture_options){ .no_mipmaps = true });
	texture->mipmap->opaque = true; /* or its gaps would make OpenGL blend */
	tl_image_destroy(image);
	free(pixels);
	return (struct atlas){ texture, { ATLAS_WIDTH, (float)rows }, places };
}

static tl_vec2 uv_in_atlas(const struct atlas *atlas, size_t draw, tl_vec2 texel)
{
	return tl_xy((texel.x + (float)atlas->places[draw].x) / atlas->size.x,
		     (texel.y + (float)atlas->places[draw].y) / atlas->size.y);
}

tl_mesh *mesh_of_polygons(const struct record *record, const struct atlas *atlas,
			  const struct draw *const *draws, size_t count)
{
	size_t most = count * FACET_MAX_CORNERS;
	tl_vec3 *positions = calloc(most, 2 * sizeof *positions), *normals = positions + most;
	tl_vec2 *uvs = calloc(most, sizeof *uvs);
	uint32_t *indices = calloc(most, 3 * sizeof *indices);
	int vertices = 0, used = 0;
	for (size_t i = 0; i < count; i++) {
		const struct polygon *polygon = &draws[i]->polygon;
		for (uint32_t k = 0; k < polygon->corner_count; k++, vertices++) {
			const struct corner *corner =
				&record->corners.items[polygon->first_corner + k];
			positions[vertices] = to_opengl(corner->at);
			normals[vertices] = to_opengl(corner->normal);
			uvs[vertices] = polygon->texels.width
						? uv_in_atlas(atlas, draws[i] - record->draws.items,
							      corner->uv)
						: corner->uv;
			for (int c = 0; k >= 2 && c < 3; c++)
				indices[used++] = c ? vertices - 2 + c : vertices - (int)k;
		}
	}
	tl_mesh *mesh = tl_mesh_create(
		&(tl_mesh_options){ positions, normals, uvs, NULL, indices, vertices, used });
	free(positions);
	free(uvs);
	free(indices);
	return mesh;
}
