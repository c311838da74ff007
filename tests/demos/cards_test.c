/* The rules of Klondike, undoing, advice and the layout. */
#include "demos/cards/advice.h"
#include "demos/cards/deal.h"
#include "demos/cards/layout.h"
#include "support/test.h"

static struct deal deal, other;

static void start(uint64_t seed, int draw)
{
	deal_start(&deal, deck_shuffled(&(tl_random){ seed }), draw);
}

static void assert_same(const struct position *a, const struct position *b)
{
	assert_int_equal(a->fanned, b->fanned);
	for (int i = 0; i < PILES; i++) {
		assert_int_equal(a->piles[i].count, b->piles[i].count);
		assert_int_equal(a->piles[i].hidden, b->piles[i].hidden);
		assert_memory_equal(a->piles[i].cards, b->piles[i].cards, a->piles[i].count);
	}
}

static void a_card_goes_only_where_the_rules_say(void **state)
{
	int on_columns = 0, on_empty = 0, on_foundations = 0;
	for (int card = 0; card < CARDS; card++) {
		struct position p = { .piles[WASTE] = { .cards = { (uint8_t)card }, .count = 1 } };
		on_empty += position_allows(&p, (struct move){ WASTE, TABLEAU, 1 });
		assert_int_equal(position_allows(&p, (struct move){ WASTE, FOUNDATION, 1 }),
				 card % 13 == 0);
		for (int under = 0; under < CARDS; under++) {
			p.piles[TABLEAU] = (struct pile){ .cards = { (uint8_t)under }, .count = 1 };
			p.piles[FOUNDATION].count = (uint8_t)(under % 13 + 1);
			memset(p.piles[FOUNDATION].cards, under, 13);
			if (position_allows(&p, (struct move){ WASTE, TABLEAU, 1 })) {
				assert_int_equal(under % 13, card % 13 + 1);
				assert_int_not_equal("brrb"[under / 13], "brrb"[card / 13]);
				on_columns++;
			}
			if (position_allows(&p, (struct move){ WASTE, FOUNDATION, 1 })) {
				assert_int_equal(card, under + 1);
				on_foundations++;
			}
		}
	}
	assert_int_equal(on_empty, 4);
	assert_int_equal(on_columns, 48 * 2);
	assert_int_equal(on_foundations, 48);
}

static void the_stock_comes_round_in_the_same_order(void **state)
{
	for (int draw = 1; draw <= 3; draw += 2) {
		start(1, draw);
		struct position first = deal.position;
		deal_play(&deal, DRAW);
		assert_int_equal(deal.position.piles[WASTE].count, draw);
		assert_int_equal(deal.position.piles[WASTE].cards[draw - 1],
				 deal.deck.cards[27 + draw]);
		for (int i = 0; i < 24 / draw; i++)
			assert_true(deal_play(&deal, DRAW));
		assert_same(&deal.position, &first);
	}
}

static void play_at_random(tl_random *random)
{
	struct move move;
	do {
		move.from = tl_random_int(random, -1, PILES);
		move.to = tl_random_int(random, -1, PILES);
		move.count = tl_random_int(random, 0, 4);
	} while (!deal_play(&deal, move));
}

static void random_play_loses_no_card_and_can_be_undone_and_restored(void **state)
{
	static struct position before[150];
	for (uint64_t seed = 0; seed < 10; seed++) {
		tl_random random = { seed };
		start(seed, seed % 2 ? 3 : 1);
		for (int i = 0; i < 150; i++) {
			before[i] = deal.position;
			play_at_random(&random);
		}
		uint64_t seen = 0;
		for (const struct pile *p = deal.position.piles; p < deal.position.piles + PILES;
		     p++) {
			assert_true(!p->hidden || p->hidden < p->count);
			for (int i = 0; i < p->count; i++)
				seen += UINT64_C(1) << p->cards[i];
		}
		assert_int_equal(seen, (UINT64_C(1) << CARDS) - 1);

		struct deck_text deck = deal_deck_text(&deal);
		assert_true(deal_restore(&other, deck.letters, deal.position.draw, deal.moves));
		assert_same(&other.position, &deal.position);
		for (int i = 149; i >= 0; i--) {
			assert_true(deal_undo(&other));
			assert_same(&other.position, &before[i]);
		}
		assert_false(deal_undo(&other));
	}
}

static void a_damaged_save_is_played_only_as_far_as_it_is_sound(void **state)
{
	start(0, 1);
	struct deck_text deck = deal_deck_text(&deal);
	assert_true(deal_restore(&other, deck.letters, 1, "ABBABB\xff~!ABB"));
	assert_int_equal(other.move_count, 2);
	deck.letters[0] = deck.letters[1];
	assert_false(deal_restore(&other, deck.letters, 1, ""));
	assert_false(deal_restore(&other, "", 1, ""));
}

static void advice_is_legal_comes_to_an_end_and_often_wins(void **state)
{
	int wins = 0;
	for (uint64_t seed = 0; seed < 120; seed++) {
		start(seed, seed % 2 ? 3 : 1);
		for (struct move move; advice_next(&deal.position, &move);) {
			assert_true(deal_play(&deal, move));
			assert_true(deal.move_count < 1000);
		}
		wins += position_is_won(&deal.position);
	}
	assert_true(wins >= 15);
}

static void the_longest_column_stays_on_any_screen(void **state)
{
	static const tl_vec2 screens[] = { { 240, 320 },  { 320, 240 },	  { 800, 480 },
					   { 720, 720 },  { 1920, 1080 }, { 1080, 1920 },
					   { 1920, 480 }, { 3840, 2160 } };
	const struct position longest = { .piles[PILES - 1] = { .count = 19, .hidden = 6 } };
	for (size_t i = 0; i < sizeof screens / sizeof *screens; i++) {
		struct layout layout = layout_for(screens[i]);
		tl_vec2 spot = layout_spot(&layout, &longest, PILES - 1, 18);
		tl_rect last = layout_card_at(&layout, spot);
		assert_true(last.x + last.width <= screens[i].x &&
			    last.y + last.height <= screens[i].y);
		assert_true(spot.y - layout_spot(&layout, &longest, PILES - 1, 17).y >=
			    last.width / 6);
		assert_false(tl_rects_overlap(layout.cards, layout.tools));
		assert_true(layout.tools.x >= 0);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_card_goes_only_where_the_rules_say),
		cmocka_unit_test(the_stock_comes_round_in_the_same_order),
		cmocka_unit_test(random_play_loses_no_card_and_can_be_undone_and_restored),
		cmocka_unit_test(a_damaged_save_is_played_only_as_far_as_it_is_sound),
		cmocka_unit_test(advice_is_legal_comes_to_an_end_and_often_wins),
		cmocka_unit_test(the_longest_column_stays_on_any_screen),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
