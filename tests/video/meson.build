if 'video' not in part_insides
  subdir_done()
endif

# For programs/test_video.py.
executable('player', 'player.c', dependencies: part_insides['video'])

unit_tests += {
  'video-decisions': {
    'sources': files('test_decisions.c'),
    'dependencies': part_insides['video'],
  },
  'video-threads': {
    'sources': files('../loop/simulation.c', '../support/allocations.c', 'test_threads.c'),
    'dependencies': part_insides['video'],
    'link_args': ['-Wl,--wrap=converter_run', allocation_wraps],
    'suite': 'threads',
  },
}
