if '3d' not in part_insides
  subdir_done()
endif

unit_tests += {
  'model-reading': inside_3d + {'sources': files('reading.c')},
  'model-posing': counted_3d + {'sources': files('posing.c')},
  'model-starving': counted_3d + {
    'sources': files('starving.c', '../support/scratch.c'),
    'link_args': '-Wl,--wrap=_exit',
  },
}

# For tests/programs/test_models.py.
executable('model-dump', 'dump.c', kwargs: inside_3d)
