/* Has the fault that --fault names, in every tick, to show that the soak would notice. */
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <tearless/tearless.h>

#define LEAK_BYTES (256 << 10)

static void *wait_for_ever(void *unused)
{
	pause();
	return NULL;
}

static bool has(const tl_app *app, const char *fault)
{
	return strcmp(tl_flag(app, "fault"), fault) == 0;
}

static void update(tl_app *app, void *data, float dt)
{
	void **kept = data;
	if (has(app, "heap"))
		*kept = malloc(LEAK_BYTES);
	if (has(app, "memory"))
		*kept = mmap(NULL, LEAK_BYTES, PROT_READ | PROT_WRITE,
			     MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
	if (has(app, "mapping"))
		*kept = mmap(NULL, 1, PROT_READ, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	if (has(app, "descriptor") || has(app, "network"))
		socket(has(app, "network") ? AF_INET : AF_UNIX, SOCK_DGRAM, 0);
	if (has(app, "thread"))
		pthread_create(&(pthread_t){ 0 }, NULL, wait_for_ever, NULL);
	if (has(app, "child") && fork() == 0)
		_exit(0);
	if (has(app, "crash"))
		raise(SIGKILL);
	if (has(app, "quit") || has(app, "failure"))
		tl_quit(app, has(app, "failure"));
}

int main(int argc, char **argv)
{
	void *kept = NULL;
	return tl_run(argc, argv,
		      &(tl_game){ .name = "faulty-game",
				  .width = 16,
				  .height = 16,
				  .flags = (const char *const[]){ "--fault NAME  needed", NULL },
				  .update = update,
				  .data = &kept });
}
