#include "report.h"

#include <stdio.h>

const char *entrant_name(enum entrant_id id)
{
	static const char *const names[ENTRANTS] = {
		"Tearless-1", "Tearless-2", "SDL2", "SDL2-RLE", "SDL3", "SDL3-RLE", "pixman",
	};
	return names[id];
}

void report_heading(enum report_style style)
{
	if (style == REPORT_TSV) {
		puts("scene\tthreads\ttearless_ms\tbest_peer\tpeer_ms\tratio");
		return;
	}
	printf("Milliseconds a frame at %dx%d.", SCREEN_WIDTH, SCREEN_HEIGHT);
	if (style == REPORT_TABLE)
		printf(" The ratio is the best peer's time over ours.\nPeers: SDL2, pixman%s.",
		       *SDL3_PROGRAM ? " and SDL3" : ". SDL3 was not found when this was built");
	printf("\n\n%-14s %7s %9s", "scene", "threads", "Tearless");
	if (style == REPORT_TABLE) {
		printf(" %7s %6s %-6s", "ratio", "target", "");
		for (int peer = FIRST_PEER; peer < ENTRANTS; peer++)
			printf(" %9s", entrant_name(peer));
	}
	putchar('\n');
}

static int best_peer(const double best_ms[ENTRANTS])
{
	int best = FIRST_PEER;
	for (int peer = FIRST_PEER; peer < ENTRANTS; peer++)
		if (best_ms[peer] > 0 && best_ms[peer] < best_ms[best])
			best = peer;
	return best;
}

static void print_standing(double ratio, double target)
{
	if (target > 0)
		printf(" %7.2f %6.1f %-6s", ratio, target, ratio >= target ? "met" : "MISSED");
	else
		printf(" %7.2f %6s %-6s", ratio, "-", "");
}

static void print_peers(const double best_ms[ENTRANTS])
{
	for (int peer = FIRST_PEER; peer < ENTRANTS; peer++)
		if (best_ms[peer] > 0)
			printf(" %9.3f", best_ms[peer]);
		else
			printf(" %9s", "-");
}

void report_scene(enum report_style style, const struct recipe *recipe,
		  const double best_ms[ENTRANTS])
{
	int peer = best_peer(best_ms);
	for (int ours = ONE_THREAD; ours < FIRST_PEER; ours++) {
		double ratio = best_ms[peer] / best_ms[ours];
		if (style == REPORT_TSV)
			printf("%s\t%d\t%.4f\t%s\t%.4f\t%.2f", recipe->name, ours + 1,
			       best_ms[ours], entrant_name(peer), best_ms[peer], ratio);
		else
			printf("%-14s %7d %9.3f", recipe->name, ours + 1, best_ms[ours]);
		if (style == REPORT_TABLE)
			print_standing(ratio, recipe->targets[ours]);
		if (style == REPORT_TABLE && ours == ONE_THREAD)
			print_peers(best_ms);
		putchar('\n');
	}
	fflush(stdout);
}
