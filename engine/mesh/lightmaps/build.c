#include "mesh/lightmaps/build.h"

#include "raster/pixel.h"

#define LIVE_SHADOW_PACKETS 2
#define ROWS_AHEAD 4

static int whole_chunks(int count)
{
	return divide_up(count, CHUNK) * CHUNK;
}

struct cutting cutting_of(const struct surface *surface, const struct chart *chart, int level)
{
	tl_vec2 density = chart_density(chart, level);
	struct cutting cutting = { .level = level,
				   .x = (int)floorf(surface->low.x * density.x - 0.5f),
				   .y = (int)floorf(surface->low.y * density.y - 0.5f) };
	cutting.width = (int)floorf(surface->high.x * density.x - 0.5f) + 2 - cutting.x;
	cutting.height = (int)floorf(surface->high.y * density.y - 0.5f) + 2 - cutting.y;
	cutting.stride = whole_chunks(cutting.width + 1);
	return cutting;
}

static const struct chart *chart_of(const struct build *build)
{
	return &build->level->charts.items[build->surface->chart];
}

/* Shadow rays start inside the surface, since there is no time to see what is beyond it. */
static void shade_luxels(const struct build *build, const struct area_light *area, float *shares,
			 int count)
{
	const tl_level *level = build->level;
	const struct chart *chart = chart_of(build);
	const struct lattice *luxels = &build->surface->luxels;
	struct suspects suspects;
	tl_vec3 lift = tl_vec3_scale(chart->plane.normal, level->scale.lift);
	struct convex inner;
	ring_load(&level->inner_corners, build->surface->inner, &inner);
	tl_bounds3d box = bounds_of_convex(&inner);
	box = (tl_bounds3d){ tl_vec3_add(box.low, lift), tl_vec3_add(box.high, lift) };
	area_light_suspects(area, &level->tracer, chart->plane, box, &suspects);
	for (int i = 0; suspects.count && i < count; i++) {
		if (shares[i] == 0)
			continue;
		tl_vec2 at = lattice_point(luxels, i);
		tl_vec3 point = convex_nearest(&inner, chart->plane.normal,
					       chart_point_at(chart, at.x, at.y));
		struct spot spot = { .at = tl_vec3_add(point, lift),
				     .normal = chart->plane.normal };
		shares[i] *= spot_sees(&spot, area, &level->tracer, &suspects, LIVE_SHADOW_PACKETS);
	}
}

static void add_live_light(const struct build *build, const struct area_light *area, tl_vec3 *light)
{
	const struct chart *chart = chart_of(build);
	const struct lattice *luxels = &build->surface->luxels;
	float shares[MOST_LUXELS];
	int count = 0;
	for (int y = luxels->y; y < luxels->y + luxels->rows; y++)
		for (int x = luxels->x; x < luxels->x + luxels->columns; x++)
			shares[count++] = light3d_falling_on(
				&area->light, chart_point_at(chart, (float)x, (float)y),
				chart->plane.normal);
	if (build->live->shadows && area->light.kind != TL_LIGHT_AMBIENT)
		shade_luxels(build, area, shares, count);
	for (int i = 0; i < count; i++)
		light[i] = vec3_step(light[i], area->light.color, shares[i]);
}

static int16_t gain_of(float light)
{
	return (int16_t)tl_clamp(light * GAIN_ONE + 0.5f, 0, GAIN_MOST);
}

static void find_gains(const struct build *build, struct gain *gains)
{
	const struct lattice *luxels = &build->surface->luxels;
	int count = luxels->columns * luxels->rows;
	tl_vec3 light[MOST_LUXELS], tint = rgb_of_color(chart_of(build)->tint);
	for (int i = 0; i < count; i++)
		light[i] = luxel_read(build->level->light[luxels->first + i]);
	for (uint64_t left = build->lit_by; left; left &= left - 1)
		add_live_light(build, &build->live->lights[__builtin_ctzll(left)], light);
	for (int i = 0; i < count; i++) {
		tl_vec3 gain = vec3_times(light[i], tint);
		gains[i] = (struct gain){ { gain_of(gain.z), gain_of(gain.y), gain_of(gain.x),
					    GAIN_ONE } };
	}
}

/* Where the middles of a run of texels are among the luxels. */
struct spacing {
	int32_t index[SURFACE_MAX_TEXELS];
	int16_t weight[SURFACE_MAX_TEXELS];
};

static void find_spacing(struct spacing *spacing, int first, int count, float density,
			 int first_luxel, int luxel_count)
{
	float start = (float)((first + 0.5) / density - first_luxel), step = 1 / density;
	float last = (float)luxel_count - 0.5f;
#pragma omp simd
	for (int i = 0; i < count; i++) {
		float at = start + (float)i * step;
		at = CLAMP(at, -0.5f, last);
		int index = MIN((int)at, luxel_count - 2);
		spacing->index[i] = index;
		spacing->weight[i] = (int16_t)(int)((at - (float)index) * WEIGHT_ONE);
	}
}

static void copy_texels(uint32_t *to, const uint32_t *row, int size, tl_wrap wrap, int first,
			int count)
{
	for (int done = 0, run; done < count; done += run) {
		int x = texel_wrap(first + done, size, wrap);
		bool goes_on =
			wrap == TL_WRAP_REPEAT || texel_wrap(first + done + 1, size, wrap) == x + 1;
		run = goes_on ? MIN(size - x, count - done) : 1;
		memcpy(to + done, row + x, run * sizeof *to);
	}
}

/* The two texels that one of an enlarged texture lies between, and its weight out of 32768. */
static int find_between(int place, int doublings, bool nearest, int size, tl_wrap wrap, int pair[2])
{
	int64_t at = (2 * (int64_t)place + 1) * (1 << (14 - doublings)) - (nearest ? 0 : 1 << 14);
	pair[0] = texel_wrap(at >> 15, size, wrap);
	pair[1] = texel_wrap((at >> 15) + 1, size, wrap);
	return nearest ? 0 : (int)(at & 0x7fff);
}

static void enlarge_texels(uint32_t *to, const struct mipmap *mipmap, struct cutting cutting, int y)
{
	const tl_texture_options options = mipmap->options;
	int rows[2], columns[2];
	int down = find_between(cutting.y + y, -cutting.level, options.nearest, mipmap->height[0],
				options.wrap_v, rows);
	const uint32_t *above = mipmap_row(mipmap, 0, rows[0]),
		       *below = mipmap_row(mipmap, 0, rows[1]);
	for (int x = 0; x < cutting.stride; x++) {
		int across = find_between(cutting.x + x, -cutting.level, options.nearest,
					  mipmap->width[0], options.wrap_u, columns);
		to[x] = above[columns[0]];
		if (!options.nearest)
			to[x] = pixel_mix(pixel_mix(to[x], above[columns[1]], across),
					  pixel_mix(below[columns[0]], below[columns[1]], across),
					  down);
	}
}

static const uint32_t *texture_row(const struct mipmap *mipmap, struct cutting cutting, int y)
{
	int row = texel_wrap(cutting.y + y, mipmap->height[cutting.level], mipmap->options.wrap_v);
	return mipmap_row(mipmap, cutting.level, row);
}

/* A whole stride of them: in the texture, if they lie in a row there, or else in `spare`. */
static const uint32_t *find_texels(const struct mipmap *mipmap, struct cutting cutting, int y,
				   uint32_t *spare)
{
	if (cutting.level < 0) {
		enlarge_texels(spare, mipmap, cutting, y);
		return spare;
	}
	int width = mipmap->width[cutting.level];
	tl_wrap wrap = mipmap->options.wrap_u;
	int first = wrap == TL_WRAP_REPEAT ? texel_wrap(cutting.x, width, wrap) : cutting.x;
	/* Rows are too short and too far apart for the processor to see the next one coming. */
	const uint32_t *later = texture_row(mipmap, cutting, y + ROWS_AHEAD);
	for (int x = MAX(first, 0); x < MIN(first + cutting.stride, width); x += CACHE_LINE / 4)
		__builtin_prefetch(later + x);
	const uint32_t *row = texture_row(mipmap, cutting, y);
	if (first >= 0 && first + cutting.stride <= width)
		return row + first;
	copy_texels(spare, row, width, wrap, first, cutting.stride);
	return spare;
}

void build_surface(const struct build *build, uint32_t *pixels)
{
	const struct chart *chart = chart_of(build);
	const struct lattice *luxels = &build->surface->luxels;
	const struct cutting cutting = build->cutting;
	struct gain gains[MOST_LUXELS];
	find_gains(build, gains);
	tl_vec2 density = chart_density(chart, cutting.level);
	struct spacing across, down;
	find_spacing(&across, cutting.x, cutting.stride, density.x, luxels->x, luxels->columns);
	find_spacing(&down, cutting.y, cutting.height, density.y, luxels->y, luxels->rows);

	/* The rows of luxels above and below, stretched. An even one is kept in the first. */
	_Alignas(CACHE_LINE) struct gain rows[2][SURFACE_MAX_TEXELS];
	_Alignas(CACHE_LINE) uint32_t spare[SURFACE_MAX_TEXELS];
	memset(spare, 255, cutting.stride * sizeof *spare);
	uint32_t emissive =
		build->level->pieces.items[chart->piece].material.emissive & ~PIXEL_ALPHA;
	for (int y = 0, stretched = -1; y < cutting.height; y++) {
		int above = down.index[y];
		for (int row = MAX(above, stretched + 1); row <= above + 1; stretched = row++)
			build->kernels->stretch(rows[row % 2], gains + row * luxels->columns,
						across.index, across.weight, cutting.stride);
		const uint32_t *texels =
			chart->mipmap ? find_texels(chart->mipmap, cutting, y, spare) : spare;
		build->kernels->light(pixels + y * cutting.stride, texels, rows[above % 2],
				      rows[(above + 1) % 2], down.weight[y], emissive,
				      cutting.stride);
	}
}
