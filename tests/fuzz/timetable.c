/* The board's file is refused with a reason, or is worded in letters and paints that have cards. */
#include "../../demos/board/board.h"
#include "fuzz/fuzz.h"

#define MAY_2026 1777909200.0

static struct board board;

static void require_cards(const struct flap *flaps, int count)
{
	for (int i = 0; i < count; i++)
		require(flaps[i].wanted.letter < LETTER_LIMIT && flaps[i].wanted.paint < PAINTS);
}

static void show(tl_vec2 screen, tl_time now)
{
	board_update(&board, screen, now, 0.1f, 10);
	require(board.page < board.pages);
	for (int row = 0; row < MOST_ROWS; row++)
		require_cards(board.rows[row], ROW_FLAPS);
	require_cards(board.notice, MOST_NOTICE_FLAPS);
	double age = board_data_age(&board);
	require(!board.has_data || !now.is_set || (age >= 0 && age / DAY < INT32_MAX));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	memset(&board, 0, sizeof board);
	board.has_file = true;
	tl_live_event file = { .bytes = (const char *)data, .size = size, .modified = MAY_2026 };
	bool read = board_take_file(&board, &file, tl_time_at(MAY_2026, 2 * HOUR));
	require(read == (board_health(&board) != HEALTH_BROKEN));
	for (int i = 0; i < board.timetable.count; i++) {
		const struct departure *departure = &board.timetable.departures[i];
		require(*departure->to && departure->delay_minutes >= 0);
		require(!departure->is_daily || (departure->time >= 0 && departure->time <= DAY));
	}
	show(tl_xy(1920, 1080), tl_time_at(MAY_2026, 2 * HOUR));
	show(tl_xy(480, 800), tl_time_at(MAY_2026 + DAY / 2.0, -9 * HOUR));
	show(tl_xy(480, 800), (tl_time){ 0 });
	return 0;
}
