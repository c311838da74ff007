/*
 * assimp never sees the disk, nor the file's real name. It gets what we serve from memory, under an
 * ending that we choose, and so none of its dozens of other importers can be chosen.
 */
#include <stdlib.h>

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>

#include "assets/beside.h"
#include "mesh/models/apart.h"
#include "mesh/models/read/reader.h"

static bool note_file(struct draft *draft, const char *path)
{
	uint32_t *name = path ? draft_add_files(draft, 1) : NULL;
	return name && draft_add_name(draft, path, name);
}

bool reader_open(struct reader *reader, const char *referrer, const char *name, struct bytes *bytes,
		 const char **path)
{
	char *found = beside_search(referrer, name);
	/* One that is missing is watched too, for when it comes. */
	if (!note_file(reader->draft, found ? found : beside_path(referrer, name)) || !found)
		return false;
	if (path)
		*path = found;
	if (!whole_read(found, bytes))
		return false;
	apart_allow_file(bytes->size);
	return true;
}

bool reader_warn(struct reader *reader)
{
	uint32_t *warning = draft_add_warnings(reader->draft, 1);
	return warning && draft_add_name(reader->draft, tl_error(), warning);
}

bool reader_do_without(struct reader *reader)
{
	return reader->source->allow_missing && reader_warn(reader);
}

int reader_serve(struct reader *reader, struct bytes bytes)
{
	struct bytes *served = ARRAY_ADD(&reader->served);
	if (!served)
		return -1;
	*served = bytes;
	return (int)reader->served.count - 1;
}

struct stream {
	struct aiFile file;
	struct bytes bytes;
	size_t at;
};

static struct stream *stream_of(struct aiFile *file)
{
	return CONTAINER_OF(file, struct stream, file);
}

static size_t stream_read(struct aiFile *file, char *into, size_t size, size_t count)
{
	struct stream *stream = stream_of(file);
	count = size ? MIN(count, (stream->bytes.size - stream->at) / size) : 0;
	if (count)
		memcpy(into, stream->bytes.data + stream->at, size * count);
	stream->at += size * count;
	return count;
}

static size_t stream_tell(struct aiFile *file)
{
	return stream_of(file)->at;
}

static size_t stream_size(struct aiFile *file)
{
	return stream_of(file)->bytes.size;
}

static enum aiReturn stream_seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
	struct stream *stream = stream_of(file);
	offset += origin == aiOrigin_CUR   ? stream->at
		  : origin == aiOrigin_END ? stream->bytes.size
					   : 0;
	if (offset > stream->bytes.size)
		return aiReturn_FAILURE;
	stream->at = offset;
	return aiReturn_SUCCESS;
}

static struct aiFile *stream_open(struct aiFileIO *io, const char *name, const char *mode)
{
	struct reader *reader = (void *)io->UserData;
	const char *star = strrchr(name, '*');
	size_t number = star ? strtoul(star + 1, NULL, 10) : SIZE_MAX;
	if (number >= reader->served.count)
		return NULL;
	struct stream *stream = allocate(1, sizeof *stream);
	reader->starved |= !stream;
	if (!stream)
		return NULL;
	stream->bytes = reader->served.items[number];
	stream->file = (struct aiFile){
		.ReadProc = stream_read,
		.TellProc = stream_tell,
		.FileSizeProc = stream_size,
		.SeekProc = stream_seek,
	};
	return &stream->file;
}

static void stream_close(struct aiFileIO *io, struct aiFile *file)
{
	free(stream_of(file));
}

static bool explain_refusal(void)
{
	const char *cause = aiGetErrorString();
	if (strstr(cause, "bad_alloc") || strstr(cause, "max_size") || strstr(cause, "bad_array"))
		return tl_fail("is damaged: it asks for far more memory than its size allows. "
			       "Export it again.");
	if (strstr(cause, "No suitable reader"))
		cause = "its JSON is not as glTF 2 has it";
	/* It may quote the file, whatever that holds. */
	char plain[140];
	int length = 0;
	for (; cause[length] && length < (int)sizeof plain; length++)
		plain[length] = cause[length] >= ' ' && cause[length] <= '~' ? cause[length] : ' ';
	while (length && strchr(". ", plain[length - 1]))
		length--;
	return tl_fail("is damaged: %.*s. Export it again.", length, plain);
}

/*
 * Normals, welding and the rest are not left to assimp: its arithmetic differs from one machine to
 * another.
 */
bool reader_import(struct reader *reader, struct bytes model)
{
	static const char *const endings[] = {
		[FORMAT_GLTF] = "gltf",
		[FORMAT_OBJ] = "obj",
		[FORMAT_X] = "x",
		[FORMAT_3DS] = "3ds",
	};
	int number = reader_serve(reader, model);
	if (number < 0)
		return false;
	char name[32];
	snprintf(name, sizeof name, "*%d.%s", number, endings[reader->format]);
	unsigned steps = aiProcess_Triangulate;
	if (reader->format == FORMAT_3DS)
		steps |= aiProcess_TransformUVCoords;
	struct aiFileIO io = { stream_open, stream_close, (aiUserData)reader };
	reader->scene = aiImportFileEx(name, steps, &io);
	/* assimp would call the model damaged, or go on without its MTL. */
	if (reader->starved)
		return tl_fail("out of memory.");
	return reader->scene || explain_refusal();
}
