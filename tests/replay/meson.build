scratch = files('../support/scratch.c')
unit_tests += {
  'replay-script': {
    'sources': [scratch, files('../support/allocations.c', 'test_script.c')],
    'link_args': allocation_wraps,
  },
  'replay-formats': {
    'sources': [scratch, files('../support/allocations.c', 'scribe.c', 'test_formats.c')],
    'link_args': allocation_wraps,
  },
  'replay-runs': {'sources': [scratch, files('../loop/simulation.c', 'test_runs.c')], 'suite': 'threads'},
  'replay-saves': {
    'sources': [scratch, files('saving.c', 'test_saves.c')],
    'link_args': ['-Wl,--wrap=fsync', '-Wl,--wrap=rename'],
    'suite': 'threads',
  },
  'replay-kills': {'sources': [scratch, files('saving.c', 'test_kills.c')]},
}

# For tests/programs and tests/vm.
executable('witness', 'witness.c', dependencies: tearless_dep)
