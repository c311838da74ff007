daemon_sources += files('notice.c', 'stage.c')
