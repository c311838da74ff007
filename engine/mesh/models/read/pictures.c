/* A texture file's pixels. The engine reads PNG and JPEG; old models also have BMP and TGA. */
#include <stb_image.h>

#include <tearless/image.h>

#include "mesh/models/read/reader.h"

#define TGA_HEADER 18
#define BMP_HEADER 26

static bool make_room(struct picture *picture, int width, int height)
{
	if (width < 1 || height < 1 || MAX(width, height) > TL_IMAGE_MAX_SIDE ||
	    (int64_t)width * height > (int64_t)TL_IMAGE_MAX_PIXELS)
		return tl_fail("is %dx%d pixels, past the limit of %d a side and %d in all.", width,
			       height, TL_IMAGE_MAX_SIDE, TL_IMAGE_MAX_PIXELS);
	*picture = (struct picture){ allocate((size_t)width * height, sizeof(tl_color)), width,
				     height };
	return picture->pixels != NULL;
}

static bool decode_modern(struct bytes file, struct picture *picture)
{
	tl_image *image = tl_image_decode(file.data, file.size);
	/* Its message starts with a name that means nothing here. */
	if (!image)
		return tl_fail("%s",
			       strchrnul(tl_error(), ':') + (strchr(tl_error(), ':') ? 2 : 0));
	bool room = make_room(picture, (int)tl_image_size(image).x, (int)tl_image_size(image).y);
	for (int y = 0; room && y < picture->height; y++)
		for (int x = 0; x < picture->width; x++)
			picture->pixels[y * picture->width + x] = tl_image_pixel(image, x, y);
	tl_image_destroy(image);
	return room;
}

/* stb_image makes up what a file lacks. Reading through these shows when it has had to. */
struct source {
	struct bytes rest;
	const char *buffer; /* its own, which it fills first, and not always to the brim */
	bool ran_out;
};

static int source_read(void *data, char *into, int wanted)
{
	struct source *source = data;
	size_t size = MIN((size_t)wanted, source->rest.size);
	source->buffer = source->buffer ? source->buffer : into;
	source->ran_out |= into == source->buffer ? !size : size < (size_t)wanted;
	memcpy(into, source->rest.data, size);
	source->rest = (struct bytes){ source->rest.data + size, source->rest.size - size };
	return (int)size;
}

static void source_skip(void *data, int count)
{
	struct source *source = data;
	size_t size = MIN((size_t)count, source->rest.size);
	source->rest = (struct bytes){ source->rest.data + size, source->rest.size - size };
}

static int source_is_at_end(void *data)
{
	return !((struct source *)data)->rest.size;
}

static bool decode_old(struct bytes file, struct picture *picture)
{
	int width, height, channels;
	if (!stbi_info_from_memory(file.data, (int)file.size, &width, &height, &channels))
		return tl_fail("is damaged, or is a compressed BMP. Save it as PNG.");
	if (!make_room(picture, width, abs(height)))
		return false;
	struct source source = { .rest = file };
	uint8_t *bytes = stbi_load_from_callbacks(
		&(stbi_io_callbacks){ source_read, source_skip, source_is_at_end }, &source, &width,
		&height, &channels, 4);
	if (!bytes || source.ran_out || width != picture->width || height != picture->height)
		return tl_fail("is damaged or cut short. Copy it again, or save it as PNG.");
	tl_color any = 0;
	for (size_t i = 0; i < (size_t)width * height; i++)
		any |= picture->pixels[i] =
			TL_RGBA(bytes[4 * i], bytes[4 * i + 1], bytes[4 * i + 2], bytes[4 * i + 3]);
	/* Some programs leave the fourth byte empty. */
	for (size_t i = 0; !(any >> 24) && i < (size_t)width * height; i++)
		picture->pixels[i] |= TL_BLACK;
	stbi_image_free(bytes);
	return true;
}

/* TGA has no signature: just whether there is a palette, and one of six types. */
static bool is_old(struct bytes file)
{
	return (file.size >= BMP_HEADER && !memcmp(file.data, "BM", 2)) ||
	       (file.size >= TGA_HEADER && file.data[1] <= 1 && (file.data[2] & ~8) >= 1 &&
		(file.data[2] & ~8) <= 3);
}

bool picture_decode(struct bytes file, struct picture *picture)
{
	if (file.size >= 2 && (!memcmp(file.data, "\x89P", 2) || !memcmp(file.data, "\xff\xd8", 2)))
		return decode_modern(file, picture);
	if (is_old(file))
		return decode_old(file, picture);
	return tl_fail("is not a PNG, JPEG, BMP or TGA image. Save it as one.");
}
