#include "world/paths/rules.h"

static unsigned only(int way, int eighths)
{
	return 1u << way_turned(way, eighths);
}

static unsigned legal_moves(tl_path_corners corners, unsigned around)
{
	static const int sides_needed[] = {
		[TL_CORNERS_AVOID] = 2,
		[TL_CORNERS_CUT] = 1,
		[TL_CORNERS_SQUEEZE] = 0,
		[TL_CORNERS_NEVER] = 3,
	};
	unsigned moves = around;
	for (int way = 1; way < WAYS; way += 2)
		if (!!(around & only(way, -1)) + !!(around & only(way, 1)) < sides_needed[corners])
			moves &= ~only(way, 0);
	return moves;
}

static unsigned onward_ways(tl_path_corners corners, int way)
{
	if (corners == TL_CORNERS_NEVER && way_steps[way].v)
		return only(way, 0) | only(way, -2) | only(way, 2);
	return way % 2 ? only(way, 0) | only(way, -1) | only(way, 1) : only(way, 0);
}

/* The turns to one side (-1 or 1) that a wall there makes the only short way round it. */
static unsigned forced_ways(tl_path_corners corners, int way, int side, unsigned around)
{
	bool wall_beside = !(around & only(way, 2 * side));
	bool wall_behind = !(around & only(way, 3 * side));
	if (corners == TL_CORNERS_AVOID || corners == TL_CORNERS_NEVER)
		return way % 2 == 0 && wall_behind ? only(way, side) | only(way, 2 * side) : 0;
	if (way % 2)
		return wall_behind ? only(way, 2 * side) : 0;
	return wall_beside ? only(way, side) : 0;
}

void rules_init(struct rules *rules, tl_path_tiling shape, tl_path_corners corners)
{
	bool hexagons = shape == TL_PATH_HEXAGONS;
	rules->corners = corners;
	rules->joins = corners == TL_CORNERS_SQUEEZE ? 0xff : STRAIGHT_WAYS;
	if (hexagons)
		rules->joins = HEXAGON_WAYS;
	rules->diagonal = corners == TL_CORNERS_NEVER ? 2 * STRAIGHT_COST : DIAGONAL_COST;
	for (int way = 0; way < WAYS; way++)
		rules->onward[way] = onward_ways(corners, way);

	for (unsigned around = 0; around < NEIGHBORHOODS; around++) {
		unsigned moves = hexagons ? around & HEXAGON_WAYS : legal_moves(corners, around);
		rules->moves[around] = moves;
		for (int way = 0; way < WAYS; way++)
			rules->next[way][around] = moves & (rules->onward[way] |
							    forced_ways(corners, way, -1, around) |
							    forced_ways(corners, way, 1, around));
	}
}
