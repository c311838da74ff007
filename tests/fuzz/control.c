/* Each request gets an answer, and what it stores is what the next daemon finds. 0xff ends one. */
#include <jansson.h>

#include "daemon/rig.h"
#include "fuzz/fuzz.h"

#define MOST_REQUESTS 12

static void ask(struct daemon *daemon, const uint8_t *request, size_t size)
{
	int enclosure;
	const struct rig_answer *answer = rig_await(daemon, rig_call(request, size), &enclosure);
	require(answer->reply.done == 1 || (answer->reply.done == 0 && *answer->text));
	require(answer->reply.done || enclosure < 0);
	if (answer->reply.width)
		require(lseek(enclosure, 0, SEEK_END) ==
			(off_t)4 * answer->reply.width * answer->reply.height);
	if (enclosure >= 0)
		close(enclosure);
}

/* Only what outlasts the daemon. */
static json_t *lasting_status(struct daemon *daemon)
{
	json_t *status = json_loads(rig_ask(daemon, "status --json")->text, 0, NULL);
	json_t *lasting =
		json_pack("[OOO]", json_object_get(status, "locked"),
			  json_object_get(status, "lock_text"), json_object_get(status, "volume"));
	json_decref(status);
	require(lasting);
	return lasting;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct daemon *daemon = rig_start("");
	const uint8_t *at = data, *end = data + size;
	for (int i = 0; i < MOST_REQUESTS && at < end; i++) {
		const uint8_t *mark = memchr(at, 0xff, end - at);
		if (mark != at)
			ask(daemon, at, (mark ? mark : end) - at);
		at = mark ? mark + 1 : end;
	}
	json_t *before = lasting_status(daemon);
	rig_stop(daemon);

	daemon = rig_start("");
	json_t *after = lasting_status(daemon);
	require(json_equal(before, after));
	json_decref(before);
	json_decref(after);
	rig_stop(daemon);
	rig_forget_state();
	return 0;
}
