#include "audio/sound_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tearless/error.h>

#include "assets/plain_file.h"
#include "base/hash.h"
#include "base/util.h"

static sf_count_t get_size(void *data)
{
	return ((struct sound_file *)data)->size;
}

static sf_count_t get_offset(void *data)
{
	return ((struct sound_file *)data)->offset;
}

static sf_count_t seek(sf_count_t offset, int whence, void *data)
{
	struct sound_file *decoder = data;
	int64_t base = whence == SEEK_CUR   ? decoder->offset
		       : whence == SEEK_END ? decoder->size
					    : 0;
	if (offset < -base || offset > INT64_MAX / 2 - base)
		return -1;
	return decoder->offset = base + offset;
}

static sf_count_t read_bytes(void *to, sf_count_t count, void *data)
{
	struct sound_file *decoder = data;
	ssize_t got = TEMP_FAILURE_RETRY(pread(decoder->fd, to, count, decoder->offset));
	decoder->offset += MAX(got, 0);
	return MAX(got, 0);
}

bool sound_file_open(struct sound_file *decoder, int fd)
{
	SF_VIRTUAL_IO io = { get_size, seek, read_bytes, NULL, get_offset };
	struct stat status;
	*decoder = (struct sound_file){ .fd = fd, .size = fstat(fd, &status) ? 0 : status.st_size };
	if (!decoder->size)
		return tl_fail("the file is empty.");
	decoder->file = sf_open_virtual(&io, SFM_READ, &decoder->info, decoder);
	/* libsndfile keeps one cause for all threads, so it may be another file's. */
	return decoder->file || tl_fail("is damaged, or is not WAV, Ogg Vorbis, Opus, FLAC or MP3. "
					"Export it again as one of those.");
}

void sound_file_close(struct sound_file *decoder)
{
	if (decoder->file)
		sf_close(decoder->file);
	decoder->file = NULL;
}

static struct span own_loop(const struct sound_file *decoder, int64_t frames)
{
	SF_INSTRUMENT instrument = { 0 };
	if (sf_command(decoder->file, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) &&
	    instrument.loop_count > 0) {
		struct span loop = { instrument.loops[0].start,
				     MIN(instrument.loops[0].end, frames) };
		if (loop.start < loop.end)
			return loop;
	}
	return (struct span){ 0, frames };
}

static bool has_no_sound(void)
{
	return tl_fail("has no sound in it. It may have been cut short: export it again.");
}

/* A header can claim any length, so memory is taken only as samples come. */
static bool read_all(struct sound_file *decoder, struct clip *clip)
{
	float samples[DECODE_FRAMES * 2];
	int64_t room = 0, most = CLIP_MAX_SAMPLES / clip->channels;
	if (decoder->info.frames > most && decoder->info.frames != SF_COUNT_MAX)
		return clip_reserve(clip, decoder->info.frames);
	for (int64_t got; (got = sf_readf_float(decoder->file, samples, DECODE_FRAMES)) > 0;) {
		if (clip->frames + got > room) {
			room = MAX(MIN(2 * room, most), clip->frames + got);
			if (!clip_reserve(clip, room))
				return false;
		}
		planes_write(clip->planes, clip->channels, clip->frames, samples, got);
		clip->frames += got;
	}
	return clip->frames ? clip_reserve(clip, clip->frames) : has_no_sound();
}

static bool read_length(struct sound_file *decoder, struct clip *clip)
{
	float frame[2];
	if (sf_readf_float(decoder->file, frame, 1) != 1)
		return has_no_sound();
	if (decoder->info.frames <= 0 || decoder->info.frames > INT64_C(1) << 40)
		return tl_fail("does not say how long it is. It may have been cut short: export it "
			       "again.");
	clip->frames = decoder->info.frames;
	clip->fd = fcntl(decoder->fd, F_DUPFD_CLOEXEC, 0);
	return clip->fd >= 0 || tl_fail("cannot be kept open: %s.", strerror(errno));
}

static struct clip *read_clip(int fd, bool (*read)(struct sound_file *, struct clip *))
{
	struct sound_file decoder;
	if (!sound_file_open(&decoder, fd))
		return NULL;
	struct clip *clip = clip_create(decoder.info.channels, decoder.info.samplerate);
	if (clip && read(&decoder, clip)) {
		clip->loop = own_loop(&decoder, clip->frames);
	} else {
		clip_release(clip);
		clip = NULL;
	}
	sound_file_close(&decoder);
	return clip;
}

static struct clip *read_path(const char *path, bool (*read)(struct sound_file *, struct clip *))
{
	FILE *file = plain_file_open(path);
	if (!file)
		return NULL;
	struct clip *clip = read_clip(fileno(file), read);
	fclose(file);
	if (!clip || !(clip->path = strdup(path))) {
		tl_fail("%s: %s", path, clip ? "out of memory." : tl_error());
		clip_release(clip);
		return NULL;
	}
	clip->key = hash_then(hash_bytes(basename(path), strlen(basename(path))), clip->frames);
	return clip;
}

struct clip *clip_load(const char *path)
{
	return read_path(path, read_all);
}

struct clip *clip_open(const char *path)
{
	return read_path(path, read_length);
}
