#include <tearless/geometry3d.h>

#include "mesh/vectors.h"

/* cglm's vector code adds in another order on each processor, and has no switch but these. */
#undef __SSE__
#undef __SSE2__
#undef __SSE3__
#undef __SSE4_1__
#undef __SSE4_2__
#undef __AVX__
#undef __ARM_NEON
#undef __ARM_NEON_FP
#define CGLM_ALL_UNALIGNED
#include <cglm/mat4.h>
#include <cglm/quat.h>

#ifdef CGLM_SIMD
#error "cglm must use its plain C code, which gives the same bits everywhere"
#endif

static double length_of(tl_vec3 v)
{
	return sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}

float tl_vec3_length(tl_vec3 v)
{
	return (float)length_of(v);
}

tl_vec3 tl_vec3_unit(tl_vec3 v)
{
	double length = length_of(v);
	return length > 0
		       ? tl_xyz((float)(v.x / length), (float)(v.y / length), (float)(v.z / length))
		       : tl_xyz(0, 0, 0);
}

/* At length 1. */
static void to_versor(tl_quat q, versor out)
{
	glm_quat_normalize_to((versor){ q.x, q.y, q.z, q.w }, out);
}

static tl_quat from_versor(const versor q)
{
	return (tl_quat){ q[0], q[1], q[2], q[3] };
}

tl_vec3 tl_vec3_rotate(tl_vec3 v, tl_quat rotation)
{
	return tl_mat4_direction(tl_mat4_place(tl_xyz(0, 0, 0), rotation, tl_xyz(1, 1, 1)), v);
}

tl_quat tl_quat_about(tl_vec3 axis, float angle)
{
	tl_vec3 v = tl_vec3_scale(tl_vec3_unit(axis), tl_sin(angle / 2));
	return (tl_quat){ v.x, v.y, v.z, tl_cos(angle / 2) };
}

tl_quat tl_quat_multiply(tl_quat second, tl_quat first)
{
	versor a, b, product;
	to_versor(second, a);
	to_versor(first, b);
	glm_quat_mul(a, b, product);
	return from_versor(product);
}

tl_quat tl_quat_slerp(tl_quat from, tl_quat to, float t)
{
	versor a, b, mixed;
	to_versor(from, a);
	to_versor(to, b);
	float cosine = glm_quat_dot(a, b), from_share = 1 - t, to_share = t;
	if (fabsf(cosine) < 0.9999f) {
		float angle = tl_atan2(sqrtf(1 - cosine * cosine), fabsf(cosine));
		from_share = tl_sin(from_share * angle);
		to_share = tl_sin(to_share * angle);
	}
	glm_vec4_scale(a, from_share, mixed);
	glm_vec4_muladds(b, cosine < 0 ? -to_share : to_share, mixed);
	glm_quat_normalize(mixed);
	return from_versor(mixed);
}

tl_mat4 tl_mat4_identity(void)
{
	return (tl_mat4){ GLM_MAT4_IDENTITY_INIT };
}

tl_mat4 tl_mat4_translation(tl_vec3 by)
{
	return tl_mat4_place(by, (tl_quat){ 0 }, tl_xyz(1, 1, 1));
}

tl_mat4 tl_mat4_rotation(tl_vec3 axis, float angle)
{
	return tl_mat4_place(tl_xyz(0, 0, 0), tl_quat_about(axis, angle), tl_xyz(1, 1, 1));
}

tl_mat4 tl_mat4_scaling(tl_vec3 by)
{
	return tl_mat4_place(tl_xyz(0, 0, 0), (tl_quat){ 0 }, by);
}

tl_mat4 tl_mat4_place(tl_vec3 at, tl_quat rotation, tl_vec3 scale)
{
	tl_mat4 matrix;
	versor turn;
	to_versor(rotation, turn);
	glm_quat_mat4(turn, matrix.m);
	glm_vec3_scale(matrix.m[0], scale.x, matrix.m[0]);
	glm_vec3_scale(matrix.m[1], scale.y, matrix.m[1]);
	glm_vec3_scale(matrix.m[2], scale.z, matrix.m[2]);
	glm_vec3_copy((vec3){ at.x, at.y, at.z }, matrix.m[3]);
	return matrix;
}

tl_mat4 tl_mat4_multiply(tl_mat4 second, tl_mat4 first)
{
	tl_mat4 product;
	glm_mat4_mul(second.m, first.m, product.m);
	return product;
}

tl_mat4 tl_mat4_inverse(tl_mat4 matrix)
{
	tl_mat4 inverse;
	glm_mat4_inv(matrix.m, inverse.m);
	for (int i = 0; i < 16; i++)
		if (!isfinite(inverse.m[i / 4][i % 4]))
			return (tl_mat4){ 0 };
	return inverse;
}

static tl_vec3 apply(tl_mat4 *matrix, tl_vec3 v, float last)
{
	vec3 out;
	glm_mat4_mulv3(matrix->m, (vec3){ v.x, v.y, v.z }, last, out);
	return tl_xyz(out[0], out[1], out[2]);
}

tl_vec3 tl_mat4_point(tl_mat4 matrix, tl_vec3 point)
{
	return apply(&matrix, point, 1);
}

tl_vec3 tl_mat4_direction(tl_mat4 matrix, tl_vec3 direction)
{
	return apply(&matrix, direction, 0);
}

tl_bounds3d tl_mat4_bounds(tl_mat4 matrix, tl_bounds3d bounds)
{
	tl_bounds3d around = BOUNDS_EMPTY;
	for (int i = 0; i < 8; i++) {
		tl_vec3 corner = { (i & 1 ? bounds.high : bounds.low).x,
				   (i & 2 ? bounds.high : bounds.low).y,
				   (i & 4 ? bounds.high : bounds.low).z };
		around = bounds_with(around, apply(&matrix, corner, 1));
	}
	return around;
}
