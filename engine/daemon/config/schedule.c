#include "daemon/config/schedule.h"

#include <ctype.h>

#include <tearless/error.h>

#include "base/util.h"
#include "common/quantities.h"
#include "common/words.h"

#define EVERY_DAY 0x7f
#define NOON (12 * 60)

static const char *const day_names[7] = {
	"mo|mon|monday|mondays",       "tu|tue|tues|tuesday|tuesdays",
	"we|wed|wednesday|wednesdays", "th|thu|thur|thurs|thursday|thursdays",
	"fr|fri|friday|fridays",       "sa|sat|saturday|saturdays",
	"su|sun|sunday|sundays",
};

struct clock_time {
	int minute;	  /* of the day */
	bool has_am_pm;	  /* or is "noon" or "midnight" */
	bool could_be_pm; /* "5" or "5:00", but not "05:00" */
};

/* These move past what they find, and the blanks after it. */

static bool take_sign(const char **text, const char *sign)
{
	if (strncmp(*text, sign, strlen(sign)) != 0)
		return false;
	*text += strlen(sign);
	*text += strspn(*text, BLANKS);
	return true;
}

static bool take_word(const char **text, const char *choices)
{
	size_t length = 0;
	while (isalpha((unsigned char)(*text)[length]))
		length++;
	if (!is_one_of(*text, length, choices))
		return false;
	*text += length;
	*text += strspn(*text, BLANKS ".");
	return true;
}

static bool take_dash(const char **text)
{
	return take_sign(text, "-") || take_sign(text, "–") || take_sign(text, "—") ||
	       take_word(text, "to|until");
}

static int take_day(const char **text)
{
	for (int day = 0; day < 7; day++)
		if (take_word(text, day_names[day]))
			return day;
	return -1;
}

/* A bit for each day, or 0. */
static int take_days(const char **text)
{
	if (take_word(text, "daily|everyday"))
		return EVERY_DAY;
	if (take_word(text, "weekdays"))
		return 0x1f;
	if (take_word(text, "weekend|weekends"))
		return 0x60;
	const char *at = *text;
	int day = take_day(&at), last = day >= 0 && take_dash(&at) ? take_day(&at) : day;
	if (last < 0)
		return 0;
	int days = 1 << last;
	for (; day != last; day = (day + 1) % 7)
		days |= 1 << day;
	*text = at;
	return days;
}

static int take_digits(const char **text, int *number)
{
	int count = 0;
	for (*number = 0; count < 5 && isdigit((unsigned char)**text); count++)
		*number = *number * 10 + *(*text)++ - '0';
	return count;
}

static bool take_time(const char **text, struct clock_time *time)
{
	*time = (struct clock_time){ .minute = take_word(text, "noon") ? NOON : 0 };
	if (time->minute || take_word(text, "midnight"))
		return true;

	bool leading_zero = **text == '0';
	int hour, minute = 0, second = 0, digits = take_digits(text, &hour);
	if (digits == 4) {
		minute = hour % 100;
		hour /= 100;
	} else if (digits < 1 || digits > 2 ||
		   ((take_sign(text, ":") || take_sign(text, ".")) &&
		    take_digits(text, &minute) != 2) ||
		   (take_sign(text, ":") && (take_digits(text, &second) != 2 || second))) {
		return false;
	}
	*text += strspn(*text, BLANKS);
	bool pm = take_word(text, "pm") || take_sign(text, "p.m.");
	time->has_am_pm = pm || take_word(text, "am") || take_sign(text, "a.m.");
	time->could_be_pm = !time->has_am_pm && !leading_zero && hour <= 12;
	time->minute = (time->has_am_pm ? hour % 12 + 12 * pm : hour) * 60 + minute;
	return minute < 60 && time->minute <= MINUTES_PER_DAY &&
	       (!time->has_am_pm || (hour >= 1 && hour <= 12));
}

/* The end may lie in the next day. */
static bool take_span(const char **text, int *start, int *end)
{
	const char *typed = *text;
	struct clock_time from, to;
	*start = 0;
	*end = MINUTES_PER_DAY;
	if (take_word(text, "always") || take_sign(text, "24/7"))
		return true;
	if (!take_time(text, &from) || !take_dash(text) || !take_time(text, &to))
		return tl_fail("cannot be read from \"%.30s\" on. Write days and times as in "
			       "\"Mon-Fri 9:00-17:30, Sat 20:00-02:00\".",
			       typed);

	int length = (int)(*text - typed);
	while (strchr(BLANKS, typed[length - 1]))
		length--;
	if ((from.could_be_pm && to.has_am_pm) || (from.has_am_pm && to.could_be_pm) ||
	    (to.could_be_pm && from.minute < NOON + 60 && to.minute < from.minute))
		return tl_fail("has \"%.*s\", which could be morning or afternoon. Use the 24-hour "
			       "clock with two digits, as in 09:00-17:00 or 10:00-02:00.",
			       length, typed);
	if (from.minute == to.minute || from.minute == MINUTES_PER_DAY)
		return tl_fail(
			"has \"%.*s\", which could be no time or a whole day. A whole day is "
			"00:00-24:00.",
			length, typed);
	*start = from.minute;
	*end = to.minute + (to.minute < from.minute ? MINUTES_PER_DAY : 0);
	return true;
}

/* Of "daily 9-17, Sat 10-14", nobody can say whether Saturday has both or only its own. */
static bool add_span(struct schedule *schedule, int days, int start, int end)
{
	for (int day = 0; day < 7; day++) {
		if (!(days >> day & 1))
			continue;
		if (memchr(&schedule->open[day][start], true, end - start))
			return tl_fail("gives %.3s times that overlap. Name each day's times once.",
				       &"MonTueWedThuFriSatSun"[3 * day]);
		memset(&schedule->open[day][start], true, end - start);
	}
	return true;
}

static bool take_times(struct schedule *schedule, const char **text, int days)
{
	int start, end;
	if (!take_word(text, "closed|off"))
		return take_span(text, &start, &end) && add_span(schedule, days, start, end);
	for (int day = 0; day < 7; day++)
		schedule->closed[day] |= days >> day & 1;
	return true;
}

bool schedule_add(struct schedule *schedule, const char *text)
{
	int days = EVERY_DAY;
	bool days_await_times = false;
	while (*(text += strspn(text, BLANKS ",;:&"))) {
		if (take_word(&text, "and|from"))
			continue;
		int more = take_days(&text);
		if (more)
			days = more | (days_await_times ? days : 0);
		else if (!take_times(schedule, &text, days))
			return false;
		days_await_times = more != 0;
	}
	return !days_await_times ||
	       tl_fail("ends with days that have no times. Days come first: \"Sat 10:00-16:00\".");
}

bool schedule_to_hours(const struct schedule *schedule, struct hours *hours)
{
	bool ever = false;
	memset(hours->closed, 0xff, sizeof hours->closed);
	for (int day = 0; day < 7; day++)
		for (int at = 0; at < 2 * MINUTES_PER_DAY && !schedule->closed[day]; at++) {
			int minute = (day * MINUTES_PER_DAY + at) % (7 * MINUTES_PER_DAY);
			hours->closed[minute / 8] &= ~(schedule->open[day][at] << minute % 8);
			ever |= schedule->open[day][at];
		}
	return ever;
}

bool schedule_is_empty(const struct schedule *schedule)
{
	return !memchr(schedule, true, sizeof *schedule);
}
