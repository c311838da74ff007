/* The same text as kiosk.ini and as show.ini. What is read must keep what its header promises. */
#include "base/clock.h"
#include "cli/show/playlist.h"
#include "common/plain_text.h"
#include "daemon/games/director.h"
#include "daemon/setup.h"
#include "fuzz/fuzz.h"

static void tell_of_kiosk(void *count, const char *line)
{
	require(strncmp(line, "kiosk.ini:", 10) == 0 && !strchr(line, '\n'));
	++*(int *)count;
}

static void check_game(const struct game_config *game)
{
	require(*game->name && !strchr(game->name, '/') && *game->name != '.');
	require(game->command[0] && *game->command[0] && is_utf8(game->title));
	require(game->turn_ns > 0 && game->start_ns > 0 && game->hang_ns > 0);
	require(game_config_runs_alike(game, game));
	for (char **variable = game->environment; *variable; variable++)
		require(strchr(*variable, '='));
	const char *paths[] = { game->icon, game->folder, game->state_folder, *game->devices };
	for (size_t i = 0; i < LENGTH(paths); i++)
		require(!paths[i] || *paths[i] == '/');
}

static void check_display_flags(const struct config *config)
{
	char name[] = "daemon", *words[32] = { name };
	int count = 1;
	for (char **flag = config->display_flags; *flag; flag++)
		words[count++] = *flag;
	struct settings settings;
	require(settings_parse(&settings, &daemon_usage, count, words));
	settings_finish(&settings);
}

/* From a year's uptime on, with visitors and games that fail. */
static void direct(const struct config *config)
{
	int64_t now_ns = 31536000 * NS_PER_SECOND;
	struct director director;
	director_init(&director, config, now_ns);
	for (int step = 0; step < 12; step++) {
		bool able[CONFIG_MAX_GAMES + 1];
		for (size_t i = 0; i < LENGTH(able); i++)
			able[i] = (i + step) % 3;
		int front = director_front(&director, able);
		require(front == NO_GAME ||
			(front < config->game_count + config->launcher && able[front]));
		if (step % 4 == 1)
			director_visitor_acts(&director, now_ns);
		int64_t next_ns = director_next_ns(&director, now_ns);
		require(next_ns > now_ns);
		now_ns = next_ns == CLOCK_NEVER ? now_ns : next_ns;
		director_advance(&director, now_ns);
	}
}

static void read_as_kiosk(const uint8_t *data, size_t size)
{
	int mistakes = 0;
	struct config *config =
		config_load(fuzz_file("kiosk.ini", data, size), tell_of_kiosk, &mistakes);
	require(!config == (mistakes > 0));
	if (!config)
		return;
	require(config->game_count >= 1 && (config->launcher || config->show_count));
	require(config->volume >= 0 && config->volume <= 100 && config->out_of_order);
	for (int i = 0; i < config->game_count; i++)
		check_game(&config->games[i]);
	check_display_flags(config);
	direct(config);
	config_destroy(config);
}

static void tell_of_show(const char *mistake)
{
	require(strncmp(mistake, "show.ini:", 9) == 0);
}

static void tell_omission(void *data, const char *name, const char *why)
{
}

static void check_slide(const struct slide *slide)
{
	const struct manner *manner = &slide->manner;
	require(slide->file->kind <= KIND_TEXT && !manner->skip);
	require(manner->seconds >= 0 && manner->seconds <= SCRIPT_LONGEST_SECONDS);
	require(manner->fade >= 0 && manner->volume >= 0 && manner->volume <= 1);
	require(!manner->caption ||
		(is_utf8(manner->caption) && strlen(manner->caption) <= SCRIPT_MAX_TEXT));
}

static void read_as_show(const uint8_t *data, size_t size)
{
	static const char *const names[] = { "10.png", "2.PNG", "a.gif", "a.jpg",
					     "a.txt",  "b.mp4", "c.dng", "\xc3\xa9.txt" };
	struct script script = script_parse("show.ini", (const char *)data, size, tell_of_show);
	struct folder folder = { 0 };
	for (size_t i = 0; i < LENGTH(names); i++)
		require(folder_add(&folder, &(struct folder){ 0 },
				   &(tl_folder_entry){ names[i], .modified = (double)i }));
	struct playlist playlist = { 0 };
	require(playlist_build(&playlist, &folder, &script, 1, tell_omission, NULL));
	require(playlist.slides.count <= LENGTH(names) + script.cues.count);
	for (size_t i = 0; i < playlist.slides.count; i++)
		check_slide(&playlist.slides.items[i]);
	free(playlist.slides.items);
	folder_finish(&folder);
	script_finish(&script);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	read_as_kiosk(data, size);
	read_as_show(data, size);
	return 0;
}
