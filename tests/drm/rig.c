#include "rig.h"

#define PERIOD_NS (NS_PER_SECOND / 60)

struct rig rig;
const struct kms_box boxes[2] = { { 1, 2, 30, 40 }, { 100, 200, 1366, 768 } };

static void on_changed(void *data, const struct kms_screen *screen)
{
	rig.changes++;
	rig.screen = *screen;
}

static void on_flipped(void *data, int64_t time_ns)
{
	rig.flips++;
	rig.flip_ns = time_ns;
}

static void on_log(void *data, const char *line)
{
	kms_explain(&rig.log, "%s\n", line);
}

bool start(void)
{
	const struct kms_callbacks callbacks = { fake_open,  fake_close, on_changed,
						 on_flipped, on_log,	 NULL };
	rig.display = kms_display_create(&rig.request, &callbacks, &rig.problem);
	return rig.display && kms_display_resume(rig.display, rig.now_ns, &rig.problem);
}

void stop(void)
{
	kms_display_destroy(rig.display);
	rig.display = NULL;
}

int with_atomic(void **state)
{
	rig = (struct rig){ .now_ns = 31536000 * NS_PER_SECOND }; /* a year's uptime */
	fake_reset();
	return 0;
}

int with_legacy(void **state)
{
	with_atomic(state);
	fake.no_atomic = true;
	return 0;
}

int nothing_leaks(void **state)
{
	stop();
	return fake.live_objects;
}

void dispatch(int ready_fd)
{
	struct pollfd fds[KMS_POLL_FDS];
	int64_t deadline_ns = kms_display_prepare_poll(rig.display, fds);
	for (int i = 0; i < KMS_POLL_FDS; i++)
		fds[i].revents = ready_fd && fds[i].fd == ready_fd ? POLLIN : 0;
	if (ready_fd || deadline_ns <= rig.now_ns)
		kms_display_dispatch(rig.display, fds, rig.now_ns);
}

void refresh(int count)
{
	for (int i = 0; i < count; i++) {
		rig.now_ns += PERIOD_NS;
		dispatch(fake_vblank(rig.now_ns) ? fake.fd : 0);
	}
}

bool can_draw(void)
{
	return kms_display_acquire(rig.display, &(struct kms_frame){ 0 });
}

int draw(uint32_t pixel)
{
	struct kms_frame frame;
	assert_true(kms_display_acquire(rig.display, &frame));
	*(uint32_t *)frame.pixels = pixel;
	kms_display_present(rig.display, boxes, LENGTH(boxes), rig.now_ns);
	return frame.age;
}
