foreach name : ['config', 'hours', 'machine', 'mistakes', 'report']
  unit_tests += {
    'kiosk-' + name: {
      'sources': files('scratch.c', 'test_@0@.c'.format(name)),
      'dependencies': daemon_dep,
    },
  }
endforeach

kiosk_scratch = declare_dependency(
  sources: files('scratch.c'),
  dependencies: daemon_dep,
)
unit_tests += {
  'kiosk-files': {
    'sources': [files('../support/allocations.c', 'test_files.c'), show_script_sources],
    'dependencies': kiosk_scratch,
    'link_args': allocation_wraps,
  },
}
if is_variable('show_page_dep')
  unit_tests += {
    'show-pages': {
      'sources': files('../support/allocations.c', '../support/scratch.c', 'test_pages.c'),
      'dependencies': show_page_dep,
      'link_args': allocation_wraps,
    },
  }
endif

executable('config-dump', 'config_dump.c', dependencies: daemon_dep)
