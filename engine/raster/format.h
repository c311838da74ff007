#pragma once

/* What a screen scans out. Everything before that is premultiplied ARGB8888. */
enum pixel_format {
	PIXEL_XRGB8888,
	PIXEL_RGB565,
};

static inline int pixel_format_bytes(enum pixel_format format)
{
	return format == PIXEL_RGB565 ? 2 : 4;
}
