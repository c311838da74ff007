/* An owner for the hub's parts that writes down what it is told, and their files. */
#pragma once

#include "input/hub.h"
#include "support/test.h"

struct recorder {
	struct hub_callbacks owner;
	char events[4096]; /* such as "+A 'a' -A" */
	char typed[256];
	char log[4096];
	char path[64]; /* of the file last written */
};

/* cmocka fixtures: *state is a recorder, and the environment names no layout or language. */
int recorder_setup(void **state);
int recorder_teardown(void **state);
#define recorded_test(name) cmocka_unit_test_setup_teardown(name, recorder_setup, recorder_teardown)

/* Replaces the recorder's file, and returns its path. */
const char *recorder_write(struct recorder *recorder, const char *text);

/* Compares, then forgets. */
#define assert_recorded(text, expected) \
	do { \
		assert_string_equal(text, expected); \
		(text)[0] = '\0'; \
	} while (0)

const char *control_name(int control);
/* Adds to a list of words. */
__attribute__((format(printf, 3, 4))) void append_word(char *list, size_t size, const char *format,
						       ...);
