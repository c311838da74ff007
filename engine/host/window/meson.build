sdl2 = dependency('sdl2', version: '>=2.0.22', required: get_option('window'), include_type: 'system')
wayland = dependency('wayland-client', required: get_option('window'), include_type: 'system')
window_input = files('desk.c', 'keys.c', 'pads.c', '../../../input/pad_shape.c')

if sdl2.found() and wayland.found()
  shared_module(
    'window',
    [window_input, 'wayland.c', 'window.c'],
    name_prefix: '',
    c_args: '-DTEARLESS_VERSION="@0@"'.format(meson.project_version()),
    include_directories: engine_include,
    dependencies: [sdl2, wayland, maths],
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: get_option('libdir') / 'tearless',
  )
endif
