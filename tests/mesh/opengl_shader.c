/* The formulas of docs/3d.md, in the world's coordinates, with OpenGL's own pow and normalize. */
#include "opengl_shader.h"

#include <math.h>
#include <stdio.h>

#include "mesh/light3d.h"
#include "mesh/mesh.h"

/* Where things are in `u`. Each light then has three. */
enum {
	COLOR,
	SPECULAR, /* and shininess */
	EMISSIVE, /* and the cutoff */
	EYE,	  /* and where fog starts */
	FOG,	  /* and how fast it thickens */
	BACKWARD,
	AMBIENT,
	MODEL,
	NORMALS = MODEL + 4,
	FIRST_LIGHT = NORMALS + 3
};

static const char common[] =
	"varying vec3 at, normal, vertex_diffuse, vertex_shine;\n"
	"varying vec2 uv; varying vec4 tint; varying float ahead;\n"
	"vec3 p = vec3(0), n = vec3(0), to_eye = vec3(0), diffuse = vec3(0), shine = vec3(0);\n"
	"void add(vec3 light, vec3 to_light) {\n"
	"  float facing = dot(n, to_light);\n"
	"  diffuse += light * max(facing, 0.0);\n"
	"  if (SHINY) shine += light * clamp(facing * 8.0, 0.0, 1.0) *\n"
	"    pow(max(dot(n, normalize(to_light + to_eye)), 0.0), u[SPECULAR].w);\n"
	"}\n"
	"void sun(int i) { add(u[i].rgb, -u[i + 2].xyz); }\n"
	"void lamp(int i, bool spot) {\n"
	"  vec3 d = u[i + 1].xyz - p, to_light = normalize(d);\n"
	"  float left = max(1.0 - dot(d, d) * u[i].w, 0.0), share = left * left;\n"
	"  float inside = -dot(to_light, u[i + 2].xyz) - u[i + 1].w;\n"
	"  if (spot) share *= clamp(inside * u[i + 2].w, 0.0, 1.0);\n"
	"  add(u[i].rgb * share, to_light);\n"
	"}\n"
	"void light(vec3 point, vec3 facing) {\n"
	"  p = point; n = normalize(facing); diffuse = u[AMBIENT].rgb;\n"
	"  to_eye = FLAT ? u[BACKWARD].xyz : normalize(u[EYE].xyz - p);\n"
	"  LIGHTS\n"
	"}\n";

static const char vertex_main[] =
	"void main() {\n"
	"  gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;\n"
	"  at = (mat4(u[MODEL], u[MODEL + 1], u[MODEL + 2], u[MODEL + 3]) * gl_Vertex).xyz;\n"
	"  normal = mat3(u[NORMALS].xyz, u[NORMALS + 1].xyz, u[NORMALS + 2].xyz) * gl_Normal;\n"
	"  uv = gl_MultiTexCoord0.xy;\n"
	"  tint = vec4(gl_Color.rgb * gl_Color.a, gl_Color.a);\n"
	"  ahead = -(gl_ModelViewMatrix * gl_Vertex).z;\n"
	"  if (AT_VERTICES) light(at, normal);\n"
	"  vertex_diffuse = diffuse; vertex_shine = shine;\n"
	"}\n";

static const char fragment_main[] =
	"uniform sampler2D picture, glow;\n"
	"void main() {\n"
	"  vec4 c = COLORED ? u[COLOR] : vec4(1);\n"
	"  if (TEXTURED) c *= texture2D(picture, uv);\n"
	"  if (TINTED) c *= PRELIT ? tint.aaaa : tint;\n"
	"  if (CUTS && c.a < u[EMISSIVE].w) discard;\n"
	"  if (CUTS || OPAQUE) c /= c.a;\n"
	"  if (LIT) {\n"
	"    if (AT_VERTICES) { diffuse = vertex_diffuse; shine = vertex_shine; }\n"
	"    else light(at, TWO_SIDED && !gl_FrontFacing ? -normal : normal);\n"
	"    c.rgb *= PRELIT ? diffuse + 2.0 * tint.rgb : diffuse;\n"
	"    if (SHINY) c.rgb += shine * u[SPECULAR].rgb * c.a;\n"
	"  }\n"
	"  if (EMITS) c.rgb += u[EMISSIVE].rgb * c.a * (GLOWS ? texture2D(glow, uv).rgb : "
	"vec3(1));\n"
	"  if (LIT || EMITS) c.rgb = min(c.rgb, c.a);\n"
	"  if (FOGGY) c.rgb = mix(c.rgb, ADDS ? vec3(0) : u[FOG].rgb * c.a,\n"
	"    clamp((ahead - u[EYE].w) * u[FOG].w, 0.0, 1.0));\n"
	"  gl_FragColor = c;\n"
	"}\n";

static bool shines_on(const struct stage *stage, int light, const struct item *item)
{
	return stage->lights[light].type != TL_LIGHT_AMBIENT && !item->material.unlit &&
	       !(item->far_lights >> light & 1);
}

static void define(FILE *out, const char *name, bool value)
{
	fprintf(out, "#define %s %s\n", name, value ? "true" : "false");
}

static void write_switches(FILE *out, const struct stage *stage, const struct item *item)
{
	const tl_material *m = &item->material;
	define(out, "COLORED", m->color && m->color != TL_WHITE);
	define(out, "TEXTURED", m->texture);
	define(out, "TINTED", item->mesh->colors);
	define(out, "PRELIT", item->prelit);
	define(out, "CUTS", m->alpha_cutoff > 0);
	define(out, "OPAQUE", m->opaque);
	define(out, "LIT", !m->unlit);
	define(out, "SHINY", m->specular & ~TL_BLACK);
	define(out, "EMITS", m->emissive & ~TL_BLACK);
	define(out, "GLOWS", m->emissive_texture);
	define(out, "TWO_SIDED", m->two_sided);
	define(out, "ADDS", m->blend == TL_BLEND_ADD);
	define(out, "FOGGY", stage->fog);
	define(out, "FLAT", stage->camera.ortho_height > 0);
	define(out, "AT_VERTICES", stage->lit_at_vertices);
}

static void write_one(char *text, size_t size, const char *body, const struct stage *stage,
		      const struct item *item)
{
	FILE *out = fmemopen(text, size, "w");
	fprintf(out,
		"#version 120\nconst int COLOR = %d, SPECULAR = %d, EMISSIVE = %d, EYE = %d, "
		"FOG = %d, BACKWARD = %d, AMBIENT = %d, MODEL = %d, NORMALS = %d;\n",
		COLOR, SPECULAR, EMISSIVE, EYE, FOG, BACKWARD, AMBIENT, MODEL, NORMALS);
	write_switches(out, stage, item);
	fputs("#define LIGHTS", out);
	int place = FIRST_LIGHT;
	for (int i = 0; i < stage->light_count; i++) {
		tl_light3d_type kind = stage->lights[i].type;
		if (!shines_on(stage, i, item))
			continue;
		if (kind == TL_LIGHT_DIRECTIONAL)
			fprintf(out, " sun(%d);", place);
		else
			fprintf(out, " lamp(%d, %s);", place,
				kind == TL_LIGHT_SPOT ? "true" : "false");
		place += 3;
	}
	fprintf(out, "\nuniform vec4 u[%d];\n%s%s", place, common, body);
	fclose(out);
}

void shader_write(struct shader_text *text, const struct stage *stage, const struct item *item)
{
	*text = (struct shader_text){ 0 };
	write_one(text->vertex, sizeof text->vertex, vertex_main, stage, item);
	write_one(text->fragment, sizeof text->fragment, fragment_main, stage, item);
}

static void set(struct uniforms *uniforms, int place, tl_vec3 v, float w)
{
	memcpy(uniforms->values[place], (float[]){ v.x, v.y, v.z, w }, sizeof *uniforms->values);
}

static void set_lights(struct uniforms *u, const struct stage *stage, const struct item *item)
{
	tl_vec3 ambient = { 0 };
	u->count = FIRST_LIGHT;
	for (int i = 0; i < stage->light_count; i++) {
		const tl_light3d *light = &stage->lights[i];
		tl_vec3 color = tl_vec3_scale(rgb_of_color(light->color), light->strength);
		if (light->type == TL_LIGHT_AMBIENT && !(item->far_lights >> i & 1))
			ambient = tl_vec3_add(ambient, color);
		if (!shines_on(stage, i, item))
			continue;
		float outer = cosf(light->spread / 2);
		float inner = cosf(light->spread / 2 * (1 - light->softness));
		set(u, u->count++, color, 1 / (light->range * light->range));
		set(u, u->count++, light->at, outer);
		set(u, u->count++, tl_vec3_unit(light->direction), 1 / (inner - outer));
	}
	set(u, AMBIENT, ambient, 0);
}

void shader_uniforms(struct uniforms *uniforms, const struct stage *stage, const struct item *item)
{
	const tl_material *m = &item->material;
	const tl_camera3d *camera = &stage->camera;
	tl_color color = m->color ? m->color : TL_WHITE;
	float alpha = (float)(color >> 24) / 255;
	set(uniforms, COLOR, tl_vec3_scale(rgb_of_color(color), alpha), alpha);
	set(uniforms, SPECULAR, rgb_of_color(m->specular), m->shininess);
	set(uniforms, EMISSIVE, rgb_of_color(m->emissive), m->alpha_cutoff);
	set(uniforms, EYE, camera->eye, stage->fog_start);
	set(uniforms, FOG, rgb_of_color(stage->fog), 1 / (stage->fog_end - stage->fog_start));
	set(uniforms, BACKWARD, tl_vec3_unit(tl_vec3_sub(camera->eye, camera->target)), 0);
	memcpy(&uniforms->values[MODEL], &item->transform, sizeof item->transform);
	tl_mat4 inverse = tl_mat4_inverse(item->transform);
	for (int i = 0; i < 3; i++)
		set(uniforms, NORMALS + i,
		    tl_xyz(inverse.m[0][i], inverse.m[1][i], inverse.m[2][i]), 0);
	set_lights(uniforms, stage, item);
}
