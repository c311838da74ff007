#include "mesh/camera.h"

#include "mesh/vectors.h"
#include "render/canvas.h"

static void find_axes(struct camera *camera, const tl_camera3d *o)
{
	tl_vec3 forward = tl_vec3_unit(tl_vec3_sub(o->target, o->eye));
	camera->forward = vec3_is_zero(forward) ? tl_xyz(0, 0, -1) : forward;
	/* Looking straight along one, it takes the next. */
	const tl_vec3 ups[] = { tl_vec3_unit(o->up), { 0, 1, 0 }, { 0, 0, camera->forward.y } };
	tl_vec3 right = { 0 };
	for (size_t i = 0; i < LENGTH(ups) && tl_vec3_length(right) < 1e-6f; i++)
		right = tl_vec3_cross(camera->forward, ups[i]);
	camera->right = tl_vec3_unit(right);
	camera->up = tl_vec3_cross(camera->right, camera->forward);
}

bool camera_init(struct camera *camera, const tl_camera3d *options, size_t options_size,
		 tl_vec2 canvas_size)
{
	tl_camera3d o;
	options_read(&o, sizeof o, options, options_size);
	*camera = (struct camera){
		.eye = o.eye,
		.near = o.near_distance > 0 ? MAX(o.near_distance, 1e-9f) : 0.05f,
		.far = o.far_distance > 0 ? o.far_distance : INFINITY,
		.viewport = rect_is_default(o.viewport)
				    ? (tl_rect){ 0, 0, canvas_size.x, canvas_size.y }
				    : o.viewport,
		.orthographic = o.ortho_height > 0,
	};
	find_axes(camera, &o);
	float half = (o.field_of_view > 0 ? MIN(o.field_of_view, 3.1f) : TL_PI / 3) / 2;
	float seen = camera->orthographic ? o.ortho_height : 2 * tl_sin(half) / tl_cos(half);
	camera->zoom = camera->viewport.height / seen;
	tl_vec2 middle = tl_rect_center(camera->viewport);
	return vec3_is_finite(o.eye) && vec3_is_finite(o.target) && vec3_is_finite(camera->up) &&
	       isfinite(camera->zoom + middle.x + middle.y) && camera->zoom > 0 &&
	       camera->viewport.width > 0 && camera->near < camera->far;
}

void camera_ray(const struct camera *camera, tl_vec2 point, tl_vec3 *from, tl_vec3 *direction)
{
	tl_vec2 off = tl_vec2_sub(point, tl_rect_center(camera->viewport));
	tl_vec3 aside = tl_vec3_sub(tl_vec3_scale(camera->right, off.x / camera->zoom),
				    tl_vec3_scale(camera->up, off.y / camera->zoom));
	*from = camera->orthographic ? tl_vec3_add(camera->eye, aside) : camera->eye;
	*direction = camera->orthographic ? camera->forward
					  : tl_vec3_unit(tl_vec3_add(camera->forward, aside));
}

bool tl_camera3d_project_sized(const tl_camera3d *camera, size_t camera_size, tl_vec2 canvas_size,
			       tl_vec3 point, tl_vec2 *shown_at)
{
	struct camera c;
	if (!camera_init(&c, camera, camera_size, canvas_size))
		return false;
	tl_vec3 seen = camera_point(&c, point);
	if (!(seen.z >= c.near))
		return false;
	float zoom = c.orthographic ? c.zoom : c.zoom / seen.z;
	if (shown_at)
		*shown_at = tl_vec2_add(tl_rect_center(c.viewport),
					tl_xy(seen.x * zoom, -seen.y * zoom));
	return true;
}
