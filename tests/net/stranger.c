/* Hosts a game of any name and version on loopback, with no app, until it has turned one away. */
#include <stdio.h>

#include <tearless/error.h>
#include <tearless/net.h>

int main(int argc, char **argv)
{
	if (argc != 3)
		return 2;
	setlinebuf(stdout);
	tl_net *net = tl_net_host_with(NULL, "127.0.0.1:0",
				       &(tl_net_options){ .game = argv[1], .version = argv[2] });
	puts(net ? tl_net_address(net) : tl_error());
	for (bool open = net; open; tl_net_wait(net, 1))
		for (const tl_net_event *event; (event = tl_net_poll(net));) {
			puts(event->text);
			if (event->type == TL_NET_TURNED_AWAY)
				tl_net_leave(net);
			open = event->type != TL_NET_CLOSED;
		}
	tl_net_destroy(net);
	return !net;
}
