#include "support/allocations.h"

#include <errno.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <tearless/error.h>

#include "support/test.h"
#include "support/wrap.h"

_Atomic size_t allocation_count, allocated_bytes;

/* The value of allocation_count that is refused. 0: none. */
static _Atomic size_t refused;

static bool grant(size_t size)
{
	allocated_bytes += size;
	if (++allocation_count != refused)
		return true;
	errno = ENOMEM;
	return false;
}

#define WRAP_ALLOCATOR(result, name, size, arguments, ...) \
	__typeof__(name) __real_##name; \
	WRAP(result, name, __VA_ARGS__) \
	{ \
		return grant(size) ? __real_##name arguments : NULL; \
	}

WRAP_ALLOCATOR(void *, malloc, size, (size), size_t size)
WRAP_ALLOCATOR(void *, calloc, (count * size), (count, size), size_t count, size_t size)
WRAP_ALLOCATOR(void *, realloc, size, (old, size), void *old, size_t size)
WRAP_ALLOCATOR(void *, reallocarray, (count * size), (old, count, size), void *old, size_t count,
	       size_t size)
WRAP_ALLOCATOR(void *, aligned_alloc, size, (alignment, size), size_t alignment, size_t size)
WRAP_ALLOCATOR(char *, strdup, strlen(text) + 1, (text), const char *text)
WRAP_ALLOCATOR(char *, strndup, strnlen(text, most) + 1, (text, most), const char *text,
	       size_t most)
WRAP_ALLOCATOR(FILE *, open_memstream, 0, (text, size), char **text, size_t *size)

__typeof__(vasprintf) __real_vasprintf;

WRAP(int, vasprintf, char **text, const char *format, va_list values)
{
	return grant(0) ? __real_vasprintf(text, format, values) : -1;
}

WRAP(int, asprintf, char **text, const char *format, ...)
{
	va_list values;
	va_start(values, format);
	int length = __wrap_vasprintf(text, format, values);
	va_end(values);
	return length;
}

size_t refuse_each_allocation(bool (*attempt)(void *data), void *data)
{
	for (size_t nth = 1;; nth++) {
		tl_fail("nothing has failed.");
		size_t before = allocation_count;
		refused = before + nth;
		bool succeeded = attempt(data);
		refused = 0;
		size_t made = allocation_count - before;
		if (!succeeded && (made < nth || !strstr(tl_error(), "memory")))
			fail_msg("with allocation %zu of %zu refused: %s", nth, made, tl_error());
		if (made < nth) {
			assert_true(made > 0);
			return made;
		}
	}
}

/* What RLIMIT_DATA counts, and the stack. */
static size_t data_bytes(void)
{
	char line[256] = "";
	FILE *file = fopen("/proc/self/statm", "r");
	assert_true(file && fgets(line, sizeof line, file));
	fclose(file);
	char *at = line;
	for (int column = 0; column < 5; column++)
		strtoull(at, &at, 10);
	return strtoull(at, NULL, 10) * sysconf(_SC_PAGESIZE);
}

/* NULL unless a sanitizer is linked in, whose own mappings would break the cap. */
void __sanitizer_print_stack_trace(void) __attribute__((weak));

void assert_refused_within(size_t megabytes, const char *part, bool (*attempt)(void *data),
			   void *data)
{
	struct rlimit usual;
	assert_int_equal(getrlimit(RLIMIT_DATA, &usual), 0);
	malloc_trim(0);
	struct rlimit capped = { data_bytes() + (megabytes << 20), usual.rlim_max };
	if (!__sanitizer_print_stack_trace)
		assert_int_equal(setrlimit(RLIMIT_DATA, &capped), 0);
	size_t before = allocated_bytes;
	bool succeeded = attempt(data);
	setrlimit(RLIMIT_DATA, &usual);
	assert_false(succeeded);
	assert_contains(tl_error(), part);
	assert_in_range(allocated_bytes - before, 0, megabytes << 20);
}
