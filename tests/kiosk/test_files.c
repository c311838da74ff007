/* kiosk.ini and show.ini: their samples, their limits, and reading them as memory runs out. */
#include <tearless/error.h>

#include "base/clock.h"
#include "cli/show/playlist.h"
#include "daemon/deploy/shelf.h"
#include "daemon/report/report.h"
#include "kiosk/scratch.h"
#include "support/allocations.h"

#define KIOSK_SAMPLE FORMATS "/kiosk-ini/1/kiosk.ini"
#define SHOW_SAMPLE FORMATS "/show-ini/1/show.ini"
#define S NS_PER_SECOND

static void assert_list(char *const *list, const char *expected)
{
	char text[1024] = "";
	for (char *end = text; *list; list++)
		end += sprintf(end, "<%s>", *list);
	assert_string_equal(text, expected);
}

static void assert_sample_hours(const struct hours *hours)
{
	for (int minute = 0; minute < 7 * 1440; minute++) {
		int day = minute / 1440, at = minute % 1440;
		bool open = (day < 5 && day != 2 && at >= 540 && at < 1050) ||
			    (day == 5 && at >= 1200) || (day == 6 && at < 120);
		assert_int_equal(hours->closed[minute / 8] >> minute % 8 & 1, !open);
	}
}

static void assert_sample_game(const struct game_config *game)
{
	assert_string_equal(game->name, "Quiz");
	assert_list(game->command, "</opt/quiz/quiz><--level><3><two words><$HOME>");
	assert_list(game->environment, "<LANG=de_DE.UTF-8><GREETING=Guten Tag>");
	assert_list(game->devices, "</dev/ttyUSB0></dev/ttyACM0>");
	assert_list(game->groups, "<dialout><gpio>");
	assert_list((char *[]){ game->folder, game->state_folder, game->title, game->icon, NULL },
		    "</opt/quiz></srv/quiz><Käse-Quiz></art/quiz.png>");
	assert_true(game->network && !game->sound && game->hidden);
	assert_int_equal(game->memory_bytes, UINT64_C(3) << 29);
	assert_true(game->start_ns == 45 * S && game->hang_ns == 3 * S && game->turn_ns == 120 * S);
}

static void a_kiosk_ini_of_version_1_keeps_its_meaning(void **state)
{
	const struct config *config = load_good("%s", file_text(KIOSK_SAMPLE));
	assert_list((char *[]){ config->user, config->group, config->title, config->splash,
				config->out_of_order, config->audio_device, config->metrics_file,
				config->state_folder, config->socket, NULL },
		    "<visitor><staff><Hall 2 ; games></art/splash.png><Sorry.\nAsk at the desk.>"
		    "<plughw:CARD=PCH,DEV=3></run/kiosk.prom></srv/state></run/kiosk/control>");
	assert_true(config->launcher && config->vt_switching && config->full_speed);
	assert_true(config->idle_ns == 90 * S && config->sleep_ns == 5400 * S &&
		    config->healthy_ns == S / 4 && config->probation_ns == 5400 * S &&
		    config->retry_ns == 300 * S);
	assert_true(config->volume == 60 && config->game_count == 2 && config->show_count == 4);
	assert_memory_equal(config->shows, ((int[]){ 0, 1, 0, 1 }), 4 * sizeof(int));
	assert_sample_hours(&config->hours);
	assert_list(config->display_flags,
		    "<--backend=kms><--device=/dev/dri/card1><--connector=HDMI-A-1>"
		    "<--mode=1280x720@50><--rotate=90><--margin=8><--scaling=integer><--fps=30>"
		    "<--threads=2><--simd=off><--kms-api=legacy><--pixel-format=rgb565>");
	assert_sample_game(config->games);
	assert_list(config->games[1].command, "<tearless><show></srv/slides>");
}

static void tell_of_show(const char *mistake)
{
	tell(NULL, mistake);
}

static struct script parse(const char *text)
{
	*told = '\0';
	return script_parse("show.ini", text, strlen(text), tell_of_show);
}

static void assert_manner(struct manner manner, float seconds, float fade, float volume, bool fill)
{
	assert_true(manner.seconds == seconds && manner.fade == fade && manner.volume == volume);
	assert_int_equal(manner.fill, fill);
}

static void a_show_ini_of_version_1_keeps_its_meaning(void **state)
{
	struct script script = parse(file_text(SHOW_SAMPLE));
	const struct cue *cues = script.cues.items;
	assert_string_equal(told, "");
	assert_manner(script.usual, 6, 0.25f, 0.5f, true);
	assert_true(script.order == ORDER_NEWEST && script.only_listed && script.cues.count == 3);
	assert_true(script.background == TL_RGB(0x20, 0x30, 0x40) && script.text_color == TL_BLACK);
	assert_string_equal(script.font, "fonts/Museum Sans.otf");
	assert_string_equal(cues[0].name, "harbour.jpg");
	assert_string_equal(cues[0].manner.caption, "The harbour ; 1912\n#1 in the series");
	assert_manner(script_manner(&script, &cues[0].manner), 120, 2, 0.5f, false);
	assert_string_equal(cues[1].name, "tour.mp4");
	assert_manner(script_manner(&script, &cues[1].manner), 0, 0.25f, 0.25f, true);
	assert_string_equal(cues[2].name, "draft.txt");
	assert_true(script_manner(&script, &cues[2].manner).skip);
	script_finish(&script);
}

static void a_line_of_show_ini_that_is_not_utf8_or_too_long_costs_only_itself(void **state)
{
	static char text[2 * SCRIPT_MAX_TEXT];
	sprintf(text,
		"# caf\xe9\n[a]\ncaption = caf\xe9\nskip = yes\ncaption = %0*d\n[\xe9]\nskip = no",
		SCRIPT_MAX_TEXT + 1, 0);
	struct script script = parse(text);
	assert_string_equal(told, "show.ini:3: this line is not UTF-8. Save the file as UTF-8.\n"
				  "show.ini:5: caption: it has more than 4000 bytes. Shorten it.\n"
				  "show.ini:6: this line is not UTF-8. Save the file as UTF-8.\n");
	assert_true(script.cues.count == 1 && script.cues.items->manner.skip);
	assert_null(script.cues.items->manner.caption);
	script_finish(&script);
}

static bool read_kiosk(void *path)
{
	*told = '\0';
	struct config *config = config_load(path, tell, NULL);
	config_destroy(config);
	return !*told || tl_fail("%s", told);
}

static bool read_show(void *text)
{
	struct script script = parse(text);
	struct folder folder = { 0 };
	struct playlist playlist = { 0 };
	bool read = (!*told || tl_fail("%s", told)) &&
		    folder_add(&folder, &(struct folder){ 0 },
			       &(tl_folder_entry){ .name = "draft.txt" }) &&
		    folder_add(&folder, &(struct folder){ 0 },
			       &(tl_folder_entry){ .name = "harbour.jpg" }) &&
		    folder_add(&folder, &(struct folder){ 0 },
			       &(tl_folder_entry){ .name = "tour.mp4" }) &&
		    playlist_build(&playlist, &folder, &script, 0, NULL, NULL);
	assert_true(!read || playlist.slides.count == 2);
	free(playlist.slides.items);
	folder_finish(&folder);
	script_finish(&script);
	return read;
}

static bool read_history(void *data)
{
	return shelf_read(&(struct shelf){ FORMATS "/history/1" }, &(struct history){ 0 });
}

static bool write_reports(void *data)
{
	static const struct report report = { .game = "a",
					      .games = { { .name = "a" } },
					      .game_count = 1 };
	char *texts[] = { report_as_text(&report), report_as_json(&report),
			  report_as_metrics(&report) };
	bool written = texts[0] && texts[1] && texts[2];
	for (size_t i = 0; i < LENGTH(texts); i++)
		free(texts[i]);
	return written;
}

static void each_allocation_may_fail(void **state)
{
	refuse_each_allocation(read_kiosk, (char *)KIOSK_SAMPLE);
	refuse_each_allocation(read_show, (char *)file_text(SHOW_SAMPLE));
	refuse_each_allocation(read_history, NULL);
	refuse_each_allocation(write_reports, NULL);
}

static void files_just_past_their_limits_are_refused_in_little_memory(void **state)
{
	static char text[SCRIPT_MAX_BYTES + 2];
	char *end = stpcpy(text, "[game a]\ncommand =");
	for (int i = 0; i < CONFIG_MAX_WORDS; i++)
		end = stpcpy(end, " a");
	put_file("most", text);
	assert_true(read_kiosk((char *)"most"));
	stpcpy(end, " a");
	put_file("words", text);
	assert_refused_within(2, "words:2: command has more than 4096 words", read_kiosk,
			      (char *)"words");
	memset(text, '\n', (128 << 10) + 1);
	put_file("large", text);
	assert_refused_within(2, "larger than the limit of 128 KiB", read_kiosk, (char *)"large");
	memset(text, '\n', SCRIPT_MAX_BYTES + 1);
	assert_refused_within(1, "larger than 1 MiB", read_show, text);
}

static void a_slide_stays_at_most_a_day(void **state)
{
	struct script script = parse("[a]\nseconds = 86400\n[b]\nseconds = 86401");
	assert_true(script.cues.items->manner.seconds == 86400);
	assert_contains(told, "show.ini:4: ");
	assert_contains(told, "at most a day");
	script_finish(&script);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		scratch_test(a_kiosk_ini_of_version_1_keeps_its_meaning),
		scratch_test(a_show_ini_of_version_1_keeps_its_meaning),
		scratch_test(a_line_of_show_ini_that_is_not_utf8_or_too_long_costs_only_itself),
		scratch_test(each_allocation_may_fail),
		scratch_test(files_just_past_their_limits_are_refused_in_little_memory),
		scratch_test(a_slide_stays_at_most_a_day),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
