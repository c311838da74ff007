/* The person's deal and the record of their wins; and a second deal, which plays itself. */
#pragma once

#include "deal.h"

struct game {
	struct deal deal, show;
	bool draws_three; /* from the next deal on */
	int wins, fewest_moves;

	bool is_showing;
	bool is_finishing, is_stuck; /* the person's deal */
	bool wants_dealing;	     /* there are new cards to put on the table */
	float pause;		     /* seconds until the next move that nobody makes */
};

/* Takes up the saved deal, or starts one. */
void game_start(struct game *game, tl_app *app);
void game_new_deal(struct game *game, tl_app *app);
void game_choose_draw(struct game *game, tl_app *app, bool three);
bool game_play(struct game *game, tl_app *app, struct move move);
bool game_can_undo(const struct game *game);
void game_undo(struct game *game, tl_app *app);

/* The deal that is on the table. */
const struct deal *game_deal(const struct game *game);
/* Returns how many seconds may pass with nothing to do. */
float game_update(struct game *game, tl_app *app, float dt);
