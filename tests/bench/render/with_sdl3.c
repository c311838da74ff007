#include <fcntl.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "round.h"

static FILE *start(const struct round *round, pid_t *child)
{
	int ends[2];
	if (pipe2(ends, O_CLOEXEC) < 0)
		err(EXIT_FAILURE, "cannot make a pipe");
	*child = fork();
	if (*child < 0)
		err(EXIT_FAILURE, "cannot start a process");
	if (*child == 0) {
		dup2(ends[1], STDOUT_FILENO);
		execl(SDL3_PROGRAM, SDL3_PROGRAM, round->scene->recipe->name,
		      round->rle ? "rle" : "plain", NULL);
		warn("cannot run %s", SDL3_PROGRAM);
		_exit(EXIT_FAILURE);
	}
	close(ends[1]);
	return must(fdopen(ends[0], "r"), "a stream");
}

void play_sdl3(struct round *round)
{
	pid_t child;
	FILE *answer = start(round, &child);
	uint32_t *screen = screen_create();
	bool complete = fread(&round->median_ms, sizeof round->median_ms, 1, answer) == 1 &&
			fread(screen, sizeof *screen, SCREEN_PIXELS, answer) == SCREEN_PIXELS;
	fclose(answer);
	int status;
	if (waitpid(child, &status, 0) < 0 || status != 0 || !complete)
		errx(EXIT_FAILURE, "%s: SDL3 did not finish its round.",
		     round->scene->recipe->name);
	round_take_screen(round, screen);
}
