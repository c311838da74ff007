#include <math.h>

#include "demos/board/board.h"
#include "support/test.h"

#define WIDE ((tl_vec2){ 1920, 1080 })

static struct board board;
static tl_time now;

static void set_clock(const char *text)
{
	assert_true(tl_time_parse(text, 0, &now));
}

static int begin(void **state)
{
	memset(&board, 0, sizeof board);
	board.has_file = true;
	set_clock("2026-05-04T23:50+02:00");
	return 0;
}

static bool give(const char *json)
{
	return board_take_file(
		&board,
		&(tl_live_event){ .bytes = json, .size = strlen(json), .modified = now.seconds },
		now);
}

/* Lets that time pass, and the flaps come to rest. */
static void wait_for(float seconds)
{
	bool is_set = now.is_set;
	now = tl_time_at(now.seconds + seconds, now.utc_offset);
	now.is_set = is_set;
	board_update(&board, WIDE, now, 1 / 60.0f, seconds);
	for (int ticks = 0; board.moving; ticks++) {
		assert_true(ticks < 4 * 60);
		board_update(&board, WIDE, now, 1 / 60.0f, 0);
	}
}

/* With single spaces. A letter beyond ASCII is its number. */
static const char *read_flaps(const struct flap *flaps, int count)
{
	static char text[512];
	char *end = text;
	for (int i = 0; i < count; i++) {
		int letter = flaps[i].shown.letter;
		bool new_field = count == ROW_FLAPS && (i == FLAP_TO || i == FLAP_SERVICE ||
							i == FLAP_PLATFORM || i == FLAP_REMARK);
		if ((new_field || !letter) && end > text && end[-1] != ' ')
			*end++ = ' ';
		if (letter)
			end += sprintf(end, letter < 0x80 ? "%c" : "<%x>", letter);
	}
	end[end > text && end[-1] == ' ' ? -1 : 0] = '\0';
	return text;
}

#define assert_row(row, text) assert_string_equal(read_flaps(board.rows[row], ROW_FLAPS), text)
#define assert_notice(text) assert_string_equal(read_flaps(board.notice, MOST_NOTICE_FLAPS), text)

static const char evening[] =
	"{\"notice\": \"Good night\", \"departures\": ["
	"{\"time\": \" 0:10\", \"to\": \" Zelmora \", \"service\": \"EX 1\", \"platform\": 12},"
	"{\"time\": \"23:40\", \"to\": \"Gone\"},"
	"{\"time\": \"23:45\", \"to\": \"Late\", \"delay\": 20},"
	"{\"time\": \"2026-05-04T21:52Z\", \"to\": \"Soon\", \"platform\": \"3b\"},"
	"{\"time\": \"23:58\", \"to\": \"Off\", \"platform\": 1, \"cancelled\": true}]}";

static void trains_are_shown_in_order_across_midnight_until_they_leave(void **state)
{
	assert_true(give(evening));
	wait_for(0);
	assert_row(0, "23:45 LATE EXP 00:05");
	assert_row(1, "23:52 SOON 3B BOARDING");
	assert_row(2, "23:58 OFF CANCELLED");
	assert_row(3, "00:10 ZELMORA EX 1 12 ON TIME");
	assert_row(4, "");
	assert_int_equal(board.rows[3][FLAP_TO].shown.letter, 'Z');
	assert_string_equal(read_flaps(board.clock, CLOCK_FLAPS), "2350");
	wait_for(13 * MINUTE);
	assert_true(give(evening));
	wait_for(0);
	assert_row(0, "23:45 LATE BOARDING");
	assert_row(1, "00:10 ZELMORA EX 1 12 ON TIME");
}

static void stale_or_broken_data_stays_but_promises_nothing(void **state)
{
	wait_for(0);
	assert_int_equal(board_health(&board), HEALTH_WAITING);
	assert_true(isnan(board_data_age(&board)));
	give(evening);
	wait_for(300);
	assert_int_equal(board_health(&board), HEALTH_FRESH);
	wait_for(1);
	assert_int_equal(board_health(&board), HEALTH_STALE);
	assert_true(board_data_age(&board) == 301);
	assert_row(2, "00:10 ZELMORA EX 1 12");

	give(evening);
	assert_false(give("{\"departures\": [{\"time\": \"1:00\", \"to\": \"Half\"}, {}]}"));
	wait_for(5);
	assert_int_equal(board_health(&board), HEALTH_BROKEN);
	assert_true(board_data_age(&board) == 5);
	assert_row(2, "00:10 ZELMORA EX 1 12");
	give(evening);
	wait_for(0);
	assert_row(2, "00:10 ZELMORA EX 1 12 ON TIME");
}

static void with_no_clock_nothing_is_judged_by_it(void **state)
{
	give(evening);
	now.is_set = false;
	wait_for(DAY);
	assert_row(0, "00:10 ZELMORA EX 1 12");
	assert_row(1, "23:40 GONE");
	assert_string_equal(read_flaps(board.clock, CLOCK_FLAPS), "----");
	assert_true(isnan(board_data_age(&board)));
}

static void a_mistake_in_the_file_is_named(void **state)
{
	static const char *const mistakes[][2] = {
		{ "", "line 1 is not JSON" },
		{ "\xff\xfe{", "UTF-16" },
		{ "{\n\"station\": \"\xe9\"}", "line 2 is not in UTF-8" },
		{ "[]", "list of \"departures\"" },
		{ "{\"departures\": [], \"updated\": \"noon\"}", "\"updated\"" },
		{ "{\"departures\": [{\"time\": \"25:00\", \"to\": \"A\"}]}", "1: \"time\"" },
		{ "{\"departures\": [{\"time\": 1e300, \"to\": \"A\"}]}", "\"time\"" },
		{ "{\"departures\": [{\"time\": \"1:00\"}]}", "\"to\" is missing" },
		{ "{\"departures\": [{\"time\": \"1:00\", \"delay\": \"5\"}]}", "\"delay\"" },
		{ "{\"departures\": [{\"time\": \"1:00\", \"cancelled\": \"no\"}]}", "true or" },
	};
	for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
		assert_false(give(mistakes[i][0]));
		assert_contains(board.trouble, mistakes[i][1]);
	}
	assert_true(give("\xef\xbb\xbf{\r\n\"departures\": [], \"notice\": null, \"new\": 1}\r\n"));
}

static void a_sent_notice_replaces_the_files_and_a_long_one_comes_in_parts(void **state)
{
	give(evening);
	board_take_notice(&board, "Żo\u0301łw’s\tÿ \xe2\x82\xac");
	wait_for(0);
	assert_notice("<17b><d3><141>W'S <178> ?");
	board_take_notice(&board, "Straße \xff\xc3");
	wait_for(0);
	assert_notice("STRA<df>E ??");
	board_take_notice(&board, "The train at platform seven is the night service to "
				  "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch");
	static const char *const parts[] = {
		"THE TRAIN AT PLATFORM SEVEN IS THE NIGHT",
		"SERVICE TO",
		"LLANFAIRPWLLGWYNGYLLGOGERYCHWYRNDROBWLLLLA",
		"NTYSILIOGOGOGOCH",
	};
	for (int i = 0; i < 5; i++) {
		wait_for(i ? 7 : 0);
		assert_notice(parts[i % 4]);
	}
	board_take_notice(&board, "");
	wait_for(0);
	assert_notice("GOOD NIGHT");
}

static void the_made_up_timetable_turns_its_pages_and_has_every_kind_of_news(void **state)
{
	board.has_file = false;
	int seen[4] = { 0 }, page = 0;
	for (int step = 0; step < 20; step++, page = board.page) {
		wait_for(step ? 97 : 0);
		assert_true(step == 0 || board.page != page);
		for (int row = 0; row < board.layout.rows; row++) {
			static const char *const news[] = { "ON TIME", "BOARD", "EXP ", "CANCEL" };
			for (int i = 0; i < 4; i++)
				seen[i] +=
					!!strstr(read_flaps(board.rows[row], ROW_FLAPS), news[i]);
		}
	}
	assert_true(seen[0] > seen[1] + seen[2] + seen[3] && seen[1] && seen[2] && seen[3]);
}

static void no_two_cards_overlap_or_leave_the_screen(void **state)
{
	static const tl_vec2 sizes[] = { { 320, 240 },	{ 800, 480 },	{ 480, 800 },
					 { 720, 720 },	{ 1366, 768 },	{ 1080, 1920 },
					 { 1920, 480 }, { 3840, 2160 }, { 480, 1920 } };
	static tl_rect cards[MOST_ROWS * ROW_FLAPS + MOST_NOTICE_FLAPS];
	for (size_t s = 0; s < sizeof sizes / sizeof *sizes; s++) {
		struct layout l = layout_for(sizes[s]);
		int in_rows = l.rows * ROW_FLAPS, in_notice = l.notice_columns * l.notice_lines;
		assert_true(l.rows >= 5 && in_notice <= MOST_NOTICE_FLAPS);
		for (int i = 0; i < in_rows + in_notice; i++) {
			tl_vec2 at = i < in_rows ? layout_row_flap(&l, i / ROW_FLAPS, i % ROW_FLAPS)
						 : layout_notice_flap(&l, i - in_rows);
			cards[i] = (tl_rect){ at.x, at.y, l.card.x, l.card.y };
			assert_true(at.x >= 0 && at.x + l.card.x <= l.size.x &&
				    at.y >= l.header.height && at.y + l.card.y <= l.footer.y);
			for (int j = 0; j < i; j++)
				if (tl_rects_overlap(cards[i], cards[j]))
					fail_msg("cards %d and %d overlap in size %zu", i, j, s);
		}
	}
}

int main(void)
{
#define board_test(test) cmocka_unit_test_setup(test, begin)
	const struct CMUnitTest tests[] = {
		board_test(trains_are_shown_in_order_across_midnight_until_they_leave),
		board_test(stale_or_broken_data_stays_but_promises_nothing),
		board_test(with_no_clock_nothing_is_judged_by_it),
		board_test(a_mistake_in_the_file_is_named),
		board_test(a_sent_notice_replaces_the_files_and_a_long_one_comes_in_parts),
		board_test(the_made_up_timetable_turns_its_pages_and_has_every_kind_of_news),
		board_test(no_two_cards_overlap_or_leave_the_screen),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
