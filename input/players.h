/* Which pad is which player, and what the owner has been told of each. */
#pragma once

#include "input/hub.h"

/* A string that the pad does not offer is empty. */
struct pad_identity {
	int vendor, product;
	char name[128];
	char serial[64];
	char port[HUB_NAME_SIZE];
	char node[32]; /* the end of its sysfs path, which differs after every replug */
};

#define NO_PLAYER (-1)
#define ANY_PLAYER (-2)

struct pad_claim {
	struct pad_claim *next;
	struct pad_identity identity;
	int player;
	int wish; /* ANY_PLAYER, unless it is changed after joining */
};

/* Starts zeroed, but for `owner`. */
struct players {
	const struct hub_callbacks *owner;
	struct pad_claim *claims; /* of every pad that is open, oldest first */
	struct player {
		struct pad_identity last_pad;
		bool ever_used, taken, announced;
		bool reserved, wired;
		float values[HUB_PAD_CONTROL_COUNT]; /* the greater of the next two */
		float of_pad[HUB_PAD_CONTROL_COUNT], of_wires[HUB_PAD_CONTROL_COUNT];
	} slots[HUB_MAX_PLAYERS];
};

/* The claim has NO_PLAYER until players_settle finds it one, and must last until it leaves. */
void players_join(struct players *players, struct pad_claim *claim);
/* Releases the pad's controls. */
void players_leave(struct players *players, struct pad_claim *claim);
/*
 * Gives waiting pads their players, and announces who came and went. A pad that left and joined
 * again since the last call was never gone. Returns how many pads are left waiting.
 */
int players_settle(struct players *players);

/* Sends the values that changed. */
void players_update(struct players *players, int player, const float values[HUB_PAD_CONTROL_COUNT]);

/* A reserved player is only for a pad that wishes it. A wired one is there even with no pad. */
void players_wire(struct players *players, int player, bool reserved, bool wired);
/* As players_update, for what comes from a cabinet's wires and not from the player's pad. */
void players_update_wired(struct players *players, int player,
			  const float values[HUB_PAD_CONTROL_COUNT]);
