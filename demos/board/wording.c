#include "wording.h"

#include <stdio.h>
#include <string.h>

#define BOARDING_SECONDS (3 * MINUTE)
/* A train is shown all through the minute in which it leaves. */
#define LINGER_SECONDS MINUTE

static double expected_time(const struct departure *departure, tl_time now)
{
	int delay = departure->cancelled ? 0 : departure->delay_minutes;
	return departure_time(departure, now) + delay * MINUTE;
}

int list_departures(const struct timetable *timetable, tl_time now,
		    const struct departure *list[MOST_DEPARTURES])
{
	int count = 0;
	for (int i = 0; i < timetable->count; i++) {
		const struct departure *departure = &timetable->departures[i];
		if (now.is_set && now.seconds >= expected_time(departure, now) + LINGER_SECONDS)
			continue;
		/* With no clock, the file's order is the best that is known. */
		int place = count++;
		for (double time = departure_time(departure, now);
		     now.is_set && place > 0 && departure_time(list[place - 1], now) > time;
		     place--)
			list[place] = list[place - 1];
		list[place] = departure;
	}
	return count;
}

static int count_letters(const char *text)
{
	int count = 0;
	for (; *text; count++)
		take_letter(&text);
	return count;
}

/* What does not fit ends in a full stop. */
static void put(struct face *faces, int from, int to, const char *text, int paint)
{
	for (int i = from; i < to; i++)
		faces[i] = (struct face){ *text ? take_letter(&text) : 0, paint };
	if (*text)
		faces[to - 1].letter = '.';
	/* A blank card of the usual colour is the same in any ink, and need not turn. */
	for (int i = from; i < to && paint < PAINT_RED_CARD; i++)
		faces[i].paint = faces[i].letter ? paint : PAINT_PLAIN;
}

static int paint_of_service(const char *service)
{
	unsigned sum = 0;
	for (const char *c = service; *c && !strchr(" 0123456789", *c); c++)
		sum = sum * 4 + ((uint8_t)*c | 0x20);
	return *service ? PAINT_LINE + (int)(sum % LINE_PAINTS) : PAINT_PLAIN;
}

static void write_time(char *text, size_t size, const char *before, double seconds, tl_time now)
{
	tl_time time = tl_time_at(seconds, now.utc_offset);
	snprintf(text, size, "%s%02d:%02d", before, time.hour, time.minute);
}

bool word_departure(struct face faces[ROW_FLAPS], const struct departure *departure, tl_time now,
		    bool fresh)
{
	bool off = departure->cancelled, can_promise = fresh && now.is_set && !off;
	bool boarding =
		can_promise && now.seconds >= expected_time(departure, now) - BOARDING_SECONDS;
	char text[32];
	write_time(text, sizeof text, "", departure_time(departure, now), now);
	put(faces, FLAP_TIME, FLAP_TO, text, off ? PAINT_DIM : PAINT_PLAIN);
	put(faces, FLAP_TO, FLAP_SERVICE, departure->to, off ? PAINT_DIM : PAINT_PLAIN);
	put(faces, FLAP_SERVICE, FLAP_PLATFORM, departure->service,
	    off ? PAINT_DIM : paint_of_service(departure->service));
	snprintf(text, sizeof text, "%s%s", count_letters(departure->platform) == 1 ? " " : "",
		 departure->platform);
	put(faces, FLAP_PLATFORM, FLAP_REMARK, off ? "" : text, PAINT_AMBER);

	write_time(text, sizeof text, "Exp ", expected_time(departure, now), now);
	if (off)
		put(faces, FLAP_REMARK, ROW_FLAPS, "Cancelled", PAINT_RED_CARD);
	else if (boarding)
		put(faces, FLAP_REMARK, ROW_FLAPS, "Boarding", PAINT_GREEN);
	else if (departure->delay_minutes)
		put(faces, FLAP_REMARK, ROW_FLAPS, text, PAINT_AMBER_CARD);
	else
		put(faces, FLAP_REMARK, ROW_FLAPS, can_promise ? "On time" : "", PAINT_DIM);
	return boarding;
}

static void skip_spaces(const char **text)
{
	for (const char *next = *text; *next && !take_letter(&next);)
		*text = next;
}

void word_notice_line(struct face *faces, int count, const char **text)
{
	skip_spaces(text);
	/* Up to the last end of a word that fits; or if there is none, all that does. */
	int length = 0, seen = 0;
	for (const char *at = *text; seen <= count; seen++) {
		bool over = !*at;
		if (over || !take_letter(&at))
			length = seen;
		if (over)
			break;
	}
	length = length || !**text ? length : count;

	for (int i = 0; i < count; i++)
		faces[i] = (struct face){ 0 };
	for (int i = 0; i < length; i++) {
		uint16_t letter = take_letter(text);
		faces[(count - length) / 2 + i] =
			(struct face){ letter, letter ? PAINT_AMBER : PAINT_PLAIN };
	}
	skip_spaces(text);
}
