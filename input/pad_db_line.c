#include "input/pad_db_line.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "input/report.h"
#include "input/text_lines.h"

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdef"

static_assert(4 * PAD_DB_MAX_FIELDS <= PAD_MAX_BINDINGS, "a hat's field binds up to four ways");

static const struct output {
	const char *name;
	enum hub_control control;
} outputs[] = {
	{ "a", HUB_PAD_SOUTH },
	{ "b", HUB_PAD_EAST },
	{ "x", HUB_PAD_WEST },
	{ "y", HUB_PAD_NORTH },
	{ "back", HUB_PAD_BACK },
	{ "guide", HUB_PAD_GUIDE },
	{ "start", HUB_PAD_START },
	{ "leftstick", HUB_PAD_LEFT_STICK_CLICK },
	{ "rightstick", HUB_PAD_RIGHT_STICK_CLICK },
	{ "leftshoulder", HUB_PAD_LEFT_SHOULDER },
	{ "rightshoulder", HUB_PAD_RIGHT_SHOULDER },
	{ "lefttrigger", HUB_PAD_LEFT_TRIGGER },
	{ "righttrigger", HUB_PAD_RIGHT_TRIGGER },
	{ "dpleft", HUB_PAD_DPAD_LEFT },
	{ "dpright", HUB_PAD_DPAD_RIGHT },
	{ "dpup", HUB_PAD_DPAD_UP },
	{ "dpdown", HUB_PAD_DPAD_DOWN },
	{ "leftx", HUB_PAD_LEFT_STICK_LEFT },
	{ "lefty", HUB_PAD_LEFT_STICK_UP },
	{ "rightx", HUB_PAD_RIGHT_STICK_LEFT },
	{ "righty", HUB_PAD_RIGHT_STICK_UP },
};

static bool starts_with(const char *text, const char *start)
{
	return strncmp(text, start, strlen(start)) == 0;
}

/* Fields that SDL knows, and that bind nothing here. */
static bool is_passed_over(const char *name)
{
	static const char *const starts[] = { "misc", "paddle", "touchpad", "platform",
					      "hint", "sdk",	"type",	    "face" };
	for (size_t i = 0; i < COUNT_OF(starts); i++)
		if (starts_with(name, starts[i]))
			return true;
	return false;
}

static char take_one_of(const char **text, const char *choices)
{
	return **text && strchr(choices, **text) ? *(*text)++ : '\0';
}

static bool take_number(const char **text, int *number)
{
	size_t length = strspn(*text, DIGITS);
	if (length < 1 || length > 3)
		return false;
	*number = (int)strtol(*text, NULL, 10);
	*text += length;
	return true;
}

static bool parse_output(struct sdl_binding *binding, const char *name)
{
	char half = take_one_of(&name, "+-");
	for (size_t i = 0; i < COUNT_OF(outputs); i++) {
		if (strcmp(name, outputs[i].name) != 0)
			continue;
		bool is_stick = outputs[i].control >= HUB_PAD_LEFT_STICK_LEFT;
		binding->control = outputs[i].control + (is_stick && half == '+');
		binding->both_ways = is_stick && !half;
		return true;
	}
	return false;
}

static bool parse_source(struct sdl_binding *binding, const char *text)
{
	char half = take_one_of(&text, "+-");
	char kind = take_one_of(&text, "abh");
	if (!kind || !take_number(&text, &binding->index))
		return false;
	binding->source = kind == 'a' ? FROM_AXIS : kind == 'b' ? FROM_BUTTON : FROM_HAT;
	if (kind == 'h' && !(take_one_of(&text, ".") && take_number(&text, &binding->hat_mask) &&
			     binding->hat_mask < 16))
		return false;

	float from = half ? 0 : -1, to = half == '-' ? -1 : 1;
	bool inverted = take_one_of(&text, "~");
	binding->span = inverted ? (struct pad_span){ to, from } : (struct pad_span){ from, to };
	return *text == '\0';
}

static bool parse_crc(struct sdl_pad_id *id, const char *text)
{
	id->name_crc = strtoul(text, NULL, 16);
	return strlen(text) <= 4 && text[strspn(text, HEX_DIGITS)] == '\0';
}

static bool parse_guid(struct sdl_pad_id *id, const char *text)
{
	uint8_t guid[16];
	if (strlen(text) != 2 * sizeof guid || strspn(text, HEX_DIGITS) != 2 * sizeof guid)
		return false;
	for (size_t i = 0; i < sizeof guid; i++)
		guid[i] = strtoul((char[]){ text[2 * i], text[2 * i + 1], '\0' }, NULL, 16);
	*id = sdl_pad_id_from_guid(guid);
	return true;
}

static bool refuse(struct pad_db_line *line, const char *text, const char *why)
{
	snprintf(line->problem, sizeof line->problem, "\"%.40s\" %s", text, why);
	return false;
}

static bool parse_field(struct pad_db_line *line, char *field)
{
	char *value = strchr(field, ':');
	if (!value)
		return refuse(line, field, "has no colon. Write each field like a:b0");
	*value++ = '\0';
	if (is_passed_over(field) || !*value)
		return true;
	if (strcmp(field, "crc") == 0)
		return parse_crc(&line->id, value) ||
		       refuse(line, value, "is not a CRC. Write four hexadecimal digits");
	if (line->count == PAD_DB_MAX_FIELDS)
		return refuse(line, field, "is one control too many. Give each pad its own line");

	struct sdl_binding *binding = &line->bindings[line->count++];
	*binding = (struct sdl_binding){ 0 };
	if (!parse_output(binding, field))
		return refuse(line, field,
			      "is not a control. Use SDL's names, such as a, start, dpup or leftx");
	return parse_source(binding, value) ||
	       refuse(line, value,
		      "is not a button, axis or hat. Write it like b0, a1, -a1, a1~ or h0.4");
}

static bool parse_fields(struct pad_db_line *line, char *text)
{
	const char *guid = strsep(&text, ",");
	if (!parse_guid(&line->id, guid))
		return refuse(
			line, guid,
			"is not a GUID. Start the line with 32 hexadecimal digits and a comma");

	const char *name = strsep(&text, ",");
	for (char *field; (field = strsep(&text, ",")) && *field != '#';)
		if (*field && !parse_field(line, field))
			return false;
	return line->count > 0 ||
	       refuse(line, name ? name : guid,
		      "has no controls. Write the GUID, a name, then fields like a:b0");
}

static bool is_for_us(const char *text)
{
	const char *platform = strstr(text, ",platform:");
	if (platform && !starts_with(platform, ",platform:linux"))
		return false;
	/* Nintendo's pads get two lines: this one by the letters, and one with a "!" by place. */
	if (strstr(text, ",hint:sdl_gamecontroller_use_button_labels"))
		return false;
	return !starts_with(text, "xinput,") && !starts_with(text, "hidapi,") &&
	       !starts_with(text, "default,");
}

enum pad_db_verdict pad_db_line_parse(struct pad_db_line *line, char *text)
{
	line->count = 0;
	text_squeeze(text, true);
	if (!is_for_us(text))
		return PAD_DB_NOT_FOR_US;
	return parse_fields(line, text) ? PAD_DB_USABLE : PAD_DB_BAD;
}
