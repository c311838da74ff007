/* Triangles into faces. Polygons can merge if their convex hull is no larger than they are. */
#include <stdlib.h>

#include "mesh/lightmaps/flat_hull.h"
#include "mesh/lightmaps/plan.h"

#define FACE_MAX_CORNERS 32
#define MOST_ROUNDS 8

struct edge {
	uint64_t ends; /* the numbers of both, the lower first */
	uint32_t triangle;
};

/* Two triangles with an edge in common. */
struct seam {
	float length_squared;
	uint32_t triangles[2];
};

/* A triangle, and if it is its own `parent`, all that have joined it. */
struct member {
	bool mapped;
	uint32_t group, next_in_group; /* a group's triangles all fit the chart of its first */
	uint32_t parent;
	struct ring ring;
};

struct merger {
	struct plan *plan;
	struct member *members;
	struct chart *charts;
	corner_pool pool;
	ARRAY(struct seam) seams;
	struct flat_hull hull;
};

static int compare_edges(const void *first, const void *second)
{
	const struct edge *a = first, *b = second;
	return a->ends != b->ends ? compare_numbers(a->ends, b->ends)
				  : compare_numbers(a->triangle, b->triangle);
}

/* The longest first, since a quad's diagonal should go before its sides. */
static int compare_seams(const void *first, const void *second)
{
	const struct seam *a = first, *b = second;
	if (a->length_squared != b->length_squared)
		return a->length_squared > b->length_squared ? -1 : 1;
	return compare_numbers((uint64_t)a->triangles[0] << 32 | a->triangles[1],
			       (uint64_t)b->triangles[0] << 32 | b->triangles[1]);
}

static size_t list_edges(const struct merger *merger, const uint32_t *welded, struct edge *edges)
{
	size_t count = 0;
	for (uint32_t i = 0; i < merger->plan->level->triangles.count; i++)
		for (int k = 0; merger->members[i].mapped && k < 3; k++) {
			uint64_t a = welded[3 * i + k], b = welded[3 * i + (k + 1) % 3];
			edges[count++] = (struct edge){ MIN(a, b) << 32 | MAX(a, b), i };
		}
	qsort(edges, count, sizeof *edges, compare_edges);
	return count;
}

static bool find_seams(struct merger *merger)
{
	const tl_level *level = merger->plan->level;
	const tl_vec3 *points = merger->pool.items;
	size_t count = 3 * level->triangles.count;
	uint32_t *welded = weld_points(points, count, level->scale.rounding);
	struct edge *edges = allocate(count, sizeof *edges);
	bool made = welded && edges && ARRAY_RESERVE(&merger->seams, 3 * count);
	count = made ? list_edges(merger, welded, edges) : 0;
	/* Where boxes stand side by side, four triangles share an edge. */
	for (size_t i = 0; i < count; i++)
		for (size_t j = i + 1; j < MIN(i + 4, count) && edges[j].ends == edges[i].ends; j++)
			merger->seams.items[merger->seams.count++] = (struct seam){
				vec3_distance_squared(points[edges[i].ends >> 32],
						      points[(uint32_t)edges[i].ends]),
				{ edges[i].triangle, edges[j].triangle }
			};
	if (merger->seams.count > 1)
		qsort(merger->seams.items, merger->seams.count, sizeof(struct seam), compare_seams);
	free(welded);
	free(edges);
	return made;
}

/* Each triangle's neighbours, as a list through `next`: two entries a seam. */
struct neighbours {
	uint32_t *first, *next;
};

/* Every triangle is held against the first, so that a gentle curve is not taken for a plane. */
static void grow_group(struct merger *merger, struct neighbours neighbours, uint32_t first)
{
	struct member *members = merger->members;
	members[first].group = first;
	for (uint32_t at = first, last = first; at != NOWHERE; at = members[at].next_in_group)
		for (uint32_t n = neighbours.first[at]; n != NOWHERE; n = neighbours.next[n]) {
			uint32_t other = merger->seams.items[n / 2].triangles[!(n % 2)];
			if (members[other].group != NOWHERE ||
			    !chart_fits(&merger->charts[first], &merger->charts[other],
					merger->plan->level, other))
				continue;
			members[other].group = first;
			last = members[last].next_in_group = other;
		}
}

static bool find_groups(struct merger *merger)
{
	size_t count = merger->plan->level->triangles.count, entries = 2 * merger->seams.count;
	uint32_t *memory = allocate(count + entries, sizeof *memory);
	if (!memory)
		return false;
	struct neighbours neighbours = { memset(memory, 0xff, count * sizeof *memory),
					 memory + count };
	for (uint32_t n = 0; n < entries; n++) {
		uint32_t *first = &neighbours.first[merger->seams.items[n / 2].triangles[n % 2]];
		neighbours.next[n] = *first;
		*first = n;
	}
	for (uint32_t i = 0; i < count; i++)
		if (merger->members[i].mapped && merger->members[i].group == NOWHERE)
			grow_group(merger, neighbours, i);
	free(memory);
	return true;
}

static void start_hull(struct merger *merger, uint32_t triangle)
{
	const struct chart *chart = &merger->charts[merger->members[triangle].group];
	flat_hull_start(&merger->hull, chart->plane.normal, merger->plan->level->scale.rounding);
}

static uint32_t root_of(struct member *members, uint32_t triangle)
{
	while (members[triangle].parent != triangle)
		triangle = members[triangle].parent = members[members[triangle].parent].parent;
	return triangle;
}

/* Gives `root` the hull of the polygons that were added, if they fill it. */
static bool take_hull(struct merger *merger, uint32_t root, bool *taken)
{
	struct convex convex;
	*taken = flat_hull_is_filled(&merger->hull, FACE_MAX_CORNERS, &convex);
	return !*taken || ring_store(&merger->pool, &convex, &merger->members[root].ring);
}

static bool add_member(struct merger *merger, uint32_t member)
{
	struct ring ring = merger->members[member].ring;
	return flat_hull_add(&merger->hull, merger->pool.items + ring.first, (int)ring.count);
}

/* Most groups are convex as a whole. */
static bool merge_group(struct merger *merger, uint32_t first)
{
	struct member *members = merger->members;
	start_hull(merger, first);
	for (uint32_t at = first; at != NOWHERE; at = members[at].next_in_group)
		if (!add_member(merger, at))
			return false;
	bool taken;
	if (!take_hull(merger, first, &taken))
		return false;
	for (uint32_t at = first; taken && at != NOWHERE; at = members[at].next_in_group)
		members[at].parent = first;
	return true;
}

static bool merge_across(struct merger *merger, const struct seam *seam, bool *merged)
{
	struct member *members = merger->members;
	uint32_t a = root_of(members, seam->triangles[0]), b = root_of(members, seam->triangles[1]);
	if (a == b || members[a].group != members[b].group)
		return true;
	start_hull(merger, a);
	bool taken;
	if (!add_member(merger, a) || !add_member(merger, b) || !take_hull(merger, a, &taken))
		return false;
	if (taken)
		members[b].parent = a;
	*merged |= taken;
	return true;
}

static bool merge_all(struct merger *merger)
{
	for (uint32_t i = 0; i < merger->plan->level->triangles.count; i++) {
		const struct member *member = &merger->members[i];
		if (member->group == i && member->next_in_group != NOWHERE &&
		    !merge_group(merger, i))
			return false;
	}
	bool merged = true;
	for (int round = 0; merged && round < MOST_ROUNDS; round++) {
		merged = false;
		for (size_t i = 0; i < merger->seams.count; i++)
			if (!merge_across(merger, &merger->seams.items[i], &merged))
				return false;
	}
	return true;
}

static bool add_face(struct plan *plan, const struct convex *convex, uint32_t triangle,
		     const struct chart *chart)
{
	tl_level *level = plan->level;
	struct face *face = ARRAY_ADD(&plan->faces);
	if (!face || !ARRAY_RESERVE(&level->charts, level->charts.count + 1))
		return false;
	*face = (struct face){ .triangle = triangle,
			       .chart = NOWHERE,
			       .cuts = { NOWHERE, NOWHERE } };
	if (chart) {
		face->chart = level->charts.count;
		level->charts.items[level->charts.count++] = *chart;
	}
	plan->face_of[triangle] = plan->faces.count - 1;
	return ring_store(&plan->face_corners, convex, &face->ring);
}

/* One that is within a luxel is as well lit at its corners. */
static bool add_mapped_face(struct merger *merger, uint32_t root)
{
	struct convex convex;
	ring_load(&merger->pool, merger->members[root].ring, &convex);
	struct chart chart = merger->charts[merger->members[root].group];
	tl_bounds3d bounds = bounds_of_convex(&convex);
	return tl_vec3_distance(bounds.low, bounds.high) < merger->plan->level->scale.luxel ||
	       !chart_settle(&chart, &convex) || add_face(merger->plan, &convex, root, &chart);
}

static bool add_faces(struct merger *merger)
{
	struct plan *plan = merger->plan;
	size_t count = plan->level->triangles.count;
	for (uint32_t i = 0; i < count; i++) {
		plan->face_of[i] = NOWHERE;
		if (merger->members[i].mapped && merger->members[i].parent == i &&
		    !add_mapped_face(merger, i))
			return false;
	}
	for (uint32_t i = 0; i < count; i++)
		plan->face_of[i] = plan->face_of[root_of(merger->members, i)];
	for (uint32_t i = 0; i < count; i++) {
		struct convex convex;
		ring_load(&merger->pool, (struct ring){ 3 * i, 3 }, &convex);
		if (plan->face_of[i] == NOWHERE && !add_face(plan, &convex, i, NULL))
			return false;
	}
	return true;
}

static bool enrol(struct merger *merger)
{
	const tl_level *level = merger->plan->level;
	for (uint32_t i = 0; i < level->triangles.count; i++) {
		const struct corners *corners = &level->triangles.items[i];
		struct member *member = &merger->members[i];
		*member = (struct member){ .mapped = chart_init(&merger->charts[i], level, i),
					   .group = NOWHERE,
					   .next_in_group = NOWHERE,
					   .parent = i };
		struct convex convex = { 3, { corners->a, corners->b, corners->c } };
		if (!ring_store(&merger->pool, &convex, &member->ring))
			return false;
	}
	return true;
}

bool plan_merge(struct plan *plan)
{
	size_t count = plan->level->triangles.count;
	struct merger merger = { .plan = plan,
				 .members = allocate(count, sizeof *merger.members),
				 .charts = allocate(count, sizeof *merger.charts) };
	plan->face_of = allocate(count, sizeof *plan->face_of);
	bool made = merger.members && merger.charts && plan->face_of && enrol(&merger) &&
		    find_seams(&merger) && find_groups(&merger) && merge_all(&merger) &&
		    add_faces(&merger);
	free(merger.members);
	free(merger.charts);
	free(merger.pool.items);
	free(merger.seams.items);
	flat_hull_finish(&merger.hull);
	return made;
}
