if '3d' not in part_insides
  subdir_done()
endif

scene_sources = files('scenes.c', 'stage.c')
inside_3d = {'dependencies': part_insides['3d']}

unit_tests += {
  'mesh-coverage': inside_3d + {'sources': files('test_coverage.c')},
  'mesh-frames': inside_3d + {
    'sources': [scene_sources, files('../support/allocations.c', 'test_frames.c')],
    'link_args': allocation_wraps,
  },
  'mesh-looks': inside_3d + {'sources': files('test_looks.c')},
  'mesh-making': inside_3d + {'sources': files('test_making.c')},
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
