foreach name : [
  'cabinet', 'classify', 'holds', 'keyboard', 'keymap', 'pad_db', 'pad_layout', 'players',
]
  unit_tests += {
    'input-' + name: {
      'sources': files(name + '_test.c', 'recorder.c', 'specimens.c'),
      'dependencies': [hub_dep],
    },
  }
endforeach

unit_tests += {
  'input-formats': {
    'sources': files('formats_test.c', 'recorder.c', '../support/allocations.c'),
    'dependencies': hub_dep,
    'link_args': allocation_wraps,
  },
}
