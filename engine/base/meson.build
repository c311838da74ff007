engine_sources += files('array.c', 'color.c', 'error.c', 'geometry.c', 'log.c', 'random.c', 'version.c')
