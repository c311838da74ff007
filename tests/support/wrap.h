#pragma once

/* Defines what the linker's --wrap=name calls in place of `name`, and checks its type. */
#define WRAP(result, name, ...) \
	__typeof__(name) __wrap_##name; \
	result __wrap_##name(__VA_ARGS__)
