#include "mesh/rays/texels.h"

#include "mesh/light3d.h"
#include "mesh/vectors.h"

int texel_wrap(int64_t place, int size, tl_wrap wrap)
{
	if (wrap == TL_WRAP_REPEAT && (size & (size - 1)) == 0)
		return (int)(place & (size - 1));
	if (wrap == TL_WRAP_CLAMP)
		return (int)CLAMP(place, 0, size - 1);
	int period = wrap == TL_WRAP_MIRROR ? 2 * size : size;
	int within = (int)(place % period + period) % period;
	return within < size ? within : period - 1 - within;
}

uint32_t mipmap_texel_at(const struct mipmap *mipmap, tl_vec2 uv)
{
	int width = mipmap->width[0], height = mipmap->height[0];
	int64_t x = (int64_t)floorf(tl_clamp(uv.x * (float)width, -1e18f, 1e18f));
	int64_t y = (int64_t)floorf(tl_clamp(uv.y * (float)height, -1e18f, 1e18f));
	const uint32_t *row = mipmap_row(mipmap, 0, texel_wrap(y, height, mipmap->options.wrap_v));
	return row[texel_wrap(x, width, mipmap->options.wrap_u)];
}

tl_vec3 mipmap_average(const struct mipmap *mipmap)
{
	if (!mipmap)
		return tl_xyz(1, 1, 1);
	if (!mipmap->options.no_mipmaps)
		return rgb_of_color(*mipmap_row(mipmap, mipmap->level_count - 1, 0));
	tl_vec3 sum = { 0 };
	for (int i = 0; i < 32; i++) {
		tl_vec2 uv = { (float)i / 32, (float)(i * 13 % 32) / 32 };
		sum = vec3_step(sum, rgb_of_color(mipmap_texel_at(mipmap, uv)), 1.0f / 32);
	}
	return sum;
}

static float alpha_of(uint32_t color)
{
	return (float)(color >> 24) / 255;
}

bool material_has_hole(const tl_material *material, const struct mipmap *mipmap,
		       const tl_vec2 uvs[3], const tl_color colors[3], float toward_b,
		       float toward_c)
{
	if (!(material->alpha_cutoff > 0) || material->opaque)
		return false;
	float alpha = alpha_of(colors[0]) + (alpha_of(colors[1]) - alpha_of(colors[0])) * toward_b +
		      (alpha_of(colors[2]) - alpha_of(colors[0])) * toward_c;
	if (mipmap)
		alpha *= alpha_of(mipmap_texel_at(mipmap, uv_between(uvs, toward_b, toward_c)));
	return alpha * alpha_of(material->color ? material->color : TL_WHITE) <
	       material->alpha_cutoff;
}
