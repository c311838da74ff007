/* Pixels that are made from a map's images, so that it draws quickly and as the editor does. */
#include "raster/pixel.h"
#include "render/grid.h"
#include "render/image.h"
#include "world/map/map.h"

/* It grows downwards only, so a cell's offset never changes. */
#define ATLAS_WIDTH 448

static bool is_translucent(const struct bitmap *bitmap, struct box box)
{
	for (int y = box.y0; y < box.y1; y++)
		for (int x = box.x0; x < box.x1; x++)
			if (bitmap_row(bitmap, y)[x] && bitmap_row(bitmap, y)[x] < PIXEL_ALPHA)
				return true;
	return false;
}

/* Tiled tints a translucent pixel as if it lay on white, and then gives it its alpha again. */
bool picture_prepare_tinting(struct picture *picture)
{
	const struct bitmap *from = picture->image->bitmap;
	if (picture->for_tinting || !is_translucent(from, bitmap_box(from)))
		return true;
	struct bitmap *to = bitmap_create(from->width, from->height);
	if (!to)
		return false;
	for (int y = 0; y < from->height; y++) {
		for (int x = 0; x < from->width; x++) {
			uint32_t pixel = bitmap_row(from, y)[x], alpha = pixel >> 24;
			bitmap_row(to, y)[x] =
				pixel_scale(pixel + (255 - alpha) * 0x01010101, alpha);
		}
	}
	bitmap_analyse(to);
	picture->for_tinting = image_from_bitmap(to);
	return picture->for_tinting != NULL;
}

static bool fills_a_cell(const struct lattice *lattice, const struct tile *tile)
{
	return tile->picture && box_width(tile->source) == lattice->width &&
	       box_height(tile->source) == lattice->height;
}

static bool suits_atlas(const struct lattice *lattice, const struct look *look)
{
	const struct tile *tile = look->tile;
	tl_vec2 offset = tile->tileset->public.offset;
	if (lattice->orientation != TL_MAP_ORTHOGONAL || lattice->width > ATLAS_WIDTH ||
	    offset.x != 0 || offset.y != 0 || !fills_a_cell(lattice, tile) ||
	    (look->gid & TL_TILE_FLIP_DIAGONAL && lattice->width != lattice->height))
		return false;
	for (int i = 0; i < tile->public.frame_count; i++)
		if (!fills_a_cell(lattice, tile->frames[i].tile))
			return false;
	return true;
}

static struct box slot_box(const struct lattice *lattice, int slot)
{
	int per_row = ATLAS_WIDTH / lattice->width;
	return box_move((struct box){ 0, 0, lattice->width, lattice->height },
			slot % per_row * lattice->width, slot / per_row * lattice->height);
}

static bool make_room(struct atlas *atlas, int height)
{
	struct bitmap *old = atlas->bitmap;
	if (old && old->height >= height)
		return true;
	struct bitmap *grown = bitmap_create(ATLAS_WIDTH, MIN(2 * height, TL_IMAGE_MAX_SIDE));
	if (!grown)
		return false;
	if (old)
		memcpy(grown->pixels, old->pixels, sizeof(uint32_t) * old->stride * old->height);
	bitmap_release(old);
	atlas->bitmap = grown;
	return true;
}

static void copy_flipped(struct bitmap *to, struct box box, const struct tile *tile, uint32_t flags)
{
	const struct bitmap *from = tile->picture->image->bitmap;
	int width = box_width(box), height = box_height(box);
	bool diagonal = flags & TL_TILE_FLIP_DIAGONAL;
	for (int y = 0; y < height; y++) {
		for (int x = 0; x < width; x++) {
			int u = flags & TL_TILE_FLIP_X ? width - 1 - x : x;
			int v = flags & TL_TILE_FLIP_Y ? height - 1 - y : y;
			const uint32_t *row =
				bitmap_row(from, tile->source.y0 + (diagonal ? u : v));
			bitmap_row(to, box.y0 + y)[box.x0 + x] =
				row[tile->source.x0 + (diagonal ? v : u)];
		}
	}
}

/* The table has no room for 0, nor a cell for a flag, so these two ride on bits that it leaves. */
#define ENTRY_KNOWN (UINT32_C(1) << 29)
#define ENTRY_TRANSLUCENT (UINT32_C(1) << 28)

/*
 * Frames that are waiting to be drawn hold only older cells, so the bitmap can keep its id. If the
 * atlas is full, the look is left out of it.
 */
static bool add_tile(struct map_contents *contents, struct look *look, const struct tile *tile,
		     uint32_t *cell)
{
	struct atlas *atlas = &contents->atlas;
	uint32_t flags = look->gid & TL_TILE_FLAGS;
	uint64_t key = tile_key(tile) | flags;
	uint32_t entry = table_get(&atlas->cells, key);
	if (!entry) {
		struct box box = slot_box(&contents->lattice, atlas->count);
		if (box.y1 > TL_IMAGE_MAX_SIDE) {
			look->in_atlas = false;
			return true;
		}
		if (!make_room(atlas, box.y1))
			return false;
		copy_flipped(atlas->bitmap, box, tile, flags);
		entry = grid_describe_cell(atlas->bitmap, box) | ENTRY_KNOWN |
			(is_translucent(atlas->bitmap, box) ? ENTRY_TRANSLUCENT : 0);
		if (!table_add(&atlas->cells, key, entry))
			return false;
		atlas->count++;
	}
	look->translucent |= (entry & ENTRY_TRANSLUCENT) != 0;
	*cell = entry & ~(ENTRY_KNOWN | ENTRY_TRANSLUCENT);
	return true;
}

bool atlas_add(struct map_contents *contents, struct look *look)
{
	const struct tile *tile = look->tile;
	look->in_atlas = suits_atlas(&contents->lattice, look);
	if (!look->in_atlas)
		return true;
	if (!tile->frames)
		return add_tile(contents, look, tile, &look->atlas_cell);
	look->atlas_cells = map_keep(contents, tile->public.frame_count, sizeof(uint32_t));
	for (int i = 0; look->atlas_cells && i < tile->public.frame_count; i++)
		if (!add_tile(contents, look, tile->frames[i].tile, &look->atlas_cells[i]))
			return false;
	return look->atlas_cells != NULL;
}
