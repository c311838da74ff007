kms_deps = [dependency('libdrm', version: '>=2.4.114'), dependency('libudev')]

kms = static_library(
  'kms',
  files(
    'atomic.c',
    'buffer.c',
    'cards.c',
    'choose.c',
    'display.c',
    'holder.c',
    'inventory.c',
    'leftovers.c',
    'legacy.c',
    'modes.c',
    'output.c',
    'problem.c',
    'retry.c',
    'saved.c',
    'swap.c',
  ),
  include_directories: root_include,
  dependencies: kms_deps,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)

kms_dep = declare_dependency(
  link_with: kms,
  include_directories: root_include,
  dependencies: kms_deps,
)
