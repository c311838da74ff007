/*
 * Rollback, for a game that is the same on every machine given the same inputs. Only inputs are
 * sent. One that is late is guessed; when the guess was wrong, the game is put back, and the ticks
 * since then run again. Link tearless-net.
 */
#ifndef TEARLESS_ROLLBACK_H
#define TEARLESS_ROLLBACK_H

#include "net.h"
#include "random.h"

#define TL_ROLLBACK_MAX_INPUT 32	 /* bytes */
#define TL_ROLLBACK_MAX_STATE (64 << 20) /* bytes */
#define TL_ROLLBACK_MAX_DELAY 30	 /* ticks */
#define TL_ROLLBACK_MAX_WINDOW 120	 /* ticks */

/* One match. It is always yours to destroy, even if it was made with an app. */
typedef struct tl_rollback tl_rollback;

typedef struct tl_rollback_tick {
	uint64_t number;    /* from 0 */
	const void *inputs; /* an array of TL_NET_MAX_PLAYERS. Zero for whoever is not playing */
	unsigned players;   /* bit N is player N, who leaves in the same tick everywhere */
	bool again;	    /* this tick has run before */
	tl_random *random;  /* the match's own, which tl_app_random also is during `step` */
} tl_rollback_tick;

/* No callback may call this header's functions, tl_rollback_get_info aside. */
typedef struct tl_rollback_options {
	void *data; /* handed to each callback */
	/* Runs one tick. It may depend on nothing but the state and `tick`. */
	void (*step)(void *data, const tl_rollback_tick *tick);
	size_t input_size; /* of one player's input */

	/* All that `step` changes: either one value with no pointers and no padding, */
	void *state;
	size_t state_size;
	/* or bytes. `save` returns how many it needs, and writes them if `capacity` is enough. */
	size_t (*save)(void *data, void *bytes, size_t capacity);
	void (*restore)(void *data, const void *bytes, size_t size);
	/*
	 * Optional: a hash of the game as it is now, for a state whose bytes differ between
	 * machines, as a saved scene's do. Default: a hash of those bytes.
	 */
	uint32_t (*checksum)(void *data);

	/*
	 * Optional: once for each tick, in order, when it will never run again. `state` is as saved
	 * after it. This is the place for what cannot be taken back, such as saving a win.
	 */
	void (*settle)(void *data, const tl_rollback_tick *tick, const void *state, size_t size);

	uint64_t seed; /* the host's is used. Default: from tl_app_random, or 0 with no app */
	int delay;     /* ticks until this player's input acts. Default 2; negative for none */
	int window;    /* the most ticks that are guessed before the match waits. Default 12 */
} tl_rollback_options;

/*
 * Each player calls this, with the game in the same state. The host's call starts the match, among
 * those who are there, and nobody may join until it is destroyed. A net has one match at a time.
 */
TL_API tl_rollback *tl_rollback_create_sized(tl_net *net, const tl_rollback_options *options,
					     size_t options_size);
static inline tl_rollback *tl_rollback_create(tl_net *net, const tl_rollback_options *options)
{
	return tl_rollback_create_sized(net, options, sizeof *options);
}

/*
 * A sync test, with no network: each update goes back by the window and runs those ticks again, and
 * any difference is a desync. Its input is an array, for all its players. `app` may be NULL.
 */
TL_API tl_rollback *tl_rollback_create_test_sized(tl_app *app, int players,
						  const tl_rollback_options *options,
						  size_t options_size);
static inline tl_rollback *tl_rollback_create_test(tl_app *app, int players,
						   const tl_rollback_options *options)
{
	return tl_rollback_create_test_sized(app, players, options, sizeof *options);
}

/* Leaves the match, but not the net. The host's leaving ends it for all. */
TL_API void tl_rollback_destroy(tl_rollback *rollback);

/*
 * Once a tick, after polling the net. Mends wrong guesses, and runs one new tick with this player's
 * input. False if it ran none, as it waits for another player or has stopped: `input` is not used.
 */
TL_API bool tl_rollback_update(tl_rollback *rollback, const void *input);

typedef enum tl_rollback_status {
	TL_ROLLBACK_STARTING, /* the host has not begun */
	TL_ROLLBACK_PLAYING,
	TL_ROLLBACK_DESYNC, /* the machines' states differ after tick `agreed` has run */
	TL_ROLLBACK_ENDED,  /* the host has gone, or the match cannot go on */
} tl_rollback_status;

typedef struct tl_rollback_info {
	tl_rollback_status status;
	const char *text;     /* why it has stopped, in words for the player. Else empty */
	uint64_t ticks;	      /* how many have run, */
	uint64_t settled;     /* will never run again, */
	uint64_t agreed;      /* and are known to have ended the same on every machine */
	uint64_t repeated;    /* how many steps were run again, in all */
	unsigned waiting_for; /* the players whose inputs held the last update back */
} tl_rollback_info;

/* Never NULL. It lasts as long as the match, and changes with each update. */
TL_API const tl_rollback_info *tl_rollback_get_info(const tl_rollback *rollback);

#endif
