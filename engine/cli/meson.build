tearless_command = executable(
  'tearless',
  files('main.c', 'probe.c', 'rescue.c'),
  dependencies: engine_dep,
  install: true,
)
