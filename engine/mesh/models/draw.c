#include "base/util.h"
#include "mesh/models/model.h"
#include "mesh/pass.h"
#include "raster/pixel.h"

static tl_color add(tl_color a, tl_color b)
{
	tl_color sum = TL_BLACK;
	for (int shift = 0; shift < 24; shift += 8)
		sum |= MIN((a >> shift & 255) + (b >> shift & 255), 255) << shift;
	return sum;
}

static tl_material restyled(tl_material material, const tl_draw_model_options *options)
{
	if (options->color) {
		tl_color own = material.color ? material.color : TL_WHITE;
		material.color = color_not_default(pixel_multiply(own, options->color));
		/* Neither kind of material would fade. */
		if (options->color < TL_BLACK) {
			material.opaque = false;
			material.alpha_cutoff = 0;
		}
	}
	if (options->glow)
		material.emissive = add(material.emissive, options->glow);
	return material;
}

void tl_draw_model_sized(tl_pass *pass, const tl_model *model, tl_mat4 transform,
			 const tl_pose *pose, const tl_draw_model_options *options,
			 size_t options_size)
{
	tl_draw_model_options o;
	options_read(&o, sizeof o, options, options_size);
	if (!pass_camera(pass) || !model_has_node(model, o.node))
		return;
	const struct node_state *nodes = model->contents->nodes;
	for (int i = nodes[o.node].first_part; i < nodes[nodes[o.node].end].first_part; i++) {
		struct posed_part part = model_posed_part(model, pose, i);
		if (part.hidden)
			continue;
		tl_mat4 placed = tl_mat4_multiply(transform, part.transform);
		tl_material material = restyled(*part.material, &o);
		pass_draw_skinned(pass, part.mesh, &placed, &material, part.joints);
	}
}

void tl_draw_model(tl_pass *pass, const tl_model *model, tl_mat4 transform, const tl_pose *pose)
{
	tl_draw_model_sized(pass, model, transform, pose, NULL, 0);
}
