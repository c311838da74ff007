#include <signal.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <tearless/tearless.h>

#include "base/util.h"
#include "mesh/models/apart.h"
#include "mesh/models/draft.h"
#include "mesh/models/whole.h"
#include "models/samples.h"

#define TRIANGLE_OBJ "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

static void assert_refused(const char *text, const char *path, const char *cause)
{
	assert_null(tl_model_decode(text, strlen(text), path));
	assert_memory_equal(tl_error(), path, strlen(path));
	assert_contains(tl_error(), cause);
}

static void nodes_come_after_their_parents_under_one_root(void **state)
{
	tl_model *model = decode_text(arm_gltf, "arm.gltf");
	const char *const names[] = { "", "arm", "hand", "mark" };
	const int parents[] = { -1, 0, 1, 0 };
	assert_int_equal(tl_model_node_count(model), 4);
	for (int i = 0; i < 4; i++) {
		assert_string_equal(tl_model_node_name(model, i), names[i]);
		assert_int_equal(tl_model_node_parent(model, i), parents[i]);
	}
	const tl_model_part *part = tl_model_get_part(model, 0);
	assert_int_equal(part->node, 2);
	assert_ptr_equal(part->material, tl_model_find_material(model, part->material_name));
	assert_null(tl_model_get_part(model, 1));
	tl_model_destroy(model);
}

static void the_other_formats_of_assimp_are_refused_under_any_name(void **state)
{
	const char *const others[] = {
		"solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 "
		"0\n"
		"endloop\nendfacet\nendsolid a\n",
		"OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n",
		"ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
		"property float z\nelement face 1\nproperty list uchar int "
		"vertex_index\nend_header\n"
		"0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n",
	};
	const char *const paths[] = { "a.stl",	"a.off", "a.ply", "a.obj",
				      "a.gltf", "a.glb", "a.x",	  "a.3ds" };
	for (size_t i = 0; i < LENGTH(others); i++)
		for (size_t k = 0; k < LENGTH(paths); k++)
			assert_refused(others[i], paths[k],
				       k < 3 ? "is not a glTF, GLB, OBJ" : ":");
	assert_refused("{\"asset\":{\"version\":\"1.0\"}}", "old.gltf", "is not glTF 2");
}

static void a_fault_is_told_with_the_file_and_the_cause(void **state)
{
	assert_refused("", "a.obj", "is empty");
	assert_refused("v 0 0 0\nv 1 0 0\nl 1 2\n", "a.obj", "has no triangles");
	assert_refused("v 0 0 0\nf 1 2 3\n", "a.obj", "vertex index out of range");
	assert_refused("v nan 0 0\n" TRIANGLE_OBJ, "a.obj", "not finite");
	assert_refused("mtllib gone.mtl\n" TRIANGLE_OBJ, "a.obj",
		       "material library \"gone.mtl\" not found");
	assert_refused("{\n\"asset\": {,\n}", "a.gltf", "a.gltf:2: is not valid JSON");
	assert_refused("xof 0303txt 0032\nMesh {\n3;\n0;0;0;,", "a.x", "is cut short");
	assert_null(tl_model_load(NULL, "/dev/zero"));
	assert_contains(tl_error(), "/dev/zero: is a pipe, socket or device");
	assert_null(tl_model_decode(NULL, 5, NULL));
	assert_null(tl_model_load(NULL, NULL));
}

static bool crash(struct draft *draft, const void *data)
{
	raise(SIGSEGV);
	return true;
}

static void leave_quietly(int number)
{
	_exit(0);
}

static void a_crash_while_reading_is_a_message_and_runs_no_handler_of_the_game(void **state)
{
	sighandler_t before = signal(SIGSEGV, leave_quietly);
	struct draft draft = { 0 };
	assert_false(apart_run(crash, NULL, &draft));
	signal(SIGSEGV, before);
	assert_contains(tl_error(), "assimp crashed on it");
	assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

static void a_weight_for_a_vertex_far_out_of_range_is_survived(void **state)
{
	assert_refused(
		"xof 0303txt 0032\nMesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;;\n"
		"MeshNormals { 1; 0;0;1;; 1; 3;0,0,0;; }\n"
		"SkinWeights { \"a\"; 1; 4000000000; 1; 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;; } }\n",
		"a.x", "is damaged");
}

static bool spin(struct draft *draft, const void *data)
{
	for (volatile bool going = true; going;)
		continue;
	return true;
}

static void a_reader_that_spins_is_stopped(void **state)
{
	if (!getenv("TEST_FULL"))
		skip_because("it takes five seconds. Set TEST_FULL=1");
	assert_false(apart_run(spin, NULL, &(struct draft){ 0 }));
	assert_contains(tl_error(), "takes longer than its size allows");
}

static void do_nothing(int number)
{
}

static void a_game_may_be_stormed_by_signals_and_ignore_its_children(void **state)
{
	sigaction(SIGALRM, &(struct sigaction){ .sa_handler = do_nothing }, NULL);
	signal(SIGCHLD, SIG_IGN);
	setitimer(ITIMER_REAL, &(struct itimerval){ { 0, 500 }, { 0, 500 } }, NULL);
	tl_model *model = tl_model_decode(arm_gltf, strlen(arm_gltf), "arm.gltf");
	setitimer(ITIMER_REAL, &(struct itimerval){ 0 }, NULL);
	signal(SIGCHLD, SIG_DFL);
	assert_int_equal(tl_model_clip_count(model), 3);
	tl_model_destroy(model);
}

static void a_loader_brings_a_model_in_the_background(void **state)
{
	char path[] = "/tmp/tearless-model-XXXXXX.obj";
	int fd = mkstemps(path, 4);
	assert_int_equal(write(fd, TRIANGLE_OBJ, strlen(TRIANGLE_OBJ)), strlen(TRIANGLE_OBJ));
	close(fd);
	tl_loader *loader = tl_loader_create(NULL);
	tl_model *model, *absent;
	tl_loader_add_model(loader, "absent.glb", &absent);
	tl_loader_add_model(loader, path, &model);
	bool loaded = tl_loader_wait(loader);
	unlink(path);
	assert_false(loaded);
	assert_contains(tl_error(), "absent.glb");
	assert_null(absent);
	assert_at(tl_model_bounds(model, NULL).high, 1, 1, 0);
	tl_loader_destroy(loader);
	tl_model_destroy(model);
}

/* TEST_DAMAGE_ROUNDS makes it a longer search. */
static void damage(const char *path, const uint8_t *good, size_t size)
{
	const char *wanted = getenv("TEST_DAMAGE_ROUNDS");
	tl_random random = { size };
	uint8_t *bytes = malloc(size);
	for (long round = 0; round < (wanted ? strtol(wanted, NULL, 10) : 8); round++) {
		memcpy(bytes, good, size);
		size_t kept = round % 4 ? size : tl_random_bits(&random) % size;
		for (long i = 0; i < round % 4; i++) {
			size_t at =
				tl_random_bits(&random) % (round % 8 < 4 ? MIN(size, 4000) : size);
			uint32_t bits = tl_random_bits(&random);
			bytes[at] = bytes[at] >= '0' && bytes[at] <= '9' ? '0' + bits % 10
									 : (uint8_t)bits;
		}
		tl_model *model = tl_model_decode(bytes, kept, path);
		if (!model)
			assert_memory_equal(tl_error(), path, strlen(path));
		if (!model && wanted)
			print_message("# %s\n", tl_error());
		tl_pose pose = { 0 };
		tl_pose_play(&pose, model, tl_model_clip_name(model, 0), 0, 0);
		tl_pose_update(&pose, model, 0.3f);
		assert_false(isnan(tl_model_bounds(model, &pose).low.x));
		tl_model_destroy(model);
	}
	free(bytes);
}

static void a_damaged_file_gives_a_model_or_a_message(void **state)
{
	damage("arm.gltf", (const uint8_t *)arm_gltf, strlen(arm_gltf));
}

static void so_do_damaged_copies_of_public_models(void **state)
{
	const char *const names[] = { "RotatingCube.3DS", "test.x",	"alien.glb",  "Fox.glb",
				      "fels.3ds",	  "spider.obj", "Testwuson.X" };
	const char *folder = getenv("TEST_PUBLIC_DATA");
	for (size_t i = 0; i < (getenv("TEST_DAMAGE_ROUNDS") ? LENGTH(names) : 3); i++) {
		char path[1024];
		snprintf(path, sizeof path, "%s/models/%s", folder ? folder : "", names[i]);
		struct bytes file;
		if (!whole_read(path, &file))
			skip_because("the public models are not in $TEST_PUBLIC_DATA");
		damage(path, file.data, file.size);
		free((void *)file.data);
	}
}

/* A file that really had so much would take the reader many seconds. */
static void each_table_of_a_model_refuses_one_item_too_many(void **state)
{
	struct draft draft = { 0 };
#define ASSERT_LIMIT(table, most) \
	assert_null(draft_add_##table(&draft, (most) + 1)); \
	assert_contains(tl_error(), "more than " #most " " #table); \
	assert_null(draft.table.items)
	ASSERT_LIMIT(texels, 134217728);
	ASSERT_LIMIT(tracks, 1048576);
	ASSERT_LIMIT(joints, 262144);
	ASSERT_LIMIT(text, 67108864);
	ASSERT_LIMIT(meshes, 65536);
	ASSERT_LIMIT(parts, 65536);
	ASSERT_LIMIT(textures, 65536);
	ASSERT_LIMIT(lights, 65536);
	ASSERT_LIMIT(clips, 65536);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(nodes_come_after_their_parents_under_one_root),
		cmocka_unit_test(the_other_formats_of_assimp_are_refused_under_any_name),
		cmocka_unit_test(a_fault_is_told_with_the_file_and_the_cause),
		cmocka_unit_test(
			a_crash_while_reading_is_a_message_and_runs_no_handler_of_the_game),
		cmocka_unit_test(a_weight_for_a_vertex_far_out_of_range_is_survived),
		cmocka_unit_test(a_reader_that_spins_is_stopped),
		cmocka_unit_test(a_game_may_be_stormed_by_signals_and_ignore_its_children),
		cmocka_unit_test(a_loader_brings_a_model_in_the_background),
		cmocka_unit_test(a_damaged_file_gives_a_model_or_a_message),
		cmocka_unit_test(so_do_damaged_copies_of_public_models),
		cmocka_unit_test(each_table_of_a_model_refuses_one_item_too_many),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
