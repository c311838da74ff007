if '3d' not in part_insides
  subdir_done()
endif

unit_tests += {
  'lightmaps-rays': inside_3d + {'sources': files('rooms.c', 'test_rays.c')},
  'lightmaps-light': inside_3d + {'sources': files('rooms.c', 'test_light.c')},
  'lightmaps-surfaces': inside_3d + {'sources': files('rooms.c', 'test_surfaces.c')},
  'lightmaps-cache': counted_3d + {'sources': files('rooms.c', 'test_cache.c'), 'suite': 'threads'},
  'lightmaps-file': {
    'sources': files('rooms.c', 'test_file.c', '../support/scratch.c'),
    'dependencies': counted_3d['dependencies'],
  },
}
