live_rig = files('../support/scratch.c', 'rig.c')
unit_tests += {
  'live-files': {'sources': [live_rig, files('test_files.c')], 'suite': 'threads'},
  'live-feeds': {'sources': [live_rig, files('test_feeds.c')], 'suite': 'threads'},
  'live-calendar': {'sources': files('test_calendar.c')},
  'live-jobs': {'sources': [live_rig, files('test_jobs.c')], 'suite': 'threads'},
  'live-memory': {
    'sources': files('../support/allocations.c', '../support/scratch.c', 'test_memory.c'),
    'link_args': allocation_wraps,
  },
}

# For tests/programs and tests/vm.
executable('listener', 'listener.c', dependencies: tearless_dep)
