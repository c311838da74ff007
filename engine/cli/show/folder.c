#include "cli/show/folder.h"

#include <stdlib.h>
#include <utf8proc.h>

#include <tearless/error.h>

#include "base/hash.h"
#include "base/util.h"
#include "common/quantities.h"

char *name_key(const char *name)
{
	char *key = (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)name);
	return key ? key : strdup(name);
}

static enum kind kind_of(const char *key)
{
	static const char *const endings[] = {
		[KIND_PICTURE] = "jpg|jpeg|jpe|jfif|mpo|png|heic|heif|hif|avif",
		[KIND_FILM] =
			"mp4|m4v|mov|mkv|webm|avi|mts|m2ts|ts|mpg|mpeg|3gp|wmv|ogv|mxf|dv|gif",
		[KIND_TEXT] = "txt",
		[KIND_SCRIPT] = "",
		[KIND_RAW] = "dng|cr2|cr3|nef|arw|orf|raf|rw2|pef|srw",
		[KIND_SIDECAR] = "aae|xmp|thm|lrv|db|ini|json|ttf|otf|ttc|part|crdownload|tmp",
	};
	/* Notepad adds its own ending, which Windows then hides. */
	if (is_one_of(key, strlen(key), "show.ini|show.ini.txt"))
		return KIND_SCRIPT;
	if (strcmp(key, "version") == 0)
		return KIND_SIDECAR;
	const char *dot = strrchr(key, '.');
	for (enum kind kind = 0; dot && dot[1] && kind < LENGTH(endings); kind++)
		if (is_one_of(dot + 1, strlen(dot + 1), endings[kind]))
			return kind;
	return KIND_OTHER;
}

static void file_finish(struct file *file)
{
	free(file->name);
	free(file->key);
	free(file->stem);
}

bool folder_add(struct folder *folder, const struct folder *before, const tl_folder_entry *entry)
{
	struct file file = { .name = strdup(entry->name),
			     .key = name_key(entry->name),
			     .modified = entry->modified,
			     .unfinished = entry->unfinished };
	const char *dot = file.key ? strrchr(file.key, '.') : NULL;
	file.stem = file.key ? strndup(file.key, dot ? (size_t)(dot - file.key) : SIZE_MAX) : NULL;
	if (!file.name || !file.stem || !ARRAY_RESERVE(&folder->files, folder->files.count + 1)) {
		file_finish(&file);
		return tl_fail("out of memory.");
	}
	file.kind = entry->is_folder ? KIND_FOLDER : kind_of(file.key);
	file.stamp = hash_then(hash_then(hash_bytes(entry->name, strlen(entry->name)), entry->size),
			       hash_bytes(&entry->modified, sizeof entry->modified));
	const struct file *old = folder_find(before, entry->name);
	if (old && old->unfinished == file.unfinished) {
		file.broken = old->broken && old->stamp == file.stamp;
		file.unreadable = file.broken && old->unreadable;
		file.told = old->told;
		file.drawn = old->drawn;
	}
	folder->files.items[folder->files.count++] = file;
	return true;
}

void folder_finish(struct folder *folder)
{
	for (size_t i = 0; i < folder->files.count; i++)
		file_finish(&folder->files.items[i]);
	free(folder->files.items);
}

static int compare_name(const void *name, const void *file)
{
	return strcmp(name, ((const struct file *)file)->name);
}

struct file *folder_find(const struct folder *folder, const char *name)
{
	return folder->files.count ? bsearch(name, folder->files.items, folder->files.count,
					     sizeof(struct file), compare_name)
				   : NULL;
}
