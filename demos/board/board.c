#include "board.h"

#include <math.h>
#include <string.h>

#define FIRST_PAGE_SECONDS 9
#define LATER_PAGE_SECONDS 8
#define MOST_PAGES 3
#define NOTICE_PART_SECONDS 7
#define CARDS_A_SECOND 24.0f
#define CLOCK_CARDS_A_SECOND 3.0f

static void restart_notice(struct board *board)
{
	board->part = 0;
	board->part_age = 0;
}

bool board_take_file(struct board *board, const tl_live_event *file, tl_time now)
{
	bool good = file->error ? tl_fail("%s", file->error)
				: timetable_read(&board->draft, file->bytes, file->size,
						 file->modified, now.utc_offset);
	copy_text(board->trouble, sizeof board->trouble, good ? "" : tl_error());
	if (good && strcmp(board->draft.notice, board->timetable.notice) != 0)
		restart_notice(board);
	if (good)
		board->timetable = board->draft;
	board->has_data |= good;
	board->outdated = true;
	return good;
}

void board_take_notice(struct board *board, const char *text)
{
	copy_text(board->sent_notice, sizeof board->sent_notice, text);
	restart_notice(board);
	board->outdated = true;
}

double board_data_age(const struct board *board)
{
	bool is_known = board->now.is_set && (board->has_data || !board->has_file);
	return is_known ? fmax(board->now.seconds - board->timetable.updated, 0) : NAN;
}

enum health board_health(const struct board *board)
{
	double limit = board->timetable.stale_after;
	if (!board->has_file)
		return HEALTH_INVENTED;
	if (*board->trouble)
		return HEALTH_BROKEN;
	if (!board->has_data)
		return HEALTH_WAITING;
	return limit > 0 && board_data_age(board) > limit ? HEALTH_STALE : HEALTH_FRESH;
}

/* They start one after another, so that a change runs across the board as a wave. */
static void want(struct flap *flaps, const struct face *faces, int count, float delay)
{
	for (int i = 0; i < count; i++) {
		if (flap_is_still(&flaps[i]))
			flaps[i].delay = delay + 0.012f * (float)i;
		flaps[i].wanted = faces[i];
	}
}

static void word_rows(struct board *board)
{
	const struct departure *list[MOST_DEPARTURES];
	int count = list_departures(&board->timetable, board->now, list), rows = board->layout.rows;
	board->pages = (int)tl_clamp(ceilf((float)count / (float)rows), 1, MOST_PAGES);
	if (board->page >= board->pages ||
	    board->page_age >= (board->page ? LATER_PAGE_SECONDS : FIRST_PAGE_SECONDS)) {
		board->page = board->page + 1 < board->pages ? board->page + 1 : 0;
		board->page_age = 0;
	}
	enum health health = board_health(board);
	bool fresh = health == HEALTH_FRESH || health == HEALTH_INVENTED;
	for (int row = 0; row < MOST_ROWS; row++) {
		struct face faces[ROW_FLAPS] = { 0 };
		int index = board->page * rows + row;
		board->boarding[row] = row < rows && index < count &&
				       word_departure(faces, list[index], board->now, fresh);
		want(board->rows[row], faces, ROW_FLAPS, 0.05f * (float)row);
	}
}

/* Returns what is left for the next part. */
static const char *word_part(const struct layout *layout, const char *text, struct face *faces)
{
	for (int line = 0; line < layout->notice_lines; line++)
		word_notice_line(faces + line * layout->notice_columns, layout->notice_columns,
				 &text);
	return text;
}

static void word_notice(struct board *board)
{
	const char *text = *board->sent_notice ? board->sent_notice : board->timetable.notice;
	struct face faces[MOST_NOTICE_FLAPS] = { 0 };
	board->part = board->part < strlen(text) ? board->part : 0;
	const char *rest = word_part(&board->layout, text + board->part, faces);
	if (board->part_age >= NOTICE_PART_SECONDS) {
		board->part = *rest ? (size_t)(rest - text) : 0;
		board->part_age = 0;
		word_part(&board->layout, text + board->part, faces);
	}
	want(board->notice, faces, MOST_NOTICE_FLAPS, 0);
}

static void word_clock(struct board *board)
{
	const tl_time *now = &board->now;
	int digits[] = { now->hour / 10, now->hour % 10, now->minute / 10, now->minute % 10 };
	for (int i = 0; i < CLOCK_FLAPS; i++)
		board->clock[i].wanted.letter = now->is_set ? '0' + digits[i] : '-';
}

/* No two motors are quite alike. */
static void advance(struct board *board, struct flap *flaps, int count, int row, float dt)
{
	for (int i = 0; i < count; i++) {
		float speed = CARDS_A_SECOND * (1 + 0.02f * (float)((i * 7 + row * 5) % 11));
		if (flap_advance(&flaps[i], dt, speed, false)) {
			board->landed++;
			board->landed_x += (float)i / (float)count;
		}
		board->moving |= !flap_is_still(&flaps[i]);
	}
}

static void advance_all(struct board *board, float dt)
{
	board->moving = false;
	board->landed = 0;
	board->landed_x = 0;
	for (int row = 0; row < MOST_ROWS; row++)
		advance(board, board->rows[row], ROW_FLAPS, row, dt);
	advance(board, board->notice, MOST_NOTICE_FLAPS, MOST_ROWS, dt);
	for (int i = 0; i < CLOCK_FLAPS; i++) {
		bool landed = flap_advance(&board->clock[i], dt, CLOCK_CARDS_A_SECOND, true);
		board->landed += landed;
		board->landed_x += landed;
		board->moving |= !flap_is_still(&board->clock[i]);
	}
	board->landed_x /= fmaxf((float)board->landed, 1);
}

void board_update(struct board *board, tl_vec2 size, tl_time now, float dt, float slept)
{
	bool resized = size.x != board->layout.size.x || size.y != board->layout.size.y;
	board->outdated |= resized || floor(now.seconds) != floor(board->now.seconds) ||
			   now.utc_offset != board->now.utc_offset;
	board->now = now;
	/* Not by the calendar, which can jump. */
	board->page_age += fmaxf(dt, slept);
	board->part_age += fmaxf(dt, slept);
	if (resized)
		board->layout = layout_for(size);
	if (board->outdated) {
		if (!board->has_file)
			timetable_invent(&board->timetable, now.seconds, board->seed);
		word_rows(board);
		word_notice(board);
		word_clock(board);
		board->outdated = false;
	}
	advance_all(board, dt);
}
