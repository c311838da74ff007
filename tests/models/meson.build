if '3d' not in part_insides
  subdir_done()
endif

unit_tests += {
  'model-reading': {'sources': files('reading.c'), 'dependencies': part_insides['3d']},
  'model-posing': {
    'sources': files('posing.c', '../support/allocations.c'),
    'dependencies': part_insides['3d'],
    'link_args': allocation_wraps,
  },
}

# For tests/programs/test_models.py.
executable('model-dump', 'dump.c', dependencies: part_insides['3d'])
