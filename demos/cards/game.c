#include "game.h"

#include <limits.h>

#include "advice.h"

/* Seconds with no input before it plays by itself: with no game under way, and in somebody's. */
#define FRESH_WAIT 20
#define THINKING_WAIT 120

#define SHOW_PACE 0.45f
#define DRAW_PACE 0.3f
#define FINISH_PACE 0.09f
#define DEAL_PAUSE 1.4f
#define WIN_PAUSE 7

static void note_change(struct game *game, tl_app *app)
{
	const struct deal *deal = &game->deal;
	struct deck_text deck = deal_deck_text(deal);
	tl_save_text(app, "deck", deck.letters);
	tl_save_int(app, "draw", deal->position.draw);
	tl_save_text(app, "moves", deal->moves);

	struct move move;
	bool is_won = position_is_won(&deal->position);
	game->is_finishing = !is_won && advice_can_finish(&deal->position);
	game->is_stuck = !is_won && !advice_next(&deal->position, &move);
}

void game_new_deal(struct game *game, tl_app *app)
{
	deal_start(&game->deal, deck_shuffled(tl_app_random(app)), game->draws_three ? 3 : 1);
	game->wants_dealing = true;
	note_change(game, app);
}

static int saved_count(const tl_app *app, const char *name)
{
	int64_t count = tl_saved_int(app, name, 0);
	return count > 0 && count < INT_MAX ? (int)count : 0;
}

void game_start(struct game *game, tl_app *app)
{
	game->draws_three = saved_count(app, "draws-three");
	game->wins = saved_count(app, "wins");
	game->fewest_moves = saved_count(app, "fewest-moves");
	game->wants_dealing = true;
	game->pause = DEAL_PAUSE;
	if (deal_restore(&game->deal, tl_saved_text(app, "deck", ""),
			 saved_count(app, "draw") == 3 ? 3 : 1, tl_saved_text(app, "moves", "")) &&
	    !position_is_won(&game->deal.position))
		note_change(game, app);
	else
		game_new_deal(game, app);
}

void game_choose_draw(struct game *game, tl_app *app, bool three)
{
	game->draws_three = three;
	tl_save_int(app, "draws-three", three);
	if (!game->deal.move_count) {
		deal_start(&game->deal, game->deal.deck, three ? 3 : 1);
		note_change(game, app);
	}
}

bool game_play(struct game *game, tl_app *app, struct move move)
{
	if (!deal_play(&game->deal, move))
		return false;
	note_change(game, app);
	game->pause = DRAW_PACE;
	if (position_is_won(&game->deal.position)) {
		tl_save_int(app, "wins", ++game->wins);
		if (!game->fewest_moves || game->deal.move_count < game->fewest_moves)
			game->fewest_moves = game->deal.move_count;
		tl_save_int(app, "fewest-moves", game->fewest_moves);
	}
	return true;
}

bool game_can_undo(const struct game *game)
{
	return game->deal.move_count && !game->is_finishing &&
	       !position_is_won(&game->deal.position);
}

void game_undo(struct game *game, tl_app *app)
{
	if (game_can_undo(game) && deal_undo(&game->deal))
		note_change(game, app);
}

const struct deal *game_deal(const struct game *game)
{
	return game->is_showing ? &game->show : &game->deal;
}

/* About one deal in three falls to plain good sense, so it shuffles until it has one. */
static void start_show(struct game *game, tl_app *app)
{
	for (int tries = 0; tries < 30; tries++) {
		deal_start(&game->show, deck_shuffled(tl_app_random(app)), 1);
		if (advice_wins(game->show.position))
			break;
	}
	game->is_showing = game->wants_dealing = true;
	game->pause = DEAL_PAUSE;
}

static void play_show(struct game *game, tl_app *app)
{
	const struct position *position = &game->show.position;
	struct move move;
	if (!advice_next(position, &move) || !deal_play(&game->show, move))
		start_show(game, app);
	else if (position_is_won(position))
		game->pause = WIN_PAUSE;
	else if (advice_can_finish(position))
		game->pause = FINISH_PACE;
	else
		game->pause = move.from == STOCK ? DRAW_PACE : SHOW_PACE;
}

static void finish_a_card(struct game *game, tl_app *app)
{
	struct move move;
	if (!advice_next(&game->deal.position, &move) || !game_play(game, app, move))
		game->is_finishing = false;
	game->pause = FINISH_PACE;
}

float game_update(struct game *game, tl_app *app, float dt)
{
	bool is_under_way = game->deal.move_count && !position_is_won(&game->deal.position);
	float patience = is_under_way ? THINKING_WAIT : FRESH_WAIT;
	float alone = tl_seconds_alone(app);
	game->pause -= dt + tl_seconds_slept(app);
	if (alone == 0 && game->is_showing) {
		game->is_showing = false;
		game->wants_dealing = true;
	} else if (!game->is_showing && !game->is_finishing && alone >= patience) {
		start_show(game, app);
	} else if (game->is_showing && game->pause <= 0) {
		play_show(game, app);
	} else if (game->is_finishing && game->pause <= 0) {
		finish_a_card(game, app);
	}
	return game->is_showing || game->is_finishing ? game->pause : patience - alone;
}
