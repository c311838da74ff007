counted_allocations = {
  'sources': files('../support/allocations.c'),
  'link_args': allocation_wraps,
}

unit_tests += {
  'paths-cases': {
    'sources': [files('model.c', 'test_cases.c'), counted_allocations['sources']],
    'link_args': counted_allocations['link_args'],
  },
  'paths-graph': {
    'sources': [files('test_graph.c'), counted_allocations['sources']],
    'link_args': counted_allocations['link_args'],
  },
  'paths-from-map': {'sources': files('test_from_map.c')},
  'paths-grids': {'sources': files('model.c', 'test_grids.c')},
}
