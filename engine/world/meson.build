engine_sources += files('snapshot.c')

subdir('sprites')
subdir('map')
subdir('collision')
subdir('paths')
