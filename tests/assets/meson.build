command_path = declare_dependency(
  compile_args: '-DTEARLESS_COMMAND="@0@"'.format(tearless_command.full_path()),
)

unit_tests += {
  'assets-formats': {
    'sources': files('../support/scratch.c', 'test_formats.c'),
  },
  'assets-limits': {
    'sources': files('../support/allocations.c', '../support/scratch.c', 'test_limits.c'),
    'link_args': allocation_wraps,
  },
  'assets-files': {
    'sources': files('../support/allocations.c', '../support/scratch.c', 'test_files.c'),
    'dependencies': dependency('zlib'),
    'link_args': allocation_wraps,
  },
  'assets-jpeg': {
    'sources': files('../support/allocations.c', 'test_jpeg.c'),
    'link_args': allocation_wraps,
  },
  'assets-loader': {'sources': files('../support/scratch.c', 'test_loader.c'), 'suite': 'threads'},
  'assets-memory': {
    'sources': files('../support/allocations.c', '../support/scratch.c', 'test_memory.c'),
    'link_args': allocation_wraps,
  },
  'assets-pixels': {
    'sources': files('../support/allocations.c', 'test_pixels.c'),
    'link_args': allocation_wraps,
  },
  'assets-particles': {
    'sources': files('../support/allocations.c', 'test_particles.c'),
    'link_args': allocation_wraps,
  },
}

# This one starts the `tearless` command, which a test under an emulator cannot.
can_start = not meson.is_cross_build()
spng = dependency('spng', required: can_start and get_option('tests').enabled())
if can_start and spng.found()
  unit_tests += {
    'assets-commands': {
      'sources': files('../support/scratch.c', 'test_commands.c'),
      'dependencies': [command_path, spng],
      'depends': tearless_command,
    },
  }
endif
