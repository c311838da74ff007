/* The level that tests/formats/baked-light/1 is of. It must never change. */
#pragma once

#include <tearless/image.h>
#include <tearless/level.h>

#define SAMPLE_LUXEL 0.5f

/* A floor, a fence with holes, and a ball. If something cannot be made, the bake fails. */
static inline tl_level *sample_level(tl_wrap wrap)
{
	tl_image *image =
		tl_image_create(2, 2, (tl_color[]){ TL_WHITE, 0, TL_RGB(200, 90, 40), TL_WHITE });
	tl_texture *texture =
		image ? tl_texture_create_with(image, &(tl_texture_options){ .wrap_u = wrap })
		      : NULL;
	tl_mesh *square = texture ? tl_mesh_create_plane(tl_xy(2, 2), tl_xy(2, 2)) : NULL;
	tl_mesh *ball = square ? tl_mesh_create_sphere(0.3f, 4) : NULL;
	tl_level *level = ball ? tl_level_create() : NULL;
	if (level) {
		tl_level_set_cache_size(level, 16 << 10);
		tl_level_add_mesh(level, square, tl_mat4_identity(), NULL);
		tl_level_add_mesh(level, square, tl_mat4_translation(tl_xyz(0.5f, 1, 0)),
				  &(tl_material){ .texture = texture,
						  .alpha_cutoff = 0.5f,
						  .two_sided = true });
		tl_level_add_mesh(level, ball, tl_mat4_translation(tl_xyz(-0.5f, 0.4f, 0)),
				  &(tl_material){ .color = TL_RGB(90, 200, 250) });
		tl_level_add_light(level,
				   &(tl_light3d){ .type = TL_LIGHT_AMBIENT, .strength = 0.1f }, 0);
		tl_level_add_light(
			level, &(tl_light3d){ .at = { -1, 2, 0 }, .color = TL_RGB(255, 220, 180) },
			0.1f);
	}
	tl_mesh_destroy(ball);
	tl_mesh_destroy(square);
	tl_texture_destroy(texture);
	tl_image_destroy(image);
	return level;
}
