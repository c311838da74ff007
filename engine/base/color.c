#include <tearless/color.h>
#include <tearless/geometry.h>

tl_color tl_color_mix(tl_color from, tl_color to, float t)
{
	tl_color mixed = 0;
	t = tl_clamp(t, 0, 1);
	for (int shift = 0; shift < 32; shift += 8) {
		float channel =
			tl_lerp((float)(from >> shift & 255), (float)(to >> shift & 255), t);
		mixed |= (tl_color)(channel + 0.5f) << shift;
	}
	return mixed;
}

tl_color tl_color_opacity(tl_color color, float opacity)
{
	float alpha = (float)(color >> 24) * tl_clamp(opacity, 0, 1);
	return (color & 0xffffff) | (tl_color)(alpha + 0.5f) << 24;
}
