/* A game is a few callbacks. The engine owns the loop, the display and the input devices. */
#ifndef TEARLESS_GAME_H
#define TEARLESS_GAME_H

#include "geometry.h"
#include "random.h"

/* How the game's logical size meets the screen. All keep its shape, between black bars. */
typedef enum tl_scaling {
	TL_SCALING_FIT,	    /* as large as fits, with sharp pixels of even size */
	TL_SCALING_INTEGER, /* the largest whole multiple that fits */
	TL_SCALING_NATIVE,  /* as large as fits, drawn at the screen's own resolution */
} tl_scaling;

typedef struct tl_game {
	const char *name;
	void *data; /* handed to each callback. Any callback may be NULL */

	/*
	 * Before the display is taken: reads the game's flags and the files that they name. False
	 * ends the run, as from `start`. What it makes is for `main` to free, after tl_run.
	 */
	bool (*prepare)(const tl_app *app, void *data);
	bool (*start)(tl_app *app, void *data); /* false ends the run, and prints tl_error() */
	void (*update)(tl_app *app, void *data, float dt); /* one tick; dt never varies */
	void (*draw)(tl_canvas *canvas, void *data);	   /* must change no game state */
	/* Also after a `start` that failed, though such a run then saves nothing. */
	void (*stop)(tl_app *app, void *data);

	/*
	 * The game's own flags, each as its line of --help, then NULL. A word in capitals after the
	 * name means that it takes a value: "--level N  where to start", "--easy  fewer foes".
	 */
	const char *const *flags;
	/* What follows the flags, for --help: "FILE". Without it, none are accepted. */
	const char *arguments;

	int width, height; /* the logical size. Default: the screen's real size, which can change */
	tl_scaling scaling;
	int tick_rate; /* ticks a second, up to 1000. Default 60 */

	bool update_when_away; /* keep ticking, undrawn, while another console is in front */
	bool ignore_ctrl_c;    /* Ctrl+C is then just two keys */
	bool hide_cursor;      /* else an arrow shows once a mouse has moved */
	bool reserved[5];
} tl_game;

/* Reads the flags, runs the game until it quits, and returns the status for main. */
TL_API int tl_run_sized(int argc, char **argv, const tl_game *game, size_t game_size);
static inline int tl_run(int argc, char **argv, const tl_game *game)
{
	return tl_run_sized(argc, argv, game, sizeof *game);
}

/* Ends the run after this tick has been drawn. tl_run returns `status`. */
TL_API void tl_quit(tl_app *app, int status);
/* The same, with status 1, having printed why: tl_quit_error(app, "%s", tl_error()). */
TL_API void tl_quit_error(tl_app *app, const char *format, ...) TL_PRINTF(2, 3);
/* From `update`: nothing moves, so run no tick until input comes or `seconds` have passed. */
TL_API void tl_idle(tl_app *app, float seconds);
/* The seconds that tl_idle slept before this tick, or 0. A replay gives what was recorded. */
TL_API float tl_seconds_slept(const tl_app *app);
/*
 * The seconds since somebody last pressed, touched or moved something, idle time included: 0 in a
 * tick in which they did. A key that stays down, a drifting stick or a trembling mouse is ignored.
 */
TL_API float tl_seconds_alone(const tl_app *app);

/* The size of the canvas that `draw` gets. */
TL_API tl_vec2 tl_app_size(const tl_app *app);
/* How many ticks came before this one. */
TL_API uint64_t tl_app_tick(const tl_app *app);
/* The run's random numbers, seeded by --seed. */
TL_API tl_random *tl_app_random(tl_app *app);
/*
 * The share of its time that the last frame needed: past 1, the frame rate falls. A replay gives
 * what was recorded. Headless, it is otherwise 0.
 */
TL_API float tl_frame_load(const tl_app *app);

/* The value of one of the game's own flags ("level"): "" if it takes none, NULL if not given. */
TL_API const char *tl_flag(const tl_app *app, const char *name);
/*
 * Reads such a flag into `*value`, which stays as it is if the flag is not given. Fails if it is
 * not a whole number from `low` to `high`.
 */
TL_API bool tl_flag_int(const tl_app *app, const char *name, int *value, int low, int high);
/* The arguments that are not flags, from 0. NULL past the last. */
TL_API const char *tl_argument(const tl_app *app, int index);
/* A flag or an argument that names a file: found from the current folder, not as an asset. */
TL_API const char *tl_flag_path(tl_app *app, const char *name);
TL_API const char *tl_argument_path(tl_app *app, int index);

#endif
