if '3d' not in part_insides
  subdir_done()
endif

# The tests of models and light maps use these too.
inside_3d = {'dependencies': part_insides['3d']}
counted_3d = {
  'dependencies': declare_dependency(
    sources: files('../support/allocations.c'),
    link_args: allocation_wraps,
    dependencies: part_insides['3d'],
  ),
}

scene_sources = files('scenes.c', 'stage.c')
unit_tests += {
  'mesh-coverage': inside_3d + {'sources': files('test_coverage.c')},
  'mesh-frames': counted_3d + {'sources': [scene_sources, files('test_frames.c')]},
  'mesh-looks': inside_3d + {'sources': files('test_looks.c')},
  'mesh-making': counted_3d + {'sources': files('test_making.c')},
  'mesh-same-pixels': inside_3d + {
    'sources': [scene_sources, files('test_same_pixels.c')],
    'suite': 'threads',
  },
}

osmesa = dependency('osmesa', required: false, include_type: 'system')
if osmesa.found()
  unit_tests += {
    'mesh-opengl': {
      'sources': [scene_sources, files('opengl.c', 'opengl_shader.c', 'test_opengl.c')],
      'dependencies': [part_insides['3d'], osmesa],
    },
  }
else
  message('OSMesa was not found, so 3D will not be compared with it.')
endif
