#include "video/container.h"

#include <errno.h>
#include <fcntl.h>
#include <libavutil/avstring.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tearless/error.h>
#include <tearless/image.h>

#include "base/util.h"

#define BUFFER_SIZE 65536
#define MOST_STREAMS 256

/* Those that hold a film themselves. FFmpeg also knows playlists and scripts, which name others. */
static const char formats[] =
	"mov,matroska,avi,mpegts,mpeg,ogg,asf,flv,mxf,dv,nut,rm,wtv,ivf,yuv4mpegpipe,gif,apng,"
	"h264,hevc,m4v,mpegvideo,obu,bink,smk,flic,roq";

bool film_file_open(struct film_file *file)
{
	/* Without O_NONBLOCK, a pipe that has just taken the file's place would never open. */
	file->fd = open(file->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	struct stat status;
	if (file->fd < 0 || fstat(file->fd, &status) != 0)
		return tl_fail("%s: cannot be opened: %s.", file->path, strerror(errno));
	file->size = status.st_size;
	return file->size || tl_fail("%s: is empty. Copy the film again.", file->path);
}

bool film_file_is_unchanged(const struct film_file *file)
{
	struct stat status;
	return (fstat(file->fd, &status) == 0 && status.st_size == file->size) ||
	       tl_fail("%s: changed while it was being read. Load it again once it is copied.",
		       file->path);
}

static int read_bytes(void *data, uint8_t *into, int size)
{
	struct container *container = data;
	if (container->file->unwanted)
		return AVERROR_EXIT;
	int64_t left = CLAMP(container->file->size - container->position, 0, size);
	ssize_t count = pread(container->file->fd, into, left, container->position);
	if (count < 0) {
		container->read_error = errno;
		return AVERROR(errno);
	}
	container->position += count;
	return count ? (int)count : AVERROR_EOF;
}

static int64_t seek_bytes(void *data, int64_t offset, int whence)
{
	struct container *container = data;
	if (whence == AVSEEK_SIZE)
		return container->file->size;
	if (whence != SEEK_SET || offset < 0)
		return AVERROR(EINVAL);
	return container->position = offset;
}

static int refuse_to_open(AVFormatContext *format, AVIOContext **io, const char *address, int flags,
			  AVDictionary **options)
{
	return AVERROR(EPERM);
}

static bool probe_streams(AVFormatContext *format)
{
	AVDictionary *options[MOST_STREAMS] = { 0 };
	for (unsigned i = 0; i < format->nb_streams; i++)
		av_dict_set_int(&options[i], "max_pixels", TL_IMAGE_MAX_PIXELS, 0);
	int result = avformat_find_stream_info(format, options);
	for (size_t i = 0; i < LENGTH(options); i++)
		av_dict_free(&options[i]);
	return result >= 0;
}

bool container_is(const struct container *container, const char *format_name)
{
	return av_match_name(format_name, container->format->iformat->name);
}

static bool header_says_enough(const struct container *container)
{
	return container_is(container, "mov") || container_is(container, "matroska");
}

bool container_open(struct container *container, const struct film_file *file, bool probe)
{
	*container = (struct container){ .file = file };
	uint8_t *buffer = av_malloc(BUFFER_SIZE);
	if (buffer)
		container->io = avio_alloc_context(buffer, BUFFER_SIZE, 0, container, read_bytes,
						   NULL, seek_bytes);
	if (!container->io)
		av_free(buffer);
	AVFormatContext *format = container->format = avformat_alloc_context();
	if (format) {
		format->pb = container->io;
		format->flags |= AVFMT_FLAG_CUSTOM_IO;
		format->io_open = refuse_to_open;
		format->max_streams = MOST_STREAMS;
		format->format_whitelist = av_strdup(formats);
		format->protocol_whitelist = av_strdup("none");
	}
	if (!container->io || !format || !format->format_whitelist || !format->protocol_whitelist)
		return tl_fail("%s: memory ran out.", file->path);

	/* FFmpeg is not told the name: the content decides, and nothing is taken for an address. */
	if (avformat_open_input(&container->format, "", NULL, NULL) >= 0 &&
	    ((!probe && header_says_enough(container)) || probe_streams(container->format)))
		return true;
	if (container->read_error)
		return tl_fail("%s: cannot be read: %s.", file->path,
			       strerror(container->read_error));
	return tl_fail("%s: is not a film, is only a part of one, or has over %d streams. Copy it "
		       "again, or convert it to MP4 or WebM.",
		       file->path, MOST_STREAMS);
}

void container_close(struct container *container)
{
	if (container->format && container->format->iformat)
		avformat_close_input(&container->format);
	avformat_free_context(container->format);
	container->format = NULL;
	if (container->io)
		av_freep(&container->io->buffer);
	avio_context_free(&container->io);
}
