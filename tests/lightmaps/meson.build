if '3d' not in part_insides
  subdir_done()
endif

rooms = files('rooms.c')
unit_tests += {
  'lightmaps-rays': {'sources': [rooms, files('test_rays.c')], 'dependencies': part_insides['3d']},
  'lightmaps-light': {
    'sources': [rooms, files('test_light.c')],
    'dependencies': part_insides['3d'],
  },
  'lightmaps-surfaces': {
    'sources': [rooms, files('test_surfaces.c')],
    'dependencies': part_insides['3d'],
  },
  'lightmaps-cache': {
    'sources': [rooms, files('test_cache.c', '../support/allocations.c')],
    'dependencies': part_insides['3d'],
    'link_args': allocation_wraps,
    'suite': 'threads',
  },
}
