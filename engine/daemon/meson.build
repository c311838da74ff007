# Part of the `tearless` command alone: no game loads any of this.
daemon_sources = files(
  'commands.c',
  'configure.c',
  'daemon.c',
  'ending.c',
  'errand.c',
  'holds.c',
  'journal.c',
  'lock.c',
  'lookout.c',
  'memo.c',
  'observe.c',
  'setup.c',
  'signs.c',
  'traffic.c',
  'untrusted.c',
  'volume.c',
)
daemon_deps = [common_dep, engine_dep, dependency('libsystemd')]

subdir('config')
subdir('control')
subdir('deploy')
subdir('games')
subdir('keeper')
subdir('stage')
subdir('report')
subdir('machine')
subdir('screens')

daemon_dep = declare_dependency(
  link_with: static_library('daemon', daemon_sources, dependencies: daemon_deps),
  dependencies: daemon_deps,
)

if wanted['service']
  subdir('system')
endif
