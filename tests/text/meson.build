raqm = dependency('raqm', required: false, include_type: 'system')
text_test_dep = declare_dependency(
  dependencies: raqm,
  compile_args: [
    '-DHAVE_RAQM=@0@'.format(raqm.found().to_int()),
    '-DSANITIZED=@0@'.format((get_option('b_sanitize') != 'none').to_int()),
  ],
)

foreach name : ['caches', 'drawing', 'fonts', 'shaping', 'wrapping']
  unit_tests += {
    'text-' + name: {'sources': files('test_' + name + '.c'), 'dependencies': [text_test_dep]},
  }
endforeach
unit_tests += {
  'text-memory': {
    'sources': files('../support/allocations.c', 'test_memory.c'),
    'link_args': allocation_wraps,
  },
}
