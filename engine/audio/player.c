#include "audio/player.h"

#include <stdlib.h>
#include <unistd.h>

#include "audio/porter.h"
#include "base/array.h"
#include "base/bell.h"
#include "base/thread.h"
#include "base/util.h"

#define USUAL_LATENCY_MS 20
#define LONGEST_LATENCY_MS 160
/* This many underruns in that time double the latency. */
#define UNDERRUNS_TO_GROW 3
#define UNDERRUN_WINDOW_NS (10 * NS_PER_SECOND)
/* Silence is played for this long: amplifiers pop when it stops, and HDMI is slow to start. */
#define LINGER_NS (5 * NS_PER_SECOND)
/* How long a sound waits for the card to open, rather than lose its start. */
#define OPENING_NS (250 * NS_PER_MS)
/* A card that takes nothing, as when its monitor has gone, is passed by, and then opened again. */
#define STALLED_NS (200 * NS_PER_MS)
#define DEAD_NS (3 * NS_PER_SECOND)
#define UNHEARD_STEP_NS (20 * NS_PER_MS)

struct player {
	struct mixer *mixer;
	struct feeder *feeder;
	struct porter *porter;
	pthread_t thread;
	int bell;
	atomic_bool quitting, asleep;

	struct sound_card *card;
	int latency_ms, underruns;
	int64_t first_underrun_ns;
	bool wanted;
	int64_t wanted_changed_ns, busy_ns, fed_ns;
	int64_t next_heard_ns; /* when the next frame that is mixed will be */
	int64_t paced_ns;      /* see room_by_the_clock */
};

static int64_t duration_ns(int frames, int rate)
{
	return frames * NS_PER_SECOND / rate;
}

static void mix(struct player *player, int rate, int frames, float *to)
{
	mixer_mix(player->mixer, rate, frames, player->next_heard_ns, to);
	player->next_heard_ns += duration_ns(frames, rate);
	if (player->mixer->hungry)
		feeder_run(player->feeder);
	player->mixer->hungry = false;
}

static void mix_unheard(struct player *player, int64_t now_ns)
{
	player->next_heard_ns = MAX(player->next_heard_ns, now_ns - NS_PER_SECOND);
	while (player->next_heard_ns < now_ns + UNHEARD_STEP_NS)
		mix(player, MIX_RATE, BLOCK_FRAMES, NULL);
}

static void give_back(struct player *player)
{
	porter_want(player->porter, player->wanted ? player->latency_ms : 0);
	porter_give_back(player->porter, player->card);
	player->card = NULL;
}

/* True if the card is to be opened again, with more latency. */
static bool note_underrun(struct player *player, int64_t now_ns)
{
	if (now_ns > player->first_underrun_ns + UNDERRUN_WINDOW_NS) {
		player->first_underrun_ns = now_ns;
		player->underruns = 0;
	}
	player->paced_ns = 0;
	if (++player->underruns < UNDERRUNS_TO_GROW || player->latency_ms >= LONGEST_LATENCY_MS)
		return false;
	player->latency_ms *= 2;
	player->underruns = 0;
	return true;
}

/* ALSA's null and file devices take all that they are given at once. No real card is 1% fast. */
static int room_by_the_clock(struct player *player, int64_t now_ns)
{
	int64_t most_ns = duration_ns(2 * player->card->wanted_frames, player->card->rate);
	player->paced_ns = MAX(player->paced_ns, now_ns - most_ns);
	return (int)((now_ns - player->paced_ns) * player->card->rate / NS_PER_SECOND);
}

static enum card_health feed_card(struct player *player, int64_t now_ns)
{
	struct sound_card *card = player->card;
	struct card_level level;
	enum card_health health = sound_card_measure(card, &level);
	if (health != CARD_PLAYS)
		return health;
	int allowed = room_by_the_clock(player, now_ns), room = MIN(level.room, allowed);
	if (room) {
		player->fed_ns = now_ns;
		player->next_heard_ns = now_ns + level.delay_ns;
		player->paced_ns += duration_ns(room, card->rate) * 99 / 100;
	}
	for (int count; room && health == CARD_PLAYS; room -= count) {
		float samples[BLOCK_FRAMES * 2];
		count = MIN(room, BLOCK_FRAMES);
		mix(player, card->rate, count, samples);
		health = sound_card_write(card, samples, count);
	}
	return health;
}

/* By our own timer and not the card's periods, which under dmix are as long as the latency. */
static int64_t play_on_card(struct player *player, int64_t now_ns)
{
	enum card_health health = feed_card(player, now_ns);
	if (health == CARD_IS_LOST || now_ns > player->fed_ns + DEAD_NS ||
	    (health == CARD_RAN_DRY && note_underrun(player, now_ns))) {
		give_back(player);
		return now_ns;
	}
	if (now_ns > player->fed_ns + STALLED_NS) {
		/* The wait is not made up: a film would jump. */
		player->next_heard_ns = MAX(player->next_heard_ns, now_ns);
		mix_unheard(player, now_ns);
	}
	if (health == CARD_RAN_DRY)
		return now_ns + NS_PER_MS;
	return now_ns + duration_ns(player->card->wanted_frames / 4, player->card->rate);
}

static int64_t play_without_card(struct player *player, bool busy, int64_t now_ns)
{
	bool opening = player->wanted && !porter_has_failed(player->porter) &&
		       now_ns < player->wanted_changed_ns + OPENING_NS;
	if (busy && !opening) {
		player->next_heard_ns = player->next_heard_ns ? player->next_heard_ns : now_ns;
		mix_unheard(player, now_ns);
		return now_ns + UNHEARD_STEP_NS;
	}
	player->next_heard_ns = 0;
	if (!player->wanted)
		return CLOCK_NEVER;
	return opening ? player->wanted_changed_ns + OPENING_NS : player->busy_ns + LINGER_NS;
}

/* A card that is no longer wanted is kept until the fade to silence has been heard. */
static void keep_or_release_card(struct player *player, bool wanted, int64_t now_ns)
{
	if (wanted != player->wanted)
		player->wanted_changed_ns = now_ns;
	player->wanted = wanted;
	player->mixer->hushed = !wanted;
	int64_t fade_ns = player->latency_ms * NS_PER_MS +
			  (int64_t)(2 * GLIDE_SHORTEST_SECONDS * NS_PER_SECOND);
	if (player->card && !wanted && now_ns >= player->wanted_changed_ns + fade_ns)
		give_back(player);
	if (player->card)
		return;
	porter_want(player->porter, wanted ? player->latency_ms : 0);
	player->card = wanted ? porter_take(player->porter) : NULL;
	player->fed_ns = now_ns;
}

/* Returns when to be called again. */
static int64_t tend(struct player *player, int64_t now_ns)
{
	mixer_follow(player->mixer);
	const struct score *score = player->mixer->score;
	bool busy = !score->halted && mixer_is_busy(player->mixer);
	if (busy)
		player->busy_ns = now_ns;
	bool wanted = !player->quitting && !score->away && now_ns < player->busy_ns + LINGER_NS;
	if (player->porter)
		keep_or_release_card(player, wanted, now_ns);
	return player->card ? play_on_card(player, now_ns)
			    : play_without_card(player, busy, now_ns);
}

static void *run(void *data)
{
	struct player *player = data;
	sound_card_hush_alsa();
	/* Few users may. The others get a longer latency if they need it. */
	sched_setscheduler(0, SCHED_RR, &(struct sched_param){ .sched_priority = 1 });
	for (;;) {
		/* Set before the score is read, so that a newer one is sure to ring. */
		player->asleep = true;
		int64_t next_ns = tend(player, clock_now_ns());
		if (player->quitting && !player->card)
			return NULL;
		player->asleep = !player->card;
		bell_wait(player->bell, next_ns);
	}
}

struct player *player_create(struct mixer *mixer, struct feeder *feeder, const char *device)
{
	struct player *player = allocate(1, sizeof *player);
	if (!player)
		return NULL;
	player->mixer = mixer;
	player->feeder = feeder;
	player->latency_ms = USUAL_LATENCY_MS;
	player->busy_ns = clock_now_ns();
	player->bell = bell_create();
	player->porter = device && player->bell >= 0 ? porter_create(device, player->bell) : NULL;
	if (player->bell >= 0 && (player->porter || !device) &&
	    thread_start(&player->thread, "tl-mixer", run, player))
		return player;
	porter_destroy(player->porter);
	if (player->bell >= 0)
		close(player->bell);
	free(player);
	return NULL;
}

void player_destroy(struct player *player)
{
	if (!player)
		return;
	player->quitting = true;
	bell_ring(player->bell);
	pthread_join(player->thread, NULL);
	porter_destroy(player->porter);
	close(player->bell);
	free(player);
}

/* While it feeds a card it looks often enough. */
void player_wake(struct player *player)
{
	if (player->asleep)
		bell_ring(player->bell);
}
