#include "loop/live/publisher.h"

#include <tearless/error.h>

#include "base/clock.h"
#include "loop/app.h"

#define INTERVAL_NS (250 * NS_PER_MS)

int64_t publisher_send(struct publisher *publisher, struct host *host)
{
	if (!publisher->changed || !host->ops->publish)
		return CLOCK_NEVER;
	int64_t now_ns = host->ops->now_ns(host);
	if (now_ns < publisher->allowed_ns)
		return publisher->allowed_ns;
	host->ops->publish(host, &publisher->gauges);
	publisher->changed = false;
	publisher->allowed_ns = now_ns + INTERVAL_NS;
	return CLOCK_NEVER;
}

bool tl_kiosk_gauge(tl_app *app, const char *name, double value)
{
	if (!app)
		return tl_fail("a gauge needs a running game, and the app is NULL.");
	return gauges_set(&app->publisher.gauges, name, value, &app->publisher.changed);
}
