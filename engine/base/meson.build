engine_sources += files('array.c', 'color.c', 'error.c', 'geometry.c', 'id.c', 'log.c', 'random.c', 'table.c', 'text.c', 'version.c', 'whole_file.c')
