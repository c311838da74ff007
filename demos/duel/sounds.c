#include "sounds.h"

#define FIGHT_CALL_TICKS (READY_TICKS - 35) /* with the banner */

bool sounds_load(struct sounds *sounds, tl_app *app)
{
	static const char *const files[SOUND_COUNT] = {
		"swish.ogg", "punch.ogg", "kick.ogg",  "block.ogg", "fireball.ogg",  "blast.ogg",
		"jump.ogg",  "fall.ogg",  "drums.ogg", "gong.ogg",  "knock-out.ogg", "victory.ogg",
	};
	for (int i = 0; i < SOUND_COUNT; i++)
		if (!(sounds->all[i] = tl_sound_load(app, files[i])))
			return false;
	return true;
}

/* SOUND_COUNT for none. */
static enum sound of_blow(const struct blow *blow)
{
	if (blow->outcome == MISSED)
		return SOUND_COUNT;
	if (blow->outcome == BLOCKED)
		return SOUND_BLOCK;
	if (blow->action == CAST)
		return SOUND_BLAST;
	return blow->action == PUNCH || blow->action == LOW_PUNCH ? SOUND_PUNCH : SOUND_KICK;
}

static enum sound of_fighter(const struct fighter *before, const struct fighter *after)
{
	if (after->orb.speed != 0 && before->orb.speed == 0)
		return SOUND_FIREBALL;
	if (after->action == before->action && after->age >= before->age)
		return SOUND_COUNT;
	if (after->action >= JUMP && after->action <= BACKFLIP)
		return SOUND_JUMP;
	if (after->action >= PUNCH && after->action <= UPPERCUT)
		return SOUND_SWISH;
	return after->action == LIE ? SOUND_FALL : SOUND_COUNT;
}

static enum sound of_referee(const struct fight *before, const struct fight *after)
{
	if (after->phase == READY && after->phase_ticks != before->phase_ticks)
		return after->phase_ticks == 1			? SOUND_DRUMS
		       : after->phase_ticks == FIGHT_CALL_TICKS ? SOUND_GONG
								: SOUND_COUNT;
	if (after->phase == before->phase)
		return SOUND_COUNT;
	if (after->phase == DECIDED)
		return after->ticks_left ? SOUND_KNOCK_OUT : SOUND_GONG;
	return after->phase == CHEERING && after->winner != NOBODY ? SOUND_VICTORY : SOUND_COUNT;
}

static void play(const struct sounds *sounds, tl_app *app, enum sound sound, float pan, float pitch)
{
	if (sound != SOUND_COUNT)
		tl_play_sound_with(app, sounds->all[sound],
				   &(tl_voice_options){ .pan = pan, .pitch = pitch });
}

void sounds_play(const struct sounds *sounds, tl_app *app, const struct fight *before,
		 const struct fight *after)
{
	/* The camera keeps to the middle of the two. */
	float middle = (after->fighters[0].at.x + after->fighters[1].at.x) / 2;
	for (int side = 0; side < 2; side++) {
		const struct fighter *fighter = &after->fighters[side];
		const struct blow *blow = &after->blows[side];
		play(sounds, app, of_fighter(&before->fighters[side], fighter),
		     (fighter->at.x - middle) / 600, side ? 1.12f : 1);
		/* A combo climbs. */
		play(sounds, app, of_blow(blow), (blow->at.x - middle) / 600,
		     1 + 0.06f * after->fighters[!side].combo);
	}
	play(sounds, app, of_referee(before, after), 0, 1);
}
