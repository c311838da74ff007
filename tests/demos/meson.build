unit_tests += {
  'starfield': { 'sources': [files('starfield_test.c'), starfield_rules] },
}
