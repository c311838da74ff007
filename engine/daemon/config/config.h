/* The kiosk's configuration: one INI file, or one game from the command line. */
#pragma once

#include "base/array.h"
#include "daemon/config/hours.h"
#include "host/link.h"

#define CONFIG_PATH "/etc/tearless/kiosk.ini"
#define CONFIG_MAX_GAMES 64
/* In a command, or any other list. */
#define CONFIG_MAX_WORDS 4096
/* The built-in launcher's name, which no game may take. */
#define CONFIG_LAUNCHER "launcher"

/* Lists of strings end with NULL, and are never NULL. Paths are absolute, or NULL if not given. */
struct game_config {
	char name[LINK_MAX_NAME + 1];
	char *title; /* default: the name */
	char *icon;
	char **command;	    /* a path or a name on PATH, then the arguments */
	char **environment; /* "NAME=value" */
	char *folder;	    /* to start in */
	char *state_folder; /* NULL for games/NAME in the kiosk's */
	char **devices;	    /* the game joins the group that owns each */
	char **groups;
	uint64_t memory_bytes; /* 0 for no limit */
	int64_t turn_ns;       /* its time in the playlist. Default 60 s */
	int64_t start_ns;      /* until its first tick. Default 30 s */
	int64_t hang_ns;       /* between ticks. Default 8 s */
	bool network;	       /* default: no, but yes from the command line */
	bool sound;	       /* default: yes */
	bool hidden;	       /* from the launcher */
	bool from_command_line;
};

struct config {
	char *path; /* NULL with no file */
	struct game_config games[CONFIG_MAX_GAMES];
	int game_count; /* at least 1 */

	/* Default: with several games that are not hidden, and no playlist. */
	bool launcher;
	char *title; /* the launcher's; may be NULL */
	/*
	 * What runs when nobody is there, in turn: `attract`, then `playlist`. Places in `games`.
	 * Empty only if there is a launcher.
	 */
	int shows[CONFIG_MAX_GAMES + 1];
	int show_count;

	int64_t idle_ns;  /* ends a visit; 0 for never. Default 2 min with several games, else 0 */
	int64_t sleep_ns; /* of idleness, until the screen goes off; 0 for never */
	int64_t healthy_ns;   /* a run this long resets the backoff. Default 10 s */
	int64_t retry_ns;     /* the longest backoff. Default 2 min */
	int64_t probation_ns; /* of play, until a new version is trusted. Default 10 min */
	struct hours hours;

	char *user;  /* games run as. NULL: "tearless", or "nobody" where there is no such user */
	char *group; /* whose members may give commands, or NULL */
	char *socket, *state_folder, *metrics_file, *splash;
	char *out_of_order; /* the text; never NULL */
	bool vt_switching, full_speed;
	int volume;	    /* from 0 to 100, which is the default */
	char *audio_device; /* or NULL */

	/* The [display] section, as flags that settings_parse accepts: "--rotate=90". */
	char **display_flags;

	ARRAY(void *) owned; /* all the strings and lists above */
	char *no_strings[1]; /* every empty list */
};

/* NULL if it has any mistake. Each is told as one line, "FILE:LINE: cause and fix". */
struct config *config_load(const char *path, void (*mistake)(void *data, const char *line),
			   void *data);
/*
 * For `-- GAME ARGS`: that is the only game, named after its file. `path`, if not NULL, gives the
 * other settings, and then need have no game of its own.
 */
struct config *config_for_command(const char *path, const char *const *command,
				  void (*mistake)(void *data, const char *line), void *data);
void config_destroy(struct config *config);

/*
 * For --check: also tells of what this machine lacks, such as a user, a program or a picture. The
 * daemon itself starts without them, since they may yet come. Returns the number of mistakes.
 */
int config_check(const char *path, void (*mistake)(void *data, const char *line), void *data);

struct folder_name {
	char text[LINK_MAX_NAME + 1];
};

/* In lower case: a game keeps its saves and versions, however its heading is typed. */
struct folder_name game_folder_name(const char *game);

/* Whether a game that was started by the one may go on running under the other. */
bool game_config_runs_alike(const struct game_config *a, const struct game_config *b);
