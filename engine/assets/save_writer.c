#include "assets/save_writer.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include <tearless/error.h>

#include "assets/save_file.h"
#include "base/log.h"
#include "base/thread.h"

struct save_writer {
	const char *path;
	bool unread; /* see save_file_write */
	pthread_t thread;
	pthread_mutex_t lock;
	pthread_cond_t changed;
	/* Under the lock. */
	char *content; /* the newest that is not on the disk, unless it is being written */
	size_t size;
	bool due, writing, ending;
	char failure[1024]; /* of the last write */
};

static void write_newest(struct save_writer *writer)
{
	char *content = writer->content;
	size_t size = writer->size;
	writer->content = NULL;
	writer->due = false;
	writer->writing = true;
	pthread_mutex_unlock(&writer->lock);
	bool written = save_file_write(writer->path, content, size, &writer->unread);
	pthread_mutex_lock(&writer->lock);
	writer->writing = false;

	if (!written && strcmp(writer->failure, tl_error()) != 0)
		log_line("%s The last save is kept. Make room, or give --saves FOLDER.",
			 tl_error());
	snprintf(writer->failure, sizeof writer->failure, "%s", written ? "" : tl_error());
	if (written || writer->content)
		free(content);
	else
		writer->content = content;
	pthread_cond_broadcast(&writer->changed);
}

static void *write_saves(void *data)
{
	struct save_writer *writer = data;
	pthread_mutex_lock(&writer->lock);
	while (writer->due || !writer->ending)
		if (writer->due)
			write_newest(writer);
		else
			pthread_cond_wait(&writer->changed, &writer->lock);
	pthread_mutex_unlock(&writer->lock);
	return NULL;
}

struct save_writer *save_writer_create(const char *path, const struct saves *saves)
{
	struct save_writer *writer = allocate(1, sizeof *writer);
	if (!writer)
		return NULL;
	*writer = (struct save_writer){ .path = path,
					.unread = saves->unread,
					.lock = PTHREAD_MUTEX_INITIALIZER,
					.changed = PTHREAD_COND_INITIALIZER };
	/* With SIGXFSZ blocked, a limit on file size is an error and not the game's death. */
	int error = thread_create(&writer->thread, write_saves, writer);
	if (!error)
		return writer;
	free(writer);
	tl_fail("cannot start a thread to write saves: %s.", strerror(error));
	return NULL;
}

void save_writer_destroy(struct save_writer *writer)
{
	if (!writer)
		return;
	pthread_mutex_lock(&writer->lock);
	writer->ending = true;
	pthread_cond_broadcast(&writer->changed);
	pthread_mutex_unlock(&writer->lock);
	pthread_join(writer->thread, NULL);
	free(writer->content);
	free(writer);
}

bool save_writer_send(struct save_writer *writer, const struct saves *saves)
{
	size_t size;
	char *content = save_file_encode(saves, &size);
	if (!content)
		return false;
	pthread_mutex_lock(&writer->lock);
	free(writer->content);
	writer->content = content;
	writer->size = size;
	writer->due = true;
	pthread_cond_broadcast(&writer->changed);
	pthread_mutex_unlock(&writer->lock);
	return true;
}

bool save_writer_wait(struct save_writer *writer)
{
	pthread_mutex_lock(&writer->lock);
	writer->due = writer->content != NULL;
	pthread_cond_broadcast(&writer->changed);
	while (writer->due || writer->writing)
		pthread_cond_wait(&writer->changed, &writer->lock);
	bool written = !*writer->failure || tl_fail("%s", writer->failure);
	pthread_mutex_unlock(&writer->lock);
	return written;
}
