scratch = files('../support/scratch.c')
unit_tests += {
  'replay-script': {'sources': [scratch, files('test_script.c')]},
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
