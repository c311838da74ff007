unit_tests += {
  'bunnies': { 'sources': [files('bunnies_test.c'), bunnies_rules] },
  'starfield': { 'sources': [files('starfield_test.c'), starfield_rules] },
}
