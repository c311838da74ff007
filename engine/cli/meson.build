subdir('new')

tearless_command = executable(
  'tearless',
  files(
    'binder.c',
    'binder_screen.c',
    'controls.c',
    'ctl.c',
    'daemon.c',
    'launcher.c',
    'launcher_tiles.c',
    'golden/child.c',
    'golden/difference.c',
    'golden/judge.c',
    'golden/report.c',
    'golden/run_headless.c',
    'golden/run_vkms.c',
    'golden/suite.c',
    'golden/trial.c',
    'golden/vkms/card.c',
    'golden/vkms/device.c',
    'golden/vkms/gamepad.c',
    'golden/vkms/rig.c',
    'golden/vkms/typing.c',
    'hand_over.c',
    'main.c',
    'map_viewer.c',
    'new.c',
    'path.c',
    'picture.c',
    'probe.c',
    'render.c',
    'rescue.c',
    'show.c',
    'test.c',
    'usage.c',
    'view.c',
    'vm.c',
  ),
  new_sources,
  c_args: '-DTEARLESS_LIBDIR="@0@"'.format(get_option('libdir')),
  dependencies: daemon_dep,
  install: true,
)

subdir('model')
subdir('show')
subdir('vm')
