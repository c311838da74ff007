scratch_folder = files('../support/scratch.c')

unit_tests += {
  'sprites-camera': {'sources': files('test_camera.c')},
  'sprites-figures': {'sources': files('test_figures.c')},
  'sprites-json': {'sources': files('test_json.c') + scratch_folder},
  'sprites-pick': {'sources': files('test_pick.c') + scratch_folder},
  'sprites-scene': {
    'sources': files('../support/allocations.c', 'test_scene.c'),
    'link_args': allocation_wraps,
  },
  'sprites-sheets': {'sources': files('test_sheets.c') + scratch_folder},
  'sprites-time': {'sources': files('test_time.c')},
}
