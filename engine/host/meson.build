engine_sources += files('headless.c')
