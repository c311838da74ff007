#include "mesh/models/apart.h"
#include "mesh/models/read/gltf.h"

static bool check_3ds(struct bytes file)
{
	if (file.size < 6 || memcmp(file.data, "MM", 2) != 0)
		return tl_fail("is not a 3DS file: it does not start as one. Export it again.");
	return little_32(file.data + 2) <= file.size ||
	       tl_fail("is cut short: it has %zu of its %u bytes. Copy it again.", file.size,
		       little_32(file.data + 2));
}

bool reader_prepare(struct reader *reader, struct bytes *file)
{
	if (!file->size)
		return tl_fail("is empty. Save or copy it again.");
	reader->format = model_format_of_start(file->data, file->size);
	if (!reader->format)
		reader->format = model_format_of_name(reader->source->path);
	switch (reader->format) {
	case FORMAT_GLTF:
		return gltf_prepare(reader, file);
	case FORMAT_OBJ:
		return obj_prepare(reader, file);
	case FORMAT_X:
		return x_prepare(file);
	case FORMAT_3DS:
		return check_3ds(*file);
	default:
		return tl_fail(
			"is not a glTF, GLB, OBJ, DirectX .x or 3DS model. Export it as one.");
	}
}

/* Each of assimp's nodes has been numbered by now, so bones can be found. */
static bool read_meshes(struct reader *reader)
{
	enum {
		UNREAD,
		EMPTY,
		FIRST_NUMBER
	};
	struct draft *draft = reader->draft;
	int *fates = allocate(reader->scene->mNumMeshes + (size_t)1, sizeof *fates);
	reader->materials =
		allocate(reader->scene->mNumMaterials + (size_t)1, sizeof *reader->materials);
	if (!fates || !reader->materials)
		return false;
	size_t kept = 0;
	for (size_t i = 0; i < draft->parts.count; i++) {
		struct draft_part part = draft->parts.items[i];
		int *fate = &fates[part.mesh];
		if (*fate == UNREAD) {
			size_t before = draft->meshes.count;
			if (!read_mesh(reader, reader->scene->mMeshes[part.mesh], part.node))
				return false;
			*fate = draft->meshes.count > before ? FIRST_NUMBER + (int)before : EMPTY;
		}
		if (*fate != EMPTY)
			draft->parts.items[kept++] =
				(struct draft_part){ part.node, *fate - FIRST_NUMBER };
	}
	draft->parts.count = kept;
	return kept || tl_fail("has no triangles. Points, lines and curves are not drawn: export "
			       "it as a mesh.");
}

static bool read_in_child(struct draft *draft, const void *source)
{
	struct reader reader = {
		.source = source,
		.draft = draft,
		.node_numbers = json_object(),
		.texture_numbers = json_object(),
		.clip_names = json_object(),
	};
	struct bytes file = reader.source->bytes;
	apart_allow_file(file.size);
	if (!draft_add_text(draft, 1) || !reader_prepare(&reader, &file) ||
	    !reader_import(&reader, file))
		return false;
	apart_relax();
	return read_nodes(&reader) && read_meshes(&reader) &&
	       (reader.gltf ? gltf_read_clips(&reader) : read_clips(&reader));
}

bool model_read(const struct model_source *source, struct draft *draft)
{
	if (apart_run(read_in_child, source, draft) && draft_check(draft))
		return true;
	draft_finish(draft);
	/* A fault in the JSON comes with the name already, and a line. */
	size_t length = strlen(source->path);
	if (!strncmp(tl_error(), source->path, length) && tl_error()[length] == ':')
		return false;
	return tl_fail("%s: %s", source->path, tl_error());
}
