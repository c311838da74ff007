#include <tearless/random.h>

#include "support/test.h"
#include "world/map/lattice.h"

static struct lattice random_lattice(tl_random *random, int which)
{
	struct lattice lattice = { .orientation = which % 5,
				   .width = tl_random_int(random, 8, 40),
				   .height = tl_random_int(random, 8, 40) };
	if (lattice_is_staggered(&lattice)) {
		lattice.width &= ~1;
		lattice.height &= ~1;
		lattice.stagger_columns = tl_random_int(random, 0, 1);
		lattice.stagger_even = tl_random_int(random, 0, 1);
		lattice.side =
			lattice.orientation == TL_MAP_HEXAGONAL ? tl_random_int(random, 0, 8) : 0;
	} else if (lattice.orientation == TL_MAP_ISOMETRIC) {
		lattice.origin_x = tl_random_int(random, 0, 100);
	} else {
		lattice.leftward = tl_random_int(random, 0, 1);
		lattice.upward = tl_random_int(random, 0, 1);
	}
	if (lattice.orientation == TL_MAP_OBLIQUE) {
		lattice.skew.x = tl_random_int(random, -20, 20);
		lattice.skew.y = tl_random_int(random, -3, 3);
	}
	return lattice;
}

/* A cell's corners, clockwise from its anchor. Returns how many. */
static int outline(const struct lattice *lattice, struct point corners[6])
{
	double w = lattice->width, h = lattice->height, side = lattice->side;
	struct point skew = lattice->skew;
	if (lattice->orientation == TL_MAP_ORTHOGONAL || lattice->orientation == TL_MAP_OBLIQUE) {
		const struct point four[] = {
			{ 0, 0 }, { -skew.x, -h }, { w - skew.x, skew.y - h }, { w, skew.y }
		};
		memcpy(corners, four, sizeof four);
		return 4;
	}
	bool columns = lattice->stagger_columns;
	double tip = lattice_is_staggered(lattice) ? floor(((columns ? w : h) - side) / 2) : h / 2;
	double far = tip + side;
	const struct point pointed[] = { { w / 2, 0 },	       { w, tip }, { w, far },
					 { w / 2, far + tip }, { 0, far }, { 0, tip } };
	const struct point level[] = { { 0, h / 2 },	     { tip, 0 }, { far, 0 },
				       { far + tip, h / 2 }, { far, h }, { tip, h } };
	for (int i = 0; i < 6; i++)
		corners[i] = point_add(columns ? level[i] : pointed[i], (struct point){ 0, -h });
	return 6;
}

static bool holds(const struct lattice *lattice, tl_cell cell, struct point point)
{
	struct point corners[6], p = point_sub(point, lattice_anchor(lattice, cell));
	int count = outline(lattice, corners);
	for (int i = 0; i < count; i++) {
		struct point edge = point_sub(corners[(i + 1) % count], corners[i]);
		struct point to = point_sub(p, corners[i]);
		if (edge.x * to.y - edge.y * to.x < 0)
			return false;
	}
	return true;
}

static void a_point_is_within_the_outline_of_its_cell_however_far_away(void **state)
{
	tl_random random = { 1 };
	for (int which = 0; which < 500; which++) {
		struct lattice lattice = random_lattice(&random, which);
		int range = which % 2 ? 400 : 16000000;
		for (int i = 0; i < 300; i++) {
			struct point point = { tl_random_int(&random, -range, range) / 4.0, 0 };
			point.y = tl_random_int(&random, -range, range) / 4.0;
			tl_cell cell = lattice_cell_at(&lattice, point);
			if (!holds(&lattice, cell, point))
				fail_msg("case %d: (%g, %g) is not in its cell", which, point.x,
					 point.y);
			tl_cell again = lattice_cell_at(&lattice, lattice_center(&lattice, cell));
			assert_memory_equal(&again, &cell, sizeof cell);
		}
	}
}

static bool comes_before(const struct lattice *lattice, tl_cell a, tl_cell b)
{
	if (lattice->orientation == TL_MAP_ORTHOGONAL || lattice->orientation == TL_MAP_OBLIQUE)
		return a.y != b.y ? (a.y < b.y) != lattice->upward
				  : (a.x < b.x) != lattice->leftward;
	struct point first = lattice_anchor(lattice, a), second = lattice_anchor(lattice, b);
	return first.y != second.y ? first.y < second.y : first.x < second.x;
}

static bool is_anchored_in(const struct lattice *lattice, tl_cell cell, struct area area)
{
	struct point anchor = lattice_anchor(lattice, cell);
	return areas_meet(area, (struct area){ anchor, anchor });
}

static void a_walk_gives_each_cell_in_an_area_once_and_in_order(void **state)
{
	tl_random random = { 2 };
	const struct box cells = { -7, -8, 10, 9 };
	for (int which = 0; which < 2000; which++) {
		struct lattice lattice = random_lattice(&random, which);
		struct area area = AREA_EMPTY;
		for (int i = 0; i < 2; i++) {
			double x = tl_random_int(&random, -200, 200);
			area = area_add(area,
					(struct point){ x, tl_random_int(&random, -200, 200) });
		}
		int wanted = 0, seen = 0;
		for (int y = cells.y0; y < cells.y1; y++)
			for (int x = cells.x0; x < cells.x1; x++)
				wanted += is_anchored_in(&lattice, (tl_cell){ x, y }, area);

		struct walk walk = walk_start(&lattice, cells, area);
		tl_cell last = { 0, 0 };
		for (struct run run; walk_next(&walk, &run);) {
			for (int i = 0; i < run.count; i++, seen++) {
				tl_cell cell = { run.first.x + i * run.step.x,
						 run.first.y + i * run.step.y };
				assert_true(box_contains(
					cells,
					(struct box){ cell.x, cell.y, cell.x + 1, cell.y + 1 }));
				assert_true(!seen || comes_before(&lattice, last, cell));
				wanted -= is_anchored_in(&lattice, cell, area);
				last = cell;
			}
		}
		assert_int_equal(wanted, 0);
		assert_true(seen <= walk_cell_count(&walk));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_point_is_within_the_outline_of_its_cell_however_far_away),
		cmocka_unit_test(a_walk_gives_each_cell_in_an_area_once_and_in_order),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
