#include "host/console.h"

#include <fcntl.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <termios.h>

int console_in_front(void)
{
	int number = 0;
	FILE *file = fopen("/sys/class/tty/tty0/active", "re");
	if (!file)
		return 0;
	if (fscanf(file, "tty%d", &number) != 1)
		number = 0;
	fclose(file);
	return number;
}

int console_open(int number)
{
	char path[32];
	snprintf(path, sizeof path, "/dev/tty%d", number);
	return open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
}

bool console_read_state(int fd, struct console_state *state)
{
	int mode;
	if (ioctl(fd, KDGETMODE, &mode) || ioctl(fd, KDGKBMODE, &state->keyboard))
		return false;
	state->graphics = mode == KD_GRAPHICS;
	return true;
}

int console_typing_mode(int keyboard)
{
	return keyboard == K_XLATE ? K_XLATE : K_UNICODE;
}

bool console_is_usable(struct console_state state)
{
	return !state.graphics && state.keyboard == console_typing_mode(state.keyboard);
}

bool console_mend(int fd, int keyboard)
{
	int failed = tcflush(fd, TCIFLUSH);
	failed |= ioctl(fd, VT_SETMODE, &(struct vt_mode){ .mode = VT_AUTO });
	failed |= ioctl(fd, KDSKBMODE, keyboard);
	failed |= ioctl(fd, KDSETMODE, KD_TEXT);
	return !failed;
}
