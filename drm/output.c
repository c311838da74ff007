#include "drm/output.h"

#include <drm_fourcc.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <xf86drm.h>

#include "drm/holder.h"
#include "drm/leftovers.h"
#include "drm/modes.h"

struct kms_output *kms_output_create(const struct kms_card *card, enum kms_api api,
				     const struct kms_callbacks *callbacks,
				     struct kms_problem *problem)
{
	struct kms_output *output = calloc(1, sizeof *output);
	int fd = output ? callbacks->open(callbacks->data, card->path) : -ENOMEM;
	if (fd < 0) {
		kms_explain(problem, "cannot open %s: %s", card->path, strerror(-fd));
		free(output);
		return NULL;
	}
	*output =
		(struct kms_output){ .card = *card, .swap = { .fd = fd, .callbacks = callbacks } };
	kms_swap_stop(&output->swap);

	bool atomic = api != KMS_API_LEGACY && kms_enable_atomic(fd);
	output->swap.ops = atomic ? &kms_atomic_ops : &kms_legacy_ops;
	if (atomic || api != KMS_API_ATOMIC)
		return output;
	kms_explain(problem, "%s has no atomic modesetting. Leave out --kms-api.", card->path);
	kms_output_destroy(output, false);
	return NULL;
}

void kms_output_destroy(struct kms_output *output, bool restore)
{
	if (!output)
		return;
	struct kms_swap *swap = &output->swap;
	if (restore && output->saved && output->changed_the_card)
		kms_saved_restore(output->saved, swap->fd);
	kms_saved_destroy(output->saved);
	kms_swap_release(swap);
	swap->callbacks->close(swap->callbacks->data, swap->fd);
	free(output);
}

static void go_dark(struct kms_output *output)
{
	/* A USB-C port is not free for the next monitor until its CRTC is off. */
	if (output->connector_id)
		drmModeSetCrtc(output->swap.fd, output->swap.target.crtc_id, 0, 0, 0, NULL, 0,
			       NULL);
	kms_swap_release(&output->swap);
	output->screen = (struct kms_screen){ 0 };
	output->connector_id = 0;
}

static bool is_still_lit(const struct kms_output *output, const struct kms_route *route)
{
	const struct kms_connector *connector = route->connector;
	return output->swap.state != KMS_SWAP_STOPPED &&
	       connector->object.id == output->connector_id &&
	       connector->crtc_id == output->swap.target.crtc_id &&
	       kms_property_value(&connector->object, "link-status") == DRM_MODE_LINK_STATUS_GOOD &&
	       memcmp(route->mode, &output->first_choice, sizeof *route->mode) == 0;
}

static int try_mode(struct kms_output *output, const struct kms_inventory *inventory,
		    const struct kms_route *route)
{
	struct kms_swap *swap = &output->swap;
	int result = kms_swap_allocate(swap, route->mode->hdisplay, route->mode->vdisplay,
				       route->format);
	if (result)
		return result;
	output->changed_the_card = true;
	return swap->ops->set_mode(swap->fd, inventory, route, swap->buffers[swap->newest].fb_id);
}

static void start_showing(struct kms_output *output, const struct kms_route *route)
{
	int fd = output->swap.fd;
	uint32_t crtc_id = route->crtc->object.id;

	/* Old drivers, and those of virtual machines, do not list their cursor as a plane. */
	drmModeSetCursor(fd, crtc_id, 0, 0, 0);
	kms_reset_legacy_gamma(fd, route->crtc);

	uint64_t vblanks, vblank_ns;
	output->connector_id = route->connector->object.id;
	output->screen = (struct kms_screen){
		.width = route->mode->hdisplay,
		.height = route->mode->vdisplay,
		.rgb565 = route->format == DRM_FORMAT_RGB565,
		.rotation = kms_panel_rotation(route->connector),
		.refresh_ns = kms_mode_period_ns(route->mode),
		.has_vblank = drmCrtcGetSequence(fd, crtc_id, &vblanks, &vblank_ns) == 0,
	};
	kms_swap_start(&output->swap, route, &output->screen);
}

static bool set_mode(struct kms_output *output, const struct kms_inventory *inventory,
		     struct kms_route route, bool insist, struct kms_problem *problem)
{
	const struct kms_connector *connector = route.connector;
	output->first_choice = *route.mode;
	int result = try_mode(output, inventory, &route);
	if (result)
		kms_explain(problem, "%s refused the mode %s on %s: %s. ", output->card.path,
			    kms_mode_name(route.mode).text, connector->name, strerror(-result));

	while (result && !insist && kms_lesser_mode_may_help(-result)) {
		route.mode =
			kms_choose_lesser_mode(connector->modes, connector->mode_count, route.mode);
		if (!route.mode)
			break;
		result = try_mode(output, inventory, &route);
		if (!result)
			kms_explain(problem, "Using %s.", kms_mode_name(route.mode).text);
	}
	if (result)
		return kms_explain(problem, "`tearless probe` lists the choices for --mode.");
	start_showing(output, &route);
	return true;
}

static enum kms_lighting light(struct kms_output *output, const struct kms_inventory *inventory,
			       struct kms_request request, bool strict, struct kms_problem *problem)
{
	struct kms_route route = {
		.connector =
			kms_choose_connector(inventory, request.connector, output->connector_id),
	};
	if (!route.connector)
		return KMS_NO_MONITOR;

	if (!strict &&
	    !kms_choose_mode(route.connector->modes, route.connector->mode_count, &request)) {
		kms_explain(problem,
			    "the monitor on %s lacks the mode of --mode, so it gets its default. ",
			    route.connector->name);
		request.width = request.height = request.millihertz = 0;
	}
	if (!kms_choose_route(&route, inventory, &request, problem))
		return KMS_FAILED;
	if (is_still_lit(output, &route))
		return KMS_STILL_LIT;
	bool insist = strict && request.width;
	return set_mode(output, inventory, route, insist, problem) ? KMS_LIT : KMS_FAILED;
}

static bool survey(struct kms_output *output, struct kms_inventory *inventory,
		   struct kms_problem *problem)
{
	int fd = output->swap.fd;
	if (!drmIsMaster(fd))
		return kms_explain_held(problem, output->card.path);
	if (!kms_inventory_init(inventory, fd))
		return kms_explain(problem, "cannot read the connectors of %s: %s",
				   output->card.path, strerror(errno));
	return true;
}

/* The first inventory is kept, to put back what it describes. */
static struct kms_saved *save_if_first(const struct kms_output *output,
				       const struct kms_inventory *inventory)
{
	return output->saved ? NULL : kms_saved_create(output->swap.fd, inventory);
}

static void end_survey(struct kms_output *output, struct kms_inventory *inventory,
		       struct kms_saved *first)
{
	if (first)
		output->saved = first;
	else
		kms_inventory_finish(inventory);
}

bool kms_output_power_off(struct kms_output *output, struct kms_problem *problem)
{
	struct kms_inventory inventory;
	kms_swap_stop(&output->swap);
	if (!survey(output, &inventory, problem))
		return false;
	struct kms_saved *first = save_if_first(output, &inventory);
	output->changed_the_card = true;
	int result = output->swap.ops->power_off(output->swap.fd, &inventory);
	end_survey(output, &inventory, first);
	return !result || kms_explain(problem, "%s would not turn its monitor off: %s",
				      output->card.path, strerror(-result));
}

enum kms_lighting kms_output_light(struct kms_output *output, const struct kms_request *request,
				   bool strict, struct kms_problem *problem)
{
	struct kms_inventory inventory;
	enum kms_lighting result = KMS_FAILED;
	if (survey(output, &inventory, problem)) {
		struct kms_saved *first = save_if_first(output, &inventory);
		result = light(output, &inventory, *request, strict, problem);
		end_survey(output, &inventory, first);
	}
	if (result < KMS_LIT)
		go_dark(output);
	return result;
}
