#include "mesh/look.h"

#include "base/util.h"
#include "mesh/light3d.h"
#include "mesh/mesh.h"
#include "raster/pixel.h"

/* An alpha of 1, once it is blended across a triangle, may come out a hair less. */
static float settle_cutoff(float cutoff)
{
	return cutoff > 1 ? cutoff : MIN(cutoff, 254.5f / 255);
}

struct look look_of(const tl_material *material, const tl_mesh *mesh)
{
	const tl_material *m = material;
	bool cuts = m->alpha_cutoff > 0 && !m->opaque;
	tl_color color = (m->color ? m->color : TL_WHITE) | (m->opaque ? TL_BLACK : 0);
	bool has_alpha = color < TL_BLACK || (m->texture && !m->texture->mipmap->opaque) ||
			 (mesh && mesh->translucent) || (cuts && m->alpha_cutoff > 1);
	struct look look = {
		.texture_id = m->texture ? m->texture->mipmap->id : 0,
		.glow_id = m->emissive_texture ? m->emissive_texture->mipmap->id : 0,
		.specular = rgb_of_color(m->specular),
		.emissive = rgb_of_color(m->emissive),
		.color = pixel_from_color(color),
		.shininess = m->shininess > 0 ? tl_clamp(m->shininess, 1, 10000) : 32,
		.cutoff = cuts && has_alpha ? settle_cutoff(m->alpha_cutoff) : 0,
		.lit = !m->unlit,
		.shiny = !m->unlit && (m->specular & ~TL_BLACK),
		.two_sided = m->two_sided,
		.adds = m->blend == TL_BLEND_ADD,
		.has_colors = mesh && mesh->colors,
		.drops_alpha = has_alpha && (cuts || m->opaque),
	};
	if (look.adds || (has_alpha && !look.drops_alpha))
		look.kind = LOOK_TRANSLUCENT;
	else if (look.cutoff > 0)
		look.kind = LOOK_CUTOUT;
	return look;
}
