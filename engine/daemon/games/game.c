#include "daemon/games/game.h"

#include "base/clock.h"
#include "daemon/deploy/shelf.h"
#include "daemon/journal.h"

int game_start(struct game *game, const struct nursery *nursery, int64_t now_ns)
{
	game->pulse = (struct pulse){ .heard_ns = now_ns };
	game->version = game->career.history.kept[0];
	struct shelf shelf = shelf_of(nursery->state_folder, game->name);
	struct shelf_path folder = shelf_path(&shelf, game->version.name);
	bool deployed = *game->version.name && !version_is(&game->version, VERSION_INSTALLED);
	int link = process_start(&game->process, nursery, game->config,
				 deployed ? folder.text : NULL, NULL);
	if (link < 0)
		return -link;
	peer_init(&game->peer, nursery->lookout, link);
	game->doom = ENDING_EXIT;
	game->had_input = game->asked_in_vain = false;
	game->restarts += game->owes_restart;
	game->owes_restart = false;
	return 0;
}

void game_stop(struct game *game, enum ending_cause cause, int64_t now_ns)
{
	if (!game_is_alive(game))
		return;
	game->doom = cause;
	process_stop(&game->process, cause != ENDING_STOPPED, now_ns);
}

static void explain_slow_start(const struct game *game)
{
	journal_say(LOG_WARNING, "%s did not start within its start_time. %s", game->name,
		    game->peer.greeted
			    ? "If it needs longer, raise that."
			    : "It never spoke to the daemon: it must be a Tearless game, "
			      "and be given no --backend.");
}

int64_t game_take_pulse(struct game *game, int64_t now_ns)
{
	if (game_is_alive(game)) {
		struct pulse *pulse = &game->pulse;
		const struct game_config *config = game->config;
		int64_t next_ns = pulse_take(pulse, now_ns);
		if (now_ns >= pulse_ping_ns(pulse, config->hang_ns)) {
			pulse->pinged_ns = now_ns;
			game->peer.owes_ping = true;
		}
		int64_t death_ns = pulse_death_ns(pulse, config->start_ns, config->hang_ns);
		if (now_ns < death_ns)
			return MIN(MIN(next_ns, death_ns), pulse_ping_ns(pulse, config->hang_ns));
		if (!pulse->started)
			explain_slow_start(game);
		game_stop(game, ENDING_HANG, now_ns);
	}
	return game_is_running(game) ? game->process.overdue_ns : CLOCK_NEVER;
}

bool game_has_ended(struct game *game, const struct nursery *nursery, struct ending *ending,
		    int64_t now_ns)
{
	if (!process_has_ended(&game->process, nursery, ending, now_ns))
		return false;
	peer_finish(&game->peer);
	if (game->doom != ENDING_EXIT)
		*ending = (struct ending){ game->doom, 0 };
	return true;
}
