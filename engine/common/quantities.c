#include "common/quantities.h"

#include <ctype.h>
#include <strings.h>

#include <tearless/error.h>

#include "base/clock.h"
#include "base/util.h"
#include "common/words.h"

#define MEBIBYTE (INT64_C(1) << 20)
#define NS_PER_DAY (86400 * NS_PER_SECOND)

struct unit {
	const char *names;
	int64_t worth;
};

static const struct unit time_units[] = {
	{ "s|sec|secs|second|seconds", NS_PER_SECOND },
	{ "ms|msec|millisecond|milliseconds", NS_PER_MS },
	{ "m|min|mins|minute|minutes", 60 * NS_PER_SECOND },
	{ "h|hr|hrs|hour|hours", 3600 * NS_PER_SECOND },
	{ "d|day|days", NS_PER_DAY },
	{ NULL, 0 },
};

static const struct unit size_units[] = {
	{ "b|bytes", 1 },
	{ "k|kb|kib", 1024 },
	{ "m|mb|mib", MEBIBYTE },
	{ "g|gb|gib", 1024 * MEBIBYTE },
	{ NULL, 0 },
};

bool is_one_of(const char *text, size_t length, const char *choices)
{
	for (size_t step; *choices; choices += step + (choices[step] == '|')) {
		step = strcspn(choices, "|");
		if (step == length && strncasecmp(text, choices, length) == 0)
			return true;
	}
	return false;
}

/* Not strtod, which also takes "nan", "0x10" and "1e3". */
static bool read_decimal(const char **text, double *number)
{
	const char *at = *text;
	double scale = 1;
	for (*number = 0; isdigit((unsigned char)*at); at++)
		*number = *number * 10 + (*at - '0');
	if (*at == '.' && isdigit((unsigned char)at[1]))
		for (at++; isdigit((unsigned char)*at); at++) {
			*number = *number * 10 + (*at - '0');
			scale *= 10;
		}
	*number /= scale;
	bool found = at > *text;
	*text = at + strspn(at, BLANKS);
	return found;
}

/* The sum of its parts. Only a number that stands alone may lack a unit, and has the first. */
static bool read_quantity(const char *text, const struct unit *units, int64_t most, int64_t *sum)
{
	double total = 0, number;
	const char *start = text;
	do {
		bool is_first = text == start;
		if (!read_decimal(&text, &number))
			return false;
		size_t length = 0;
		while (isalpha((unsigned char)text[length]))
			length++;
		const struct unit *unit = units;
		if (*text || !is_first)
			while (unit->names && !is_one_of(text, length, unit->names))
				unit++;
		if (!unit->names)
			return false;
		total += number * (double)unit->worth;
		text += length + strspn(text + length, BLANKS);
	} while (*text);
	if (!(total <= (double)most))
		return false;
	*sum = (int64_t)(total + 0.5);
	return true;
}

static bool means_none(const char *text)
{
	return is_one_of(text, strlen(text), "never|none|off|no|unlimited");
}

bool read_duration(const char *text, int64_t *ns)
{
	*ns = 0;
	return means_none(text) || read_quantity(text, time_units, 365 * NS_PER_DAY, ns) ||
	       tl_fail("a time such as 90s, 2 min or 1.5h, of at most 365 days");
}

bool read_size(const char *text, uint64_t *bytes)
{
	int64_t size = 0;
	bool valid =
		means_none(text) || read_quantity(text, size_units, MEBIBYTE * MEBIBYTE, &size);
	*bytes = size;
	/* Whoever writes 256 does not mean bytes. */
	return (valid && (size == 0 || size >= MEBIBYTE)) ||
	       tl_fail("a size with its unit, such as 256M or 1.5G, from 1M to 1024G");
}

bool read_yes_or_no(const char *text, bool *yes)
{
	*yes = is_one_of(text, strlen(text), "yes|on|true|1|y");
	return *yes || is_one_of(text, strlen(text), "no|off|false|0|n") || tl_fail("yes or no");
}
