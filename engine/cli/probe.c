#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <tearless/error.h>

#include "base/util.h"
#include "cli/commands.h"
#include "drm/choose.h"
#include "drm/holder.h"
#include "drm/modes.h"
#include "host/access.h"
#include "input/hub.h"

#define LINE_WIDTH 80

static const char help[] =
	"usage: tearless probe\n\n"
	"Lists the cards, connectors, modes, formats, seat and input devices, and what stands in\n"
	"the way of running a game. It changes nothing, and is safe while a game runs.\n"
	"Exits with 0 if a game could run, else with 1.\n";

static const char *const presences[] = {
	[KMS_DISCONNECTED] = "no monitor",
	[KMS_PERHAPS_CONNECTED] = "perhaps a monitor",
	[KMS_CONNECTED] = "connected",
};

/* Adds to a list that wraps. `column` starts at 0. */
static void print_item(int *column, const char *label, const char *item)
{
	if (*column == 0 || *column + strlen(item) >= LINE_WIDTH)
		*column = printf("%s    %-8s", *column ? "\n" : "", *column ? "" : label);
	*column += printf(" %s", item);
}

static void print_modes(const struct kms_connector *connector)
{
	int column = 0;
	for (int i = 0; i < connector->mode_count; i++)
		print_item(&column, "modes:", kms_mode_name(&connector->modes[i]).text);
	putchar('\n');
}

static void print_formats(const struct kms_plane *plane)
{
	int column = 0;
	for (int i = 0; i < plane->format_count; i++) {
		uint32_t code = plane->formats[i];
		const char name[] = { code, code >> 8, code >> 16, code >> 24 & 0x7f, '\0' };
		print_item(&column, "formats:", name);
	}
	putchar('\n');
}

static void print_connector(const struct kms_inventory *inventory,
			    const struct kms_connector *connector)
{
	printf("  %s: %s", connector->name, presences[connector->monitor]);
	if (kms_panel_rotation(connector))
		printf(", needs turning by %d degrees", kms_panel_rotation(connector));
	putchar('\n');
	if (connector->mode_count == 0)
		return;

	struct kms_route route = { .connector = connector };
	struct kms_problem problem = { 0 };
	if (kms_choose_route(&route, inventory, &(struct kms_request){ 0 }, &problem))
		printf("    default: %s\n", kms_mode_name(route.mode).text);
	else
		printf("    %s\n", problem.text);
	print_modes(connector);
	if (route.plane)
		print_formats(route.plane);
}

/* Leaves in `problem` why a game could not use the monitor that it would choose. */
static void print_connectors(int fd, struct kms_problem *problem)
{
	struct kms_inventory inventory;
	if (!kms_inventory_init(&inventory, fd)) {
		kms_explain(problem, "the card does not list its connectors");
		return;
	}
	for (int i = 0; i < inventory.connector_count; i++)
		print_connector(&inventory, &inventory.connectors[i]);

	struct kms_route route = { .connector = kms_choose_connector(&inventory, NULL, 0) };
	if (route.connector)
		kms_choose_route(&route, &inventory, &(struct kms_request){ 0 }, problem);
	kms_inventory_finish(&inventory);
}

static void print_card(const struct kms_card *card, struct kms_problem *problem)
{
	printf("%s: %s%s", card->path, card->driver, card->boot_display ? ", boot display" : "");
	bool held;
	int fd = kms_open_to_look(card->path, &held);
	if (fd < 0) {
		printf(", %s\n  cannot look closer: %s (that takes the group \"video\", or root)\n",
		       presences[card->monitor], strerror(-fd));
		return;
	}
	bool atomic = kms_enable_atomic(fd);
	printf(", %s%s\n", atomic ? "atomic" : "legacy only", held ? ", in use" : "");
	print_connectors(fd, problem);
	close(fd);
}

static void print_device(void *count, const struct hub_device_info *device)
{
	++*(int *)count;
	printf("  %s: \"", device->path);
	/* A device names itself, and must not drive the terminal. */
	for (const char *c = device->name; *c; c++)
		putchar((unsigned char)*c < ' ' || *c == 0x7f ? '?' : *c);
	printf("\"%s%s%s%s\n", device->keys ? " keys" : "", device->mouse ? " mouse" : "",
	       device->touch ? " touch" : "", device->pad ? " pad" : "");
	if (device->keys || device->pad)
		printf("    device = %s\n", device->id.model);
	if ((device->keys || device->pad) && device->id.port[0])
		printf("    port = %s\n", device->id.port);
}

static void print_seat(const struct access_facts *facts)
{
	const char *manager = access_manager(facts);
	printf("%s: %s%s", access_seat_name(), manager ? "manager " : "not ours to take",
	       manager ? manager : "");
	if (access_console())
		printf(", console tty%d", access_console());
	putchar('\n');

	int count = 0;
	if (!hub_list_devices(access_seat_name(), print_device, &count))
		puts("  udev does not list the input devices");
	else if (count == 0)
		puts("  no input devices");
}

static int probe(void)
{
	struct kms_cards cards;
	struct kms_problem problem = { 0 }, of_other_cards = { 0 };
	if (!kms_list_cards(&(struct kms_request){ .seat = access_seat_name() }, &cards, &problem))
		kms_explain(&problem, "\nGames can still run with --backend headless.");
	for (int i = 0; i < cards.count; i++)
		print_card(&cards.items[i], i == 0 ? &problem : &of_other_cards);
	struct access_facts facts = access_gather();
	print_seat(&facts);

	bool can_run = problem.text[0] ? tl_fail("%s", problem.text)
				       : access_check_unheld(&cards.items[0]) &&
						 (access_manager(&facts) || access_fail(&facts));
	if (!can_run) {
		printf("\nA game cannot run: %s\n", tl_error());
		return EXIT_FAILURE;
	}
	printf("\nA game can run on %s%s.\n", cards.items[0].path,
	       cards.items[0].monitor == KMS_DISCONNECTED ? ", and will wait for a monitor" : "");
	return EXIT_SUCCESS;
}

int probe_main(int argc, char **argv)
{
	if (argc == 1)
		return probe();
	if (strcmp(argv[1], "--help") != 0 && strcmp(argv[1], "-h") != 0)
		return usage_error("probe", "probe does not take", argv[1]);
	fputs(help, stdout);
	return EXIT_SUCCESS;
}
