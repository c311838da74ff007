/* The board's whole state, and how it follows its data and the time. */
#pragma once

#include "wording.h"

enum health {
	HEALTH_INVENTED, /* there is no file */
	HEALTH_WAITING,	 /* for the first word of it */
	HEALTH_FRESH,
	HEALTH_STALE,
	HEALTH_BROKEN,
};

struct board {
	/* Set before the first update. */
	bool has_file;
	uint64_t seed;

	struct timetable timetable; /* the last good one */
	struct timetable draft;
	bool has_data;
	char trouble[256];	/* with the file as it is now, or "" */
	char sent_notice[2048]; /* in the place of the file's */

	tl_time now;
	struct layout layout;
	bool outdated;		   /* the flaps' wording is */
	double page_age, part_age; /* seconds */
	int page, pages;
	size_t part; /* where in a long notice the flaps start */
	bool boarding[MOST_ROWS];
	struct flap rows[MOST_ROWS][ROW_FLAPS], notice[MOST_NOTICE_FLAPS], clock[CLOCK_FLAPS];

	/* Of the last update. */
	bool moving;
	int landed;
	float landed_x; /* their mean place, from 0 at the left to 1 */
};

/* False, with a message, if it is no timetable. */
bool board_take_file(struct board *board, const tl_live_event *file, tl_time now);
void board_take_notice(struct board *board, const char *text);
/* `slept` is tl_seconds_slept's. */
void board_update(struct board *board, tl_vec2 size, tl_time now, float dt, float slept);

enum health board_health(const struct board *board);
/* In seconds, or NaN if that is not known. */
double board_data_age(const struct board *board);
