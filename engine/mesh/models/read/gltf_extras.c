/* What is taken from the JSON, because assimp would lose it or round it. */
#include "mesh/models/read/gltf.h"

/* Ours is a share of full brightness. A file's is in lux or candelas, and may be thousands. */
#define MOST_STRENGTH 2

static float number_or(const json_t *value, float fallback)
{
	return json_is_number(value) ? (float)json_number_value(value) : fallback;
}

static float member_or(const json_t *object, const char *key, float fallback)
{
	return number_or(json_object_get(object, key), fallback);
}

static float item_or(const json_t *object, const char *key, size_t index, float fallback)
{
	return number_or(json_array_get(json_object_get(object, key), index), fallback);
}

static tl_vec3 vector_or(const json_t *object, const char *key, float fallback)
{
	return tl_xyz(item_or(object, key, 0, fallback), item_or(object, key, 1, fallback),
		      item_or(object, key, 2, fallback));
}

void gltf_place_node(const json_t *original, struct node *node)
{
	if (json_object_get(original, "matrix"))
		return;
	tl_vec3 axis = vector_or(original, "rotation", 0);
	struct stance *own = &node->stance;
	*own = (struct stance){ vector_or(original, "translation", 0),
				{ axis.x, axis.y, axis.z, item_or(original, "rotation", 3, 1) },
				vector_or(original, "scale", 1) };
	node->rest = tl_mat4_place(own->position, own->rotation, own->scale);
}

bool gltf_read_light(struct reader *reader, const json_t *original, int node)
{
	const json_t *index = json_object_get(original, GLTF_LIGHT);
	const json_t *lights =
		json_object_get(gltf_extension(reader->gltf, "KHR_lights_punctual"), "lights");
	const json_t *light =
		index ? json_array_get(lights, (size_t)json_integer_value(index)) : NULL;
	if (!light)
		return true;
	struct lamp *lamp = draft_add_lights(reader->draft, 1);
	if (!lamp)
		return false;
	const json_t *spot = json_object_get(light, "spot");
	float outer = tl_clamp(member_or(spot, "outerConeAngle", TL_PI / 4), 0.001f, TL_PI / 2);
	tl_vec3 color = vector_or(light, "color", 1);
	/* 0 asks for a default, which suits only the range: no light of ours is endless. */
	*lamp = (struct lamp){
		.node = node,
		.kind = gltf_says(light, "type", "directional") ? TL_LIGHT_DIRECTIONAL
			: gltf_says(light, "type", "spot")	? TL_LIGHT_SPOT
								: TL_LIGHT_POINT,
		.color = color_from_floats(color.x, color.y, color.z, 1, true),
		.strength = tl_clamp(member_or(light, "intensity", 1), 1e-6f, MOST_STRENGTH),
		.range = tl_clamp(member_or(light, "range", 0), 0, 1e12f),
		.spread = 2 * outer,
		.softness = tl_clamp(1 - member_or(spot, "innerConeAngle", 0) / outer, 0.001f, 1),
	};
	return true;
}

void gltf_map_texture(const json_t *material, bool glow, struct mapping *mapping)
{
	const json_t *use = json_object_get(
		gltf_extension(material, "KHR_materials_pbrSpecularGlossiness"), "diffuseTexture");
	if (!use)
		use = json_object_get(json_object_get(material, "pbrMetallicRoughness"),
				      "baseColorTexture");
	if (glow)
		use = json_object_get(material, "emissiveTexture");
	const json_t *change = gltf_extension(use, "KHR_texture_transform");
	float angle = member_or(change, "rotation", 0), sine = tl_sin(angle),
	      cosine = tl_cos(angle);
	tl_vec3 scale = vector_or(change, "scale", 1), offset = vector_or(change, "offset", 0);
	*mapping = (struct mapping){
		.set = (unsigned)tl_clamp(
			member_or(change, "texCoord", member_or(use, "texCoord", 0)), 0, 255),
		.across = { cosine * scale.x, sine * scale.y, offset.x },
		.down = { -sine * scale.x, cosine * scale.y, offset.y },
	};
}

static bool read_track(struct reader *reader, const json_t *sampler, int node, enum channel channel)
{
	enum easing easing = gltf_says(sampler, "interpolation", "CUBICSPLINE") ? EASING_CUBIC
			     : gltf_says(sampler, "interpolation", "STEP")	? EASING_STEP
										: EASING_LINEAR;
	size_t step = easing == EASING_CUBIC ? 3 : 1;
	struct numbers times, values;
	if (!gltf_read_accessor(reader, json_object_get(sampler, "input"), &times) ||
	    !gltf_read_accessor(reader, json_object_get(sampler, "output"), &values))
		return false;
	if (times.width != 1 || values.count != times.count * step ||
	    values.width != (channel == CHANNEL_ROTATION ? 4 : 3))
		return tl_fail(
			"is damaged: a clip has not one value for each time. Export it again.");
	struct key *keys = reader_add_track(reader, node, channel, easing, values.count);
	for (size_t i = 0; keys && i < values.count; i++) {
		keys[i].time = times.values[i / step];
		memcpy(keys[i].value, values.values + i * values.width,
		       values.width * sizeof(float));
	}
	free(times.values);
	free(values.values);
	return keys != NULL;
}

/* One for a morph target, or for a node of another scene, is left out. */
static bool read_channel(struct reader *reader, const json_t *channel, const json_t *samplers)
{
	static const char *const paths[CHANNELS] = { "translation", "rotation", "scale" };
	const json_t *target = json_object_get(channel, "target");
	const json_t *original = gltf_item(reader, "nodes", json_object_get(target, "node"));
	const json_t *sampler = json_array_get(
		samplers, (size_t)json_integer_value(json_object_get(channel, "sampler")));
	int node = original ? reader_find_node(reader,
					       json_string_value(json_object_get(original, "name")))
			    : -1;
	for (int i = 0; node >= 0 && i < CHANNELS; i++)
		if (gltf_says(target, "path", paths[i]))
			return read_track(reader, sampler, node, (enum channel)i);
	return true;
}

bool gltf_read_clips(struct reader *reader)
{
	const json_t *animations = json_object_get(reader->gltf, "animations");
	for (size_t i = 0; i < json_array_size(animations); i++) {
		const json_t *animation = json_array_get(animations, i);
		const json_t *channels = json_object_get(animation, "channels");
		const char *name = json_string_value(json_object_get(animation, "name"));
		if (!reader_add_clip(reader, name ? name : ""))
			return false;
		for (size_t k = 0; k < json_array_size(channels); k++)
			if (!read_channel(reader, json_array_get(channels, k),
					  json_object_get(animation, "samplers")))
				return false;
		reader_end_clip(reader);
	}
	return true;
}
