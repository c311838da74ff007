/* Pairs, contacts, queries and saving, against a look at every body. */
#include "model.h"
#include "support/allocations.h"
#include "world/collision/space.h"

#define COUNT 200

struct thing {
	tl_body body;
	tl_shape shape;
	tl_vec2 at, velocity;
	tl_body_options options;
};

struct crowd {
	tl_space *space;
	tl_random random;
	struct thing things[COUNT];
};

static void spawn(struct crowd *crowd, int index)
{
	struct thing *thing = &crowd->things[index];
	tl_random *random = &crowd->random;
	tl_space_remove(crowd->space, thing->body);
	thing->shape = random_shape(random, index % 40 ? 14 : 200);
	thing->at = random_point(random, 100);
	thing->velocity = random_point(random, index % 3 ? 1 : 0);
	thing->options = (tl_body_options){ .tag = index, .data = thing, .sensor = index % 7 == 0 };
	thing->options.layers = tl_random_int(random, 1, 7);
	thing->options.meets = tl_random_int(random, 1, 7);
	thing->body = tl_space_add_with(crowd->space, thing->shape, thing->at, &thing->options);
	assert_true(thing->body);
}

static int crowd_create(void **state)
{
	struct crowd *crowd = *state = calloc(1, sizeof *crowd);
	crowd->space = tl_space_create();
	for (int i = COUNT - 1; i >= 0; i--)
		spawn(crowd, i);
	return 0;
}

static int crowd_destroy(void **state)
{
	tl_space_destroy(((struct crowd *)*state)->space);
	free(*state);
	return 0;
}

static void drift(struct crowd *crowd)
{
	for (struct thing *thing = crowd->things; thing < crowd->things + COUNT; thing++) {
		thing->at = tl_vec2_add(thing->at, thing->velocity);
		tl_body_set_position(crowd->space, thing->body, thing->at);
	}
}

static void stir(struct crowd *crowd)
{
	int index = tl_random_int(&crowd->random, 0, COUNT - 1);
	struct thing *thing = &crowd->things[index];
	switch (tl_random_int(&crowd->random, 0, 4)) {
	case 0:
		spawn(crowd, index);
		break;
	case 1:
		thing->shape = random_shape(&crowd->random, 30);
		assert_true(tl_body_set_shape(crowd->space, thing->body, thing->shape));
		break;
	case 2:
		thing->options.layers = tl_random_int(&crowd->random, 0, 7);
		tl_body_set_layers(crowd->space, thing->body, thing->options.layers,
				   thing->options.meets);
		break;
	case 3:
		thing->at = random_point(&crowd->random, 100);
		break;
	default:
		break;
	}
	drift(crowd);
}

static bool things_overlap(const struct thing *a, const struct thing *b, tl_overlap *overlap)
{
	float reach = a->options.tag % 40 && b->options.tag % 40 ? 110 : 1000;
	return a->options.layers & b->options.meets && b->options.layers & a->options.meets &&
	       fabsf(a->at.x - b->at.x) < reach && fabsf(a->at.y - b->at.y) < reach &&
	       tl_shapes_overlap(a->shape, a->at, b->shape, b->at, overlap);
}

static void pairs_are_those_that_meet_and_overlap_each_once(void **state)
{
	struct crowd *crowd = *state;
	for (int tick = 0; tick < 60; tick++) {
		stir(crowd);
		const tl_pair *pairs;
		int count = tl_space_pairs(crowd->space, &pairs), expected = 0;
		for (int i = 0; i < count; i++) {
			assert_true(things_overlap(tl_body_data(crowd->space, pairs[i].a),
						   tl_body_data(crowd->space, pairs[i].b), NULL));
			assert_true(id_slot(pairs[i].a) < id_slot(pairs[i].b));
			assert_true(!i || pair_key(pairs[i - 1].a, pairs[i - 1].b) <
						  pair_key(pairs[i].a, pairs[i].b));
		}
		for (int a = 0; a < COUNT; a++)
			for (int b = 0; b < a; b++)
				expected +=
					things_overlap(&crowd->things[a], &crowd->things[b], NULL);
		assert_int_equal(count, expected);
		assert_true(count > 50);
	}
}

static void each_contact_begins_stays_and_ends_even_if_a_body_is_removed(void **state)
{
	struct crowd *crowd = *state;
	tl_pair(*open)[COUNT] = calloc(COUNT, sizeof *open);
	int open_count = 0, ended_by_removal = 0;
	for (int tick = 0; tick < 150; tick++) {
		stir(crowd);
		const tl_contact *contacts;
		int count = tl_space_contacts(crowd->space, &contacts);
		for (int i = 0; i < count; i++) {
			const tl_contact *contact = &contacts[i];
			const struct thing *a = &crowd->things[contact->a_tag],
					   *b = &crowd->things[contact->b_tag];
			tl_pair *known = &open[contact->a_tag][contact->b_tag];
			bool exist = a->body == contact->a && b->body == contact->b;
			tl_overlap overlap = { 0 };
			assert_true(contact->a_tag < contact->b_tag);
			assert_int_equal(contact->phase != TL_CONTACT_END,
					 exist && things_overlap(a, b, &overlap));
			assert_int_equal(contact->phase != TL_CONTACT_BEGIN,
					 known->a == contact->a && known->b == contact->b);
			assert_near(contact->overlap.depth, overlap.depth, 1e-4);
			if (overlap.depth > 0.01)
				assert_near(model_depth_along(&a->shape, &b->shape,
							      b->at.x - a->at.x, b->at.y - a->at.y,
							      contact->overlap.normal.x,
							      contact->overlap.normal.y),
					    overlap.depth, 1e-3);
			*known = contact->phase == TL_CONTACT_END
					 ? (tl_pair){ 0 }
					 : (tl_pair){ contact->a, contact->b };
			open_count += (contact->phase == TL_CONTACT_BEGIN) -
				      (contact->phase == TL_CONTACT_END);
			ended_by_removal += !exist;
		}
		assert_int_equal(open_count, tl_space_pairs(crowd->space, NULL));
	}
	assert_true(ended_by_removal > 10);
	free(open);
}

static bool is_asked_for(const struct thing *thing, tl_query_options options)
{
	return thing->body != options.ignore && thing->options.layers & options.layers;
}

static void regions_and_points_find_what_they_overlap(void **state)
{
	struct crowd *crowd = *state;
	for (int query = 0; query < 300; query++) {
		stir(crowd);
		tl_shape shape = random_shape(&crowd->random, 80);
		tl_vec2 at = random_point(&crowd->random, 100);
		tl_query_options options = { .ignore = crowd->things[0].body,
					     .layers = 1 + query % 7 };
		tl_body found[COUNT];
		int count = tl_space_find_with(crowd->space, shape, at, found, COUNT, &options),
		    expected = 0, at_point = 0;
		for (int i = 0; i < count; i++) {
			const struct thing *thing = tl_body_data(crowd->space, found[i]);
			assert_true(is_asked_for(thing, options) &&
				    tl_shapes_overlap(shape, at, thing->shape, thing->at, NULL));
			assert_true(!i || id_slot(found[i - 1]) < id_slot(found[i]));
		}
		for (const struct thing *thing = crowd->things; thing < crowd->things + COUNT;
		     thing++) {
			expected += is_asked_for(thing, options) &&
				    tl_shapes_overlap(shape, at, thing->shape, thing->at, NULL);
			at_point += is_asked_for(thing, options) &&
				    tl_shape_contains(thing->shape, thing->at, at);
		}
		assert_int_equal(count, expected);
		assert_int_equal(tl_space_body_at_with(crowd->space, at, &options) != 0,
				 at_point > 0);
	}
}

static void rays_and_sweeps_hit_the_nearest_body(void **state)
{
	struct crowd *crowd = *state;
	for (int query = 0; query < 400; query++) {
		stir(crowd);
		tl_shape shape = random_shape(&crowd->random, 6);
		tl_vec2 from = random_point(&crowd->random, 250),
			to = random_point(&crowd->random, 250);
		tl_vec2 motion = tl_vec2_sub(to, from);
		tl_query_options options = { .layers = 1 + query % 7,
					     .hit_sensors = query % 3 == 0 };
		tl_hit hit = query % 2 ? tl_space_raycast_with(crowd->space, from, to, &options)
				       : tl_space_sweep_with(crowd->space, shape, from, motion,
							     &options);
		float nearest = 1, of_that_body = 1;
		for (const struct thing *thing = crowd->things; thing < crowd->things + COUNT;
		     thing++) {
			tl_impact impact;
			if (!is_asked_for(thing, options) ||
			    (thing->options.sensor && !options.hit_sensors) ||
			    !(query % 2
				      ? tl_shape_raycast(thing->shape, thing->at, from, to, &impact)
				      : tl_shapes_sweep(shape, from, motion, thing->shape,
							thing->at, &impact)))
				continue;
			nearest = MIN(nearest, impact.fraction);
			if (thing->body == hit.body)
				of_that_body = impact.fraction;
		}
		assert_near(hit.fraction, nearest, 1e-4);
		assert_near(of_that_body, nearest, 1e-4);
	}
}

/* Runs on for a while, and sums up all that a game could have seen. */
static uint64_t play(struct crowd *crowd)
{
	uint64_t sum = 0;
	for (int tick = 0; tick < 30; tick++) {
		stir(crowd);
		struct thing *walker = &crowd->things[1];
		walker->at = tl_body_move(crowd->space, walker->body, tl_xy(90, 200), 0.1f).at;
		tl_body_push(crowd->space, crowd->things[40].body, tl_xy(3, -5));
		const tl_contact *contacts;
		for (int i = 0, count = tl_space_contacts(crowd->space, &contacts); i < count; i++)
			sum = sum * 31 + contacts[i].a * 7 + contacts[i].b * 3 + contacts[i].phase +
			      (uint64_t)(contacts[i].overlap.depth * 1e6);
	}
	return sum;
}

static void a_restored_space_has_the_same_future_ids_and_contacts_included(void **state)
{
	struct crowd *crowd = *state;
	play(crowd);
	tl_space_remove(crowd->space, tl_space_add(crowd->space, box(1, 1), ORIGIN));
	struct crowd then = *crowd;
	size_t size = tl_space_save(crowd->space, NULL, 0);
	char *bytes = malloc(2 * size);
	assert_int_equal(tl_space_save(crowd->space, bytes, size), size);
	uint64_t future = play(crowd);
	for (int i = 0; i < 50; i++)
		tl_space_add(crowd->space, box(99, 99), ORIGIN);
	play(crowd);

	for (int in_a_new_space = 0; in_a_new_space < 2; in_a_new_space++) {
		if (in_a_new_space) {
			tl_space_destroy(then.space);
			then.space = tl_space_create();
		}
		*crowd = then;
		assert_true(tl_space_restore(crowd->space, bytes, size));
		assert_int_equal(tl_space_save(crowd->space, bytes + size, size), size);
		assert_memory_equal(bytes, bytes + size, size);
		assert_int_equal(play(crowd), future);
	}
	free(bytes);
}

static void bytes_that_do_not_suit_a_space_change_nothing(void **state)
{
	tl_space *space = tl_space_create();
	tl_vec2 line[] = { { 0, 0 }, { 9, 0 } };
	tl_body level = tl_space_add_outline(space, line, 2, TL_OUTLINE_OPEN, ORIGIN);
	char bytes[1000];
	size_t size = tl_space_save(space, bytes, sizeof bytes);
	tl_body later = tl_space_add_outline(space, line, 2, TL_OUTLINE_OPEN, ORIGIN);
	for (size_t i = 0; i < size; i++) {
		bytes[i] ^= 1;
		assert_false(tl_space_restore(space, bytes, size));
		bytes[i] ^= 1;
		assert_false(tl_space_restore(space, bytes, i));
	}
	assert_true(tl_body_exists(space, later));
	assert_true(tl_space_restore(space, bytes, size));
	assert_false(tl_body_exists(space, later));
	assert_int_equal(tl_space_raycast(space, tl_xy(4, -4), tl_xy(4, 4)).body, level);

	tl_space_remove(space, level);
	assert_false(tl_space_restore(space, bytes, size));
	assert_contains(tl_error(), "lacks a level");
	tl_space_destroy(space);
}

static void a_steady_state_allocates_nothing(void **state)
{
	struct crowd *crowd = *state, then = *crowd;
	static char bytes[100000];
	size_t size = tl_space_save(crowd->space, bytes, sizeof bytes), before = 0;
	for (int round = 0; round < 3; round++) {
		before = allocated_bytes;
		*crowd = then;
		assert_true(tl_space_restore(crowd->space, bytes, size));
		play(crowd);
		tl_space_pairs(crowd->space, NULL);
	}
	assert_true(before > 0);
	assert_int_equal(allocated_bytes, before);
}

/* Where the i-th of many 4x4 boxes is, in layouts that defeat one kind of index or another. */
static tl_vec2 awkward_place(int layout, int i)
{
	int pair = i / 2, column = pair % 50, row = pair / 50;
	tl_vec2 places[] = { { 0, pair * 8192 - 16e6f },
			     { pair * 8192 - 16e6f, 0 },
			     { 0, pair * 8 },
			     { column * 65536, row * 65536 },
			     { column * 8, row * 8 } };
	return tl_xy(places[layout].x + i % 2, places[layout].y);
}

static void awkward_layouts_and_a_huge_body_cost_memory_in_proportion(void **state)
{
	enum {
		MANY = 4000
	};
	for (int layout = 0; layout < 5; layout++) {
		tl_space *space = tl_space_create();
		for (int i = 0; i < MANY; i++)
			tl_space_add(space, box(4, 4), awkward_place(layout, i));
		tl_space_add(space,
			     tl_shape_rect((tl_rect){ -16.1e6f, -16.1e6f, 32.8e6f, 32.8e6f }),
			     ORIGIN);
		size_t before = allocated_bytes;
		assert_int_equal(tl_space_pairs(space, NULL), MANY / 2 + MANY);
		assert_true(allocated_bytes - before < 600 * MANY);
		assert_true(space_tree(space)->nodes.items[space->tree.root].height < 30);
		tl_space_destroy(space);
	}
}

static void thousands_in_one_spot_cost_only_the_pairs_that_their_layers_allow(void **state)
{
	enum {
		MANY = 4000
	};
	tl_space *space = tl_space_create();
	for (int i = 0; i < MANY; i++)
		tl_space_add_with(space, box(4, 4), ORIGIN,
				  &(tl_body_options){ .layers = 2, .meets = 1 });
	tl_body player = tl_space_add(space, box(4, 4), ORIGIN);
	size_t before = allocated_bytes;
	for (int x = 0; x < 6; x++) {
		tl_body_set_position(space, player, tl_xy(x, 0));
		assert_int_equal(tl_space_pairs(space, NULL), x < 4 ? MANY : 0);
	}
	assert_true(allocated_bytes - before < 600 * MANY);
	assert_true(space_tree(space)->nodes.items[space->tree.root].height < 30);
	tl_space_destroy(space);
}

static void a_fast_swarm_of_specks_costs_only_the_pairs_that_overlap(void **state)
{
	enum {
		SIDE = 50
	};
	tl_space *space = tl_space_create();
	tl_body specks[SIDE * SIDE];
	for (int i = 0; i < SIDE * SIDE; i++)
		specks[i] = tl_space_add(space, box(1, 1), ORIGIN);
	size_t before = allocated_bytes;
	for (int tick = 0; tick < 5; tick++) {
		for (int i = 0; i < SIDE * SIDE; i++) {
			int column = i % SIDE, row = i / SIDE;
			tl_body_set_position(space, specks[i],
					     tl_xy(column * 2 + tick * 5, row + tick * 5));
		}
		assert_int_equal(tl_space_pairs(space, NULL), 0);
	}
	assert_true(allocated_bytes - before < 2000 * SIDE * SIDE);
	tl_space_destroy(space);
}

static void the_id_of_a_removed_body_names_nothing_ever_again(void **state)
{
	tl_space *space = tl_space_create();
	tl_body old = tl_space_add(space, box(4, 4), ORIGIN);
	tl_space_remove(space, old);
	tl_body young =
		tl_space_add_with(space, box(4, 4), tl_xy(1, 2), &(tl_body_options){ .tag = 5 });
	tl_body wrong[] = { old, 0, UINT64_MAX, young + 1 };
	for (size_t i = 0; i < LENGTH(wrong); i++) {
		assert_false(tl_body_exists(space, wrong[i]));
		assert_int_equal(tl_body_tag(space, wrong[i]), 0);
		tl_body_set_position(space, wrong[i], ORIGIN);
		tl_body_move(space, wrong[i], tl_xy(9, 9), 1);
		tl_body_push(space, wrong[i], tl_xy(9, 9));
		tl_space_remove(space, wrong[i]);
	}
	assert_at(tl_body_position(space, young), 1, 2);
	tl_space_destroy(space);
}

static void wild_numbers_and_missing_spaces_are_refused(void **state)
{
	tl_space *space = tl_space_create();
	assert_int_equal(tl_space_contacts(space, NULL), 0);
	assert_false(tl_space_add(space, box(4, 4), tl_xy(2e7f, 0)));
	assert_contains(tl_error(), "outside the space");
	assert_false(tl_space_add(space, box(NAN, 4), ORIGIN));
	assert_false(tl_space_add(NULL, box(4, 4), ORIGIN));
	assert_false(tl_space_add_mask(space, NULL, 1, ORIGIN));
	assert_false(tl_space_add_grid(space, NULL, ORIGIN));
	assert_false(
		tl_space_add_outline(space, (tl_vec2[]){ { 0, 0 }, { NAN, 0 } }, 2, 0, ORIGIN));
	assert_contains(tl_error(), "point 1");
	assert_int_equal(tl_space_pairs(NULL, NULL) + tl_space_body_at(NULL, ORIGIN), 0);

	tl_body body = tl_space_add(space, box(4, 4), ORIGIN);
	tl_body_set_position(space, body, tl_xy(NAN, 1));
	tl_body_push(space, body, tl_xy(INFINITY, 1));
	assert_at(tl_body_move(space, body, tl_xy(NAN, 1), 1).at, 0, 0);
	assert_false(tl_space_raycast(space, tl_xy(-1, 1), tl_xy(NAN, 1)).body);
	assert_int_equal(tl_space_raycast(space, tl_xy(-1, 1), tl_xy(1e30f, 1)).body, body);
	assert_at(tl_body_move(space, body, tl_xy(-3e38f, 3e38f), 3e38f).at, -TL_SPACE_EXTENT,
		  TL_SPACE_EXTENT);
	assert_int_equal(tl_space_pairs(space, NULL), 0);
	tl_space_destroy(space);
}

#define with_crowd(test) cmocka_unit_test_setup_teardown(test, crowd_create, crowd_destroy)

static void a_generation_that_wraps_gives_no_id_of_zero(void **state)
{
	tl_space *space = tl_space_create();
	tl_space_add(space, box(4, 4), ORIGIN);
	space->bodies.items[0].generation = UINT32_MAX;
	tl_body last = tl_space_body_at(space, tl_xy(1, 1));
	tl_space_remove(space, last);
	tl_body next = tl_space_add(space, box(4, 4), ORIGIN);
	assert_true(next && tl_body_exists(space, next) && !tl_body_exists(space, last));
	assert_false(space_reserve(space, TL_SPACE_MAX_BODIES + 1));
	assert_contains(tl_error(), "at most 4194304 bodies");
	tl_space_destroy(space);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		with_crowd(pairs_are_those_that_meet_and_overlap_each_once),
		with_crowd(each_contact_begins_stays_and_ends_even_if_a_body_is_removed),
		with_crowd(regions_and_points_find_what_they_overlap),
		with_crowd(rays_and_sweeps_hit_the_nearest_body),
		with_crowd(a_restored_space_has_the_same_future_ids_and_contacts_included),
		cmocka_unit_test(bytes_that_do_not_suit_a_space_change_nothing),
		with_crowd(a_steady_state_allocates_nothing),
		cmocka_unit_test(awkward_layouts_and_a_huge_body_cost_memory_in_proportion),
		cmocka_unit_test(thousands_in_one_spot_cost_only_the_pairs_that_their_layers_allow),
		cmocka_unit_test(a_fast_swarm_of_specks_costs_only_the_pairs_that_overlap),
		cmocka_unit_test(the_id_of_a_removed_body_names_nothing_ever_again),
		cmocka_unit_test(wild_numbers_and_missing_spaces_are_refused),
		cmocka_unit_test(a_generation_that_wraps_gives_no_id_of_zero),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
