daemon_sources += files(
  'deploy.c',
  'feed_receive.c',
  'feed_send.c',
  'filing.c',
  'history.c',
  'shelf.c',
  'updates.c',
)
