#include <float.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "assets/words.h"

void words_put_name(FILE *to, const char *name)
{
	putc(' ', to);
	for (const char *c = name; *c; c++)
		putc(*c == ' ' ? '-' : *c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c, to);
}

void words_put_quoted(FILE *to, const char *text)
{
	fputs(" \"", to);
	for (const char *end = text + strlen(text); text < end;) {
		utf8proc_int32_t letter;
		utf8proc_ssize_t size =
			utf8proc_iterate((const uint8_t *)text, end - text, &letter);
		if (letter == '"' || letter == '\\')
			fprintf(to, "\\%c", letter);
		else if (letter == '\n')
			fputs("\\n", to);
		else if (size < 0 || letter < ' ' || letter == 0x7f)
			fprintf(to, "\\x%02x", (unsigned char)*text);
		else
			fwrite(text, 1, size, to);
		text += size < 0 ? 1 : size;
	}
	putc('"', to);
}

void words_put_hex(FILE *to, const void *bytes, size_t size)
{
	static const char digits[] = "0123456789abcdef";
	fputs(size ? " bytes " : " bytes", to);
	for (const uint8_t *byte = bytes; size > 0; size--, byte++) {
		putc_unlocked(digits[*byte >> 4], to);
		putc_unlocked(digits[*byte & 15], to);
	}
}

static void put_real(FILE *to, double value, bool single)
{
	locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), games = uselocale(plain);
	char text[40];
	for (int digits = single ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
		snprintf(text, sizeof text, "%.*g", digits, value);
		if ((single ? strtof(text, NULL) : strtod(text, NULL)) == value)
			break;
	}
	uselocale(games);
	freelocale(plain);
	fprintf(to, " %s%s", text, single || strpbrk(text, ".e") ? "" : ".0");
}

void words_put_float(FILE *to, float value)
{
	put_real(to, value, true);
}

void words_put_double(FILE *to, double value)
{
	put_real(to, value, false);
}
