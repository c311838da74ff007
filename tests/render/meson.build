heap_wraps = []
foreach call : ['malloc', 'calloc', 'realloc', 'reallocarray', 'free']
  heap_wraps += '-Wl,--wrap=' + call
endforeach

unit_tests += {
  'render-images': {'sources': files('test_images.c')},
  'render-lights': {'sources': files('test_lights.c')},
  'render-limits': {'sources': files('scene.c', 'test_limits.c'), 'link_args': heap_wraps},
  'render-output': {'sources': files('test_output.c'), 'suite': 'threads'},
  'render-same-pixels': {'sources': files('scene.c', 'test_same_pixels.c')},
  'render-shapes': {'sources': files('test_shapes.c')},
  'render-starved': {
    'sources': files('../support/allocations.c', 'scene.c', 'test_starved.c'),
    'link_args': allocation_wraps,
  },
  'render-threads': {'sources': files('scene.c', 'test_threads.c'), 'suite': 'threads'},
  'render-views': {'sources': files('test_views.c')},
}
