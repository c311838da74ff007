hub_deps = [
  dependency('libinput', version: '>=1.19'),
  dependency('libevdev'),
  dependency('libudev'),
  dependency('xkbcommon'),
  maths,
]

hub_dep = declare_dependency(
  link_with: static_library(
    'hub',
    files(
      'classify.c',
      'desk_reader.c',
      'devices.c',
      'holds.c',
      'hub.c',
      'keyboard.c',
      'keymap.c',
      'pad_db.c',
      'pad_db_line.c',
      'pad_default.c',
      'pad_layout.c',
      'pad_sdl.c',
      'players.c',
      'raw_reader.c',
      'report.c',
      'survey.c',
      'text_lines.c',
    ),
    include_directories: root_include,
    dependencies: hub_deps,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
  include_directories: root_include,
  dependencies: hub_deps,
)
