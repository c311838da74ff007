/* Chooses what the screen shows: the game, or something of the daemon's. */
#include <tearless/image.h>

#include "base/clock.h"
#include "daemon/daemon.h"

/* A game that returns sooner is not worth a flash of the splash image. */
#define SPLASH_AFTER_NS NS_PER_SECOND

enum sign {
	SIGN_NONE,
	SIGN_SPLASH, /* or black, with no image */
	SIGN_OUT_OF_ORDER,
	SIGN_LOCK,
	SIGN_CALIBRATOR,
};

/* A game that comes back to the front shows at once, by the frame that it left. */
static bool follow_front(struct daemon *daemon)
{
	struct game *game = roster_front(&daemon->roster);
	struct frames *frames = game && game_is_running(game) ? game->peer.frames : NULL;
	if (!frames || frames->newest < 0)
		return game && game_is_running(game) && game->peer.screen.memory > 1;
	if (frames != daemon->stage.frames || frames->scaling != daemon->stage.scaling) {
		stage_show(&daemon->stage, frames, NULL, 0);
		daemon->signs.stale = true;
	}
	return true;
}

static int64_t run_calibrator(struct signs *signs, int64_t now_ns)
{
	int64_t next_ns =
		signs->calibrator ? calibrator_update(signs->calibrator, now_ns) : CLOCK_NEVER;
	signs->stale |= signs->calibrator != NULL;
	if (next_ns)
		return next_ns;
	calibrator_destroy(signs->calibrator);
	signs->calibrator = NULL;
	return CLOCK_NEVER;
}

static enum sign choose(struct daemon *daemon, int64_t now_ns)
{
	const struct signs *signs = &daemon->signs;
	const struct game *game = roster_front(&daemon->roster);
	if (signs->calibrator)
		return SIGN_CALIBRATOR;
	if (daemon_is_locked(daemon))
		return SIGN_LOCK;
	if (!game || (signs->waiting_since_ns && game_has_given_way(game)))
		return SIGN_OUT_OF_ORDER;
	bool overdue =
		signs->waiting_since_ns && now_ns >= signs->waiting_since_ns + SPLASH_AFTER_NS;
	return !daemon->stage.frames || (signs->splash && overdue) ? SIGN_SPLASH : SIGN_NONE;
}

static void draw(struct signs *signs, enum sign sign, struct stage *stage)
{
	tl_canvas *canvas = stage_begin_cover(stage, sign == SIGN_NONE);
	if (!canvas)
		return;
	if (sign == SIGN_SPLASH && signs->splash)
		splash_draw(signs->splash, canvas);
	if (sign == SIGN_OUT_OF_ORDER && signs->out_of_order.text)
		notice_draw_out_of_order(&signs->out_of_order, canvas);
	if (sign == SIGN_LOCK)
		notice_draw_lock(&signs->lock, canvas);
	if (sign == SIGN_CALIBRATOR)
		calibrator_draw(signs->calibrator, canvas);
	else if (signs->message.text)
		notice_draw_banner(&signs->message, canvas);
	stage_end_cover(stage);
}

int64_t daemon_compose(struct daemon *daemon, int64_t now_ns)
{
	struct signs *signs = &daemon->signs;
	if (follow_front(daemon))
		signs->waiting_since_ns = 0;
	else if (!signs->waiting_since_ns)
		signs->waiting_since_ns = now_ns;
	if (signs->message.text && now_ns >= signs->message_ends_ns)
		signs->stale = notice_set(&signs->message, NULL);
	int64_t next_ns = run_calibrator(signs, now_ns);

	enum sign sign = choose(daemon, now_ns);
	if (sign == SIGN_NONE && !signs->message.text)
		stage_uncover(&daemon->stage);
	else if (signs->stale || sign != signs->drawn || !daemon->stage.covered)
		draw(signs, sign, &daemon->stage);
	signs->drawn = sign;
	signs->stale = false;

	if (signs->message.text)
		next_ns = MIN(next_ns, signs->message_ends_ns);
	int64_t splash_ns = signs->waiting_since_ns + SPLASH_AFTER_NS;
	return signs->waiting_since_ns && splash_ns > now_ns ? MIN(next_ns, splash_ns) : next_ns;
}

void signs_finish(struct signs *signs)
{
	notice_set(&signs->message, NULL);
	notice_set(&signs->lock, NULL);
	notice_set(&signs->out_of_order, NULL);
	tl_image_destroy(signs->splash);
	calibrator_destroy(signs->calibrator);
}
