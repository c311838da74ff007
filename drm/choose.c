#include "drm/choose.h"

#include <drm_fourcc.h>
#include <stdlib.h>
#include <string.h>

#include "drm/modes.h"

/* From worst to best. Nobody can see vkms. */
enum driver_kind {
	INVISIBLE,
	FIRMWARE,
	REAL,
};

static enum driver_kind kind_of(const struct kms_card *card)
{
	if (strcmp(card->driver, "vkms") == 0)
		return INVISIBLE;
	bool firmware =
		strstr(card->driver, "-framebuffer") || strcmp(card->driver, "of-display") == 0;
	return firmware ? FIRMWARE : REAL;
}

/* The others say "connected" whatever is there, while a real card that nobody has probed cannot. */
static enum kms_presence likely_monitor(const struct kms_card *card)
{
	bool blind = kind_of(card) != REAL && card->monitor == KMS_CONNECTED;
	return blind ? KMS_PERHAPS_CONNECTED : card->monitor;
}

static int compare_cards(const void *first, const void *second)
{
	const struct kms_card *a = first, *b = second;
	if (likely_monitor(a) != likely_monitor(b))
		return (int)likely_monitor(b) - (int)likely_monitor(a);
	if (kind_of(a) != kind_of(b))
		return (int)kind_of(b) - (int)kind_of(a);
	if (a->boot_display != b->boot_display)
		return b->boot_display - a->boot_display;
	return a->number - b->number;
}

void kms_rank_cards(struct kms_cards *cards)
{
	qsort(cards->items, cards->count, sizeof cards->items[0], compare_cards);
}

/* Not every driver removes the firmware's framebuffer as it takes the hardware from under it. */
static bool gives_way(const struct kms_card *ours, const struct kms_card *better)
{
	return ours->monitor < better->monitor ||
	       (kind_of(ours) == FIRMWARE && kind_of(better) == REAL);
}

void kms_favour_card(struct kms_cards *cards, int index)
{
	const struct kms_card ours = cards->items[index];
	for (; index > 0 && !gives_way(&ours, &cards->items[index - 1]); index--)
		cards->items[index] = cards->items[index - 1];
	cards->items[index] = ours;
}

static int connector_score(const struct kms_connector *connector, const char *name,
			   uint32_t current_id)
{
	bool is_headset = kms_property_value(&connector->object, "non-desktop");
	if (name ? strcasecmp(connector->name, name) != 0 : is_headset)
		return 0;
	if (connector->monitor == KMS_DISCONNECTED || connector->mode_count == 0)
		return 0;
	return 2 * (int)connector->monitor + (connector->object.id == current_id);
}

const struct kms_connector *kms_choose_connector(const struct kms_inventory *inventory,
						 const char *name, uint32_t current_id)
{
	const struct kms_connector *best = NULL;
	int best_score = 0;
	for (int i = 0; i < inventory->connector_count; i++) {
		int score = connector_score(&inventory->connectors[i], name, current_id);
		if (score > best_score) {
			best = &inventory->connectors[i];
			best_score = score;
		}
	}
	return best;
}

/* The one that drives it already spares the monitor a moment of darkness. */
const struct kms_crtc *kms_choose_crtc(const struct kms_inventory *inventory,
				       const struct kms_connector *connector)
{
	const struct kms_crtc *best = NULL;
	for (int i = 0; i < inventory->crtc_count; i++) {
		const struct kms_crtc *crtc = &inventory->crtcs[i];
		if (!(connector->possible_crtcs >> i & 1))
			continue;
		if (crtc->object.id == connector->crtc_id)
			return crtc;
		if (!best || (best->state.mode_valid && !crtc->state.mode_valid))
			best = crtc;
	}
	return best;
}

const struct kms_plane *kms_choose_plane(const struct kms_inventory *inventory,
					 const struct kms_crtc *crtc)
{
	const struct kms_plane *best = NULL;
	for (int i = 0; i < inventory->plane_count; i++) {
		const struct kms_plane *plane = &inventory->planes[i];
		if (!plane->primary || !(plane->possible_crtcs >> (crtc - inventory->crtcs) & 1))
			continue;
		if (plane->crtc_id == crtc->object.id)
			return plane;
		if (!best || (best->crtc_id && !plane->crtc_id))
			best = plane;
	}
	return best;
}

static bool takes_format(const struct kms_plane *plane, uint32_t format)
{
	for (int i = 0; i < plane->format_count; i++)
		if (plane->formats[i] == format)
			return true;
	return false;
}

uint32_t kms_choose_format(const struct kms_plane *plane, bool rgb565)
{
	if (!rgb565 && takes_format(plane, DRM_FORMAT_XRGB8888))
		return DRM_FORMAT_XRGB8888;
	return takes_format(plane, DRM_FORMAT_RGB565) ? DRM_FORMAT_RGB565 : 0;
}

static bool explain_no_mode(const struct kms_connector *connector,
			    const struct kms_request *request, struct kms_problem *problem)
{
	kms_explain(problem, "%s has no mode %dx%d", connector->name, request->width,
		    request->height);
	if (request->millihertz)
		kms_explain(problem, "@%g", request->millihertz / 1000.0);
	kms_explain(problem, ". For --mode, it has:");
	for (int i = 0; i < connector->mode_count; i++)
		kms_explain(problem, " %s", kms_mode_name(&connector->modes[i]).text);
	return false;
}

bool kms_choose_route(struct kms_route *route, const struct kms_inventory *inventory,
		      const struct kms_request *request, struct kms_problem *problem)
{
	const struct kms_connector *connector = route->connector;
	route->crtc = kms_choose_crtc(inventory, connector);
	route->plane = route->crtc ? kms_choose_plane(inventory, route->crtc) : NULL;
	if (!route->plane)
		return kms_explain(problem, "no CRTC can drive %s. Try another --connector.",
				   connector->name);

	route->format = kms_choose_format(route->plane, request->rgb565);
	if (!route->format && request->rgb565)
		return kms_explain(problem, "%s does not take RGB565. Leave out --pixel-format.",
				   connector->name);
	if (!route->format)
		return kms_explain(problem, "%s takes neither XRGB8888 nor RGB565.",
				   connector->name);

	route->mode = kms_choose_mode(connector->modes, connector->mode_count, request);
	return route->mode || explain_no_mode(connector, request, problem);
}

int kms_panel_rotation(const struct kms_connector *connector)
{
	static const char *const quarter_turns[] = { "Normal", "Right Side Up", "Upside Down",
						     "Left Side Up" };
	const struct kms_property *property = kms_property(&connector->object, "panel orientation");
	for (int i = 0; property && i < 4; i++)
		if (strcmp(property->value_name, quarter_turns[i]) == 0)
			return 90 * i;
	return 0;
}
