/* Each allocation of a load is refused in turn: the game's, and then its reader's. */
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <tearless/tearless.h>

#include "models/samples.h"
#include "support/allocations.h"
#include "support/scratch.h"
#include "support/wrap.h"

/* Far past the one that is to be refused. */
#define SPARED ((size_t)1 << 40)

static bool starve_reader;
static size_t *readers_count; /* in memory that both processes have */

static void spare_game(void)
{
	allocation_count += starve_reader ? SPARED : 0;
}

static void spare_reader(void)
{
	allocation_count += starve_reader ? 0 : SPARED;
}

__typeof__(_exit) __real__exit;

WRAP(void, _exit, int status)
{
	*readers_count = allocation_count;
	__real__exit(status);
}

static int set_up(void **state)
{
	readers_count = mmap(NULL, sizeof *readers_count, PROT_READ | PROT_WRITE,
			     MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	return readers_count == MAP_FAILED || pthread_atfork(NULL, spare_game, spare_reader) ||
	       scratch_enter(state);
}

static bool load(void *path)
{
	*readers_count = 0;
	tl_model *model = tl_model_load(NULL, path);
	if (starve_reader && *readers_count)
		allocation_count = *readers_count;
	bool done = model != NULL;
	tl_model_destroy(model);
	return done;
}

static void starve(char *path, const char *text)
{
	write_file(path, text, strlen(text));
	for (int side = 0; side < 2; side++) {
		starve_reader = side;
		assert_true(refuse_each_allocation(load, path) > 15);
	}
}

static void a_gltf_with_clips_is_loaded_or_says_that_memory_ran_out(void **state)
{
	starve((char[]){ "arm.gltf" }, arm_gltf);
}

static void so_is_an_obj_with_a_texture(void **state)
{
	const uint8_t tga[] = { [2] = 2, [12] = 1, [14] = 1, [16] = 24, [18] = 10, 20, 30 };
	const char *mtl = "newmtl paint\nmap_Kd a.tga\n";
	write_file("a.tga", tga, sizeof tga);
	write_file("a.mtl", mtl, strlen(mtl));
	starve((char[]){ "a.obj" },
	       "mtllib a.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
}

static void so_is_a_directx_file_with_a_skin(void **state)
{
	starve((char[]){ "a.x" },
	       "xof 0303txt 0032\nFrame bone { Mesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;;\n"
	       "SkinWeights { \"bone\"; 1; 2; 1; 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;; } } }\n");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_gltf_with_clips_is_loaded_or_says_that_memory_ran_out),
		cmocka_unit_test(so_is_an_obj_with_a_texture),
		cmocka_unit_test(so_is_a_directx_file_with_a_skin),
	};
	return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
