/* A map's objects as bodies. */
#include <stdlib.h>

#include <tearless/error.h>

#include "world/collision/parts.h"
#include "world/map/map.h"

/* The parts of a tile object. */
struct cluster {
	struct terrain terrain;
	uint32_t gid;
	size_t count;
	struct {
		struct convex shape;
		bool one_way;
	} parts[];
};

static bool cluster_visit(const struct terrain *terrain, struct aabb area, piece_visitor *visitor,
			  void *data)
{
	const struct cluster *cluster = CONTAINER_OF(terrain, const struct cluster, terrain);
	for (size_t i = 0; i < cluster->count; i++) {
		struct piece piece = { &cluster->parts[i].shape, .tile = cluster->gid,
				       .one_way = cluster->parts[i].one_way };
		if (!visitor(&piece, data))
			return false;
	}
	return true;
}

static void cluster_destroy(struct terrain *terrain)
{
	free(CONTAINER_OF(terrain, struct cluster, terrain));
}

static const struct terrain_type cluster_type = { .visit = cluster_visit,
						  .destroy = cluster_destroy };

static tl_body add_parts(tl_space *space, const tl_map *map, const struct map_object *object,
			 const struct parts *parts, tl_body_options options)
{
	struct pose pose = object_pose(&map->contents->lattice, object, object->tile);
	pose.center = point_sub(pose.center, object->at);
	size_t count = parts->list.count;
	if (count == 1) {
		struct convex placed;
		part_place(&placed, parts->list.items, object->tile, &pose);
		options.one_way |= parts->list.items->one_way;
		return tl_space_add_with(space, convex_to_shape(&placed), object->public.at,
					 &options);
	}

	struct cluster *cluster = allocate(1, sizeof *cluster + count * sizeof *cluster->parts);
	if (!cluster)
		return 0;
	cluster->terrain = (struct terrain){ &cluster_type, AABB_EMPTY, TL_SPACE_EXTENT };
	cluster->gid = object->public.tile;
	cluster->count = count;
	for (size_t i = 0; i < count; i++) {
		part_place(&cluster->parts[i].shape, &parts->list.items[i], object->tile, &pose);
		cluster->parts[i].one_way = parts->list.items[i].one_way;
		cluster->terrain.bounds = aabb_union(cluster->terrain.bounds,
						     convex_bounds(&cluster->parts[i].shape));
	}
	return space_add_terrain(space, &cluster->terrain, object->public.at, &options,
				 sizeof options);
}

static tl_body add_outline(tl_space *space, const tl_map_object *object,
			   const tl_body_options *options)
{
	tl_vec2 *points = allocate(object->point_count + 1, sizeof *points);
	if (!points)
		return 0;
	for (int i = 0; i < object->point_count; i++)
		points[i] = tl_vec2_sub(object->points[i], object->at);
	tl_outline kind = object->shape == TL_MAP_POLYLINE ? TL_OUTLINE_OPEN : TL_OUTLINE_FILLED;
	tl_body body = tl_space_add_outline_with(space, points, object->point_count, kind,
						 object->at, options);
	free(points);
	return body;
}

tl_body tl_space_add_object_sized(tl_space *space, const tl_map *map, const tl_map_object *object,
				  const tl_body_options *theirs, size_t options_size)
{
	const tl_map_layer *layer = object ? tl_map_get_layer(map, object->layer) : NULL;
	if (!layer)
		return tl_fail(
			"cannot add the object to the space: it is on none of the map's layers.");
	tl_body_options options;
	options_read(&options, sizeof options, theirs, options_size);
	options.one_way =
		says_one_way(object->properties, says_one_way(layer->properties, options.one_way));

	const struct map_object *whole = CONTAINER_OF(object, const struct map_object, public);
	struct parts parts = { 0 };
	tl_shape shape = object_as_shape(object, object->at);
	tl_body body = 0;
	if (!whole->tile || parts_add_tile(&parts, &whole->tile->public))
		body = parts.list.count ? add_parts(space, map, whole, &parts, options)
		       : shape.count	? tl_space_add_with(space, shape, object->at, &options)
					: add_outline(space, object, &options);
	free(parts.list.items);
	if (!body)
		tl_fail("object %d of layer \"%s\": %s", object->id, layer->name, tl_error());
	return body;
}

bool tl_space_add_objects_sized(tl_space *space, const tl_map *map, int index,
				const tl_body_options *theirs, size_t options_size)
{
	const tl_map_layer *layer = tl_map_get_layer(map, index);
	if (!layer || layer->type != TL_MAP_OBJECTS)
		return tl_fail(
			"cannot add layer %d to the space: the map has no such object layer.",
			index);
	tl_body_options options;
	options_read(&options, sizeof options, theirs, options_size);
	bool has_data = options.data;
	for (int i = 0; i < layer->object_count; i++) {
		const tl_map_object *object = tl_map_get_object(map, index, i);
		if (!has_data)
			options.data = (void *)object;
		if (object_is_solid(object) &&
		    !tl_space_add_object_with(space, map, object, &options))
			return false;
	}
	return true;
}
