tearless_command = executable(
  'tearless',
  files('main.c', 'probe.c', 'rescue.c', 'picture.c', 'render.c', 'view.c'),
  dependencies: engine_dep,
  install: true,
)
