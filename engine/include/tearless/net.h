/*
 * Messages between two to eight players, over UDP. One hosts, and the others join it. It is made
 * for a LAN or a VPN: nothing is encrypted, and nobody proves who they are. Link tearless-net.
 */
#ifndef TEARLESS_NET_H
#define TEARLESS_NET_H

#include "api.h"

#define TL_NET_MAX_PLAYERS 8
/* In bytes. */
#define TL_NET_MAX_MESSAGE 65536
#define TL_NET_MAX_UNRELIABLE 1024
#define TL_NET_MAX_NAME 63

/* The host is player 0. Whoever joins gets the lowest number that is free. */
#define TL_NET_HOST 0
#define TL_NET_OTHERS (-1)

/* It belongs to one thread at a time. No call but tl_net_wait ever waits. */
typedef struct tl_net tl_net;

typedef struct tl_net_options {
	/* Whoever differs from the host in these, or in the version of Tearless, is refused. */
	const char *game; /* default: the app's name */
	const char *version;
	int players;   /* the most that the host admits, itself included. Default 8 */
	float timeout; /* seconds of silence after which a player has gone. Default 10 */
} tl_net_options;

/*
 * Listens at "ADDRESS:PORT". The address is one of this machine's, or 0.0.0.0 for all of them, and
 * port 0 is any that is free. With an app, the net is destroyed with it, and is part of its
 * recording. With NULL, it is yours.
 */
TL_API tl_net *tl_net_host_sized(tl_app *app, const char *address, const tl_net_options *options,
				 size_t options_size);
static inline tl_net *tl_net_host_with(tl_app *app, const char *address,
				       const tl_net_options *options)
{
	return tl_net_host_sized(app, address, options, sizeof *options);
}
static inline tl_net *tl_net_host(tl_app *app, const char *address)
{
	return tl_net_host_with(app, address, NULL);
}

/* Starts to join "ADDRESS:PORT" or "NAME:PORT". TL_NET_JOINED or TL_NET_CLOSED will follow. */
TL_API tl_net *tl_net_join_sized(tl_app *app, const char *address, const tl_net_options *options,
				 size_t options_size);
static inline tl_net *tl_net_join_with(tl_app *app, const char *address,
				       const tl_net_options *options)
{
	return tl_net_join_sized(app, address, options, sizeof *options);
}
static inline tl_net *tl_net_join(tl_app *app, const char *address)
{
	return tl_net_join_with(app, address, NULL);
}

/* Delivers the reliable messages still on their way, and says goodbye. Poll for TL_NET_CLOSED. */
TL_API void tl_net_leave(tl_net *net);
/* Says goodbye at once. What has not arrived by then is lost. */
TL_API void tl_net_destroy(tl_net *net);

typedef enum tl_net_event_type {
	TL_NET_JOINED, /* a newcomer hears of itself first, and then of each who is there */
	TL_NET_LEFT,
	TL_NET_MESSAGE,
	TL_NET_TURNED_AWAY, /* for the host: somebody was refused */
	TL_NET_CLOSED,	    /* the last event: this machine is out of the game */
} tl_net_event_type;

/* Why a player left, or was turned away, or the net closed. */
typedef enum tl_net_cause {
	TL_NET_NO_CAUSE,
	TL_NET_GOODBYE,
	TL_NET_TIMED_OUT,
	TL_NET_DROPPED,	    /* by tl_net_drop */
	TL_NET_UNREACHABLE, /* the name is unknown, or no host answered */
	TL_NET_DIFFERENT,   /* another game or version */
	TL_NET_FULL,
	TL_NET_LOCKED,
} tl_net_cause;

typedef struct tl_net_event {
	tl_net_event_type type;
	tl_net_cause cause;
	int player;	   /* who joined, left or sent it. Else -1 */
	bool reliable;	   /* how a message was sent */
	const void *bytes; /* of a message, aligned for any type */
	size_t size;
	const char *text; /* what happened, in words for the player. Empty for a message */
} tl_net_event;

/*
 * The next event, good until the next poll, or NULL. All the work is done here, so poll until NULL
 * in every tick.
 */
TL_API const tl_net_event *tl_net_poll(tl_net *net);
/* For a program with no app: sleeps until there may be something to poll, or for `seconds`. */
TL_API void tl_net_wait(tl_net *net, float seconds);

/*
 * To one player, or to TL_NET_OTHERS. It arrives once, and in order. False, with nothing sent, if
 * it is too large, that player is not there, or too much is still on its way.
 */
TL_API bool tl_net_send(tl_net *net, int to, const void *bytes, size_t size);
/* It arrives at most once, in any order, and never waits for another. */
TL_API bool tl_net_send_unreliable(tl_net *net, int to, const void *bytes, size_t size);
/* Messages leave at the end of the app's tick, or at the next poll or wait. This sends them now. */
TL_API void tl_net_flush(tl_net *net);

/* This machine's player, or -1 while it is not in the game. */
TL_API int tl_net_me(const tl_net *net);
/* Who is in the game: bit N is player N. */
TL_API unsigned tl_net_players(const tl_net *net);
/* The seconds to a player and back, smoothed. 0 until it is known. */
TL_API float tl_net_round_trip(const tl_net *net, int player);
/* What others give to tl_net_join. For a host on 0.0.0.0, it has this machine's first address. */
TL_API const char *tl_net_address(const tl_net *net);

/* These two are for the host. While it is locked, nobody may join. */
TL_API void tl_net_lock(tl_net *net, bool locked);
TL_API void tl_net_drop(tl_net *net, int player);

#endif
