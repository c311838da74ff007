#include "sounds.h"

#define SHOW_VOLUME 0.35f

bool sounds_load(struct sounds *sounds, tl_app *app)
{
	static const char *const files[SOUND_COUNT] = {
		"deal.ogg",   "lift.ogg", "move.ogg",	"draw.ogg",
		"gather.ogg", "home.ogg", "refuse.ogg", "won.ogg",
	};
	for (int i = 0; i < SOUND_COUNT; i++)
		if (!(sounds->all[i] = tl_sound_load(app, files[i])))
			return false;
	return true;
}

static void play(const struct sounds *sounds, tl_app *app, enum sound sound)
{
	tl_play_sound(app, sounds->all[sound]);
}

/* A foundation climbs a major scale, from the ace to the king. */
static void ring(const struct sounds *sounds, tl_app *app, int rank)
{
	static const float scale[] = { 1, 1.1225f, 1.2599f, 1.3348f, 1.4983f, 1.6818f, 1.8877f };
	float pitch = scale[rank % 7] * (rank < 7 ? 1.0f : 2.0f);
	tl_play_sound_with(app, sounds->all[SOUND_HOME], &(tl_voice_options){ .pitch = pitch });
}

/* Every move makes just one pile grow. False if there was none. */
static bool follow_move(const struct sounds *sounds, tl_app *app, const struct position *position)
{
	for (int pile = STOCK; pile < PILES; pile++) {
		int count = position->piles[pile].count;
		if (count <= sounds->position.piles[pile].count)
			continue;
		play(sounds, app,
		     pile == STOCK   ? SOUND_GATHER
		     : pile == WASTE ? SOUND_DRAW
				     : SOUND_MOVE);
		if (is_foundation(pile))
			ring(sounds, app, count - 1);
		if (position_is_won(position))
			play(sounds, app, SOUND_WON);
		return true;
	}
	return false;
}

static bool begins_to_shake(const struct table *table)
{
	for (int card = 0; card < CARDS; card++)
		if (tl_tween_value(&table->sprites[card].shake) == 1)
			return true;
	return false;
}

void sounds_update(struct sounds *sounds, tl_app *app, const struct game *game,
		   const struct table *table, struct lift lift)
{
	const struct position *position = &game_deal(game)->position;
	tl_bus_set_volume(app, TL_BUS_ALL, game->is_showing ? SHOW_VOLUME : 1, 0);
	if (game->wants_dealing)
		play(sounds, app, SOUND_DEAL);
	else if (begins_to_shake(table))
		play(sounds, app, SOUND_REFUSE);
	else if (!follow_move(sounds, app, position) && lift.count != sounds->lifted)
		play(sounds, app, SOUND_LIFT);
	sounds->position = *position;
	sounds->lifted = lift.count;
}
