#include "loop/replay/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/log.h"
#include "loop/replay/write_live.h"

struct recorder {
	const char *path;
	int fd;
	off_t last_line; /* where it starts */
	size_t most_bytes;
	bool broken;
	FILE *lines; /* in memory: those not yet written */
	char *text;
	size_t size;
};

static void put_point(FILE *to, tl_vec2 point)
{
	words_put_float(to, point.x);
	words_put_float(to, point.y);
}

static void put_key(FILE *to, const tl_event *event, const char *what)
{
	const char *name = names_get(&key_names, event->key);
	fputs(" key", to);
	if (*name)
		words_put_name(to, name);
	else
		fprintf(to, " code %d", event->key);
	words_put_name(to, what);
}

static void put_button(FILE *to, const tl_event *event, const char *what)
{
	fputs(" mouse", to);
	words_put_name(to, names_get(&mouse_button_names, event->button));
	words_put_name(to, what);
	put_point(to, event->position);
}

static void put_finger(FILE *to, const tl_event *event, const char *what)
{
	fprintf(to, " finger %d %s", event->finger, what);
	put_point(to, event->position);
}

/* With no default, so that the compiler asks for each new type. */
static void put_event(FILE *to, const tl_event *event)
{
	switch (event->type) {
	case TL_EVENT_KEY_DOWN:
	case TL_EVENT_KEY_UP:
		put_key(to, event, event->type == TL_EVENT_KEY_DOWN ? "down" : "up");
		break;
	case TL_EVENT_KEY_REPEAT:
		put_key(to, event, "repeat");
		break;
	case TL_EVENT_TEXT:
		fputs(" text", to);
		words_put_quoted(to, event->text);
		break;
	case TL_EVENT_MOUSE_MOVE:
		fputs(" mouse move", to);
		put_point(to, event->position);
		fputs(" by", to);
		put_point(to, event->delta);
		break;
	case TL_EVENT_MOUSE_DOWN:
	case TL_EVENT_MOUSE_UP:
		put_button(to, event, event->type == TL_EVENT_MOUSE_DOWN ? "down" : "up");
		break;
	case TL_EVENT_WHEEL:
		fputs(" wheel", to);
		put_point(to, event->delta);
		break;
	case TL_EVENT_FINGER_DOWN:
		put_finger(to, event, "down");
		break;
	case TL_EVENT_FINGER_UP:
		put_finger(to, event, event->cancelled ? "cancel" : "up");
		break;
	case TL_EVENT_FINGER_MOVE:
		put_finger(to, event, "move");
		break;
	case TL_EVENT_PAD_ADDED:
	case TL_EVENT_PAD_REMOVED:
		fprintf(to, " pad %d %s", event->player,
			event->type == TL_EVENT_PAD_ADDED ? "added" : "removed");
		break;
	case TL_EVENT_PAD_CONTROL:
		fprintf(to, " pad %d", event->player);
		words_put_name(to, names_get(&pad_control_names, event->control));
		words_put_float(to, event->value);
		break;
	case TL_EVENT_RESIZE:
		fputs(" resized", to);
		put_point(to, event->position);
		break;
	case TL_EVENT_AWAY:
	case TL_EVENT_BACK:
		fputs(event->type == TL_EVENT_AWAY ? " away" : " back", to);
		break;
	}
}

static void put_screen(FILE *to, const struct script_screen *screen)
{
	fprintf(to, "screen %dx%d", screen->width, screen->height);
	if (screen->rotation)
		fprintf(to, " rotate %d", screen->rotation);
	if (screen->margin)
		fprintf(to, " margin %d", screen->margin);
	if (screen->scaling >= 0)
		fprintf(to, " scaling %s", names_get(&scaling_names, screen->scaling));
	if (screen->fitted)
		fputs(" fitted", to);
}

void recorder_add(struct recorder *recorder, const struct cue *cue)
{
	FILE *to = recorder->lines;
	fprintf(to, "%" PRIu64, cue->tick);
	if (cue->kind == CUE_EVENT) {
		put_event(to, &cue->event);
	} else if (cue->kind == CUE_SCREEN) {
		putc(' ', to);
		put_screen(to, &cue->screen);
	} else if (cue->kind == CUE_IDLE || cue->kind == CUE_LOAD) {
		fputs(cue->kind == CUE_IDLE ? " idle" : " frame-load", to);
		words_put_float(to, cue->amount);
	} else if (cue->kind == CUE_LIVE) {
		write_live(to, cue->parcel);
	} else if (cue->kind == CUE_CLOCK) {
		fputs(" clock ", to);
		moment_write(&cue->moment, to);
	} else if (cue->kind == CUE_LOADED) {
		fprintf(to, " loaded %d", cue->count);
	} else if (cue->kind == CUE_FILM) {
		fprintf(to, " video %" PRIu64 " %s %" PRId64, cue->film.film,
			names_get(&film_phase_names, cue->film.phase), cue->film.time_ns);
	} else if (cue->kind == CUE_NET) {
		fprintf(to, " net %" PRIu64, cue->net.question);
		words_put_hex(to, cue->net.bytes, cue->net.size);
	} else {
		fprintf(to, " %s %s", cue->kind == CUE_KIOSK ? "kiosk" : "flush",
			cue->failure ? "failed" : "ok");
		if (cue->failure)
			words_put_quoted(to, cue->failure);
	}
	putc('\n', to);
}

void recorder_add_saves(struct recorder *recorder, const struct saves *saves)
{
	saves_write_lines(saves, recorder->lines);
}

/* The last line never gets shorter, so it covers the one before. */
static bool write_lines(struct recorder *recorder, uint64_t ticks, const char *last_word)
{
	int last_size = fprintf(recorder->lines, "%" PRIu64 " %s\n", ticks, last_word);
	if (fflush(recorder->lines) != 0 || ferror(recorder->lines))
		return false;
	errno = EFBIG;
	if (recorder->last_line + recorder->size > recorder->most_bytes)
		return false;
	for (size_t done = 0; done < recorder->size;) {
		ssize_t more = pwrite(recorder->fd, recorder->text + done, recorder->size - done,
				      recorder->last_line + (off_t)done);
		if (more <= 0)
			return false;
		done += more;
	}
	recorder->last_line += (off_t)recorder->size - last_size;
	return true;
}

static void write_or_give_up(struct recorder *recorder, uint64_t ticks, const char *last_word)
{
	if (!recorder->broken && !write_lines(recorder, ticks, last_word)) {
		recorder->broken = true;
		log_line("%s: cannot be written: %s. The recording stops before tick %" PRIu64 ".",
			 recorder->path, strerror(errno), ticks);
	}
	rewind(recorder->lines);
}

void recorder_write(struct recorder *recorder, uint64_t ticks_begun)
{
	write_or_give_up(recorder, ticks_begun, "cut");
}

static void put_command_line(FILE *to, const tl_game *game, const struct settings *settings)
{
	for (int i = 0; game->flags && game->flags[i]; i++) {
		const char *name = game->flags[i] + strspn(game->flags[i], "-");
		if (!settings->game_values[i])
			continue;
		fprintf(to, "flag %.*s", (int)strcspn(name, " "), name);
		words_put_quoted(to, settings->game_values[i]);
		putc('\n', to);
	}
	for (const char **argument = settings->arguments; argument && *argument; argument++) {
		fputs("argument", to);
		words_put_quoted(to, *argument);
		putc('\n', to);
	}
}

static void put_start(FILE *to, const tl_game *game, const struct settings *settings,
		      const struct script_screen *screen)
{
	fprintf(to, "version %d\nrecorded", SCRIPT_VERSION);
	words_put_quoted(to, game_name(game));
	fprintf(to, " # on Tearless %s\nseed %" PRIu64 "\ntick-rate %d\n", tl_version(),
		settings->seed, game->tick_rate);
	put_screen(to, screen);
	putc('\n', to);
	put_command_line(to, game, settings);
}

static bool destroy(struct recorder *recorder)
{
	bool closed = recorder->fd < 0 || close(recorder->fd) == 0;
	if (recorder->lines)
		fclose(recorder->lines);
	free(recorder->text);
	free(recorder);
	return closed;
}

struct recorder *recorder_create(const tl_game *game, const struct settings *settings,
				 const struct script_screen *screen, size_t most_bytes)
{
	struct recorder *recorder = allocate(1, sizeof *recorder);
	if (!recorder)
		return NULL;
	recorder->path = settings->record;
	recorder->most_bytes = most_bytes;
	recorder->lines = open_memstream(&recorder->text, &recorder->size);
	/* It holds all that is typed. And a pipe must fail, not wait for its reader. */
	recorder->fd =
		open(recorder->path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NONBLOCK, 0600);
	if (recorder->lines && recorder->fd >= 0) {
		put_start(recorder->lines, game, settings, screen);
		if (write_lines(recorder, 0, "cut")) {
			rewind(recorder->lines);
			return recorder;
		}
	}
	tl_fail("%s: cannot be written: %s. Give --record an ordinary file, in a place with room.",
		recorder->path, strerror(errno));
	destroy(recorder);
	return NULL;
}

bool recorder_finish(struct recorder *recorder, uint64_t ticks_run)
{
	if (!recorder)
		return true;
	write_or_give_up(recorder, ticks_run, "end");
	bool whole = !recorder->broken;
	return destroy(recorder) && whole;
}
