/* The arithmetic of one premultiplied ARGB pixel. Every kernel gives exactly these results. */
#pragma once

#include <stdint.h>

#include <tearless/color.h>

#include "base/util.h"

#define PIXEL_WHITE UINT32_C(0xffffffff)
#define PIXEL_ALPHA UINT32_C(0xff000000)

/*
 * value * by / 255, wrong by at most 0.51 and exact for 0 and 255. It is written as a rounding
 * multiply by a 15-bit fraction because AVX2 and NEON each have that as one instruction.
 */
static inline uint32_t channel_scale(uint32_t value, uint32_t by)
{
	return (value * (by * 257 >> 1) + 0x4000) >> 15;
}

/* Each channel by the same channel of `by`. */
static inline uint32_t pixel_multiply(uint32_t pixel, uint32_t by)
{
	uint32_t result = 0;
	for (int shift = 0; shift < 32; shift += 8)
		result |= channel_scale(pixel >> shift & 255, by >> shift & 255) << shift;
	return result;
}

static inline uint32_t pixel_scale(uint32_t pixel, uint32_t by)
{
	return pixel_multiply(pixel, by * 0x01010101);
}

/* `weight` / 32768 of the way from one to the other. */
static inline uint32_t pixel_mix(uint32_t from, uint32_t to, int weight)
{
	uint32_t result = 0;
	for (int shift = 0; shift < 32; shift += 8) {
		int a = from >> shift & 255, b = to >> shift & 255;
		result |= (uint32_t)(a + (((b - a) * weight + 0x4000) >> 15)) << shift;
	}
	return result;
}

static inline uint32_t pixel_from_color(tl_color color)
{
	uint32_t alpha = color >> 24, pixel = color & PIXEL_ALPHA;
	if (alpha == 255)
		return color;
	for (int shift = 0; shift < 24; shift += 8)
		pixel |= ((color >> shift & 255) * alpha + 127) / 255 << shift;
	return pixel;
}

static inline tl_color pixel_to_color(uint32_t pixel)
{
	uint32_t alpha = pixel >> 24, color = pixel & PIXEL_ALPHA;
	if (alpha == 255)
		return pixel;
	for (int shift = 0; alpha && shift < 24; shift += 8)
		color |= MIN(((pixel >> shift & 255) * 255 + alpha / 2) / alpha, 255u) << shift;
	return color;
}

static inline uint16_t pixel_to_rgb565(uint32_t pixel)
{
	return (pixel >> 8 & 0xf800) | (pixel >> 5 & 0x07e0) | (pixel >> 3 & 0x001f);
}

static inline uint32_t pixel_from_rgb565(uint32_t packed)
{
	uint32_t red = packed >> 11, green = packed >> 5 & 63, blue = packed & 31;
	return TL_RGB((red * 255 + 15) / 31, (green * 255 + 31) / 63, (blue * 255 + 15) / 31);
}
