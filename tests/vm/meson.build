# What the tests of this folder run inside the guest. ./run starts them; `meson test` does not.
executable('kms-watch', 'kms-watch.c', dependencies: dependency('libdrm'))
executable('crc-watch', 'crc_watch.c', dependencies: dependency('libdrm'))
executable('card-state', 'card_state.c', dependencies: kms_dep)
executable('display-game', 'display_game.c', dependencies: tearless_dep)
executable(
  'slow-painter',
  files('display_game.c', 'slow_painter.c'),
  dependencies: engine_dep,
  link_args: '-Wl,--wrap=kms_display_acquire',
)
executable('input-game', 'input_game.c', dependencies: tearless_dep)
