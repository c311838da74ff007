/* Normals for a mesh that came without. */
#include "mesh/models/read/reader.h"
#include "mesh/vectors.h"
#include "mesh/welder.h"

/* Of 50 degrees: the eight sides of a pipe are smoothed, and the six of a nut are not. */
#define CREASE_COSINE 0.643f
/* Where more triangles than this meet, as at a cone's tip, each stays flat. */
#define MOST_NEIGHBOURS 64

struct face {
	tl_vec3 normal;
	float area;
};

/* The corners that are at one point, as a list through `next`. Corners count from 1 here. */
struct meeting {
	uint32_t last, count;
};

struct surface {
	struct face *faces;
	struct meeting *meetings;
	uint32_t *meeting_of, *next;
};

static bool find_meetings(struct surface *surface, const tl_vec3 *positions,
			  const uint32_t *corners, size_t count)
{
	struct welder welder = { 0 };
	tl_vec3 *points = allocate(count + 1, sizeof *points);
	surface->meetings = allocate(count, sizeof *surface->meetings);
	surface->meeting_of = allocate(count, sizeof *surface->meeting_of);
	surface->next = allocate(count, sizeof *surface->next);
	bool room = points && surface->meetings && surface->meeting_of && surface->next &&
		    welder_init(&welder, count);
	for (uint32_t i = 0; room && i < count; i++) {
		surface->meeting_of[i] = welder_add_point(&welder, points, positions[corners[i]]);
		struct meeting *meeting = &surface->meetings[surface->meeting_of[i]];
		surface->next[i] = meeting->last;
		*meeting = (struct meeting){ i + 1, meeting->count + 1 };
	}
	free(points);
	free(welder.slots);
	return room;
}

static tl_vec3 smooth_normal(const struct surface *surface, size_t corner)
{
	tl_vec3 own = surface->faces[corner / 3].normal, sum = { 0 };
	struct meeting meeting = surface->meetings[surface->meeting_of[corner]];
	if (meeting.count > MOST_NEIGHBOURS)
		return own;
	for (uint32_t other = meeting.last; other; other = surface->next[other - 1]) {
		struct face face = surface->faces[(other - 1) / 3];
		if (tl_vec3_dot(own, face.normal) > CREASE_COSINE)
			sum = tl_vec3_add(sum, tl_vec3_scale(face.normal, face.area));
	}
	return tl_vec3_unit(sum);
}

tl_vec3 *make_normals(const tl_vec3 *positions, const uint32_t *corners, size_t count, bool smooth)
{
	struct surface surface = { .faces = allocate(count / 3, sizeof(struct face)) };
	bool room =
		surface.faces && (!smooth || find_meetings(&surface, positions, corners, count));
	tl_vec3 *normals = room ? allocate(count, sizeof *normals) : NULL;
	for (size_t i = 0; normals && i < count; i += 3) {
		tl_vec3 across = triangle_cross(positions[corners[i]], positions[corners[i + 1]],
						positions[corners[i + 2]]);
		surface.faces[i / 3] =
			(struct face){ tl_vec3_unit(across), tl_vec3_length(across) };
	}
	for (size_t i = 0; normals && i < count; i++)
		normals[i] = smooth ? smooth_normal(&surface, i) : surface.faces[i / 3].normal;
	free(surface.faces);
	free(surface.meetings);
	free(surface.meeting_of);
	free(surface.next);
	return normals;
}
